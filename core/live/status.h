#pragma once

#include "camscope/model/frames.h"
#include "camscope/model/value.h"

#include <vector>

namespace camscope::live {

/// What the sampler is doing. It recovers from each of these by itself, except Finished.
enum class Condition : std::uint8_t {
    Connecting,
    Sampling,
    Paused,       ///< The frame counter stands still.
    NotPresent,   ///< The counter, or every field, lies behind a bad pointer.
    NoBreak,      ///< The breakpoint has never fired.
    NoGame,       ///< The emulator is there, but runs nothing.
    Unreachable,  ///< Nothing is there, or it has gone.
    Unusable,     ///< Access is denied, it is for another console, several match, or it exposes no RAM.
    Unresponsive, ///< It stalls, or sends invalid replies.
    Finished,
};

enum class Method : std::uint8_t {
    Breakpoint, ///< Halted once a frame, after the camera's update.
    Watchpoint, ///< Halted whenever the frame counter is written.
    LeadingCounter,
    TrailingCounter,
    Timed,
};

constexpr bool isHalting(Method method) {
    return method == Method::Breakpoint || method == Method::Watchpoint;
}

/// "halting on a breakpoint", "timed polling", ...
std::string_view nameOf(Method method);

enum class PokeMode : std::uint8_t { Once, Hold };

/// How a write to the game went.
struct PokeReport {
    enum class Outcome : std::uint8_t {
        Waiting,     ///< For a frame in which the field is present.
        Refused,     ///< Nothing was written.
        Written,     ///< It read back as written. No frame has passed yet.
        Kept,        ///< It was still there a frame later.
        Overwritten, ///< It did not read back, or the game had replaced it a frame later.
    };

    std::string field;
    Value value;
    PokeMode mode = PokeMode::Once;
    Outcome outcome = Outcome::Waiting;
    std::optional<Value> readBack{};
    std::string refusal{};

    /// One line for the user.
    std::string describe() const;

    friend bool operator==(const PokeReport&, const PokeReport&) = default;
};

struct Counts {
    FrameIndex frames = 0; ///< With the missed ones, which are gaps.
    FrameIndex missed = 0;
    FrameIndex unsettled = 0; ///< Polled while the camera's update may have been under way.
    int segments = 0;

    /// "1200 frames, 3 missed, 1 unsettled", and the segments if there are several.
    std::string describe() const;

    friend bool operator==(const Counts&, const Counts&) = default;
};

struct Status {
    Condition condition = Condition::Connecting;
    std::string message;  ///< One line on the condition, with what to do about it.
    std::string emulator; ///< Such as "Dolphin (pid 4242), shared RAM". Empty until it is first reached.
    std::optional<Method> method;
    Counts counts;

    std::string mismatch;    ///< Why the game is not the profile's. While there is one, nothing is written.
    std::string fileProblem; ///< Why samples are not reaching the disk. Sampling goes on.
    bool writesAllowed = false;
    std::vector<PokeReport> pokes; ///< The latest for each field, newest last.
    std::vector<std::string> held; ///< The fields that are being held.

    friend bool operator==(const Status&, const Status&) = default;
};

} // namespace camscope::live
