#pragma once

#include "core/emulator/field_map.h"
#include "core/emulator/profile_files.h"

namespace camscope::guest {

/// The fields and lists at fixed addresses in RAM that no program has loaded, and that are not in the heap.
/// Throws an Error for one whose address is only that of a built-in map, in a program with symbols of its
/// own: the map is then for another build, and the camera would be wrong.
std::vector<std::string> findStrayFields(const FieldMap& map, const GuestFiles& files);

} // namespace camscope::guest
