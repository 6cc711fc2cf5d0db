#pragma once

#include "camscope/base/error.h"

#include <filesystem>
#include <span>
#include <vector>

namespace camscope::fuzz {

using Seeds = std::vector<std::string>;
using Samples = std::span<const std::filesystem::path>;

/// A parser, or a few that are akin.
struct FuzzTarget {
    std::string_view name;
    void (*feed)(std::string_view input); ///< It may refuse the input with an Error.

    /// Inputs to start from: the demos, the built-in files, and those of `samples` that are its kind.
    Seeds (*seeds)(Samples samples);
};

extern const FuzzTarget traceTarget;
extern const FuzzTarget consoleTarget;
extern const FuzzTarget gltfCameraTarget;
extern const FuzzTarget slippiTarget;
extern const FuzzTarget discTarget;
extern const FuzzTarget hsdTarget;
extern const FuzzTarget archiveTarget;
extern const FuzzTarget sessionTarget;
extern const FuzzTarget levelTarget;
extern const FuzzTarget profileTarget;
extern const FuzzTarget searchTarget;
extern const FuzzTarget programTarget;
extern const FuzzTarget symbolsTarget;
extern const FuzzTarget repliesTarget;
extern const FuzzTarget conversationTarget;

/// Ends the process as a finding unless `holds`.
void require(bool holds, std::string_view promise, std::string_view evidence = {});

/// Text for a user must be one line that cannot steer a terminal.
void requirePlain(std::string_view message);

/// Runs `work`, which may refuse its input with an Error. Any other exception is a finding.
template <class Work>
void attempt(Work&& work) {
    try {
        work();
    } catch (const Error& error) {
        requirePlain(error.what());
    }
}

/// Up to `most` bytes from the start of each of `samples` whose name ends in `extension`.
Seeds startsOf(Samples samples, std::string_view extension, std::size_t most);

/// The embedded resources under `folder`.
Seeds builtIn(std::string_view folder);

} // namespace camscope::fuzz
