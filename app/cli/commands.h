#pragma once

#include "camscope/analysis/check.h"
#include "camscope/formats/mapping.h"
#include "core/model/edit/edit_arguments.h"

/// The command line (docs/command-line.md). Each command throws an Error for bad input.
namespace camscope {

enum class ExitStatus : std::uint8_t { Fine = 0, Differ = 1, BadInput = 2 };

enum class OutputForm : std::uint8_t { Text, Json, Markdown };

/// What the commands share. Each reads the parts that it has flags for.
struct Arguments {
    std::string file;
    EditArguments edits;
    MappingChoice mapping;
    OutputForm form = OutputForm::Text;
};

ExitStatus runCommandLine(int argc, char** argv);

ExitStatus openWindow(const Arguments& arguments, const std::string& other,
                      std::optional<std::int64_t> frame);
ExitStatus printInfo(const Arguments& arguments);
ExitStatus printFields(const std::string& rigName, OutputForm form);
ExitStatus writeRun(const Arguments& arguments, const std::string& output,
                    const std::vector<std::string>& columns, const std::optional<std::string>& range);
ExitStatus checkTrace(const Arguments& arguments, const CheckOptions& options);
ExitStatus diffFiles(const Arguments& arguments, const std::string& other,
                     std::span<const ToleranceRule> rules, const std::optional<std::string>& offset);
ExitStatus explainFrame(const Arguments& arguments, std::int64_t number);
ExitStatus writeClean(const Arguments& arguments, const std::string& output);

} // namespace camscope
