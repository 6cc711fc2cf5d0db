#include "camscope/app/commands/output.h"

#include "camscope/formats/output_file.h"
#include "camscope/model/text.h"

#include <nlohmann/json.hpp>

#include <cmath>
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

Json toJson(Value value) {
    if (value.type() != ValueType::Float)
        return value.asInteger();
    if (!std::isfinite(value.asFloat()))
        return toText(value);
    // Going through the shortest text prints 0.1, not 0.10000000149011612.
    return parseNumber<double>(toText(value)).value_or(value.number());
}

} // namespace camscope
