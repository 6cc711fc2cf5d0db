#include "core/formats/log/rows/json_records.h"

#include <algorithm>

namespace camscope {
namespace {

constexpr std::size_t notFound = std::string_view::npos;
constexpr std::string_view jsonBlanks = " \t\r\n";

char nextMark(std::string_view text, std::size_t from) {
    const std::size_t at = text.find_first_not_of(jsonBlanks, from);
    return at == notFound ? '\0' : text[at];
}

/// Calls `visit` with each bracket that is in no string, and how many are open around it, until it returns
/// true.
template <class Visit>
std::size_t findBracket(std::string_view text, Visit visit) {
    int depth = 0;
    bool isInString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        at += isInString && c == '\\' ? 1 : 0;
        isInString = isInString != (c == '"');
        const bool opens = c == '{' || c == '[';
        if (isInString || (!opens && c != '}' && c != ']'))
            continue;
        if (visit(at, opens ? depth++ : --depth))
            return at;
    }
    return notFound;
}

} // namespace

std::size_t jsonRecordLength(std::string_view text) {
    const std::size_t end = findBracket(text, [](std::size_t at, int depth) { return at > 0 && depth == 0; });
    return end == notFound ? notFound : end + 1;
}

std::optional<JsonRecords> findJsonRecords(std::string_view start) {
    const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    if (first == notFound || (start[first] != '[' && start[first] != '{'))
        return std::nullopt;
    const std::string_view text = start.substr(first);
    const std::size_t length = jsonRecordLength(text);
    const bool isAlone = length == notFound || nextMark(text, length) == '\0';
    if (const char inner = nextMark(text, 1); text.front() == '[')
        return inner == '{' || (inner == '[' && isAlone) ? std::optional(JsonRecords{first + 1, inner == '['})
                                                         : std::nullopt;

    const std::size_t list = findBracket(text.substr(0, length), [&](std::size_t at, int depth) {
        return depth == 1 && text[at] == '[' && nextMark(text, at + 1) == '{';
    });
    // One frame of JSON Lines may have a list of objects too.
    if (isAlone && list != notFound && text.substr(0, list).find("\"frame\"") == notFound)
        return JsonRecords{first + list + 1, false, true};
    const bool spansLines = length != notFound && text.substr(0, length).find('\n') != notFound;
    return spansLines ? std::optional(JsonRecords{first}) : std::nullopt;
}

} // namespace camscope
