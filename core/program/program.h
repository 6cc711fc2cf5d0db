#pragma once

#include "camscope/base/progress.h"
#include "camscope/model/stepper.h"
#include "core/program/declaration.h"

#include <chrono>

/// Any program that reads a line and writes a line, as a rig (docs/reference/programs.md).
namespace camscope::program {

/// How long a program may stay silent, unless the user says otherwise.
constexpr std::chrono::milliseconds defaultTimeout = std::chrono::seconds(10);

struct Result {
    /// The inputs, the edits as its script, and the program's camera, which has gaps from the fault on.
    Recording recording;
    std::optional<RunFault> fault;
    std::string errors; ///< The end of the program's standard error.
};

/// A program with its inputs. It holds no process, and several threads may run it at once. Each Error and
/// fault begins with the command, and `progress` may throw to end the program.
class Program {
public:
    /// Starts the program once, to ask for its parameters. `earlier` is as for inputsFor().
    Program(ProgramCommand command, const Recording& source, const Tunables& earlier = {},
            std::chrono::milliseconds timeout = defaultTimeout, const Progress& progress = {});

    /// It has the fields that edits may name. Those have the same ids in every result.
    const Recording& inputs() const { return m_inputs; }

    /// Starts the program afresh. Throws an Error if not even one frame comes of it. The result shares the
    /// camera of `like` if that suits.
    Result run(const EditList& edits, const Progress& progress = {}, const Recording* like = nullptr) const;

    /// The result for the first `count` frames. Throws a fault as an Error.
    Recording runWhole(const EditList& edits, FrameIndex count, const Progress& progress = {}) const;

private:
    Result runFrames(const EditList& edits, FrameIndex count, const Progress& progress,
                     const Recording* like) const;
    Recording combine(const Recording& answers, const Recording* like) const;

    ProgramCommand m_command;
    std::chrono::milliseconds m_timeout;
    Recording m_inputs;
};

} // namespace camscope::program
