#include "app/launch/arguments.h"

#include "core/formats/overwrite.h"

namespace camscope {

void FileArguments::requireUnread(const std::string& output) const {
    requireOtherFile(output, file);
    requireOtherFile(output, mapFile);
    for (const std::string& path : game)
        requireOtherFile(output, path);
    for (const std::string& level : levels)
        requireOtherFile(output, level);
}

} // namespace camscope
