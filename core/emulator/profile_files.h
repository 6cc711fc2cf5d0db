#pragma once

#include "core/emulator/programs/program.h"
#include "core/formats/profile/profile.h"

namespace camscope::guest {

/// What a profile's programs and symbol files hold.
struct GuestFiles {
    std::vector<Program> programs; ///< Their symbols are moved to `symbols`.
    std::vector<std::string> programNames;
    Symbols symbols;
    std::map<std::string, Address, std::less<>> found; ///< Those of the profile's searches that have a match.

    /// What a name in one of the profile's formulas stands for. Throws an Error if there are symbols, but not
    /// it.
    std::optional<Address> addressOf(const Profile& profile, std::string_view name) const;
};

/// Checks each file's size and checksum. Throws an Error that names the key, and the role if one is missing.
GuestFiles loadGuestFiles(const Profile& profile, const RoleFiles& files);

} // namespace camscope::guest
