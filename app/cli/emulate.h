#pragma once

#include "app/cli/commands.h"

namespace camscope {

struct EmulateArguments {
    std::string profile;
    std::vector<std::string> files; ///< Each is "ROLE=PATH".
    std::vector<std::string> symbolFiles;
    bool isModded = false;
};

/// `arguments.file` has the inputs. If the guest stops, the frames before that are written all the same.
ExitStatus writeEmulation(const Arguments& arguments, const EmulateArguments& choices,
                          const std::string& output);

} // namespace camscope
