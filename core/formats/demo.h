#pragma once

#include "camscope/model/recording.h"

namespace camscope {

struct Profile;

constexpr std::string_view demoPrefix = "demo:";

/// Something to try in a demo, which the window can do at a click.
struct Suggestion {
    std::string text;
    std::vector<std::string> edits{}; ///< As --at takes them.
    FrameIndex frame = 0;             ///< Where the result shows.
    std::string field{};              ///< To choose in the inspector, unless this is empty.
};

struct DemoInfo {
    std::string location; ///< "demo:NAME"
    std::string title;
    std::string watch; ///< What to look for.
    bool hasGuest = false;
    std::optional<Suggestion> suggestion{};
    bool isLog = false; ///< It has no rig.
};

/// The scripts in resources/demos, whose README has their format.
std::vector<DemoInfo> allDemos();

/// Throws an Error that lists the demos if none is at `location`.
Recording loadDemo(std::string_view location);

/// The level that comes with that demo, if one does.
Levels demoLevels(std::string_view location);

/// The guest to run on that demo's inputs; null unless it is an emulator demo.
std::shared_ptr<const Profile> demoGuest(std::string_view location);

} // namespace camscope
