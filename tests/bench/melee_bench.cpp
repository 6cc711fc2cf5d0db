#include "core/formats/melee/game_files.h"

#include "tests/bench/peak_memory.h"
#include "tests/bench/shared_file.h"
#include "tests/support/melee_files.h"

#include <QTemporaryDir>

#include <random>

namespace camscope::test {
namespace {

/// As a whole process, before and after a tuning. `peerSlippiJs` is the yardstick.
void scoreFolder(benchmark::State& state) {
    const std::string replay = sharedFile(state, "replays/v2.0.slp");
    if (replay.empty())
        return;
    const QTemporaryDir folder;
    for (std::int64_t i = 0; i < state.range(0); ++i)
        std::filesystem::copy(replay, folder.filePath(QString("%1.slp").arg(i)).toStdString());
    benchmarkProcess(state, {"scorecard", folder.path(), "--set", "stage.bounds.left=-100", "--json"});
    state.counters["s_per_replay"] = {static_cast<double>(state.range(0)),
                                      benchmark::Counter::kIsIterationInvariantRate |
                                          benchmark::Counter::kInvert};
    state.SetLabel("target 12 ms a replay, in the same memory for any number");
}

/// The sample stage, grown to the size of a large real one by data that nothing points to.
std::string largeStage() {
    constexpr std::uint32_t extraBytes = 2'000'000;
    std::string stage = contentsOf(meleeSample("GrNBa.dat"));
    const std::uint32_t dataBytes = melee::ByteView(stage).u32(4);
    std::string filler(extraBytes, '\0');
    std::minstd_rand random(1); // NOLINT(bugprone-random-generator-seed): the same disc each time.
    std::ranges::generate(filler, [&] { return static_cast<char>(random() % 16); });
    stage.insert(0x20 + dataBytes, filler);
    return withWord(withWord(stage, 0, static_cast<std::uint32_t>(stage.size())), 4, dataBytes + extraBytes);
}

/// From opening a disc of the real size and number of files to having a stage's numbers and lines.
void stageFromRvz(benchmark::State& state) {
    NamedFiles files{{"GrNBa.dat", largeStage()}};
    while (files.size() < 1209)
        files.emplace_back(std::to_string(files.size()), "filler");
    const QTemporaryDir folder;
    const std::string iso = folder.filePath("disc.iso").toStdString();
    const std::string rvz = folder.filePath("disc.rvz").toStdString();
    writeFile(iso, isoOf(files));
    std::filesystem::resize_file(iso, 1'459'978'240);
    if (!convertDisc(iso, rvz, "-f rvz -b 131072 -c zstd -l 5")) {
        state.SkipWithError("dolphin-tool did not run");
        return;
    }
    for ([[maybe_unused]] const auto iteration : state) {
        if (!melee::GameFiles({rvz}).findStage(battlefield))
            state.SkipWithError("the stage was not found");
    }
    state.SetLabel("target 300 ms");
}

BENCHMARK(scoreFolder)->Arg(50)->Arg(500)->Iterations(1)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(stageFromRvz)->Iterations(10)->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace
} // namespace camscope::test
