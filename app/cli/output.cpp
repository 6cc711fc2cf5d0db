#include "app/cli/output.h"

#include "core/base/output_file.h"

#include <nlohmann/json.hpp>

namespace camscope {

void printText(std::string_view text) {
    within("standard output", [&] { OutputFile("-").write(text); });
}

void printJson(const Json& object) {
    // A file's name need not be UTF-8.
    printText(object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

void collectWarnings(std::vector<std::string>& warnings, const std::string& file,
                     const Recording& recording) {
    for (const std::string& warning : recording.source.warnings)
        warnings.push_back(std::string(file).append(": ").append(warning));
}

} // namespace camscope
