#pragma once

#include <CLI/App.hpp>

#include <string>

namespace camscope {

// Both are made from the options themselves, so they cannot fall behind them.

/// In roff.
std::string manPageOf(const CLI::App& program);

/// A script for bash to source.
std::string bashCompletionOf(const CLI::App& program);

} // namespace camscope
