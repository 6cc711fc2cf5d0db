#include "app/render/scratch_folder.h"

#include "camscope/base/error.h"
#include "core/base/output_file.h"

namespace camscope {

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) : m_path(temporaryIn(parent)) {
    std::error_code failure;
    if (!create_directory(m_path, failure))
        throw Error("cannot be written: " + (failure ? failure.message() : "a temporary name is taken"));
    permissions(m_path, std::filesystem::perms::owner_all, failure);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    remove_all(m_path, ignored);
}

} // namespace camscope
