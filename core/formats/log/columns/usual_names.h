#pragma once

#include "camscope/model/camera_layout.h"

/// What the names of a log's columns say about its camera.
namespace camscope {

/// `layout`, with its columns spelled as `header` has them, and each part that it leaves out found by the
/// usual names, where there is one. Columns that `header` lacks are dropped.
CameraLayout withUsualNames(CameraLayout layout, std::span<const std::string> header);

/// The unit in a name, in lower case: "ms" for "timeMs" or "t [ms]". Empty if it has none.
std::string unitIn(std::string_view name);

/// The side that a name such as "hfov" gives a field of view.
std::optional<FovAxis> fovAxisIn(std::string_view name);

/// Whether the vector whose x has this name may be a direction although it does not turn: "look" or "aim".
bool mayNameDirection(std::string_view name);

/// Whether some x, y and z in `header` are no part of `layout`.
bool hasSpareVector(const CameraLayout& layout, std::span<const std::string> header);

} // namespace camscope
