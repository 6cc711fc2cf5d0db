#pragma once

#include "tests/support/support.h"

#include <benchmark/benchmark.h>

namespace camscope::test {

/// The path of a file of the shared data. If it is missing, the benchmark is skipped and the path is empty.
inline std::string sharedFile(benchmark::State& state, const char* relative) {
    const std::filesystem::path path = sharedData() / relative;
    if (exists(path))
        return path;
    state.SkipWithError("no test data; set CAMSCOPE_TEST_DATA");
    return {};
}

} // namespace camscope::test
