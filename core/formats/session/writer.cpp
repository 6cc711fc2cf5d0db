#include "core/formats/session/writer.h"

#include "camscope/base/error.h"
#include "camscope/model/simulate.h"
#include "core/base/text.h"
#include "core/formats/session/describe.h"
#include "core/formats/session/level_chunk.h"
#include "core/formats/session/rows.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/data/growing_column.h"
#include "core/model/data/takes.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

using session::ChunkKind;
using session::ChunkWriter;
using session::WriteState;

/// Nothing is written that could not be opened again.
void requireStorable(const Recording& recording) {
    if (recording.frameCount == 0)
        throw Error("a recording with no frames cannot be saved");
    if (recording.frameCount > maxFrameCount)
        throw Error(fmt::format("a recording is past the limit of {} frames", maxFrameCount));
    if (recording.columns.size() + recording.notes.size() > logged::maxFieldCount)
        throw Error(fmt::format("a recording is past the limit of {} columns", logged::maxFieldCount));
    for (const Column& column : recording.columns) {
        if (column.size() < recording.frameCount)
            throw Error(fmt::format("the column {} is shorter than its recording", inQuotes(column.name())));
    }
}

/// The columns, then the notes, and with several takes or cameras each row's frame.
std::vector<Column> storedColumns(const Recording& recording) {
    std::vector<Column> stored;
    if (!recording.takes) {
        for (const std::vector<Column>* list : {&recording.columns, &recording.notes}) {
            for (const Column& column : *list)
                stored.push_back(column.first(recording.frameCount));
        }
        return stored;
    }
    const RowTable& table = recording.takes->table();
    stored = table.columns;
    stored.insert(stored.end(), table.notes.begin(), table.notes.end());
    GrowingColumn numbers("frame", ValueType::Int64);
    for (const std::int64_t number : table.numbers)
        numbers.append(static_cast<std::uint64_t>(number));
    stored.push_back(numbers.snapshot());
    return stored;
}

void writeSession(const Session& whole, ChunkWriter& file, const Progress& progress) {
    std::vector<std::string> descriptions;
    std::vector<std::vector<Column>> columns;
    double frameCount = 0;
    for (const RecordingPtr& recording : whole.recordings) {
        requireStorable(*recording);
        descriptions.push_back(
            session::Describer()
                .revise(*recording, columns.emplace_back(storedColumns(*recording)), WriteState::Saved)
                .value_or(""));
        frameCount += session::storedRowCount(*recording);
    }
    const std::string work = session::describeWork(whole);
    // These are written at both ends of the file, so that neither truncation nor one damaged stretch loses
    // both copies.
    const auto writeAllButRows = [&] {
        for (std::size_t i = 0; i < descriptions.size(); ++i)
            file.write({ChunkKind::Description, static_cast<std::uint8_t>(i)}, descriptions[i]);
        file.write({ChunkKind::Work}, work);
    };

    writeAllButRows();
    double done = 0;
    for (std::size_t i = 0; i < whole.recordings.size(); ++i) {
        const Recording& recording = *whole.recordings[i];
        session::writeRows(file, static_cast<std::uint8_t>(i), columns[i], 0,
                           {0, session::storedRowCount(recording) - 1}, [&](FrameIndex count) {
                               done += count;
                               if (progress)
                                   progress(done / frameCount);
                           });
    }
    for (const LevelPtr& level : whole.levels)
        file.write({ChunkKind::Level}, session::packLevel(*level));
    writeAllButRows();
    file.write({ChunkKind::End}, {});
}

} // namespace

namespace session {

/// One file's worth of a growing recording.
class GrowingFile { // NOLINT(misc-use-internal-linkage): in a batch, GCC refuses a member of an unnamed
                    // namespace.
public:
    explicit GrowingFile(const std::string& path) : m_file(path) {}

    const Recording& last() const { return m_last; }

    /// The columns of `snapshot` in the file's order, with the new ones last. Nothing if it is no extension.
    std::optional<std::vector<Column>> arrange(const Recording& snapshot) const {
        std::vector<Column> all = storedColumns(snapshot);
        if (m_last.frameCount == 0)
            return all;
        if (snapshot.frameCount < m_last.frameCount || canSimulate(snapshot) != canSimulate(m_last))
            return std::nullopt;
        std::map<std::string_view, const Column*> unplaced;
        for (const Column& column : all)
            unplaced.emplace(column.name(), &column);

        std::vector<Column> columns;
        const FrameIndex lastRow = m_last.frameCount - 1;
        for (const Column& old : m_stored) {
            const auto found = unplaced.extract(old.name());
            if (!found || (*found.mapped())[lastRow] != old[lastRow])
                return std::nullopt;
            columns.push_back(*found.mapped());
        }
        std::ranges::copy_if(all, std::back_inserter(columns),
                             [&](const Column& column) { return unplaced.contains(column.name()); });
        return columns;
    }

    void extend(const Recording& snapshot, std::vector<Column> columns) {
        const auto revision = m_describer.revise(snapshot, columns, WriteState::Growing);
        describe(revision);
        if (const auto fresh = std::span(columns).subspan(m_stored.size()); !fresh.empty())
            session::writeRows(m_file, 0, fresh, m_stored.size(), {0, m_last.frameCount - 1});
        session::writeRows(m_file, 0, columns, 0, {m_last.frameCount, snapshot.frameCount - 1});
        describe(revision);
        if (m_last.frameCount == 0)
            m_file.commit();
        m_stored = std::move(columns);
        m_last = snapshot;
    }

    void finish() {
        // A description in full at the far end, in case both copies of a revision are lost.
        m_describer.forget();
        describe(m_describer.revise(m_last, m_stored, WriteState::Finished));
        m_file.write({ChunkKind::End}, {});
        m_file.commit();
    }

private:
    void describe(const std::optional<std::string>& revision) {
        if (revision)
            m_file.write({ChunkKind::Description}, *revision);
    }

    ChunkWriter m_file;
    session::Describer m_describer;
    std::vector<Column> m_stored;
    Recording m_last;
};

} // namespace session

using session::GrowingFile;

void saveSession(const Session& session, const std::string& path, const Progress& progress) {
    within(printable(path), [&] {
        if (session.recordings.empty() || session.recordings.size() > session::maxRecordingCount)
            throw Error(fmt::format("a session holds from 1 to {} recordings", session::maxRecordingCount));
        ChunkWriter file(path);
        writeSession(session, file, progress);
        file.commit();
    });
}

struct SessionAppender::State {
    std::string path;
    std::unique_ptr<GrowingFile>
        take; ///< Null after a failure, which may have left half a chunk, and once finished.
};

SessionAppender::SessionAppender(const std::string& path)
    : m_state(std::make_unique<State>(
          State{path, within(printable(path), [&] { return std::make_unique<GrowingFile>(path); })})) {}

SessionAppender::~SessionAppender() = default;

void SessionAppender::append(const Recording& snapshot) {
    if (snapshot.frameCount == 0)
        return;
    within(printable(m_state->path), [&] {
        requireStorable(snapshot);
        std::unique_ptr<GrowingFile> take = std::move(m_state->take);
        auto columns = take ? take->arrange(snapshot) : std::nullopt;
        if (!columns) {
            take = std::make_unique<GrowingFile>(m_state->path);
            columns = storedColumns(snapshot);
        }
        take->extend(snapshot, std::move(*columns));
        m_state->take = std::move(take);
    });
}

void SessionAppender::finish() {
    if (const std::unique_ptr<GrowingFile> take = std::move(m_state->take);
        take && take->last().frameCount > 0)
        within(printable(m_state->path), [&] { take->finish(); });
}

} // namespace camscope
