#include "core/base/size_limits.h"

#include "camscope/base/error.h"
#include "core/base/platform/environment.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

/// The last byte of the string or the comment that starts at `at`, or else `at`.
std::size_t endOfText(std::string_view json, std::size_t at) {
    constexpr std::string_view lineEnds("\n\r\0", 3);
    const std::string_view rest = json.substr(at);
    if (rest.starts_with("//"))
        return std::min(json.find_first_of(lineEnds, at), json.size());
    if (rest.starts_with("/*"))
        return std::min(json.find("*/", at + 2), json.size()) + 1;
    if (rest.starts_with('"')) {
        for (++at; at < json.size() && json[at] != '"';)
            at += json[at] == '\\' ? 2 : 1;
    }
    return at;
}

} // namespace

void requireShallow(std::string_view json) {
    std::size_t depth = 0;
    for (std::size_t at = 0; at < json.size(); at = endOfText(json, at) + 1) {
        const char c = json[at];
        if ((c == ']' || c == '}') && depth > 0)
            --depth;
        else if ((c == '[' || c == '{') && ++depth > maxJsonDepth)
            throw Error(fmt::format("its JSON nests deeper than the limit of {} levels", maxJsonDepth));
    }
}

void requireMemory(std::uint64_t bytes) {
    static const std::uint64_t allowed = platform::memoryLimit();
    if (bytes > allowed) {
        throw Error(fmt::format("it does not fit in memory: it needs {} MiB, and the limit here is {} MiB",
                                bytes >> 20U, allowed >> 20U));
    }
}

} // namespace camscope
