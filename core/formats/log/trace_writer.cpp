#include "core/formats/log/trace_writer.h"

#include "camscope/base/error.h"
#include "camscope/model/simulate.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/rigs/log/rig.h"

#include <fmt/core.h>

namespace camscope {
namespace {

constexpr std::size_t pieceBytes = std::size_t{1} << 16U;

std::string rigLines(const Recording& recording) {
    if (canSimulate(recording))
        return fmt::format("# rig: {}\n", recording.rig->info().name);
    if (!logged::hasCamera(recording))
        return {};
    const Orientation orientation = orientationOf(recording.rig->info().axes);
    return fmt::format("# up: {}\n# handedness: {}\n", nameOf(orientation.up),
                       nameOf(orientation.handedness));
}

/// Holds only the rig's own words, names that the reader has cleaned and traceComment()s, so that no text
/// from a file can become a spreadsheet's formula.
std::string preamble(const Recording& recording) {
    const Schema& schema = recording.rig->schema();
    std::string text = rigLines(recording);
    if (recording.source.provenance == Provenance::Reconstructed)
        text += "# Reconstructed from a replay with estimated numbers. This is not the game's own camera.\n";
    if (recording.source.provenance == Provenance::Emulated) {
        text += traceComment("Emulated: " + recording.source.summary);
        for (const Property& property : recording.source.properties)
            text += traceComment("About it: " + property.label + ": " + property.text);
    }
    if (recording.firstNumber != 0)
        text += fmt::format("# first frame: {}\n", recording.firstNumber);
    else if (recording.source.ownFrameOffset)
        text +=
            fmt::format("# Frame N here is the source's frame N{:+}.\n", *recording.source.ownFrameOffset);
    if (recording.tolerance)
        text += fmt::format("# tolerance: {}\n", *recording.tolerance);
    for (const Setting& setting : recording.settings)
        text += fmt::format("# set {} = {}\n", schema[setting.field].name, toText(setting.value));
    for (const Edit& edit : recording.script)
        text += fmt::format("# at {}\n", toText(schema, edit));

    text += "frame";
    for (const Column& column : recording.columns)
        text += ',' + column.name();
    return text + '\n';
}

} // namespace

std::string traceComment(const std::string& text) {
    std::string line = printable(text.substr(0, 4000));
    std::erase_if(line, [](char c) { return c == ',' || c == ';' || c == '"'; });
    return "# " + line + '\n';
}

void writeTrace(const Recording& recording, const std::function<void(std::string_view)>& write,
                const Progress& progress) {
    std::string text = preamble(recording);
    for (FrameIndex frame = 0; frame < recording.frameCount; ++frame) {
        appendText(text, Value::ofInteger(frame));
        for (const Column& column : recording.columns) {
            text += ',';
            if (!column.isGap(frame))
                appendText(text, column[frame]);
        }
        text += '\n';
        if (text.size() >= pieceBytes) {
            write(text);
            text.clear();
            if (progress)
                progress(static_cast<double>(frame) / recording.frameCount);
        }
    }
    write(text);
}

void saveTrace(const Recording& recording, const std::string& path, const Progress& progress) {
    within(path, [&] {
        OutputFile file(path);
        writeTrace(
            recording, [&](std::string_view text) { file.write(text); }, progress);
        file.commit();
    });
}

void requireOtherFile(const std::string& output, const std::string& source) {
    std::error_code absent;
    if (std::filesystem::is_regular_file(output, absent) &&
        std::filesystem::equivalent(output, source, absent))
        throw Error(output + ": this is the file being read; write to another");
}

} // namespace camscope
