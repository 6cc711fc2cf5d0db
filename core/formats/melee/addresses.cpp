#include "core/formats/melee/addresses.h"

#include "core/base/text.h"
#include "core/rigs/match/rig.h"

#include <map>

namespace camscope::melee {

bool isConstant(const Field& field) {
    return field.name.starts_with("tuning.") || field.name == "aspect";
}

bool isStageNumber(const Field& field) {
    return field.name.starts_with("stage.") && !field.name.ends_with("floor_y") &&
           !field.name.ends_with("eye_floor");
}

std::uint32_t addressOf(const Field& field) {
    if (field.name == "stage.fov")
        return address::fov;
    // The location is "stage+0x1C", "tuning+0x08" or "0x803BCB98".
    const std::string_view location = field.location;
    const std::uint32_t base = location.starts_with("stage")    ? address::stage
                               : location.starts_with("tuning") ? address::tuning
                                                                : 0;
    return base + parseHex(location.substr(location.find("0x") + 2)).value_or(0);
}

const Field* constantAt(std::uint32_t address) {
    static const auto constants = [] {
        std::map<std::uint32_t, const Field*> byAddress;
        for (const Field& field : match::rig().schema().fields()) {
            if (isConstant(field))
                byAddress[addressOf(field)] = &field;
        }
        return byAddress;
    }();
    const auto found = constants.find(address);
    return found == constants.end() ? nullptr : found->second;
}

} // namespace camscope::melee
