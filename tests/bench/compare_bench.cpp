#include "camscope/analysis/compare.h"
#include "camscope/formats/open.h"
#include "camscope/model/rig.h"
#include "core/formats/log/trace_writer.h"
#include "core/rigs/registry.h"

#include <QProcess>

#include <benchmark/benchmark.h>

#include <random>

namespace camscope {
namespace {

constexpr FrameIndex hourOfFrames = 216'000;
constexpr std::size_t columnCount = 60;
constexpr FrameIndex lateStart = 1000;

/// An hour of wandering floats from frame `start` on. From frame `partsAt`, all of them are a little off.
Recording hourOfState(FrameIndex start, FrameIndex partsAt) {
    Recording recording;
    recording.rig = &requireRig("match");
    recording.frameCount = hourOfFrames;
    for (const Field& field : recording.schema().fields()) {
        if (field.kind != FieldKind::State || field.type != ValueType::Float)
            continue;
        std::mt19937 random(static_cast<unsigned>(field.id));
        std::vector<std::uint32_t> cells;
        cells.reserve(hourOfFrames);
        float value = 0;
        for (FrameIndex frame = 0; frame < start + hourOfFrames; ++frame) {
            value += static_cast<float>(random() % 2001) / 1000 - 1;
            if (frame >= start)
                cells.push_back(Value::ofFloat(frame < partsAt ? value : value + 3).bits());
        }
        recording.columns.emplace_back(field.name, field.type, std::move(cells));
        if (recording.columns.size() == columnCount)
            break;
    }
    return recording;
}

class TemporaryTrace {
public:
    explicit TemporaryTrace(const Recording& recording)
        : m_path(std::filesystem::temp_directory_path() /
                 ("camscope-bench-" + std::to_string(std::random_device()()) + ".csv")) {
        saveTrace(recording, path());
    }
    TemporaryTrace(const TemporaryTrace&) = delete;
    TemporaryTrace& operator=(const TemporaryTrace&) = delete;
    ~TemporaryTrace() {
        std::error_code ignored;
        std::filesystem::remove(m_path, ignored);
    }

    std::string path() const { return m_path.string(); }

private:
    std::filesystem::path m_path;
};

void compareHour(benchmark::State& state, FrameIndex startOfB, FrameIndex partsAt) {
    const Recording a = hourOfState(0, FrameRange::open);
    const Recording b = hourOfState(startOfB, partsAt);
    for ([[maybe_unused]] const auto turn : state) {
        const Comparison result = compare(a, b, {.findOffset = startOfB != 0});
        if ((result.first ? result.first->frame : FrameRange::open) != partsAt)
            state.SkipWithError("the first difference is not where it was put");
    }
}

void diffHourFiles(benchmark::State& state) {
    const TemporaryTrace a(hourOfState(0, FrameRange::open));
    const TemporaryTrace b(hourOfState(0, hourOfFrames / 2));
    for ([[maybe_unused]] const auto turn : state) {
        if (!compare(openFrames(a.path()).recording, openFrames(b.path()).recording).first)
            state.SkipWithError("the difference was missed");
    }
    state.SetLabel("target 2.5 times bareFromChars");
}

void peerNumdiff(benchmark::State& state) {
    const TemporaryTrace a(hourOfState(0, FrameRange::open));
    const TemporaryTrace b(hourOfState(0, hourOfFrames / 2));
    for ([[maybe_unused]] const auto turn : state) {
        QProcess process;
        process.setStandardOutputFile(QProcess::nullDevice());
        process.start("numdiff", {"--separators=,\\n", QString::fromStdString(a.path()),
                                  QString::fromStdString(b.path())});
        if (!process.waitForFinished(-1) || process.exitCode() != 1)
            state.SkipWithError("numdiff did not run, or missed the difference");
    }
}

BENCHMARK_CAPTURE(compareHour, equal, 0, FrameRange::open)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(compareHour, allDiffer, 0, 0)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(compareHour, findOffset, lateStart, 2 * lateStart)->Unit(benchmark::kMillisecond);
BENCHMARK(diffHourFiles)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(3);
BENCHMARK(peerNumdiff)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(1);

} // namespace
} // namespace camscope
