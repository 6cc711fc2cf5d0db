#pragma once

#include "app/document/file_stamp.h"

#include <memory>
#include <vector>

class QLockFile;

namespace camscope {

/// A place for a session file in the user's state folder, which no other window can take while this lasts.
/// Unless it is discarded, what was written there is left for findAbandoned().
class Autosave {
public:
    /// Where they are kept.
    static QString folder();

    /// A fresh place, with nothing at path() yet. `origin` is the session file that the work came from, if
    /// any. Throws an Error if the folder cannot be written.
    static std::shared_ptr<Autosave> reserve(const QString& name, const SessionFile& origin = {});

    /// Those whose process has gone, the newest first. Dropping one leaves it for the next time.
    static std::vector<std::shared_ptr<Autosave>> findAbandoned();

    /// Use the two above.
    Autosave(QString stem, std::unique_ptr<QLockFile> lock, QString name, SessionFile origin);
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    ~Autosave();

    QString path() const;
    const QString& name() const { return m_name; }
    const SessionFile& origin() const { return m_origin; }

    /// When it was last written.
    QDateTime time() const;

    /// Removes the file now, and again when the last holder lets go, in case one was still writing it.
    void discard();

private:
    QString m_stem;
    std::unique_ptr<QLockFile> m_lock;
    QString m_name;
    SessionFile m_origin;
    bool m_isDiscarded = false;
};

using AutosavePtr = std::shared_ptr<Autosave>;

} // namespace camscope
