// libFuzzer's way in. It leaves arguments that start with two dashes to us:
//   --target=NAME    the parsers to feed
//   --seed=FOLDER    first write that target's seeds there,
//   --samples=FOLDER some of them made from the files under this folder; repeats

#include "core/base/input_file.h"
#include "core/base/text.h"
#include "resources/embedded.h"

#include "tests/fuzz/targets.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>

namespace camscope::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::array targets{&traceTarget,   &consoleTarget, &gltfCameraTarget,  &slippiTarget,
                             &discTarget,    &hsdTarget,     &archiveTarget,     &sessionTarget,
                             &levelTarget,   &profileTarget, &searchTarget,      &programTarget,
                             &symbolsTarget, &repliesTarget, &conversationTarget};

const FuzzTarget*& chosenTarget() {
    static const FuzzTarget* target = nullptr;
    return target;
}

std::vector<std::string_view> valuesOf(std::string_view option, std::span<char*> arguments) {
    std::vector<std::string_view> values;
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(option))
            values.push_back(argument.substr(option.size()));
    }
    return values;
}

void writeSeeds(const FuzzTarget& target, const fs::path& folder,
                std::span<const std::string_view> sampleFolders) {
    std::vector<fs::path> samples;
    for (const fs::path samplesFolder : sampleFolders) {
        std::error_code absent;
        std::ranges::copy(fs::recursive_directory_iterator(samplesFolder, absent),
                          std::back_inserter(samples));
    }
    std::ranges::sort(samples);
    fs::create_directories(folder);
    int count = 0;
    for (const std::string& seed : target.seeds(samples))
        std::ofstream(folder / ("seed-" + std::to_string(++count)), std::ios::binary) << seed;
}

void start(std::span<char*> arguments) {
    const auto names = valuesOf("--target=", arguments);
    const auto* const found =
        std::ranges::find(targets, names.empty() ? "" : names.back(), &FuzzTarget::name);
    if (found == targets.end()) {
        std::cerr << "camscope_fuzz: --target= must be one of";
        for (const FuzzTarget* target : targets)
            std::cerr << ' ' << target->name;
        std::cerr << '\n';
        std::_Exit(2);
    }
    chosenTarget() = *found;
    for (const std::string_view folder : valuesOf("--seed=", arguments))
        writeSeeds(**found, folder, valuesOf("--samples=", arguments));
}

} // namespace

void require(bool holds, std::string_view promise, std::string_view evidence) {
    if (holds)
        return;
    std::cerr << "broken promise: " << promise << ": " << printable(evidence) << '\n';
    std::abort();
}

void requirePlain(std::string_view message) {
    require(!message.empty() && printable(message) == message, "a message is one plain line", message);
}

Seeds startsOf(Samples samples, std::string_view extension, std::size_t most) {
    Seeds starts;
    for (const fs::path& path : samples) {
        if (path.extension() == extension)
            starts.emplace_back(InputFile(path).peek(most));
    }
    return starts;
}

Seeds builtIn(std::string_view folder) {
    Seeds texts;
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.path.starts_with(folder))
            texts.emplace_back(file.text);
    }
    return texts;
}

} // namespace camscope::fuzz

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    camscope::fuzz::start({*argv, static_cast<std::size_t>(*argc)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    camscope::fuzz::attempt([&] { camscope::fuzz::chosenTarget()->feed({data, size}); });
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
