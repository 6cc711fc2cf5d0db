#pragma once

#include "core/program/declaration.h"

namespace camscope::program {

/// Goes before the name of state that a trace sets. The program is sent it on just those frames.
constexpr std::string_view setPrefix = "set.";

/// What a program is fed from `source`: a recording with its inputs and parameters as tunables, and its
/// clock. Parameters of `earlier` keep their places, so that edits of them hold while the program is being
/// changed.
Recording inputsFor(const Declaration& declaration, const Recording& source, const Tunables& earlier);

} // namespace camscope::program
