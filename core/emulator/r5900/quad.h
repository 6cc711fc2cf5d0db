#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace camscope::guest::r5900 {

static_assert(std::endian::native == std::endian::little, "lanes are numbered in the host's byte order");

/// 128 bits as lanes of `T`, the least significant first.
template <class T>
using Lanes = std::array<T, 16 / sizeof(T)>;

using Quad = Lanes<std::uint64_t>;

template <class T, class From>
constexpr Lanes<T> lanesOf(const From& bits) {
    return std::bit_cast<Lanes<T>>(bits);
}

template <class From>
constexpr Quad quadOf(const From& bits) {
    return std::bit_cast<Quad>(bits);
}

} // namespace camscope::guest::r5900
