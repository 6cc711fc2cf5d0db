#pragma once

#include "camscope/model/recording.h"

namespace camscope {

struct Profile;

constexpr std::string_view demoPrefix = "demo:";

struct DemoInfo {
    std::string location; ///< "demo:NAME"
    std::string title;
    std::string watch; ///< What to look for.
    bool hasGuest = false;
};

/// The scripts in resources/demos, whose README has their format.
std::vector<DemoInfo> allDemos();

/// Throws an Error that lists the demos if none is at `location`.
Recording loadDemo(std::string_view location);

/// The guest to run on that demo's inputs; null unless it is an emulator demo.
std::shared_ptr<const Profile> demoGuest(std::string_view location);

} // namespace camscope
