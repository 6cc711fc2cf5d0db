#include "core/program/command.h"

#include "camscope/base/error.h"
#include "core/base/platform/environment.h"

#include <utility>

namespace camscope::program {
namespace {

/// Whether a backslash before `next` only protects it. On Windows, backslashes part the folders of a path.
bool escapes(char quote, char next) {
    if (quote == '\'')
        return false;
    if (platform::isWindows)
        return next == '"';
    return quote == 0 || std::string_view("\"\\$`").find(next) != std::string_view::npos;
}

} // namespace

std::vector<std::string> splitCommand(std::string_view line) {
    std::vector<std::string> words;
    bool isInWord = false;
    char quote = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
            isInWord = false;
            continue;
        }
        if (!std::exchange(isInWord, true))
            words.emplace_back();
        if (c == '\\' && i + 1 < line.size() && escapes(quote, line[i + 1]))
            words.back() += line[++i];
        else if (quote == 0 ? c == '"' || c == '\'' : c == quote)
            quote = quote == 0 ? c : '\0';
        else
            words.back() += c;
    }
    if (quote != 0)
        throw Error(std::string("the command has a ") + quote + " that is never closed");
    if (words.empty())
        throw Error("the command is empty");
    return words;
}

std::vector<std::filesystem::path> filesNamedBy(const ProgramCommand& command) {
    std::vector<std::filesystem::path> files;
    for (const std::string& word : splitCommand(command.line)) {
        const std::filesystem::path path = std::filesystem::path(command.folder) / word;
        if (std::error_code absent; std::filesystem::is_regular_file(path, absent))
            files.push_back(path);
    }
    return files;
}

} // namespace camscope::program
