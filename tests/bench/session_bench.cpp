#include "camscope/formats/open.h"
#include "camscope/formats/save.h"
#include "camscope/model/simulate.h"
#include "core/formats/demo.h"

#include "tests/support/path_log.h"

#include <QTemporaryDir>

#include <benchmark/benchmark.h>

#include <cmath>

namespace camscope::test {
namespace {

enum class Contents : std::uint8_t { Inputs, InputsAndState };

/// The match demo over and over, with a drift in each position so that no stretch repeats another.
Recording hourOfMatch(Contents contents) {
    Recording hour = loadDemo("demo:match");
    for (Column& column : hour.columns) {
        const bool drifts = column.name().ends_with("pos.x") || column.name().ends_with("pos.y");
        std::vector<std::uint32_t> cells(anHour);
        for (FrameIndex frame = 0; frame < anHour; ++frame) {
            const Value value = column[frame % hour.frameCount];
            const double drift = 9 * std::sin(frame * 0.0137);
            cells[frame] = (drifts ? Value::nearest(value.type(), value.number() + drift) : value).bits();
        }
        column = Column(column.name(), column.type(), std::move(cells));
    }
    hour.frameCount = anHour;
    return contents == Contents::Inputs ? hour : recordRun(hour, {});
}

struct SavedHour {
    QTemporaryDir folder;
    std::string path = folder.filePath("hour.camscope").toStdString();
    Recording recording;

    SavedHour(benchmark::State& state, Contents contents) : recording(hourOfMatch(contents)) {
        saveRecording(recording, path);
        state.counters["columns"] = static_cast<double>(recording.columns.size());
        state.counters["MB"] = static_cast<double>(std::filesystem::file_size(path)) / 1e6;
        state.SetLabel("target 1000 ms");
    }
};

void saveHour(benchmark::State& state, Contents contents) {
    const SavedHour hour(state, contents);
    for ([[maybe_unused]] const auto iteration : state)
        saveRecording(hour.recording, hour.path);
}

void openHour(benchmark::State& state, Contents contents) {
    const SavedHour hour(state, contents);
    for ([[maybe_unused]] const auto iteration : state) {
        const Recording read = openFrames(hour.path).recording;
        if (read.frameCount != anHour || !read.source.warnings.empty())
            state.SkipWithError("the session did not open whole");
    }
}

BENCHMARK_CAPTURE(saveHour, inputs, Contents::Inputs)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(saveHour, with_state, Contents::InputsAndState)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(openHour, inputs, Contents::Inputs)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(openHour, with_state, Contents::InputsAndState)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

} // namespace
} // namespace camscope::test
