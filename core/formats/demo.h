#pragma once

#include "camscope/model/recording.h"

namespace camscope {

constexpr std::string_view demoPrefix = "demo:";

struct DemoInfo {
    std::string location; ///< "demo:NAME"
    std::string title;
    std::string watch; ///< What to look for.
};

/// The scripts in resources/demos, whose README has their format.
std::vector<DemoInfo> allDemos();

/// Throws an Error that lists the demos if none is at `location`.
Recording loadDemo(std::string_view location);

} // namespace camscope
