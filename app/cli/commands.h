#pragma once

#include "app/launch/arguments.h"
#include "app/launch/problems.h"
#include "camscope/analysis/check.h"

/// The command line (docs/reference/command-line.md). Each command throws an Error for bad input.
namespace camscope {

enum class OutputForm : std::uint8_t { Text, JsonObject, Markdown };

/// What the commands share. Each reads the parts that it has flags for.
struct Arguments : FileArguments {
    OutputForm form = OutputForm::Text;
};

/// The two commands that need Qt. Both are null in a build without it.
struct GuiCommands {
    void (*openWindow)(const FileArguments&, const std::string& other,
                       std::optional<std::int64_t> frame) = nullptr;
    void (*render)(const FileArguments&, const RenderArguments&) = nullptr;
};

ExitStatus runCommandLine(int argc, char** argv, GuiCommands gui);

ExitStatus printInfo(const Arguments& arguments);
ExitStatus printFields(const std::string& rigName, OutputForm form);
ExitStatus writeRun(const Arguments& arguments, const std::string& output,
                    const std::vector<std::string>& columns, const std::optional<std::string>& range);
ExitStatus checkTrace(const Arguments& arguments, const CheckOptions& options);
ExitStatus diffFiles(const Arguments& arguments, const std::string& other, CompareOptions options,
                     const std::optional<std::string>& offset);
ExitStatus explainFrame(const Arguments& arguments, std::int64_t number);
ExitStatus printEvents(const Arguments& arguments, bool isStrict);
ExitStatus writeClean(const Arguments& arguments, const std::string& output);

} // namespace camscope
