#include "core/formats/log/columns/column_names.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace camscope {
namespace {

// Squashed, and the likeliest first.
constexpr auto frameNames = std::to_array<std::string_view>(
    {"frame", "framenumber", "frameno", "framenum", "frameindex", "frameidx", "frameid", "framecount",
     "framecounter", "frames", "tick", "ticks", "logframe"});
constexpr auto cameraIdNames = std::to_array<std::string_view>(
    {"camera",   "cam",       "cameraid", "camid",    "cameraname", "camname", "cameraindex",
     "camindex", "cameraidx", "camidx",   "camerano", "camno",      "view",    "viewid",
     "viewport", "screen",    "player",   "playerid", "id",         "name"});

bool isAscii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

bool isWordByte(char c) {
    return isLetter(c) || isDigit(c) || !isAscii(c);
}

} // namespace

std::string_view withoutUnit(std::string_view name) {
    const std::size_t open = name.find_last_of("([");
    if (open == 0 || open == std::string_view::npos || !(name.ends_with(')') || name.ends_with(']')))
        return name;
    const bool isIndex = name[open - 1] != ' ' && name.size() == open + 3 && name[open + 1] != 'm';
    return isIndex ? name : trimmed(name.substr(0, open));
}

std::string squashed(std::string_view name) {
    std::string result;
    for (const char c : withoutUnit(name)) {
        if (isWordByte(c))
            result += lowerCase(c);
    }
    return result;
}

std::string cleanName(std::string_view name) {
    std::string result;
    for (const char c : name) {
        if (isWordByte(c) || c == '.' || c == '_')
            result += lowerCase(c);
        else if (!result.empty() && result.back() != '_')
            result += '_';
    }
    result.erase(result.find_last_not_of("._") + 1);
    return !result.empty() && (isLetter(result.front()) || result.front() == '_') ? result : "c_" + result;
}

bool isFrameName(std::string_view name) {
    return std::ranges::count(frameNames, squashed(name)) > 0;
}

bool isCameraName(std::string_view name) {
    return std::ranges::count(cameraIdNames, squashed(name)) > 0;
}

std::optional<std::size_t> findName(std::span<const std::string> header, std::string_view name) {
    auto found = std::ranges::find(header, name);
    if (found == header.end())
        found = std::ranges::find_if(header, [&](const auto& own) { return equalIgnoringCase(own, name); });
    if (found == header.end())
        found = std::ranges::find(header, cleanName(name), cleanName);
    return name.empty() || found == header.end() ? std::nullopt
                                                 : std::optional<std::size_t>(found - header.begin());
}

std::optional<std::size_t> usualFrameColumn(std::span<const std::string> header) {
    std::optional<std::size_t> best;
    std::span<const std::string_view> likelier = frameNames;
    for (std::size_t i = 0; i < header.size(); ++i) {
        if (const auto found = std::ranges::find(likelier, squashed(header[i])); found != likelier.end()) {
            likelier = {likelier.begin(), found};
            best = i;
        }
    }
    return best;
}

std::optional<ColumnType> statedTypeOf(const Mapping& mapping, std::string_view name) {
    std::optional<ColumnType> byGlob;
    for (const auto& [pattern, type] : mapping.types) {
        if (pattern.find_first_of("*?") == std::string::npos && cleanName(pattern) == cleanName(name))
            return type;
        if (matchesGlob(pattern, name) || matchesGlob(pattern, cleanName(name)))
            byGlob = type;
    }
    return byGlob;
}

std::vector<TripleColumns> triplesIn(std::span<const std::string> header) {
    std::map<std::string, std::size_t> byName;
    for (std::size_t i = 0; i < header.size(); ++i)
        byName.emplace(cleanName(withoutUnit(header[i])), i);

    std::vector<TripleColumns> triples;
    for (const auto& [name, x] : byName) {
        if (!name.ends_with('x'))
            continue;
        const std::string stem = name.substr(0, name.size() - 1);
        const auto y = byName.find(stem + 'y');
        const auto z = byName.find(stem + 'z');
        if (y != byName.end() && z != byName.end())
            triples.push_back({stem.empty() ? "point" : cleanName(stem), {x, y->second, z->second}});
    }
    return triples;
}

std::string headerKey(std::span<const std::string> header) {
    // FNV-1a, since the key is stored and std::hash may change.
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
    for (const std::string& name : header) {
        for (const char c : cleanName(name) + ',')
            hash = (hash ^ static_cast<unsigned char>(c)) * 0x100'0000'01B3;
    }
    return fmt::format("{:016x}", hash);
}

} // namespace camscope
