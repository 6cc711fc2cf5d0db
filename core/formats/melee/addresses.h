#pragma once

#include "camscope/model/field.h"

#include <array>

/// Where NTSC 1.02 keeps its camera.
namespace camscope::melee {

namespace address {
constexpr std::uint32_t cameraCode = 0x80028B9C;
constexpr std::uint32_t cameraCodeLast = 0x800315C7;
constexpr std::uint32_t pauseCamera = 0x8002CB34;
constexpr std::uint32_t setFovReturn =
    0x8003073C; ///< Reached once a match, when the stage's numbers are in place.
constexpr std::array<std::uint32_t, 2> widescreenTests{0x80030C7C, 0x80030C88};
constexpr std::uint32_t shake = 0x80030E44;
constexpr std::uint32_t screenKoPlacement = 0x80080E80;
constexpr std::uint32_t tuning = 0x803BCCA0;
constexpr std::uint32_t tuningLast = tuning + 0xEF;
constexpr std::uint32_t fov = tuning + 0x40; ///< The camera reads this copy, not the stage's.
constexpr std::uint32_t stage = 0x8049E6C8;
constexpr std::uint32_t blastZone = stage + 0x74;
constexpr std::uint32_t stageKind = stage + 0x88;
constexpr std::uint32_t stageLast = stage + 0x747;
} // namespace address

/// Whether a field of the match rig is one of the game's constants, which hold on every stage.
bool isConstant(const Field& field);

/// Whether it is one of the numbers that a stage's file gives.
bool isStageNumber(const Field& field);

/// For a field that is one or the other.
std::uint32_t addressOf(const Field& field);

/// Null if no constant is there.
const Field* constantAt(std::uint32_t address);

} // namespace camscope::melee
