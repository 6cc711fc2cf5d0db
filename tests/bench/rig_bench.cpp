#include "camscope/formats/open.h"
#include "camscope/model/stepper.h"

#include "tests/bench/shared_file.h"

namespace camscope::test {
namespace {

/// The time for one frame, loading its inputs included.
void rigFrame(benchmark::State& state, const char* file, const char* target) {
    const std::string location = std::string_view(file).starts_with("demo:") ? file : sharedFile(state, file);
    if (location.empty())
        return;
    const Recording recording = openSource(location).recording;
    Stepper stepper(recording, {});
    const FrameData start = stepper.data();
    while (state.KeepRunningBatch(recording.frameCount)) {
        for (stepper.resume(0, start.state()); !stepper.atEnd();)
            stepper.stepOrThrow();
    }
    state.SetLabel(target);
}

BENCHMARK_CAPTURE(rigFrame, match_demo, "demo:match", "4 or 5 subjects; target 1200 ns");
BENCHMARK_CAPTURE(rigFrame, boss_demo, "demo:boss", "target 2500 ns");
BENCHMARK_CAPTURE(rigFrame, boss_pitch_and_sway, "vectors/boss/11-range-modes-and-sway.csv",
                  "target 2500 ns");
BENCHMARK_CAPTURE(rigFrame, room_1_room, "vectors/room/09_run_turn_jump.csv", "target 500 ns");
BENCHMARK_CAPTURE(rigFrame, room_19_rooms, "vectors/room/05_every_byte.csv", "target 2000 ns");

} // namespace
} // namespace camscope::test
