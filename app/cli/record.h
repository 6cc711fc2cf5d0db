#pragma once

#include "app/cli/commands.h"

namespace camscope {

struct RecordArguments {
    std::string profile;
    std::string target = "auto";
    std::string output;
    std::optional<FrameIndex> frames; ///< Without it, until a signal or the emulator's end.
    std::vector<std::string> files;   ///< Each is "ROLE=PATH".
    std::vector<std::string> pokes;   ///< Each is "NAME=VALUE",
    std::vector<std::string> holds;   ///< and these are written again whenever the game changes them.
};

/// `camscope record`. SIGINT, SIGTERM and SIGHUP end it with a finished file.
ExitStatus recordGame(const RecordArguments& arguments);

} // namespace camscope
