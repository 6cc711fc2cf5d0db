#include "core/formats/melee/patch/patch.h"

#include "camscope/base/error.h"
#include "core/base/input_file.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/formats/melee/byte_view.h"
#include "core/formats/overwrite.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace camscope::melee {
namespace {

/// Whether `text` is nothing but a code from makeGeckoCode(). Dolphin keeps all of a user's codes in one
/// file.
bool isOwnGeckoCode(std::string_view text) {
    bool isNamed = false;
    while (!text.empty()) {
        const std::string_view line = trimmed(takeUpTo(text, "\r\n"));
        const bool isCodeLine = line.size() == 17 && parseHex(line.substr(0, 8)) && parseHex(line.substr(9));
        if (line.starts_with("$camscope: "))
            isNamed = true;
        else if (!line.empty() && line != "[Gecko]" && line != "[Gecko_Enabled]" &&
                 !(isNamed && (isCodeLine || line.starts_with('*'))))
            return false;
    }
    return true;
}

bool differsOnlyInCamera(const Patch& patch, std::string other) {
    if (other.size() != patch.bytes.size())
        return false;
    for (const std::uint32_t word : patch.cameraWords)
        other.replace(word, 4, patch.bytes, word, 4);
    return other == patch.bytes;
}

bool isGameFileIn(const std::filesystem::path& folder, const std::filesystem::path& file) {
    const StageEntry* stage = stageOfFile(file.filename().string());
    if (stage == nullptr || !equalIgnoringCase(file.stem().string(), stage->stem))
        return false;
    std::error_code absent;
    return std::filesystem::equivalent(folder / file.filename(), file, absent) ||
           std::filesystem::equivalent(folder / "files" / file.filename(), file, absent);
}

void requireReplaceable(const Patch& patch, const std::filesystem::path& path,
                        const std::vector<std::string>& inputs) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent))
        return;
    const std::filesystem::path target = std::filesystem::canonical(path);
    if (std::ranges::any_of(inputs, [&](const std::string& input) { return isGameFileIn(input, target); }))
        throw Error("this is one of the game's own files, so it is not replaced; write to another");
    InputFile file(path);
    const std::string_view bytes = file.peek(patch.bytes.size() + (std::size_t{1} << 20U));
    if (patch.form != Patch::Form::StageFile && !isOwnGeckoCode(bytes))
        throw Error(
            "this file has other codes or settings, so it is not replaced; write to another, and paste "
            "the code in");
    if (patch.form == Patch::Form::StageFile && !bytes.empty() &&
        !differsOnlyInCamera(patch, std::string(bytes)))
        throw Error(
            "this file is not a copy of that stage, so it is not replaced; write to another, or delete it "
            "first");
}

} // namespace

Patch::Form patchFormOf(const std::string& path) {
    const std::string extension = std::filesystem::path(path).extension().string();
    if (equalIgnoringCase(extension, ".dat") || equalIgnoringCase(extension, ".usd"))
        return Patch::Form::StageFile;
    if (equalIgnoringCase(extension, ".ini"))
        return Patch::Form::GeckoIni;
    if (equalIgnoringCase(extension, ".txt"))
        return Patch::Form::GeckoText;
    throw Error(printable(path) +
                ": end the name in .dat or .usd for a stage file, or in .ini or .txt for a Gecko code");
}

std::string oldValueText(const Change& change) {
    return (change.isFromEstimated ? "≈" : "") + toText(Value::ofFloat(change.from));
}

std::string placesText(const Patch::Row& row) {
    std::vector<std::string> places;
    std::ranges::transform(row.places, std::back_inserter(places), offsetText);
    return fmt::format("{}", fmt::join(places, ", "));
}

std::string sheetOf(const Patch& patch) {
    std::string text = patch.rows.empty() ? "No value is changed.\n" : "";
    const std::string* stage = nullptr;
    for (const Patch::Row& row : patch.rows) {
        if (stage == nullptr || *stage != row.stage)
            text += (row.stage.empty() ? "Every stage" : printable(row.stage)) + '\n';
        stage = &row.stage;
        text += fmt::format("  {:<26} {:>10} → {:<10} at {} {}\n", row.change.field->name,
                            oldValueText(row.change), toText(Value::ofFloat(row.change.to)),
                            patch.form == Patch::Form::StageFile ? "offset" : "address", placesText(row));
    }
    for (const LeftOut& left : patch.leftOut)
        text += fmt::format("Left out: {}: {}.\n", left.edit, left.reason);
    for (const std::string& note : patch.notes)
        text += fmt::format("Note: {}\n", printable(note));
    return text + fmt::format("Warning: {}\n", patchWarning);
}

void savePatch(const Patch& patch, const std::string& path, const std::vector<std::string>& inputs) {
    for (const std::string& input : inputs)
        requireOtherFile(path, input);
    within(printable(path), [&] {
        requireReplaceable(patch, path, inputs);
        OutputFile file(path);
        file.write(patch.bytes);
        file.commit();
    });
}

} // namespace camscope::melee
