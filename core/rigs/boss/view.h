#pragma once

#include "core/rigs/boss/frame.h"

namespace camscope::boss {

/// From view space (x right, y down, z ahead) to pixels, with the picture's centre at (2048, 2048).
inline constexpr Mat4 projection{{{0x441a827a_bits, 0_f, 0_f, 0_f},
                                  {0_f, 0x443442e3_bits, 0_f, 0_f},
                                  {0x45000000_bits, 0x44ffffff_bits, 0xc4ffe07f_bits, 1_f},
                                  {0_f, 0_f, 0x4f00003f_bits, 0_f}}};

constexpr int screenWidth = 512;
constexpr int screenHeight = 448;

/// cameraGetRot's angles, for a camera that keeps none of its own.
Float headingOf(Arithmetic fpu, const Camera& camera);
Float pitchOf(Arithmetic fpu, const Camera& camera, Volume volume);

/// cameraSet's world-to-view matrix.
Mat4 viewMatrix(Arithmetic fpu, const Camera& camera, const Vec4& player);

} // namespace camscope::boss
