#pragma once

#include "camscope/model/camera_layout.h"
#include "camscope/model/recording.h"

namespace camscope::program {

/// What a program says of itself on its first line.
struct Declaration {
    std::vector<Tunable> parameters{};
    std::string name{};
    CameraLayout layout{};    ///< Its axes, rate and units. It has no columns.
    const Rig* rig = nullptr; ///< The built-in one whose parameters and inputs it takes.
};

/// Throws an Error that names the key at fault.
Declaration parseDeclaration(std::string_view line);

} // namespace camscope::program
