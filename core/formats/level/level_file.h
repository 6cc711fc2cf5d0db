#pragma once

#include "camscope/model/recording.h"
#include "core/base/input_file.h"
#include "core/model/level/placement.h"

/// Reading levels. Failures are thrown as Errors.
namespace camscope {

/// Whether it ends as a glTF, GLB or OBJ file does.
bool namesMesh(const std::filesystem::path& path);

/// What the user has said of a level's coordinates. Where they are silent, an OBJ file is taken as it is, and
/// a glTF file as the exporter of the recording's engine would have written it.
struct LevelChoice {
    std::optional<std::array<int, 3>> axes{};
    std::optional<double> scale{};
    LevelPlacement ofGltf{};

    /// With `ofGltf` as the convention of `recording` has it.
    LevelChoice suitedTo(const Recording& recording) const;
};

/// Goes by the file's content. An Error begins with `path`.
LevelPtr loadLevel(const std::filesystem::path& path, const LevelChoice& choice = {},
                   const Progress& progress = {});

/// Reads no material file.
Mesh readObjMesh(InputFile& file);

/// The meshes of the file's scene, in their places and at rest.
Mesh readGltfMesh(InputFile& file, const std::filesystem::path& path);

} // namespace camscope
