#include "core/formats/log/trace_writer.h"

#include "camscope/base/error.h"
#include "camscope/model/simulate.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/formats/log/cells/cell.h"
#include "core/formats/log/columns/units.h"
#include "core/formats/log/provenance_comments.h"
#include "core/formats/overwrite.h"
#include "core/model/camera/camera_parts.h"
#include "core/model/camera/layout_settings.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/data/sampling_lane.h"
#include "core/model/data/takes.h"

#include <fmt/format.h>

namespace camscope {
namespace {

constexpr std::size_t pieceBytes = std::size_t{1} << 16U;

std::string rigLines(const Recording& recording) {
    if (canSimulate(recording))
        return fmt::format("# rig: {}\n", recording.rig->info().name);
    if (!logged::hasCamera(recording))
        return {};
    CameraLayout layout = logged::layoutOf(recording);
    // The axes that were only assumed must not outweigh a convention that is given later.
    if (directionOf(layout)) {
        const Orientation orientation = layout.orientation();
        layout.up = orientation.up;
        layout.handedness = orientation.handedness;
    }
    std::erase_if(layout.angleUnits, [&](const auto& entry) {
        const Column* fov = recording.findColumn("fov");
        const bool goesWithoutSaying = entry.first == CameraPart::Fov && entry.second == AngleUnit::Degrees &&
                                       (fov == nullptr || fovUnitShownBy(*fov) == AngleUnit::Degrees);
        return goesWithoutSaying || entry.second == AngleUnit::UnknownTurn ||
               (!layout.has(entry.first) && entry.first != CameraPart::Fov);
    });
    std::string text;
    for (LayoutSetting& setting : settingsOf(layout)) {
        std::ranges::replace(setting.key, '_', ' ');
        text += fmt::format("# {}: {}\n", setting.key, setting.text);
    }
    return text;
}

/// Holds only the rig's own words, names that the reader has cleaned and traceComment()s, so that no text
/// from a file can become a spreadsheet's formula.
std::string preamble(const Recording& recording, std::int64_t firstNumber) {
    const Schema& schema = recording.schema();
    std::string text = rigLines(recording);
    text += provenanceComments(recording);
    // Stating the step also keeps a restart from being taken for a wrap.
    if (recording.frameStep != 1 || recording.takes)
        text += fmt::format("# frame step: {}\n", recording.frameStep);
    if (recording.takes && !recording.takes->table().cameraColumn.empty())
        text += fmt::format("# camera column: {}\n", recording.takes->table().cameraColumn);
    text += samplingComments(recording, 0);
    if (firstNumber != 0)
        text += fmt::format("# first frame: {}\n", firstNumber);
    else if (recording.source.ownFrameOffset.value_or(0) != recording.firstNumber)
        text += fmt::format("# Frame N here is the source's frame N{:+}.\n",
                            recording.source.ownFrameOffset.value_or(0));
    if (recording.tolerance)
        text += fmt::format("# tolerance: {}\n", *recording.tolerance);
    for (const Setting& setting : recording.settings)
        text += fmt::format("# set {} = {}\n", schema[setting.field].name, toText(setting.value));
    for (const Edit& edit : recording.script)
        text += fmt::format("# at {}\n", toText(schema, edit));
    return text;
}

/// Whether only a decimal point would tell a reader that the column is not one of integers.
bool needsPoints(const Column& column) {
    if (!isReal(column.type()) || column.notations().empty() || logged::isCameraColumn(column.name()))
        return false;
    for (FrameIndex row = 0; row < column.size(); ++row) {
        if (const double number = column[row].number();
            !(std::abs(number) < 0x1p24) || number != std::trunc(number))
            return false;
    }
    return true;
}

/// A column, and how its cells are written.
struct Written {
    const Column* column = nullptr;
    bool hasPoints = false;

    void append(std::string& line, FrameIndex row) const {
        line += ',';
        if (column->isGap(row))
            return;
        if (column->type() == ValueType::Text)
            appendTextCell(line, column->textAt(row));
        else if (hasPoints)
            line += fmt::format("{:.1f}", (*column)[row].number());
        else
            appendCell(line, *column, row);
    }
};

} // namespace

void appendTextCell(std::string& line, std::string_view text) {
    const bool needsApostrophe = looksLikeFormula(text) && !parseCell(text).isNumber();
    // A spreadsheet may split at any of these, and the reader too.
    const bool needsQuotes = text.find_first_of(",;|\t\"\r\n") != std::string_view::npos;
    line += needsQuotes ? "\"" : "";
    line += needsApostrophe ? "'" : "";
    for (const char c : text)
        line.append(c == '"' ? 2 : 1, c);
    line += needsQuotes ? "\"" : "";
}

std::string traceComment(const std::string& text) {
    std::string line = printable(text.substr(0, 4000));
    std::erase_if(line, [](char c) { return c == ',' || c == ';' || c == '"'; });
    return "# " + line + '\n';
}

std::string samplingComments(const Recording& recording, FrameIndex first) {
    std::string text;
    for (const Lane& lane : recording.source.lanes) {
        if (lane.title != sampling::laneTitle)
            continue;
        for (const auto& [frames, mark] : lane.spans) {
            if (frames.last >= first)
                text += traceComment(
                    fmt::format("{} on frames {}", mark.legendEntry.label.text(), toText(frames)));
        }
    }
    return text;
}

void writeTrace(const Recording& recording, const std::function<void(std::string_view)>& write,
                const Progress& progress) {
    const RowTable* table = recording.takes ? &recording.takes->table() : nullptr;
    const auto count =
        table != nullptr ? static_cast<FrameIndex>(table->numbers.size()) : recording.frameCount;
    const auto numberOf = [&](FrameIndex row) {
        return table != nullptr ? table->numbers[row] : recording.numberOf(row);
    };

    std::string text = preamble(recording, numberOf(0)) + "frame";
    std::vector<Written> columns;
    for (const auto* list : table != nullptr ? std::array{&table->columns, &table->notes}
                                             : std::array{&recording.columns, &recording.notes}) {
        for (const Column& column : *list) {
            columns.push_back({&column, !canSimulate(recording) && needsPoints(column)});
            text += ',' + column.name();
        }
    }
    text += '\n';
    for (FrameIndex row = 0; row < count; ++row) {
        appendText(text, Value::ofInt64(numberOf(row) - numberOf(0)));
        for (const Written& column : columns)
            column.append(text, row);
        text += '\n';
        if (text.size() >= pieceBytes) {
            write(text);
            text.clear();
            if (progress)
                progress(static_cast<double>(row) / count);
        }
    }
    write(text);
}

void saveTrace(const Recording& recording, const std::string& path, const Progress& progress) {
    requireSameKind(path);
    within(path, [&] {
        OutputFile file(path);
        writeTrace(
            recording, [&](std::string_view text) { file.write(text); }, progress);
        file.commit();
    });
}

} // namespace camscope
