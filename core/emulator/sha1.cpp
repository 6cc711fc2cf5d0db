#include "core/emulator/sha1.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>

namespace camscope::guest {
namespace {

constexpr std::size_t blockSize = 64;

/// One step of FIPS 180-4, section 6.1.2.
void addBlock(std::array<std::uint32_t, 5>& hash, std::string_view block) {
    constexpr std::array<std::uint32_t, 4> constants{0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC, 0xCA62C1D6};
    std::array<std::uint32_t, 80> words{};
    for (std::size_t i = 0; i < blockSize; ++i)
        words[i / 4] = (words[i / 4] << 8U) | static_cast<std::uint8_t>(block[i]);
    for (std::size_t i = 16; i < words.size(); ++i)
        words[i] = std::rotl(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);

    std::array<std::uint32_t, 5> state = hash;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const auto [a, b, c, d, e] = state;
        const std::size_t round = i / 20;
        const std::uint32_t mixed = round == 0   ? (b & c) | (~b & d)
                                    : round == 2 ? (b & c) | (b & d) | (c & d)
                                                 : b ^ c ^ d;
        state = {std::rotl(a, 5) + mixed + e + constants[round] + words[i], a, std::rotl(b, 30), c, d};
    }
    std::ranges::transform(hash, state, hash.begin(), std::plus());
}

} // namespace

std::string sha1Of(std::string_view bytes) {
    std::array<std::uint32_t, 5> hash{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
    const std::size_t whole = bytes.size() - bytes.size() % blockSize;
    std::string tail = std::string(bytes.substr(whole)) + '\x80';
    tail.resize((tail.size() + 8 + blockSize - 1) / blockSize * blockSize);
    for (std::size_t i = 0; i < 8; ++i)
        tail[tail.size() - 1 - i] = static_cast<char>((std::uint64_t{bytes.size()} * 8) >> (8 * i));
    for (const std::string_view part : {bytes.substr(0, whole), std::string_view(tail)}) {
        for (std::size_t at = 0; at < part.size(); at += blockSize)
            addBlock(hash, part.substr(at));
    }
    return fmt::format("{:08x}{:08x}{:08x}{:08x}{:08x}", hash[0], hash[1], hash[2], hash[3], hash[4]);
}

} // namespace camscope::guest
