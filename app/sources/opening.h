#pragma once

#include "app/document/document.h"
#include "app/sources/file_source.h"
#include "app/sources/program_source.h"
#include "core/formats/level/level_file.h"
#include "core/model/edit/edit_arguments.h"

/// Turns files into a document, or into a part of one.
namespace camscope {

/// What a new document is to be made of.
struct OpenRequest {
    std::string file;
    std::string other{}; ///< To compare it with, unless this is empty.
    EditArguments edits{};
    MappingChoice mapping{};
    std::optional<std::int64_t> frame{}; ///< By the first file's own numbers.
    TakeChoice take{};
    MappingChoice otherMapping{};
    std::vector<std::string> levels{};
    LevelChoice levelChoice{};
    std::optional<ProgramRequest> program{}; ///< To run on the first file's inputs. `edits` are then its own.
};

/// The files of a request, read but not yet open.
class LoadedFiles {
public:
    /// Slow, and for a job. Throws an Error that names the file.
    explicit LoadedFiles(const OpenRequest& request, const Progress& progress = {});

    /// Replaces all that `document` has open.
    void openIn(Document& document) const;

private:
    std::vector<FileReading> m_files;
    std::optional<FileReading> m_other;
    EditList m_edits;
    std::optional<FrameIndex> m_frame;
    FrameIndex m_firstFrame = 0; ///< Unless another is asked for.
    bool m_isTakeChosen = false;
    std::shared_ptr<const Session> m_session;
    SessionFile m_sessionFile;
    std::shared_ptr<const Profile> m_guest; ///< A demo's.
    std::optional<ProgramRequest> m_program;
    Levels m_levels;
    QStringList m_levelErrors; ///< A bad level does not keep the recording from opening.
};

/// Adds `file` to the sources, and leaves A and B as they are.
std::shared_ptr<FileSource> addFile(Document& document, FileReading file);

/// Adds `file` as B, and goes to the first difference.
void compareWithFile(Document& document, FileReading file);

} // namespace camscope
