#pragma once

#include "camscope/formats/open.h"
#include "core/base/input_file.h"

/// The steps of openSource(), for whoever keeps the file open.
namespace camscope {

/// Whether a file that starts with these bytes is a trace or a log, if it is anything.
bool isTrace(const std::filesystem::path& path, std::string_view start);

/// Reads all of a file of any kind.
Opened readFile(InputFile& file, const std::filesystem::path& path, const MappingChoice& mapping);

/// Runs `read`, names what it gives after `location`, and puts that in front of any Error.
Opened readNamed(const std::string& location, const std::function<Opened()>& read);

} // namespace camscope
