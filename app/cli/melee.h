#pragma once

#include "app/cli/commands.h"

namespace camscope {

struct ScorecardArguments {
    std::vector<std::string> paths;
    std::string tuningFile;
    std::string stage;
    std::string fighter;
    std::string output;
};

ExitStatus writePatch(const Arguments& arguments, const std::string& output);
ExitStatus printScorecard(const Arguments& arguments, const ScorecardArguments& choices);

} // namespace camscope
