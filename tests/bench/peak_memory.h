#pragma once

#include <QProcess>

#include <benchmark/benchmark.h>

#include <malloc.h>

namespace camscope::test {

/// What this program has allocated and not freed.
inline double megabytesInUse() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

/// Runs a program once for each iteration, and reports its peak memory. GNU time measures that, since a
/// direct child of this large program would start with its parent's peak.
inline void benchmarkProcess(benchmark::State& state, const QStringList& arguments,
                             const QString& program = CAMSCOPE_PROGRAM) {
    double peakKilobytes = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        QProcess process;
        process.start("time", QStringList{"--format=%M", program} + arguments);
        if (!process.waitForFinished() || process.exitCode() != 0) {
            state.SkipWithError("the program, or GNU time, did not run");
            return;
        }
        peakKilobytes = std::max(peakKilobytes, process.readAllStandardError().toDouble());
    }
    state.counters["peak_MB"] = peakKilobytes * 1024 / 1e6;
}

} // namespace camscope::test
