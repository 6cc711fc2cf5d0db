#include "app/launch/arguments.h"

#include "core/formats/overwrite.h"
#include "core/program/command.h"

namespace camscope {

void FileArguments::requireUnread(const std::string& output) const {
    requireOtherFile(output, file);
    requireOtherFile(output, mapFile);
    for (const std::string& path : game)
        requireOtherFile(output, path);
    for (const std::string& level : levels)
        requireOtherFile(output, level);
    for (const std::filesystem::path& script :
         exec ? program::filesNamedBy(command()) : std::vector<std::filesystem::path>())
        requireOtherFile(output, script.string());
}

} // namespace camscope
