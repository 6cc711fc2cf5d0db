#include "app/sources/opening.h"

#include "app/sources/emulated_source.h"
#include "camscope/base/error.h"
#include "core/formats/log/columns/mapped_columns.h"
#include "core/formats/slippi/import.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/data/frame_numbers.h"
#include "widgets/common/qt_text.h"

namespace camscope {

namespace {

/// Only the program knows the names in `edits`, so if there are any it is asked now.
ProgramRequest withEdits(ProgramRequest request, const EditArguments& edits, const Recording& source,
                         const Progress& progress) {
    if (edits.empty())
        return request;
    Recording inputs =
        program::Program(request.command, source, source.source.program ? source.tunables : nullptr,
                         request.timeout, progress)
            .inputs();
    request.edits = edits.resolve(inputs);
    request.tunables = inputs.tunables;
    return request;
}

SourcePtr sourceOf(Document& document, const FileReading& file) {
    if (const RecordingPtr& recording = file.data.recording; recording->source.program && recording->tunables)
        return std::make_shared<ProgramSource>(document.jobs(), recording, file.location);
    return std::make_shared<FileSource>(document.jobs(), file);
}

} // namespace

LoadedFiles::LoadedFiles(const OpenRequest& request, const Progress& progress)
    : m_isTakeChosen(request.take != TakeChoice()) {
    const QString path = QFileInfo(toQt(request.file)).absoluteFilePath();
    const FileStamp stamp = FileStamp::of(path);
    const std::shared_ptr<Follower> follower = FileReading::makeFollower(request.file, request.mapping);
    Opened opened = follower->open(progress);
    within(request.file, [&] {
        const TakeIndex take = findTake(opened.recording, request.take);
        opened.recording = withTake(std::move(opened.recording), take);
        if (request.program)
            m_program = withEdits(*request.program, request.edits, opened.recording, progress);
        else
            m_edits = request.edits.resolve(opened.recording);
        if (request.frame)
            m_frame = rowOf(opened.recording, *request.frame);
    });
    constexpr FrameIndex firstPlayable =
        slippi::rowOf(slippi::firstPlayableNumber - slippi::firstFrameNumber);
    if (opened.replay && firstPlayable < opened.recording.frameCount)
        m_firstFrame = firstPlayable;
    m_levels = opened.levels;
    for (const std::string& level : request.levels) {
        try {
            addLevel(m_levels, loadLevel(level, request.levelChoice.suitedTo(opened.recording), progress));
        } catch (const Error& error) {
            m_levelErrors << toQt(error.what());
        }
    }
    m_guest = opened.guest;
    m_session = opened.session;
    if (m_session) {
        if (!follower->isPipe())
            m_sessionFile = {path, stamp};
        for (const RecordingPtr& recording : m_session->recordings) {
            const bool isA = recording.get() == &m_session->recordingA();
            m_files.emplace_back(request.file, nullptr,
                                 Opened{withTake(*recording, isA ? opened.recording.take : recording->take)});
        }
    } else {
        if (m_program) // Inputs need no camera.
            std::erase(opened.recording.source.warnings, noCameraWarning);
        const bool needsCamera = !m_program || logged::hasCamera(opened.recording);
        FileReading& file = m_files.emplace_back(request.file, follower, std::move(opened), request.mapping);
        file.needsMapping = file.needsMapping && needsCamera;
    }
    if (!request.other.empty())
        m_other = FileReading::of(request.other, request.otherMapping, progress, request.take);
}

void LoadedFiles::openIn(Document& document) const {
    std::vector<SourcePtr> sources;
    sources.reserve(m_files.size());
    for (const FileReading& file : m_files)
        sources.push_back(sourceOf(document, file));
    Contents contents = Contents::ofSession(m_session ? *m_session : Session(), sources);
    contents.levels = m_levels;
    for (const Edit& edit : m_edits)
        contents.tuningOf(contents.a.source).current().edits.push_back({edit});
    if (m_other) {
        contents.sources.push_back({std::make_shared<FileSource>(document.jobs(), *m_other)});
        contents.b = {contents.sources.back().source.get(), true};
    }
    if (!m_session || !m_session->comparison)
        contents.chooseDefaultTracks();
    if (m_isTakeChosen)
        contents.comparison.shownTakesOnly = true;

    document.open(contents, m_frame.value_or(m_session ? m_session->cursor : m_firstFrame), m_sessionFile);
    if (m_session)
        document.view().restore(*m_session, document.run().groups());
    else if (m_other && !m_frame)
        document.seekFirstDifference();
    if (!m_levelErrors.isEmpty())
        Q_EMIT document.problemReported(m_levelErrors.join('\n'));
    if (m_guest)
        EmulatedSource::addTo(document, m_guest, {}, sources.front());
    if (!m_program)
        return;
    if (auto* kept = qobject_cast<ProgramSource*>(contents.a.source)) {
        kept->runAs(m_program->command);
        if (m_program->edits.empty())
            return;
        // Edits name fields by their places, which the saved results must have too.
        if (m_program->tunables->size() == kept->recording()->tunables->size())
            document.addEdits({m_program->edits, QObject::tr("Edit")});
        else
            Q_EMIT document.problemReported(
                QObject::tr("--set and --at were left out, as the program has gained parameters since the "
                            "session was saved. Change the values in the inspector."));
    } else {
        ProgramSource::addTo(document, *m_program, contents.entryOf(contents.a.source).source);
    }
}

std::shared_ptr<FileSource> addFile(Document& document, FileReading file) {
    const QString label = QObject::tr("Add %1").arg(toQt(file.data.recording->source.name));
    auto source = std::make_shared<FileSource>(document.jobs(), std::move(file));
    document.add({source, label});
    return source;
}

void compareWithFile(Document& document, FileReading file) {
    const QString label = QObject::tr("Compare With %1").arg(toQt(file.data.recording->source.name));
    const auto source = std::make_shared<FileSource>(document.jobs(), std::move(file));
    document.add({source, label, [&](Contents& contents) {
                      // A file's own camera is what is meant, unless the user has edited its rig's.
                      if (contents.tuningOf(contents.a.source) == Tuning())
                          contents.a.observed = true;
                      contents.b = {source.get(), true};
                      contents.comparison = {};
                  }});
    document.seekFirstDifference();
}

} // namespace camscope
