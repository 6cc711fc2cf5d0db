#include "camscope/formats/open.h"

#include "tests/bench/peak_memory.h"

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

/// An hour's log at 60 frames a second, in a folder that goes when the program ends.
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
        std::uniform_real_distribution<float> values(-1000, 1000);
        for (int row = 0; row < rowCount; ++row) {
            std::string line = '\n' + std::to_string(row);
            for (int column = 1; column < logColumnCount; ++column)
                appendText(line += ',', Value::ofFloat(values(random)));
            file << line;
        }
        file << '\n';
    }

    fs::path m_path;
};

void loadLog(benchmark::State& state) {
    const fs::path& path = HourLog::path();
    for ([[maybe_unused]] const auto iteration : state) {
        const Recording recording = openFrames(path).recording;
        if (recording.frameCount != rowCount || recording.columns.size() != logColumnCount - 1)
            state.SkipWithError("the log did not load whole");
    }
    state.SetLabel("target: no more than bareFromChars");
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(fs::file_size(path)));
}

void loadLogProcess(benchmark::State& state) {
    test::benchmarkProcess(state, {"info", QString::fromStdString(HourLog::path()), "--json"});
    state.SetLabel("target 150 MB");
}

/// The yardstick: it reads the file in blocks and parses each number, but checks and keeps nothing.
void bareFromChars(benchmark::State& state) {
    const fs::path& path = HourLog::path();
    for ([[maybe_unused]] const auto iteration : state) {
        InputFile file(path);
        file.skip(file.peek(InputFile::maxLineBytes).find('\n') + 1);
        for (std::string_view block; !(block = file.peek(std::size_t{1} << 16U)).empty();) {
            block = block.substr(0, block.rfind('\n') + 1);
            const char* const end = block.data() + block.size();
            for (const char* at = block.data(); at < end; ++at) {
                float number = 0;
                at = std::from_chars(at, end, number).ptr;
                benchmark::DoNotOptimize(number);
            }
            file.skip(block.size());
        }
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(fs::file_size(path)));
}

BENCHMARK(loadLog)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(3);
BENCHMARK(loadLogProcess)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(bareFromChars)->Unit(benchmark::kMillisecond)->UseRealTime()->MinTime(3);

} // namespace
} // namespace camscope
