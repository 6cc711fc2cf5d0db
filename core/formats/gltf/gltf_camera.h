#pragma once

#include "camscope/model/recording.h"
#include "core/base/input_file.h"

/// Animated cameras in glTF and GLB (docs/reference/gltf.md). Failures are thrown as Errors.
namespace camscope::gltf {

/// The key in a camera's "extras" for the accessors of a field of view that changes, which glTF itself lacks.
constexpr const char* fovKeysName = "camscope_yfov";

/// Whether the file at `path`, which begins with `start`, is one.
bool isGltf(const std::filesystem::path& path, std::string_view start);

/// Gives a row for each key, or with `rate` that many a second.
Recording readCameras(InputFile& file, const std::filesystem::path& path, std::optional<double> rate = {});

/// Writes a GLB of the camera that `recording` shows, with its subjects. Returns warnings.
std::vector<std::string> saveCamera(const Recording& recording, const EditList& edits,
                                    const std::string& path);

} // namespace camscope::gltf
