#include "core/formats/log/cells/hex_reading.h"

#include <array>

namespace camscope {

int floatLikeness(std::uint64_t bits) {
    const double size = std::abs(realWithBits(bits).number());
    return bits == 0 ? 0 : size > 1e-9 && size < 1e9 ? 1 : -1;
}

bool namesBitPattern(std::string_view name) {
    constexpr std::array<std::string_view, 11> endings{"flag", "flags", "mask", "hash", "crc",    "checksum",
                                                       "seed", "rng",   "ptr",  "addr", "address"};
    name = name.substr(0, name.find_last_not_of("0123456789_.") + 1);
    return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

Value realWithBits(std::uint64_t bits) {
    return {bits > UINT32_MAX ? ValueType::Double : ValueType::Float, bits};
}

} // namespace camscope
