#pragma once

#include "core/formats/profile/reader.h"

/// The keys by which a guest with no rig is tuned and driven. Each needs the fields and actions to have been
/// read.
namespace camscope::profiles {

void readParameters(const Layers& top, Profile& profile);
void readPad(const Layers& top, Reader& reader, Profile& profile);

} // namespace camscope::profiles
