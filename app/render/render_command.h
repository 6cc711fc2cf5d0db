#pragma once

#include "app/launch/arguments.h"

namespace camscope {

/// The command `render`. It needs no display. Throws an Error for bad input.
void render(const FileArguments& arguments, const RenderArguments& wanted);

} // namespace camscope
