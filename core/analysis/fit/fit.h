#pragma once

#include "camscope/base/progress.h"
#include "camscope/model/recording.h"

#include <functional>

/// Finds the values with which a rig reproduces a recorded camera (docs/reference/fit.md).
namespace camscope {

/// A field to find the value of, as a "# set" line would give it.
struct FreeParameter {
    FieldId field{};
    std::optional<double> low{};
    std::optional<double> high{};
};

/// Reads "NAME" or "NAME=LO..HI", where either limit may be left out. Throws Error.
FreeParameter parseFreeParameter(const Schema& schema, std::string_view text);

/// Runs a program or a guest under some edits, for at least so many frames. Throws an Error if it stops
/// sooner.
using Rerun = std::function<Recording(const EditList& edits, FrameIndex frames, const Progress& progress)>;

struct FitProblem {
    RecordingPtr inputs; ///< Names the rig. Its state columns are not read.
    EditList edits;
    RecordingPtr target; ///< Its state columns are the camera to reproduce. It may be `inputs` itself.
    std::vector<FreeParameter> free{};
    FrameRange frames{}; ///< The rows of `inputs` to compare. The values hold on all of them regardless.

    /// The target's frame number less the inputs'. Without it, frames pair up as in a comparison, but if that
    /// gives no exact fit, the offsets next to it are tried too.
    std::optional<std::int64_t> offset{};

    Rerun rerun{}; ///< Stands in for the rig. `inputs` is then one of its results.
};

/// Why the data does not settle a value.
struct Ambiguity {
    enum class Kind : std::uint8_t {
        NoEffect,
        SeveralValues, ///< Others fit as well, with nothing else changed.
        Combination,   ///< Others fit as well if other free parameters change too.
        AtLimit,       ///< It would go further but for a limit that was given.
    };

    Kind kind{};
    std::string text; ///< The reason in words, with the values or the parameters concerned.
};

struct FittedParameter {
    FieldId field{};
    Value value;
    std::optional<Ambiguity> ambiguity{};
};

struct FitResult {
    std::vector<FittedParameter> parameters; ///< In the order given.
    EditList edits;                          ///< Put after the problem's edits, these give the fitted run.

    /// The root mean square difference in the eye's and the look-at's coordinates, or in all that was
    /// compared if the target has neither.
    double error = 0;
    std::optional<double> errorBefore; ///< With the inputs and edits as they came. Nothing if that faults.

    bool isExact = false;
    std::int64_t offset = 0;          ///< As in the problem.
    FrameRange frames;                ///< The rows of the inputs that were compared.
    std::vector<std::string> columns; ///< The columns that were compared.
    std::vector<std::string> warnings;
};

/// Throws an Error for an invalid problem, or if the rig faults whatever the values. `progress` is called
/// often, and may throw to cancel. The same problem always gives the same result.
FitResult fit(const FitProblem& problem, const Progress& progress = {});

/// Whether `target` has a column that the rig of `inputs` could be fitted to.
bool hasCameraToFit(const Recording& inputs, const Recording& target);

/// "no_effect", "several_values", "combination" or "at_limit".
std::string_view nameOf(Ambiguity::Kind kind);

} // namespace camscope
