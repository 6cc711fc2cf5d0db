#include "app/sources/opening.h"
#include "app/window/main_window.h"
#include "camscope/formats/open.h"
#include "camscope/formats/save.h"
#include "core/formats/demo.h"

#include "tests/bench/peak_memory.h"
#include "tests/support/fit_cases.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <benchmark/benchmark.h>

#include <charconv>
#include <fstream>
#include <random>
#include <system_error>

namespace camscope {
namespace {

namespace fs = std::filesystem;

constexpr int rowCount = 216'000;
constexpr int logColumnCount = 60;

Value valueOf(float number) {
    return Value::ofFloat(number);
}

Value valueOf(double number) {
    return Value::ofDouble(number);
}

/// An hour's log at 60 frames a second, in a folder that goes when the program ends.
template <class Number>
class HourLog {
public:
    HourLog() {
        std::string folder = fs::temp_directory_path() / "camscope-XXXXXX";
        if (mkdtemp(folder.data()) == nullptr)
            throw std::system_error(errno, std::generic_category(), folder);
        m_path = fs::path(folder) / "hour.csv";
        write();
    }
    HourLog(const HourLog&) = delete;
    HourLog& operator=(const HourLog&) = delete;

    ~HourLog() {
        std::error_code ignored;
        fs::remove_all(m_path.parent_path(), ignored);
    }

    static const fs::path& path() {
        static const HourLog log;
        return log.m_path;
    }

private:
    void write() const {
        std::ofstream file(m_path, std::ios::binary);
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file << "frame,eye_x,eye_y,eye_z,target_x,target_y,target_z";
        for (int column = 7; column < logColumnCount; ++column)
            file << ",value_" << column;

        // Random values, so that no branch predictor learns their lengths or signs.
        std::seed_seq seed{rowCount, logColumnCount};
        std::mt19937 random(seed);
        std::uniform_real_distribution<Number> values(-1000, 1000);
        for (int row = 0; row < rowCount; ++row) {
            std::string line = '\n' + std::to_string(row);
            for (int column = 1; column < logColumnCount; ++column)
                appendText(line += ',', valueOf(values(random)));
            file << line;
        }
        file << '\n';
    }

    fs::path m_path;
};

template <class Number>
void loadLog(benchmark::State& state) {
    const fs::path& path = HourLog<Number>::path();
    for ([[maybe_unused]] const auto iteration : state) {
        const Recording recording = openFrames(path).recording;
        if (recording.frameCount != rowCount || recording.columns.size() != logColumnCount - 1)
            state.SkipWithError("the log did not load whole");
    }
    state.SetLabel(std::is_same_v<Number, float> ? "target: no more than bareFromChars"
                                                 : "target: 1.3 times bareFromChars");
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(fs::file_size(path)));
}

template <class Number>
void loadLogProcess(benchmark::State& state) {
    test::benchmarkProcess(state, {"info", QString::fromStdString(HourLog<Number>::path()), "--json"});
    state.SetLabel(std::is_same_v<Number, float> ? "target 150 MB" : "target 200 MB");
}

/// The yardstick: it reads the file in blocks and parses each number, but checks and keeps nothing.
template <class Number>
void bareFromChars(benchmark::State& state) {
    const fs::path& path = HourLog<Number>::path();
    for ([[maybe_unused]] const auto iteration : state) {
        InputFile file(path);
        file.skip(file.peek(InputFile::maxLineBytes).find('\n') + 1);
        for (std::string_view block; !(block = file.peek(std::size_t{1} << 16U)).empty();) {
            block = block.substr(0, block.rfind('\n') + 1);
            const char* const end = block.data() + block.size();
            for (const char* at = block.data(); at < end; ++at) {
                Number number = 0;
                at = std::from_chars(at, end, number).ptr;
                benchmark::DoNotOptimize(number);
            }
            file.skip(block.size());
        }
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(fs::file_size(path)));
}

/// From the write of a second's rows until the window's views are on the last of them, painting aside.
void appendToOpenLog(benchmark::State& state) {
    constexpr int rowsAppended = 60;
    const fs::path path = HourLog<float>::path().parent_path() / "growing.csv";
    fs::copy_file(HourLog<float>::path(), path, fs::copy_options::overwrite_existing);
    MainWindow window;
    window.show();
    LoadedFiles({path}).openIn(window.document());
    Document& document = window.document();
    const auto showsFrame = [&](FrameIndex frame) {
        return document.isOpen() && document.snapshot()->frame == frame;
    };
    if (!QTest::qWaitFor([&] { return document.isOpen() && document.run().finished(); }, 60'000))
        state.SkipWithError("the log did not open");
    document.view().setCursor(maxFrameCount);

    FrameIndex frame = rowCount;
    for ([[maybe_unused]] const auto iteration : state) {
        state.PauseTiming();
        QTest::qWait(1000);
        std::string rows;
        for (const FrameIndex end = frame + rowsAppended; frame < end; ++frame) {
            rows += std::to_string(frame);
            for (int column = 1; column < logColumnCount; ++column)
                rows += ",123.25";
            rows += '\n';
        }
        state.ResumeTiming();
        std::ofstream(path, std::ios::app | std::ios::binary) << rows;
        for (const QDeadlineTimer deadline(10'000); !showsFrame(frame - 1) && !deadline.hasExpired();)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        if (!showsFrame(frame - 1))
            state.SkipWithError("the new rows did not show");
    }
    state.SetLabel("target 50 ms");
}

/// The least of five runs, less that of a run that does nothing: starting Wine is not camscope's work.
double secondsOf(const QStringList& program, const QStringList& arguments) {
    const auto least = [&](const QStringList& these) {
        double seconds = std::numeric_limits<double>::infinity();
        for (int run = 0; run < 5; ++run) {
            const auto start = std::chrono::steady_clock::now();
            QProcess process;
            process.setStandardOutputFile(QProcess::nullDevice());
            process.start(program.front(), program.mid(1) + these);
            if (!process.waitForFinished(-1) || process.exitCode() != 0)
                return std::nan("");
            seconds = std::min(
                seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
        return seconds;
    };
    return least(arguments) - least({"--version"});
}

/// Reading the hour's log, or running four hours of the rig of `demo`, by both builds. `./dev wine bench`
/// runs it.
void underWine(benchmark::State& state, const char* demo) {
    const QString build = qEnvironmentVariable("CAMSCOPE_WINDOWS_BUILD");
    if (build.isEmpty()) {
        state.SkipWithError("./dev wine bench runs this");
        return;
    }
    QStringList arguments{"info", QString::fromStdString(HourLog<float>::path())};
    const QTemporaryDir folder;
    if (demo != nullptr) {
        Recording recording = loadDemo(demo);
        recording.frameCount = 400;
        const QString path = folder.filePath("hour.camscope");
        saveRecording(test::repeatedTo(recording, 4 * rowCount), path.toStdString());
        arguments = {"explain", path, "--frame", QString::number(4 * rowCount - 1)};
    }
    for ([[maybe_unused]] const auto iteration : state) {
        const double here = secondsOf({CAMSCOPE_PROGRAM}, arguments);
        state.counters["linux_s"] = here;
        state.counters["times_linux"] = secondsOf({"wine", build + "/bin/camscope.exe"}, arguments) / here;
    }
    state.SetLabel("target 1.5");
}

BENCHMARK_CAPTURE(underWine, log, nullptr)->Iterations(1);
BENCHMARK_CAPTURE(underWine, match, "demo:match")->Iterations(1);
BENCHMARK_CAPTURE(underWine, boss, "demo:boss")->Iterations(1);
BENCHMARK_CAPTURE(underWine, room, "demo:room")->Iterations(1);
BENCHMARK(appendToOpenLog)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(10);
BENCHMARK_TEMPLATE(loadLog, float)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(3);
BENCHMARK_TEMPLATE(loadLog, double)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(3);
BENCHMARK_TEMPLATE(loadLogProcess, float)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_TEMPLATE(loadLogProcess, double)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_TEMPLATE(bareFromChars, float)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(3);
BENCHMARK_TEMPLATE(bareFromChars, double)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(3);

} // namespace
} // namespace camscope
