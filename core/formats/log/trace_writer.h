#pragma once

#include "camscope/model/recording.h"
#include "core/base/input_file.h"

namespace camscope {

/// A comment line with nothing that a spreadsheet would start a new cell at, since `text` may come from a
/// file.
std::string traceComment(const std::string& text);

/// Adds `text` as a cell of a CSV line, in a form that no spreadsheet takes for a formula.
void appendTextCell(std::string& line, std::string_view text);

/// The lines in which a live recording says which frames, from row `first` on, it could not sample.
std::string samplingComments(const Recording& recording, FrameIndex first);

/// Writes `recording`, with all of its takes, as a trace (docs/reference/traces.md), handing the text to
/// `write` piece by piece.
void writeTrace(const Recording& recording, const std::function<void(std::string_view)>& write,
                const Progress& progress = {});

/// Writes it to an OutputFile. Throws an Error that begins with `path`.
void saveTrace(const Recording& recording, const std::string& path, const Progress& progress = {});

} // namespace camscope
