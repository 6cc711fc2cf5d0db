#include "core/formats/level/level_file.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/model/camera/logged_camera.h"

#include <algorithm>

namespace camscope {
namespace {

/// glTF is always right-handed, with y up and in metres, so exporters convert. This takes that back.
LevelPlacement fromGltfTo(std::optional<Convention> convention) {
    if (convention == Convention::Unity)
        return {{-1, 2, 3}};
    if (convention == Convention::Unreal)
        return {{1, 3, 2}, 100};
    return convention == Convention::Blender ? LevelPlacement{{1, -3, 2}} : LevelPlacement{};
}

bool isGltfText(std::string_view start) {
    const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    return first != std::string_view::npos && start[first] == '{';
}

} // namespace

LevelChoice LevelChoice::suitedTo(const Recording& recording) const {
    return {axes, scale, fromGltfTo(logged::layoutOf(recording).convention)};
}

bool namesMesh(const std::filesystem::path& path) {
    return std::ranges::any_of(std::array{".gltf", ".glb", ".obj"}, [&](const char* ending) {
        return equalIgnoringCase(path.extension().string(), ending);
    });
}

LevelPtr loadLevel(const std::filesystem::path& path, const LevelChoice& choice, const Progress& progress) {
    return within(printable(path.string()), [&] {
        try {
            InputFile file(path, progress);
            const std::string_view start = file.peek(512);
            const bool isGltf = start.starts_with("glTF") || isGltfText(start);
            if (start.empty())
                throw Error("the file is empty");
            if (!isGltf && start.find('\0') != std::string_view::npos)
                throw Error(
                    "not a glTF, GLB or OBJ file; export the level as one of those, and OBJ as UTF-8");
            Mesh mesh = isGltf ? readGltfMesh(file, path) : readObjMesh(file);
            const LevelPlacement usual = isGltf ? choice.ofGltf : LevelPlacement();
            LevelPlacement{choice.axes.value_or(usual.axes), choice.scale.value_or(usual.scale)}.applyTo(
                mesh);
            return std::make_shared<const Level>(path.filename().string(), std::move(mesh));
        } catch (const std::bad_alloc&) {
            throw Error("it does not fit in memory");
        }
    });
}

} // namespace camscope
