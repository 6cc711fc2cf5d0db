#pragma once

#include "core/formats/melee/hsd_file.h"

namespace camscope::melee {

/// The room that the camera leaves round a fighter.
struct CameraBox {
    float lift = 0;
    float front = 0;
    float back = 0;
    float top = 0;
    float bottom = 0;
    float radius = 0;

    friend bool operator==(const CameraBox&, const CameraBox&) = default;
};

/// "PlFx.dat" for Fox's internal id; empty for an id that is not one of the 27 fighters'.
std::string fighterFileName(int internalId);

bool isFighterFile(const HsdFile& file);

/// Whose file it is, by `fileName` or else by its root.
std::optional<int> fighterOfFile(const HsdFile& file, std::string_view fileName);

/// Throws an Error if the file has none.
CameraBox readCameraBox(const HsdFile& file);

} // namespace camscope::melee
