#pragma once

#include "app/launch/arguments.h"

namespace camscope {

/// The program of --exec on a file's inputs, under the edits of --set and --at.
class ProgramRun {
public:
    /// Throws an Error that begins with the command, or with `file` for a bad edit.
    ProgramRun(const FileArguments& arguments, const std::string& file, const Recording& source);

    const program::Program& program() const { return m_program; }
    const EditList& edits() const { return m_edits; }

    /// Both pass the program's standard error on. The second throws a fault as an Error.
    program::Result run() const;
    Recording runWhole() const;

private:
    program::Program m_program;
    EditList m_edits;
};

} // namespace camscope
