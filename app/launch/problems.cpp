#include "app/launch/problems.h"

#include "core/base/text.h"

#include <iostream>

namespace camscope {

void printProblem(std::string_view message) {
    std::cerr << "camscope: " << printable(message) << '\n';
}

void printWarnings(const std::string& file, const Recording& recording) {
    for (const std::string& warning : recording.source.warnings)
        printProblem(std::string(file).append(": warning: ").append(warning));
}

} // namespace camscope
