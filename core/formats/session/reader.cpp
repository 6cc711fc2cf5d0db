#include "core/formats/session/reader.h"

#include "camscope/base/error.h"
#include "core/base/size_limits.h"
#include "core/base/text.h"
#include "core/formats/log/columns/column_names.h"
#include "core/formats/log/columns/find_camera.h"
#include "core/formats/session/level_chunk.h"
#include "core/formats/session/restore.h"
#include "core/formats/session/rows.h"
#include "core/formats/take_choice.h"
#include "core/model/camera/logged_camera.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace camscope::session {
namespace {

std::string readAll(InputFile& file) {
    constexpr std::size_t pieceBytes = std::size_t{1} << 18U;
    requireMemory(file.size());
    std::string bytes;
    bytes.reserve(file.size());
    for (std::string_view piece; !(piece = file.peek(pieceBytes)).empty(); file.skip(piece.size()))
        bytes += piece;
    return bytes;
}

/// A log's column names go into the headers of traces, where none may be a formula or hold a separator.
std::string safeName(const std::string& name, std::map<std::string, int>& uses) {
    std::string safe = cleanName(name);
    if (equalIgnoringCase(safe, name))
        safe = name;
    for (int use = ++uses[safe]; use > 1; use = ++uses[safe])
        safe += fmt::format("_{}", use);
    return safe;
}

/// The field whose column `stored` is. Throws an Error if a trace could not have that column.
const Field& fieldOf(const StoredColumn& stored, const Rig& rig) {
    const Field* field = rig.schema().find(stored.name);
    if (field == nullptr || field->columnName() != stored.name)
        throw Error("the rig has no such column");
    if (field->type != stored.type && (field->type != ValueType::Float || stored.type != ValueType::Double))
        throw Error(fmt::format("its type is {}, not {}", nameOf(stored.type), nameOf(field->type)));
    return *field;
}

/// `recording` comes with the rows of all its takes. Those whose numbers were lost are left out.
void restoreTakes(Recording& recording, const Column& numbers, const StoredTakes& stored) {
    RowTable table{std::move(recording.columns),
                   std::move(recording.notes),
                   {},
                   recording.frameStep,
                   stored.cameraColumn};
    if (table.findColumn(table.cameraColumn) == nullptr)
        table.cameraColumn.clear();
    std::vector<FrameIndex> whole;
    for (FrameIndex row = 0; row < numbers.size(); ++row) {
        const auto number = static_cast<std::int64_t>(numbers[row].wideBits());
        table.numbers.push_back(number);
        if (!numbers.isGap(row) && number >= -maxFrameNumber && number <= maxFrameNumber)
            whole.push_back(row);
    }
    if (whole.empty())
        throw Error("none of its rows has a frame number");
    const auto takes = std::make_shared<const Takes>(
        std::ssize(whole) == numbers.size() ? std::move(table) : table.gathered(whole));
    const std::size_t camera = std::min(stored.shown.camera, takes->cameras().size() - 1);
    showTake(recording, takes,
             {camera, std::min(stored.shown.take, takes->cameras()[camera].takes.size() - 1)});
}

/// One recording, as its chunks are found.
struct Part {
    std::string place;
    Description description;
    std::vector<const Chunk*> rows;
    FrameIndex frameCount = 0; ///< Up to the last row that is whole.
    std::optional<Layout> layout;
};

class Reader {
public:
    explicit Reader(std::string_view file) : m_fileBytes(file.size()), m_chunks(findChunks(file, m_damage)) {}

    Session read() {
        for (const Chunk& chunk : m_chunks)
            sort(chunk);
        if (m_work)
            partAt(m_work->recordingCount() - 1);
        layOut();
        noteEnding();

        std::vector<std::shared_ptr<Recording>> recordings;
        recordings.reserve(m_parts.size());
        for (const Part& part : m_parts)
            recordings.push_back(part.layout ? std::make_shared<Recording>(assemble(part, *part.layout))
                                             : nullptr);
        Session session = withWork({recordings.begin(), recordings.end()});
        session.levels = std::move(m_levels);
        for (const std::shared_ptr<Recording>& recording : recordings) {
            if (recording)
                std::ranges::copy(m_damage.sentences(), std::back_inserter(recording->source.warnings));
        }
        return session;
    }

private:
    Part& partAt(std::size_t index) {
        if (index >= maxRecordingCount)
            throw Error(fmt::format("it is past the limit of {} recordings", maxRecordingCount));
        for (std::size_t i = m_parts.size(); i <= index; ++i)
            m_parts.emplace_back().place = fmt::format("recording {}", i + 1);
        return m_parts[index];
    }

    /// Calls `use` with the content of `chunk`. An Error from either is damage to that chunk alone.
    void unpack(const Chunk& chunk, const std::function<void(std::string_view)>& use) {
        try {
            use(m_unpacker.unpack(chunk));
        } catch (const Error& error) {
            m_damage.note(fmt::format("{} is left out: {}", chunk.place(), error.what()));
        }
    }

    /// Kinds that this version does not know are passed over.
    void sort(const Chunk& chunk) {
        const ChunkLabel& label = chunk.label;
        if (label.kind == ChunkKind::Description) {
            unpack(chunk, [&](std::string_view text) { partAt(label.recording).description.revise(text); });
        } else if (label.kind == ChunkKind::Work && !m_work) {
            unpack(chunk, [&](std::string_view text) { m_work = Work(text); });
        } else if (label.kind == ChunkKind::Level) {
            unpack(chunk, [&](std::string_view content) { addLevel(m_levels, unpackLevel(content)); });
        } else if (label.kind == ChunkKind::Rows && label.block.rowCount > 0) {
            const std::uint64_t end = std::uint64_t{label.block.firstRow} + label.block.rowCount;
            if (end > maxFrameCount)
                throw Error(fmt::format("{} is past the limit of {} frames", chunk.place(), maxFrameCount));
            Part& part = partAt(label.recording);
            part.rows.push_back(&chunk);
            part.frameCount = std::max(part.frameCount, static_cast<FrameIndex>(end));
        }
    }

    /// Finds which recordings can be read, and checks that they fit in memory, before allocating any.
    void layOut() {
        std::uint64_t bytes = 0;
        for (Part& part : m_parts) {
            try {
                Layout layout = part.description.layout();
                if (part.frameCount == 0)
                    throw Error("none of its rows is whole");
                for (const StoredColumn& column : layout.columns)
                    bytes += (isWide(column.type) ? 8 : 4) * static_cast<std::uint64_t>(part.frameCount);
                part.layout = std::move(layout);
            } catch (const Error& error) {
                m_lastLoss = fmt::format("{} is lost: {}", part.place, error.what());
                m_damage.note(m_lastLoss);
            }
        }
        if (std::ranges::none_of(m_parts, [](const Part& part) { return part.layout.has_value(); }))
            throw nothingWhole();
        requireAllowance(bytes, m_fileBytes);
        requireMemory(bytes + m_fileBytes);
    }

    Error nothingWhole() const {
        std::string text = "no recording in this session file can be opened";
        if (const auto sentences = m_damage.sentences();
            !sentences.empty() && sentences.front() != m_lastLoss)
            text += ": " + sentences.front();
        return Error(text + (m_lastLoss.empty() ? fmt::format("; it ends at byte {}", m_fileBytes)
                                                : "; " + m_lastLoss));
    }

    void noteEnding() {
        if (m_chunks.back().label.kind == ChunkKind::End)
            return;
        const auto& layout = m_parts.front().layout;
        const bool wasGrowing = layout && !layout->frameCount;
        m_damage.note(fmt::format("the file stops at byte {} with no end mark: {}", m_fileBytes,
                                  wasGrowing ? "the recording was interrupted, or is still going on"
                                             : "it is cut short or damaged"));
    }

    Session withWork(const std::vector<RecordingPtr>& recordings) {
        if (m_work)
            return m_work->restore(recordings, m_damage);
        if (std::ranges::any_of(m_parts,
                                [](const Part& part) { return part.layout && part.layout->hasWork; }))
            m_damage.note("the edits, bookmarks and view are lost, as no copy of them is whole");
        Session session;
        std::ranges::remove_copy(recordings, std::back_inserter(session.recordings), RecordingPtr());
        return session;
    }

    /// The frames that some column lost, and the first value of each column that was refused.
    struct Losses {
        std::set<std::pair<FrameIndex, FrameIndex>> frames;
        std::vector<std::tuple<std::string, FrameIndex, Value>> refused;
    };

    /// What a stored column is to the recording.
    enum class Role : std::uint8_t { LeftOut, Column, Note, FrameNumbers };

    /// Makes a place for each stored column's cells.
    std::vector<ColumnCells> prepareColumns(const Part& part, const Layout& layout,
                                            std::vector<Role>& roles) {
        const std::size_t count = layout.columns.size();
        const std::size_t notesEnd = count - (layout.takes ? 1 : 0);
        std::map<std::string, int> uses{{"frame", 1}};
        std::vector<ColumnCells> cells;
        for (std::size_t i = 0; i < count; ++i) {
            const StoredColumn& stored = layout.columns[i];
            const auto rank =
                static_cast<std::size_t>(std::ranges::find(layout.order, i) - layout.order.begin());
            Role& role = roles.emplace_back(i >= notesEnd ? Role::FrameNumbers
                                            : layout.noteCount > 0 && rank + layout.noteCount >= notesEnd
                                                ? Role::Note
                                                : Role::Column);
            const Field* field = nullptr;
            try {
                field =
                    layout.rig != nullptr && role == Role::Column ? &fieldOf(stored, *layout.rig) : nullptr;
                if (field != nullptr && ++uses[stored.name] > 1)
                    throw Error("it is there twice");
                if (role == Role::Note && layout.rig->schema().find(cleanName(stored.name)) != nullptr)
                    throw Error("a note may not have a field's name");
            } catch (const Error& error) {
                role = Role::LeftOut;
                m_damage.note(fmt::format("{}: the column {} is left out: {}", part.place,
                                          inQuotes(stored.name), error.what()));
            }
            cells.emplace_back(field != nullptr ? stored.name : safeName(stored.name, uses), stored.type,
                               field, part.frameCount);
        }
        return cells;
    }

    Losses readColumns(const Part& part, const Layout& layout, Recording& recording) {
        std::vector<Role> roles;
        std::vector<ColumnCells> cells = prepareColumns(part, layout, roles);
        for (const Chunk* chunk : part.rows)
            unpack(*chunk, [&](std::string_view content) { readRows(chunk->label.block, content, cells); });

        Losses losses;
        std::optional<Column> numbers;
        for (const std::size_t index : layout.order) {
            if (roles[index] == Role::LeftOut)
                continue;
            auto [column, lost, refused] = std::move(cells[index]).finish();
            for (const FrameRange frames : lost)
                losses.frames.emplace(frames.first, frames.last);
            if (refused)
                losses.refused.emplace_back(column.name(), refused->first, refused->second);
            if (roles[index] == Role::FrameNumbers)
                numbers = std::move(column);
            else
                (roles[index] == Role::Note ? recording.notes : recording.columns)
                    .push_back(std::move(column));
        }
        if (numbers && layout.takes)
            within(part.place, [&] { restoreTakes(recording, *numbers, *layout.takes); });
        return losses;
    }

    Recording assemble(const Part& part, const Layout& layout) {
        Recording recording;
        recording.rig = layout.rig;
        recording.tunables = layout.tunables;
        recording.frameCount = part.frameCount;
        recording.frameStep = layout.frameStep;
        const Losses losses = readColumns(part, layout, recording);
        if (layout.isCameraWhole || (layout.rig == nullptr && layout.takes))
            logged::attachCamera(recording, layout.camera);
        else if (layout.rig == nullptr)
            attachFoundCamera(recording, layout.camera);
        part.description.furnish(recording, part.place, m_damage);
        if (layout.rig == nullptr && !losses.frames.empty())
            logged::markGaps(recording);

        // The rows of several takes have no one numbering.
        const std::string_view unit = layout.takes ? "row" : "frame";
        const auto numberOf = [&](FrameIndex row) { return layout.takes ? row : recording.numberOf(row); };
        for (const auto& [first, last] : losses.frames) {
            m_damage.note(fmt::format(
                "{}: {}s {} to {} are lost, and are gaps{}", part.place, unit, numberOf(first),
                numberOf(last), layout.rig != nullptr ? " in which the rig is fed its last inputs" : ""));
        }
        if (layout.frameCount && *layout.frameCount > part.frameCount) {
            m_damage.note(fmt::format("{}: {}s {} to {} are lost, so it ends early", part.place, unit,
                                      numberOf(part.frameCount), numberOf(*layout.frameCount - 1)));
        }
        for (const auto& [name, row, value] : losses.refused) {
            m_damage.note(fmt::format("{}: {} {}: {} cannot be {}, so each such value is a gap", part.place,
                                      unit, numberOf(row), inQuotes(name), toText(value)));
        }
        if (part.description.hasHole())
            m_damage.note(part.place + ": a change to its settings, script or columns is lost");
        return recording;
    }

    std::size_t m_fileBytes;
    Damage m_damage;
    std::vector<Chunk> m_chunks;
    Unpacker m_unpacker;
    std::vector<Part> m_parts;
    std::optional<Work> m_work;
    Levels m_levels;
    std::string m_lastLoss;
};

} // namespace
} // namespace camscope::session

namespace camscope {

bool isSession(std::string_view start) {
    using namespace session;
    return (!start.empty() && signature.starts_with(start.substr(0, signature.size()))) ||
           (start.size() > fileHeaderBytes && start.substr(fileHeaderBytes).starts_with(chunkMarker));
}

Session readSession(InputFile& file) {
    const std::string bytes = session::readAll(file);
    return session::Reader(bytes).read();
}

} // namespace camscope
