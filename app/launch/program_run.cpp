#include "app/launch/program_run.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <iostream>

namespace camscope {

ProgramRun::ProgramRun(const FileArguments& arguments, const std::string& file, const Recording& source)
    : m_program(arguments.command(), source, source.source.program ? source.tunables : nullptr,
                arguments.timeout) {
    Recording inputs = m_program.inputs();
    within(file, [&] {
        // A session has the edits with which it last ran its program.
        if (source.source.program)
            m_edits = EditArguments::of(source, source.script).resolve(inputs);
        std::ranges::copy(arguments.edits.resolve(inputs), std::back_inserter(m_edits));
    });
}

program::Result ProgramRun::run() const {
    program::Result result = m_program.run(m_edits);
    for (std::string_view rest = result.fault ? std::string_view() : result.errors; !rest.empty();)
        std::cerr << printable(trimmed(takeUpTo(rest, "\n"))) << '\n';
    return result;
}

Recording ProgramRun::runWhole() const {
    program::Result result = run();
    if (result.fault)
        throw Error(result.fault->message);
    return std::move(result.recording);
}

} // namespace camscope
