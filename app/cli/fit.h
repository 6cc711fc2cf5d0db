#pragma once

#include "app/cli/commands.h"

namespace camscope {

struct FitArguments {
    std::vector<std::string> free;     ///< Each is "NAME" or "NAME=LO..HI".
    std::optional<std::string> target; ///< The file with the camera, if that is not the one with the inputs.
    std::optional<std::string> range;
    std::optional<std::string> offset;
};

ExitStatus fitTrace(const Arguments& arguments, const FitArguments& choices);

} // namespace camscope
