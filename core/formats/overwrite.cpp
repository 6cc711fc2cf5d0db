#include "core/formats/overwrite.h"

#include "camscope/base/error.h"
#include "camscope/formats/save.h"
#include "core/base/input_file.h"
#include "core/base/platform/environment.h"
#include "core/base/text.h"
#include "core/base/text_decoder.h"
#include "core/formats/session/reader.h"
#include "core/formats/slippi/parser.h"

namespace camscope {
namespace {

/// Whether the text begins as a trace that camscope wrote does: with a directive, or comments and the header.
bool beginsAsTrace(std::string_view text) {
    std::string_view line = takeUpTo(text, "\n");
    while (line.starts_with('#') && !line.starts_with("# rig: "))
        line = takeUpTo(text, "\n");
    return line.starts_with("# rig: ") || line.starts_with("frame,") || line == "frame";
}

bool isBinary(std::string_view start) {
    return start.find('\0') != std::string_view::npos && !hasUtf16Mark(start);
}

/// What the file that begins with `start` is, if it must not be replaced. Empty if it may.
std::string_view protectedKind(const std::string& output, std::string_view start) {
    if (start.starts_with(slippi::signature))
        return "a Slippi replay";
    if (start.empty() || namesSession(output))
        return {};
    // Another program's scene may be the only copy of someone's level.
    if (namesGlb(output))
        return start.find(R"("generator":"camscope")") != std::string_view::npos
                   ? ""
                   : "not a camera that camscope wrote";
    if (isSession(start))
        return "a session file";
    const bool namesCsv = equalIgnoringCase(std::filesystem::path(output).extension().string(), ".csv");
    // A crash can leave zeros at the end of a trace, so that is looked for first.
    return beginsAsTrace(start) || (namesCsv && !isBinary(start)) ? "" : "not a trace";
}

} // namespace

void requireOtherFile(const std::string& output, const std::string& source) {
    std::error_code absent;
    if (output != "-" && std::filesystem::is_regular_file(output, absent) &&
        std::filesystem::equivalent(
            output, source == "-" ? platform::standardInputPath() : std::filesystem::path(source), absent))
        throw Error(output + ": this is the file being read; write to another");
}

void requireSameKind(const std::string& output) {
    constexpr std::size_t sampleBytes = std::size_t{1} << 16U;
    if (std::error_code absent; output == "-" || !std::filesystem::is_regular_file(output, absent))
        return;
    within(output, [&] {
        InputFile file(output);
        if (const std::string_view kind = protectedKind(output, file.peek(sampleBytes)); !kind.empty())
            throw Error("this file is " + std::string(kind) +
                        ", so it is not replaced; write to another, or delete it first");
    });
}

} // namespace camscope
