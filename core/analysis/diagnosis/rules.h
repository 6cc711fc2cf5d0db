#pragma once

#include "core/analysis/diagnosis/clip.h"

/// The rules, in the order in which they are applied.
namespace camscope::diagnosis {

/// Hitches, cuts, and what a rig itself reports.
void findBreaks(Clip& clip);

void findFlips(Clip& clip);
void findSpins(Clip& clip);

/// Jumps that stand alone, and the single frames that a tick rate near the frame rate drops or doubles.
void findJumps(Clip& clip);

/// The subject shakes on screen, because it steps or because the camera mistimes its following.
void findFollowingFaults(Clip& clip);

/// The camera itself moves in steps.
void findStepping(Clip& clip);

void findRinging(Clip& clip);

/// Whatever lasting roughness is left: shakes by design, jitter, and runs of jumps.
void findShaking(Clip& clip);

} // namespace camscope::diagnosis
