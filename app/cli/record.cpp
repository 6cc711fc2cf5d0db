#include "app/cli/record.h"

#include "app/cli/output.h"
#include "camscope/formats/save.h"
#include "core/base/platform/environment.h"
#include "core/base/platform/signals.h"
#include "core/base/text.h"
#include "core/formats/overwrite.h"
#include "core/live/growing_trace.h"
#include "core/live/sampler.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <thread>
#include <utility>

namespace camscope {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using live::Condition;

/// How long the sampler may go on trying. Nothing for what only the player can end, such as a pause.
std::optional<Clock::duration> timeoutFor(const live::Status& status) {
    const bool hasBegun = status.counts.frames > 0;
    switch (status.condition) {
    case Condition::Unusable:
        return 1s;
    case Condition::Unreachable:
        return hasBegun ? 3s : 5s;
    case Condition::Unresponsive:
        return hasBegun ? 30s : 6s;
    case Condition::NoGame:
        return hasBegun ? std::optional(3s) : std::nullopt;
    default:
        return std::nullopt;
    }
}

/// Tells standard error what is new.
class ProgressReport {
public:
    explicit ProgressReport(std::optional<FrameIndex> goal) : m_goal(goal) {}
    ProgressReport(const ProgressReport&) = delete;
    ProgressReport& operator=(const ProgressReport&) = delete;
    ~ProgressReport() { clearCount(); }

    void show(const live::Status& status) {
        // Trouble before the first frame may yet become the error, which is to be the only line.
        const bool isNews = status.condition != Condition::Connecting &&
                            status.condition != Condition::Finished &&
                            (status.counts.frames > 0 || !timeoutFor(status));
        if (isNews && status.message != m_message) {
            m_message = status.message;
            say(status.condition == Condition::Sampling ? status.emulator + ": " + m_message : m_message);
        }
        for (const live::PokeReport& poke : status.pokes) {
            using Outcome = live::PokeReport::Outcome;
            const bool isDone = poke.outcome != Outcome::Waiting && poke.outcome != Outcome::Refused;
            const bool isOverwritten = poke.outcome == Outcome::Overwritten;
            if (isDone && m_pokes.emplace(poke.field, isOverwritten).second)
                say(poke.describe());
        }
        if (status.counts.frames > 0 && Clock::now() - m_countedAt > (m_isTerminal ? 200ms : 1000ms))
            showCount(status.counts);
    }

private:
    void say(const std::string& line) {
        clearCount();
        printProblem(line);
    }

    void showCount(const live::Counts& counts) {
        m_countedAt = Clock::now();
        const std::string line =
            counts.describe() +
            (m_goal ? fmt::format("; {}% done", std::int64_t{100} * counts.frames / *m_goal) : "");
        if (m_isTerminal)
            std::cerr << "\r\x1B[K" << line << std::flush;
        else
            printProblem(line);
    }

    void clearCount() const {
        if (m_isTerminal)
            std::cerr << "\r\x1B[K" << std::flush;
    }

    std::optional<FrameIndex> m_goal;
    bool m_isTerminal = platform::isStandardErrorATerminal();
    std::string m_message;
    std::set<std::pair<std::string, bool>> m_pokes;
    Clock::time_point m_countedAt = Clock::now();
};

const live::PokeReport* findPoke(const live::Status& status, live::PokeReport::Outcome outcome) {
    const auto found = std::ranges::find(status.pokes, outcome, &live::PokeReport::outcome);
    return found == status.pokes.end() ? nullptr : &*found;
}

/// Waits until there is a reason to stop, and gives it.
std::string watch(live::Sampler& sampler, std::optional<live::GrowingTrace>& trace,
                  ProgressReport& progress) {
    Clock::time_point soundAt = Clock::now();
    FrameIndex frames = 0;
    while (true) {
        const live::Status status = sampler.status();
        progress.show(status);
        if (status.condition == Condition::Finished)
            return status.message;
        if (platform::isInterrupted())
            return frames > 0 ? "Interrupted" : "interrupted before the first frame: " + status.message;
        if (!status.fileProblem.empty() || findPoke(status, live::PokeReport::Outcome::Refused) != nullptr)
            return {};

        const auto timeout = timeoutFor(status);
        if (std::exchange(frames, status.counts.frames) != status.counts.frames || !timeout)
            soundAt = Clock::now();
        else if (Clock::now() - soundAt > *timeout)
            return status.message;
        if (trace && frames > 0 && trace->isDue())
            trace->update(*sampler.snapshot());
        std::this_thread::sleep_for(20ms);
    }
}

std::vector<live::Assignment> parseAssignments(const Profile& profile, const std::string& option,
                                               std::span<const std::string> texts) {
    std::vector<live::Assignment> assignments;
    for (const std::string& text : texts)
        assignments.push_back(
            within(option + inQuotes(text), [&] { return live::parseAssignment(profile, text); }));
    return assignments;
}

} // namespace

ExitStatus recordGame(const RecordArguments& arguments) {
    if (arguments.frames && (*arguments.frames < 1 || *arguments.frames > maxFrameCount))
        throw Error(fmt::format("--frames: give a number from 1 to {}", maxFrameCount));
    const live::Target target = live::parseTarget(arguments.target);
    const ProfilePtr profile = openProfile(arguments.profile);
    if (profile->fields.empty())
        throw Error(arguments.profile + ": it has no fields, so there is nothing to record");
    const RoleFiles roleFiles = parseRoleFiles(*profile, arguments.files);
    for (const std::string& file : filesReadFor(*profile, roleFiles))
        requireOtherFile(arguments.output, file);
    requireSameKind(arguments.output);
    const auto pokes = parseAssignments(*profile, "--poke ", arguments.pokes);
    const auto holds = parseAssignments(*profile, "--hold ", arguments.holds);

    const bool isSession = namesSession(arguments.output);
    std::optional<live::GrowingTrace> trace;
    if (!isSession)
        trace.emplace(arguments.output);
    platform::catchInterrupts();
    // Dying with whoever reads the progress could leave the game halted.
    platform::surviveBrokenPipes();
    live::Sampler sampler({.profile = profile,
                           .files = roleFiles,
                           .target = target,
                           .places = live::Places::thisMachine(),
                           .sessionFile = isSession ? arguments.output : "",
                           .frameLimit = arguments.frames.value_or(maxFrameCount)});
    sampler.allowWrites(!pokes.empty() || !holds.empty());
    for (const auto& [field, value] : pokes)
        sampler.poke(field, value, live::PokeMode::Once);
    for (const auto& [field, value] : holds)
        sampler.poke(field, value, live::PokeMode::Hold);

    std::string ending;
    {
        ProgressReport progress(arguments.frames);
        ending = watch(sampler, trace, progress);
        sampler.finish();
        progress.show(sampler.status());
    }
    const live::Status status = sampler.status();
    const RecordingPtr recording = sampler.snapshot();
    if (recording && trace)
        trace->finish(*recording);
    if (!status.fileProblem.empty())
        throw Error(status.fileProblem);
    if (const auto* refused = findPoke(status, live::PokeReport::Outcome::Refused))
        throw Error(refused->describe());
    if (!recording)
        throw Error(ending);

    if (const auto* waiting = findPoke(status, live::PokeReport::Outcome::Waiting))
        printProblem("warning: " + waiting->field + " was never present, and was not written");
    printWarnings(arguments.output, *recording);
    printProblem(fmt::format("{}. {} has {}", ending, arguments.output, status.counts.describe()));
    return ExitStatus::Fine;
}

} // namespace camscope
