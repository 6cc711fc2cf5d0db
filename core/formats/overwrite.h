#pragma once

#include <string>

/// Checks that keep a mistyped output from destroying a file. Each throws an Error that begins with `output`.
namespace camscope {

/// Refuses an `output` that is the file `source` under any name. A `source` of "-" is standard input.
void requireOtherFile(const std::string& output, const std::string& source);

/// Refuses an `output` that exists and is plainly another kind of file than saveRecording() would put there.
/// A trace may replace a trace, an empty file, or any text whose name ends in .csv.
void requireSameKind(const std::string& output);

} // namespace camscope
