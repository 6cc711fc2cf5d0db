#pragma once

#include "app/cli/commands.h"

#include <CLI/CLI.hpp>

/// The options that several commands share.
namespace camscope {

void addRequired(CLI::App& command, const char* name, std::string& value, const char* help);
CLI::Option* addRepeating(CLI::App& command, const char* name, std::vector<std::string>& values,
                          const char* type, const char* help);
void addOutputOption(CLI::App& command, std::string& path,
                     const char* help = "The trace or .camscope file to write, or - for standard output");
void addEditOptions(CLI::App& command, EditArguments& edits);
void addProfileOptions(CLI::App& command, std::string& profile, std::vector<std::string>& files);
void addMapOption(CLI::App& command, FileArguments& arguments);
void addGameOption(CLI::App& command, std::vector<std::string>& game);
void addTakeOptions(CLI::App& command, TakeChoice& choice);
void addLevelOptions(CLI::App& command, FileArguments& arguments);
void addExecOptions(CLI::App& command, FileArguments& arguments);
void addOverlapFlag(CLI::App& command, bool& overlap);
CLI::Option* addJsonFlag(CLI::App& command, OutputForm& form);

/// Each acts as it is read, since the order of the two options decides which rule wins.
void addToleranceOptions(CLI::App& command, std::vector<ToleranceRule>& rules);

} // namespace camscope
