#pragma once

#include "app/cli/commands.h"

namespace camscope {

/// As they were typed.
struct RenderArguments {
    std::string output;
    std::string view = "world";
    std::optional<std::int64_t> frame;
    std::optional<std::string> range;
    std::optional<std::string> size;
};

/// It needs no display.
ExitStatus render(const Arguments& arguments, const RenderArguments& wanted);

} // namespace camscope
