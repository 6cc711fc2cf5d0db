#include "app/cli/output.h"

#include "core/base/output_file.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace camscope {

void printText(std::string_view text) {
    within("standard output", [&] { OutputFile("-").write(text); });
}

void printJson(const Json& object) {
    // A file's name need not be UTF-8.
    printText(object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

void printProblem(std::string_view message) {
    std::cerr << "camscope: " << printable(message) << '\n';
}

void printWarnings(const std::string& file, const Recording& recording) {
    for (const std::string& warning : recording.source.warnings)
        printProblem(std::string(file).append(": warning: ").append(warning));
}

} // namespace camscope
