#include "camscope/model/rig.h"
#include "core/emulator/emulation.h"
#include "core/formats/demo.h"

#include "tests/bench/peak_memory.h"
#include "tests/support/fit_cases.h"

namespace camscope::test {
namespace {

/// A demo's first 400 frames, over and over. The boss dies after those, which would leave its guest idle.
Recording repeated(const char* demo, FrameIndex frameCount) {
    Recording recording = loadDemo(demo);
    recording.frameCount = 400;
    return repeatedTo(std::move(recording), frameCount);
}

bool runsThrough(benchmark::State& state, guest::Emulation& emulation) {
    emulation.run();
    if (const auto& stop = emulation.stop())
        state.SkipWithError(stop->message.c_str());
    return !emulation.stop();
}

/// With the history kept, and loading the guest included.
void emulationSpeed(benchmark::State& state, const char* demo) {
    const Recording inputs = repeated(demo, 10'000);
    const ProfilePtr profile = demoGuest(demo);
    for ([[maybe_unused]] const auto iteration : state) {
        guest::Emulation emulation(profile, {}, inputs);
        if (!runsThrough(state, emulation))
            return;
    }
    const double seconds = static_cast<double>(inputs.frameCount) / inputs.rig->info().framesPerSecond;
    state.counters["times_real_time"] = {seconds, benchmark::Counter::kIsIterationInvariantRate};
    state.SetLabel("target 100");
}

/// From one end to the other, with all that the panels show: a page of memory, and a field's last writer.
void emulationSeek(benchmark::State& state, const char* demo) {
    guest::Emulation emulation(demoGuest(demo), {}, repeated(demo, 10'000));
    if (!runsThrough(state, emulation))
        return;
    const Address eye = emulation.addressOf("eye.x", 0);
    FrameIndex frame = 31;
    for ([[maybe_unused]] const auto iteration : state) {
        frame = frame == 31 ? 9'983 : 31;
        benchmark::DoNotOptimize(emulation.page(eye, 8192, frame));
        benchmark::DoNotOptimize(emulation.lastWrite("eye.x", frame));
    }
    state.SetLabel("target 16 ms");
}

/// All that the Code panel needs for a frame at either end of an hour.
void emulationTrace(benchmark::State& state, const char* demo) {
    guest::Emulation emulation(demoGuest(demo), {}, repeated(demo, 216'000));
    if (!runsThrough(state, emulation))
        return;
    FrameIndex frame = 31;
    for ([[maybe_unused]] const auto iteration : state) {
        frame = frame == 31 ? 215'999 : 31;
        benchmark::DoNotOptimize(emulation.lastWrite("eye.x", frame));
        benchmark::DoNotOptimize(emulation.trace(frame));
    }
    state.SetLabel("target 100 ms");
}

/// What is allocated, which is more than is resident: most of the guest's RAM is never touched.
void emulationHour(benchmark::State& state, const char* demo) {
    for ([[maybe_unused]] const auto iteration : state) {
        const double before = megabytesInUse();
        guest::Emulation emulation(demoGuest(demo), {}, repeated(demo, 216'000));
        if (!runsThrough(state, emulation))
            return;
        const Recording recording = emulation.recording();
        state.counters["allocated_MB"] = megabytesInUse() - before;
    }
    state.SetLabel("target 500 MB");
}

BENCHMARK_CAPTURE(emulationSpeed, boss, "demo:guest-boss")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(emulationSpeed, match, "demo:guest-match")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(emulationSpeed, room, "demo:guest-room")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(emulationSeek, boss, "demo:guest-boss")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(emulationSeek, match, "demo:guest-match")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(emulationSeek, room, "demo:guest-room")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(emulationTrace, boss, "demo:guest-boss")->Unit(benchmark::kMillisecond)->Iterations(20);
BENCHMARK_CAPTURE(emulationTrace, match, "demo:guest-match")->Unit(benchmark::kMillisecond)->Iterations(20);
BENCHMARK_CAPTURE(emulationTrace, room, "demo:guest-room")->Unit(benchmark::kMillisecond)->Iterations(20);
BENCHMARK_CAPTURE(emulationHour, boss, "demo:guest-boss")->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(emulationHour, match, "demo:guest-match")->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(emulationHour, room, "demo:guest-room")->Unit(benchmark::kSecond)->Iterations(1);

} // namespace
} // namespace camscope::test
