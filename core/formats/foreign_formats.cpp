#include "core/formats/foreign_formats.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <array>

namespace camscope {
namespace {

struct ForeignFormat {
    std::string_view name;
    std::array<std::string_view, 4> signs; ///< Any one, near the file's start.
    std::string_view fileName;             ///< A glob, for its binary form.
    std::string_view wayForward;
};

constexpr std::array<ForeignFormat, 3> foreignFormats{{
    {"COLMAP",
     {"# Image list with two lines", "# Camera list with one line", "# 3D point list with one line"},
     "images.bin",
     "export its poses as a TUM trajectory, with a line of 'time x y z qx qy qz qw' for each"},
    {"nerfstudio",
     {"\"transform_matrix\"", "\"camera_path\"", "\"camera_angle_x\"", "\"render_height\""},
     "",
     "write each pose's matrix as a line of 12 or 16 numbers, and open that with --convention opengl"},
    {"FBX",
     {"Kaydara FBX Binary", "; FBX "},
     "*.fbx",
     "import it into Blender, and export glTF with its cameras"},
}};

} // namespace

void refuseForeignFormat(const std::filesystem::path& path, std::string_view start) {
    for (const ForeignFormat& format : foreignFormats) {
        bool isIt = !format.fileName.empty() && matchesGlob(format.fileName, path.filename().string());
        for (const std::string_view sign : format.signs)
            isIt = isIt || (!sign.empty() && start.find(sign) != std::string_view::npos);
        if (isIt) {
            throw Error(fmt::format(
                "camscope does not read {} files; {}. It opens CSV, JSON, console text, TUM, KITTI and glTF",
                format.name, format.wayForward));
        }
    }
}

} // namespace camscope
