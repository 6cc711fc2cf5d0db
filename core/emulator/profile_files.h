#pragma once

#include "core/emulator/programs/program.h"
#include "core/formats/profile/profile.h"

namespace camscope::guest {

/// What a profile's programs and symbol files hold.
struct GuestFiles {
    std::vector<Program> programs; ///< Their symbols are moved to `symbols`.
    std::vector<std::string> programNames;
    Symbols symbols;
};

/// Checks each file's size and checksum. Throws an Error that names the key, and the role if one is missing.
GuestFiles loadGuestFiles(const Profile& profile, const RoleFiles& files);

} // namespace camscope::guest
