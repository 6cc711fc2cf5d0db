#include "core/formats/log/mistyped_directives.h"

#include "camscope/model/camera_layout.h"
#include "core/base/text.h"
#include "core/formats/log/cells/cell.h"
#include "core/formats/log/columns/column_names.h"
#include "core/model/camera/conventions.h"
#include "core/rigs/registry.h"

namespace camscope {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::size_t maxDirectiveBytes = 200;
constexpr std::size_t maxDirectiveWords = 10;

/// Split at blanks, colons and equals signs, which are what people mix up.
std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        if (const std::string_view word = takeUpTo(text, " \t:="); !word.empty())
            words.push_back(word);
    }
    return words;
}

std::string joined(Words words) {
    std::string text;
    for (const std::string_view word : words)
        text.append(text.empty() ? "" : " ").append(word);
    return text;
}

bool isNumeral(std::string_view word) {
    return parseCell(word.substr(0, word.find_last_not_of(";,") + 1)).isNumber();
}

/// Any rig's, if the file names none.
const Field* fieldNamed(const std::string& name, const Rig* rig) {
    std::string dotted = name;
    std::ranges::transform(name, dotted.begin(), [](char c) { return c == ' ' ? '.' : lowerCase(c); });
    for (const Rig* each : rig != nullptr ? std::span(&rig, 1) : allRigs()) {
        for (const std::string& spelling : {dotted, cleanName(name)}) {
            if (const Field* field = each->schema().find(spelling))
                return field;
        }
    }
    return nullptr;
}

/// Whether `words` are a field and then its value.
bool isSetting(Words words, const Rig* rig) {
    for (std::size_t split = 1; split < words.size(); ++split) {
        const std::string name = joined(words.first(split));
        const std::string value = joined(words.subspan(split));
        const Field* field = fieldNamed(name, rig);
        // With no rig, a plain word such as "fov" is too likely to be the log's own.
        const bool isDotted = split == 1 && name.find('.') != std::string::npos && isLetter(name.front());
        if (isNumeral(value) &&
            (rig != nullptr ? field != nullptr || isDotted : field != nullptr && isDotted))
            return true;
        const auto isLabel = [&](const Choice& choice) { return equalIgnoringCase(choice.label, value); };
        if (field != nullptr && std::ranges::any_of(field->choices, isLabel))
            return true;
    }
    return false;
}

bool isSetKeyword(std::string_view word) {
    // "let", "get" and "see" are words of their own.
    return isNearMiss(word, "set") && lowerCase(word.front()) == 's' && !equalIgnoringCase(word, "see");
}

/// "2", "2-3", "..3", "to" or "frames".
bool isPartOfRange(std::string_view word) {
    return word.find_first_not_of("0123456789.,-+*[]()\u2013\u2026") == std::string_view::npos ||
           std::ranges::count(std::to_array<std::string_view>({"to", "frame", "frames", "set"}), word) > 0;
}

bool isTimedSetting(Words words, const Rig* rig) {
    const std::string_view keyword = words.front();
    if (!equalIgnoringCase(keyword.substr(0, 2), "at") || !isPartOfRange(keyword.substr(2)))
        return false;
    const auto rest = std::ranges::find_if_not(words.subspan(1), isPartOfRange);
    return isSetting({rest, words.end()}, rig);
}

/// A directive that is a keyword and one value.
struct Keyed {
    std::string_view keyword;
    std::string_view form;
    bool (*mayBeValue)(std::string_view);
};

bool isRigName(std::string_view word) {
    return std::ranges::any_of(allRigs(), [&](const Rig* rig) { return isNearMiss(word, rig->info().name); });
}

bool mayBeAxis(std::string_view word) {
    const std::string letters = squashed(word);
    return letters.size() == 1 || (letters.size() == 5 && letters.ends_with("axis"));
}

bool mayBeHandedness(std::string_view word) {
    const std::string letters = squashed(word);
    return letters.starts_with('l') || letters.starts_with('r');
}

bool mayBeConvention(std::string_view word) {
    return std::ranges::any_of(allConventions(),
                               [&](const ConventionInfo& info) { return isNearMiss(word, info.name); });
}

bool isAnyWord(std::string_view /*word*/) {
    return true;
}

constexpr std::array<Keyed, 9> keyedDirectives{
    {{"rig", "rig: NAME", isRigName},
     {"tolerance", "tolerance: X", isNumeral},
     {"first frame", "first frame: N", isNumeral},
     {"frame step", "frame step: N", isNumeral},
     {"up", "up: x, y, z, -x, -y or -z", mayBeAxis},
     {"handedness", "handedness: right or left", mayBeHandedness},
     {"convention", "convention: unity, unreal, godot, blender, source, opengl or opencv", mayBeConvention},
     {"angle unit", "angle unit: degrees, radians, 16-bit or 12-bit", isAnyWord},
     {"fov axis", "fov axis: vertical or horizontal", isAnyWord}}};

std::optional<std::string_view> keyedDirectiveMeantBy(Words words) {
    const std::string keyword = joined(words.first(words.size() - 1));
    for (const Keyed& keyed : keyedDirectives) {
        if (isNearMiss(keyword, keyed.keyword) && lowerCase(keyword.front()) == keyed.keyword.front() &&
            keyed.mayBeValue(words.back()))
            return keyed.form;
    }
    return std::nullopt;
}

} // namespace

bool mayBeMistypedDirective(std::string_view comment) {
    return !comment.empty() && comment.size() <= maxDirectiveBytes &&
           std::string_view("acfhrstu").find(lowerCase(comment.front())) != std::string_view::npos;
}

std::optional<std::string_view> directiveMeantBy(std::string_view comment, const Rig* rig) {
    const std::vector<std::string_view> words =
        mayBeMistypedDirective(comment) ? wordsOf(comment) : std::vector<std::string_view>();
    if (words.size() < 2 || words.size() > maxDirectiveWords)
        return std::nullopt;
    if (isSetKeyword(words.front()) && isSetting(Words(words).subspan(1), rig))
        return "set NAME = VALUE";
    if (isTimedSetting(words, rig))
        return "at N..M:NAME=VALUE";
    return keyedDirectiveMeantBy(words);
}

bool isProseAboutSetting(std::string_view text) {
    const std::vector<std::string_view> words = wordsOf(text.substr(0, maxDirectiveBytes));
    return words.size() > 3 && words.front().find('.') == std::string_view::npos &&
           fieldNamed(std::string(words.front()), nullptr) == nullptr;
}

} // namespace camscope
