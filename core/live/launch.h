#pragma once

#include <string>

namespace camscope::live {

/// Starts `program` as a child of this process, since a system whose ptrace_scope is 1 lets only a child's
/// memory be read. It runs on after camscope has ended. Gives its process id, or throws an Error.
int launchEmulator(const std::string& program);

} // namespace camscope::live
