#include "core/live/status.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <array>

namespace camscope::live {

std::string_view nameOf(Method method) {
    constexpr std::array<std::string_view, 5> names{"halting on a breakpoint", "halting on the frame counter",
                                                    "polling a leading counter", "polling a trailing counter",
                                                    "timed polling"};
    return names.at(static_cast<std::size_t>(method));
}

std::string PokeReport::describe() const {
    const std::string head = fmt::format("{} = {}", field, toText(value));
    const std::string_view done = mode == PokeMode::Hold ? "held" : "written";
    switch (outcome) {
    case Outcome::Waiting:
        return head + ": waiting for a frame that has the field";
    case Outcome::Refused:
        return fmt::format("{}: not written: {}", head, refusal);
    case Outcome::Written:
    case Outcome::Kept:
        return fmt::format("{}: {} and read back", head, done);
    case Outcome::Overwritten:
        break;
    }
    return fmt::format("{}: {}, but the game made it {}", head, done,
                       readBack ? toText(*readBack) : "absent");
}

std::string Counts::describe() const {
    std::string text =
        fmt::format("{}, {} missed, {} unsettled", counted(frames, "frame"), missed, unsettled);
    return segments > 1 ? fmt::format("{}, {} segments", text, segments) : text;
}

} // namespace camscope::live
