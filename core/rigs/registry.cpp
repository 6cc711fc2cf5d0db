#include "core/rigs/registry.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/rigs/boss/rig.h"
#include "core/rigs/match/rig.h"
#include "core/rigs/room/rig.h"

#include <array>

namespace camscope {

std::span<const Rig* const> allRigs() {
    static const std::array rigs{
        &match::rig(),
        &boss::rig(),
        &room::rig(),
    };
    return rigs;
}

const Rig& requireRig(std::string_view name) {
    std::string names;
    for (const Rig* rig : allRigs()) {
        if (rig->info().name == name)
            return *rig;
        names += (names.empty() ? "" : ", ") + std::string(rig->info().name);
    }
    throw Error("unknown rig " + inQuotes(name) + "; the rigs are: " + names);
}

} // namespace camscope
