#include "core/live/link.h"

#include "camscope/model/rig.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace camscope::live {
namespace {

using namespace std::chrono_literals;

constexpr auto haltTimeout = 200ms;
constexpr auto trialTimeout = 2s;
constexpr auto checkInterval = 500ms;
constexpr auto pausedAfter = 500ms;
constexpr auto noBreakAfter = 3s;

} // namespace

bool isSameSerial(std::string a, std::string b) {
    const auto isPunctuation = [](char c) { return c == '-' || c == '_' || c == '.'; };
    std::erase_if(a, isPunctuation);
    std::erase_if(b, isPunctuation);
    return equalIgnoringCase(a, b);
}

Recognition recognise(const guest::FieldMap& map, const Game& game, guest::AddressSpace& memory) {
    const Identity& identity = map.profile().identity;
    if (auto mismatch = map.identityMismatch(memory))
        return {!identity.gameId.empty() && gameIdOf(map.profile().console, memory).empty(),
                std::move(*mismatch)};
    if (identity.serial.empty() || isSameSerial(game.id, identity.serial))
        return {};
    if (!game.id.empty())
        return {false, fmt::format("the serial is {}, not {}", inQuotes(game.id), inQuotes(identity.serial))};
    if (identity.bytes.empty() && identity.holds.empty())
        return {false, "the emulator tells no serial, and the profile has no bytes to check instead"};
    return {};
}

Link::Link(std::unique_ptr<Transport> transport, guest::FieldMap& map, std::optional<Address> counterAddress,
           std::stop_token stop)
    : m_transport(std::move(transport)), m_map(map), m_counterAddress(counterAddress),
      m_stop(std::move(stop)), m_before(*m_transport), m_fields(*m_transport), m_after(*m_transport) {}

std::optional<Reading> Link::advance() {
    if (!m_method)
        chooseMethod();
    const Method method = m_method.value_or(Method::Timed);
    std::optional<Reading> frame = isHalting(method)         ? awaitHalt()
                                   : method == Method::Timed ? pollTimed()
                                                             : pollCounter();
    if (m_recognition.isStarting) {
        m_condition = Condition::NoGame;
        return std::nullopt;
    }
    if (frame) {
        // Under GDB the game had not even booted at the first check.
        if (!std::exchange(m_hasRun, true))
            recheck();
        const bool isEmpty = m_map.isEmpty(*frame->sample);
        m_condition = isEmpty ? Condition::NotPresent : Condition::Sampling;
    }
    return frame;
}

std::string Link::message() const {
    switch (m_condition) {
    case Condition::Sampling:
        return fmt::format("Recording by {}", nameOf(m_method.value_or(Method::Timed)));
    case Condition::Paused:
        return "Paused or loading";
    case Condition::NotPresent:
        return "Not present: the profile's addresses lead to no memory just now";
    case Condition::NoGame:
        return "Start a game";
    case Condition::NoBreak:
        return m_map.profile().console == Console::GameCube
                   ? "The breakpoint has not fired. Dolphin needs [Interface] DebugModeEnabled=True"
                   : "The breakpoint has not fired. PCSX-Redux needs its debugger on and its dynarec off";
    default:
        return "Waiting for a frame";
    }
}

bool Link::isWritable() const {
    return m_hasRun && !m_recognition.isStarting && m_method &&
           (!isHalting(*m_method) || m_isHalted || m_condition == Condition::Paused);
}

void Link::recheck() {
    m_game = m_transport->check();
    m_checkedAt = Clock::now();
    if (const Console console = m_map.profile().console; infoOf(console).discHeader)
        m_game.id = gameIdOf(console, m_fields);
    m_recognition = recognise(m_map, m_game, m_fields);
}

bool Link::write(std::size_t field, Value value) {
    if (!m_map.write(field, value, m_fields))
        return false;
    MemoryCopy::refresh({&m_fields});
    decode();
    return true;
}

void Link::chooseMethod() {
    recheck();
    const Profile& profile = m_map.profile();
    MemoryCopy memory(*m_transport);
    if (const auto address = m_map.breakpoint(memory);
        address && m_transport->haltOn(Trigger{Trigger::Kind::Instruction, *address})) {
        m_method = Method::Breakpoint;
    } else if (!watchCounter()) {
        m_method = pollingMethod();
    }
    if (profile.frameCounter)
        m_rule.emplace(profile.frameCounter->moves, m_transport->pace().late);
    m_transport->resume();
    m_movedAt = m_nextTick = Clock::now();
}

Method Link::pollingMethod() const {
    const auto& counter = m_map.profile().frameCounter;
    if (!counter)
        return Method::Timed;
    return counter->moves == FrameCounter::Moves::Before ? Method::LeadingCounter : Method::TrailingCounter;
}

std::optional<Reading> Link::awaitHalt() {
    m_isHalted = m_transport->awaitHalt(haltTimeout);
    if (!m_isHalted) {
        noteSilence();
        return std::nullopt;
    }
    MemoryCopy::refresh({&m_fields});
    const auto counter = m_map.frameCounter(m_fields);
    const auto previous = std::exchange(m_counter, counter);
    if (const auto halt = m_transport->inexactHalt();
        halt && m_method == Method::Watchpoint && !m_areHaltsExact) {
        // Only a store that increments the counter is sure to run again. One that clears it may not.
        if (counter && previous && *counter > *previous)
            tryBreakpointAt(*halt);
        return std::nullopt;
    }
    const bool isRepeat = counter && previous == counter;
    std::optional<Reading> frame = isRepeat ? std::nullopt : readHalted();
    if (frame)
        m_movedAt = frame->time;
    else if (Clock::now() - m_movedAt > pausedAfter)
        m_condition = Condition::Paused;
    return frame;
}

std::optional<Reading> Link::readHalted() {
    if (m_method == Method::Watchpoint && m_counterAddress && pollingMethod() == Method::LeadingCounter) {
        // The store that halted the game begins a frame, so apart from the counter, memory still holds the
        // previous frame.
        std::vector<std::uint8_t> bytes(sizeOf(m_map.profile().frameCounter.value_or(FrameCounter{}).type));
        if (!m_fields.read(*m_counterAddress, bytes))
            return std::nullopt;
        std::swap(bytes, m_counterBytes);
        m_map.sample(m_fields); // Fetches whatever is lacking, so that the overlay reaches it.
        if (bytes.empty())
            return std::nullopt;
        m_fields.overlay(*m_counterAddress, bytes);
    }
    const auto counter = m_map.frameCounter(m_fields);
    decode();
    return Reading{m_sample, counter, Clock::now()};
}

void Link::noteSilence() {
    // A stalled server can be detected only by sending it a request.
    MemoryCopy::refresh({&m_fields});
    const auto counter = m_map.frameCounter(m_fields);
    decode();
    const Duration silence = Clock::now() - m_movedAt;
    if (m_map.profile().breakpoint && !m_hasRun)
        m_condition = silence > noBreakAfter ? Condition::NoBreak : Condition::Connecting;
    else if (silence > pausedAfter)
        m_condition = Condition::Paused;

    m_unhaltedMoves = std::exchange(m_idleCounter, counter) != counter ? m_unhaltedMoves + 1 : 0;
    if (m_hasRun || m_unhaltedMoves < 4)
        return;
    // The game runs past the trigger. Dolphin accepts any breakpoint, but acts on none outside debug mode,
    // and never on a return instruction that it has inlined.
    m_unhaltedMoves = 0;
    if (m_method == Method::Breakpoint) {
        watchCounter();
    } else if (!m_map.profile().breakpoint) {
        m_transport->haltOn(std::nullopt);
        m_method = pollingMethod();
    }
}

/// Dolphin halts on the very store only in debug mode, which is also when its breakpoints fire.
void Link::tryBreakpointAt(Address address) {
    const Trigger trial{Trigger::Kind::Instruction, address};
    m_areHaltsExact = m_transport->haltOn(trial) && m_transport->awaitHalt(trialTimeout);
    m_isHalted = false;
    m_counter.reset();
    if (watchCounter())
        return;
    const auto breakpoint = m_map.breakpoint(m_fields);
    m_transport->haltOn(breakpoint ? std::optional(Trigger{Trigger::Kind::Instruction, *breakpoint})
                                   : std::nullopt);
    m_method = breakpoint ? Method::Breakpoint : pollingMethod();
}

bool Link::watchCounter() {
    const auto& counter = m_map.profile().frameCounter;
    if (!counter || !m_counterAddress || m_areHaltsExact == false ||
        !m_transport->haltOn(Trigger{Trigger::Kind::Store, *m_counterAddress, sizeOf(counter->type)}))
        return false;
    m_method = Method::Watchpoint;
    return true;
}

std::optional<Reading> Link::pollCounter() {
    const bool isStill = Clock::now() - m_movedAt > pausedAfter;
    rest(m_transport->pace().rest, m_stop);
    if (isStill)
        checkIfDue();

    MemoryCopy::refresh({&m_before, &m_fields, &m_after});
    const auto counter = counterIn(m_before);
    if (m_fields.hasChanged())
        decode();
    if (m_before.hasFetchedLate() || m_fields.hasFetchedLate())
        MemoryCopy::refresh({&m_after});
    // A counter that was fetched late was read after the fields.
    const bool isCoherent = counterIn(m_after) == counter && !m_before.hasFetchedLate();
    const Clock::time_point now = Clock::now();

    if (std::exchange(m_counter, counter) != counter)
        m_movedAt = now;
    else if (isStill)
        m_condition = counter ? Condition::Paused : Condition::NotPresent;
    return counter && isCoherent && m_rule ? m_rule->feed({m_sample, counter, now}) : std::nullopt;
}

std::optional<Reading> Link::pollTimed() {
    const Rig* rig = m_map.profile().rig;
    const Duration period =
        Duration(1s) / (rig != nullptr ? std::lround(rig->info().framesPerSecond)
                                       : std::lround(std::ceil(m_map.profile().camera.rate.value_or(60))));
    rest(m_nextTick - Clock::now(), m_stop);
    const auto ticks = (Clock::now() - m_nextTick) / period + 1;
    m_nextTick += ticks * period;

    checkIfDue();
    MemoryCopy::refresh({&m_fields});
    if (m_fields.hasChanged())
        decode();
    if (m_game.isPaused) {
        m_condition = Condition::Paused;
        return std::nullopt;
    }
    m_tick += static_cast<std::uint32_t>(ticks);
    return Reading{m_sample, m_tick, Clock::now()};
}

std::optional<std::uint32_t> Link::counterIn(MemoryCopy& memory) const {
    const auto counter = m_map.frameCounter(memory);
    memory.settle();
    return counter;
}

void Link::decode() {
    m_sample = std::make_shared<const guest::Sample>(m_map.sample(m_fields));
    m_recognition = recognise(m_map, m_game, m_fields);
    m_fields.settle();
}

void Link::checkIfDue() {
    if (Clock::now() - m_checkedAt > checkInterval)
        recheck();
}

} // namespace camscope::live
