#pragma once

#include "app/cli/commands.h"

namespace camscope {

/// The arguments of `camscope call`, as they were typed.
struct CallRequest {
    std::string program;
    std::string function;
    std::vector<std::string> integers;
    std::vector<std::string> floats;
    std::vector<std::string> symbolFiles;
    std::vector<std::string> overlays;
    std::vector<std::string> stubs;
    std::optional<std::string> console;
    std::optional<std::string> floatMode;
    std::optional<std::string> budget;
    std::optional<std::string> stack;
    std::optional<std::string> smallData;
    std::optional<std::string> smallData2;
    OutputForm form = OutputForm::Text;
};

ExitStatus callFunction(const CallRequest& request);

} // namespace camscope
