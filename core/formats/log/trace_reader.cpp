#include "core/formats/log/trace_reader.h"

#include "core/base/text.h"
#include "core/formats/log/columns/column_names.h"
#include "core/formats/log/columns/describe_camera.h"
#include "core/formats/log/columns/mapped_columns.h"
#include "core/formats/log/columns/rig_columns.h"
#include "core/formats/log/frames/arrange.h"
#include "core/model/camera/logged_camera.h"

#include <variant>

namespace camscope {
namespace {

static_assert(maxColumnCount <= logged::maxFieldCount);

using NamedColumns = std::variant<RigColumns, MappedColumns>;

/// One map serves both files of a comparison, so its rig is only for a file that has the columns it renames.
bool takesRigOf(const Mapping& mapping, const Header& header) {
    const auto isInHeader = [&](const auto& entry) {
        return findName(header.names, entry.first).has_value();
    };
    return !mapping.rig.empty() && (mapping.newNames.empty() || header.form != RowForm::Separated ||
                                    std::ranges::any_of(mapping.newNames, isInHeader));
}

RowReader readHead(LineReader& lines, const MappingChoice& mapping, Recording& head) {
    Directives directives;
    Header header = readHeader(lines, directives);
    if (mapping.given && takesRigOf(*mapping.given, header))
        directives.assumeRig(mapping.given->rig);
    directives.apply(head, header.line);
    return {lines, std::move(header), std::move(directives)};
}

NamedColumns columnsOf(const RowReader& rows, const Recording& head, MappingChoice mapping) {
    for (const std::string& glob : rows.directives().floatBits()) {
        mapping.given = mapping.given.value_or(Mapping());
        mapping.given->types.emplace(glob, ColumnType::FloatBits);
    }
    if (head.rig != nullptr)
        return RigColumns(head, rows.header(), mapping.given.value_or(Mapping()));
    return MappedColumns(rows.header(), mapping, rows.directives().layout());
}

void describeTrace(Recording& recording, const Directives& directives) {
    recording.source.summary = "The rig is run over this trace's inputs.";
    std::vector<std::string> heldInputs;
    for (const Column& column : recording.columns) {
        if (column.isInput() && column.hasGaps())
            heldInputs.push_back(column.name());
    }
    if (!heldInputs.empty())
        recording.source.warnings.push_back("inputs have gaps, where the rig holds the last value: " +
                                            listOfNames(heldInputs));
    if (auto warning = directives.unusedEditWarning(recording.takes ? recording.takes->longestTake()
                                                                    : recording.frameCount))
        recording.source.warnings.push_back(std::move(*warning));
}

} // namespace

struct TraceReader::State {
    /// All that reading a row changes. A copy shares its cells, and so can be kept to go back to.
    struct Position {
        RowReader rows;
        NamedColumns columns;
        Table table;
    };

    State(InputFile& file, const MappingChoice& mapping) : lines(file), position(start(mapping)) {}

    Position start(const MappingChoice& mapping) {
        RowReader rows = readHead(lines, mapping, head);
        NamedColumns columns = columnsOf(rows, head, mapping);
        Table table(std::visit([](const auto& named) { return named.frameColumn(); }, columns));
        return {std::move(rows), std::move(columns), std::move(table)};
    }

    void readRows(bool awaitsEnd) {
        auto& [rows, columns, table] = position;
        lines.setAwaitingEnd(awaitsEnd);
        table.read(rows, std::visit([&rows = rows](auto& named) { return named.rules(rows); }, columns));
    }

    Opened result();

    LineReader lines;
    Recording head; ///< What the directives say.
    Position position;
};

Opened TraceReader::State::result() {
    auto& [rows, columns, table] = position;
    const Header& header = rows.header();
    const Directives& directives = rows.directives();
    if (table.lines().empty())
        failAt(header.line, "no frames follow the header row");

    Opened opened{head};
    Recording& recording = opened.recording;
    recording.source.warnings = table.warnings(rows);
    RowTable named{{},
                   {},
                   {table.frames().begin(), table.frames().end()},
                   directives.frameStep().value_or(0),
                   directives.cameraColumn()};
    const auto* fields = std::get_if<RigColumns>(&columns);
    CameraLayout layout;
    if (fields != nullptr) {
        fields->name(table, header, named, recording.source.warnings);
    } else {
        MappedColumns::Named log =
            std::get<MappedColumns>(columns).name(table, header, named, recording.source);
        opened.log = std::move(log.preview);
        layout = std::move(log.layout);
    }
    recording.source.hasFrameNumbers = table.frameColumn() && !header.hasMadeUpFrames;
    if (!named.cameraColumn.empty() && named.findColumn(named.cameraColumn) == nullptr)
        failAt(header.line, "the camera column " + inQuotes(named.cameraColumn) + " is not in the header");

    const std::string cameraColumn = arrangeLines(std::move(named), table.lines(), recording);
    if (opened.log) {
        logged::attachCamera(recording, layout);
        const std::span<const std::uint32_t> numbers = table.lines();
        const bool isLineAFrame = !recording.takes && !recording.source.hasJoinedLines &&
                                  std::ssize(numbers) == recording.frameCount;
        warnOfBadRows(recording, [&](FrameIndex row) {
            const std::string frame = "frame " + std::to_string(recording.numberOf(row));
            return isLineAFrame ? "line " + std::to_string(numbers[row]) + ", " + frame : frame;
        });
    } else if (fields != nullptr) {
        fields->refuseUnknownNumbers(table, header, cameraColumn);
        describeTrace(recording, directives);
    }
    if (!table.frameColumn() && recording.camera().info().clock.empty())
        recording.source.warnings.emplace_back("there is no frame column, so the rows are numbered from 0");
    directives.provenance().apply(recording);
    if (Lane lane = directives.samplingLane(recording.frameCount); !lane.spans.empty() && !recording.takes)
        recording.source.lanes.push_back(std::move(lane));
    return opened;
}

TraceReader::TraceReader(InputFile& file, const MappingChoice& mapping)
    : m_state(std::make_unique<State>(file, mapping)) {}

TraceReader::~TraceReader() = default;

Opened TraceReader::read(LastLine lastLine) {
    State& state = *m_state;
    state.readRows(lastLine != LastLine::Read);
    if (lastLine != LastLine::Peek || !isWaiting())
        return state.result();

    State::Position before = state.position;
    state.lines.mark();
    state.readRows(false);
    Opened opened = state.result();
    state.lines.rewind();
    state.position = std::move(before);
    return opened;
}

void TraceReader::remap(const MappingChoice& mapping) {
    State::Position& position = m_state->position;
    if (m_state->head.rig == nullptr)
        position.columns = columnsOf(position.rows, m_state->head, mapping);
}

bool TraceReader::isWaiting() const {
    return m_state->lines.hasRest();
}

} // namespace camscope
