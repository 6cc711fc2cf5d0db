#pragma once

#include "core/base/input_file.h"
#include "core/formats/session/session.h"

namespace camscope {

/// Writes a session file (docs/reference/session-files.md), which appears whole or not at all.
/// Throws an Error that begins with `path`.
void saveSession(const Session& session, const std::string& path, const Progress& progress = {});

/// Keeps a recording that is still growing in a session file. Whenever the process dies, the file opens with
/// all that append() has returned from. For one thread at a time; failures are Errors that begin with `path`.
class SessionAppender {
public:
    /// Fails if `path` cannot be written. A file that is there stays until the first append() replaces it.
    explicit SessionAppender(const std::string& path);
    SessionAppender(const SessionAppender&) = delete;
    SessionAppender& operator=(const SessionAppender&) = delete;
    ~SessionAppender();

    /// Writes what `snapshot` has that the last one had not: rows, columns (with all their rows), and changes
    /// to the settings, script and Source. Rows already written are taken to be as they were, but a
    /// snapshot that plainly does not extend the last replaces the file, as does the first after a failure.
    void append(const Recording& snapshot);

    /// Marks the file as complete and waits for the disk. Without this it opens with a warning that the
    /// recording was interrupted. If nothing was appended, no file appears.
    void finish();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace camscope
