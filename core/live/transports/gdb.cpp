#include "core/base/text.h"
#include "core/live/transports/connect.h"
#include "core/live/transports/connection.h"
#include "core/live/transports/replies.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace camscope::live {
namespace {

using namespace std::chrono_literals;

constexpr auto replyTime = 3s;

/// The most bytes in one request. QEMU refuses more, and much more overruns Dolphin's buffer.
constexpr std::size_t maxBytes = 2048;

/// Dolphin pauses itself up to 0.3 s after it accepts. If it was continued before that, it never runs again.
constexpr auto dolphinStartTime = 500ms;

/// Dolphin dies of SIGPIPE if the socket closes while it answers the last 'c'.
constexpr auto dolphinLeaveTime = 200ms;

constexpr auto crossingTime = 200ms;

constexpr std::uint32_t trapSignal = 5;

enum class Stub : std::uint8_t { Dolphin, Qemu, Other };

std::string triggerPacket(char letter, const Trigger& trigger) {
    return fmt::format("{}{},{:x},{}", letter, trigger.kind == Trigger::Kind::Store ? 2 : 0, trigger.address,
                       trigger.size);
}

class GdbTransport final : public Transport {
public:
    GdbTransport(Connection connection, Console console, std::stop_token stop)
        : m_connection(std::move(connection)), m_console(console), m_stop(std::move(stop)),
          m_stub(console == Console::GameCube ? Stub::Dolphin : Stub::Other) {}

    ~GdbTransport() override {
        m_stop = {};
        m_timeout = 2s;
        // The game must be continued even if the trigger could not be removed.
        attempt([this] { haltOn(std::nullopt); });
        attempt([this] { leaveRunning(); });
    }

    std::string name() const override {
        return m_stub == Stub::Dolphin ? "Dolphin, GDB" : m_stub == Stub::Qemu ? "QEMU, GDB" : "A GDB server";
    }

    Game check() override {
        if (m_isGreeted)
            return {};
        if (ask("qqemu.sstepbits").starts_with("ENABLE"))
            m_stub = Stub::Qemu;
        // PCSX-Redux answers each '+' with another.
        if (ask("QStartNoAckMode") == "OK")
            m_acknowledges = false;
        const auto stop = gdb::parseStop(ask("?", Owed::Stop));
        if (stop && stop->powerPc)
            m_stub = Stub::Dolphin;
        m_startsAt = Clock::now() + dolphinStartTime;
        m_isGreeted = true;
        return {};
    }

    void read(std::span<MemoryBlock* const> blocks) override {
        whileListening([&] {
            for (MemoryBlock* block : blocks)
                block->isRead = readInto(block->address, block->bytes);
        });
    }

    bool write(Address address, std::span<const std::uint8_t> bytes) override {
        bool isWritten = isMemory(m_console, address, bytes.size());
        whileListening([&] {
            for (std::size_t done = 0; isWritten && done < bytes.size(); done += maxBytes) {
                const auto part = bytes.subspan(done, std::min(maxBytes, bytes.size() - done));
                isWritten =
                    ask(fmt::format("M{:x},{:x}:{}", address + done, part.size(), toHex(part))) == "OK";
            }
        });
        return isWritten;
    }

    bool haltOn(std::optional<Trigger> trigger) override {
        // Only Dolphin and QEMU are used for watchpoints: it is not known whether others halt before or after
        // the store.
        if (trigger && trigger->kind == Trigger::Kind::Store && m_stub == Stub::Other)
            return false;
        if (!trigger && !m_trigger)
            return true;
        interruptQemu();
        if (m_trigger)
            ask(triggerPacket('z', *m_trigger));
        m_isHit = m_isHitKnown = m_isOnTrigger = false;
        // Noted before it is asked for, so that it is removed even if the answer never comes.
        m_trigger = trigger;
        if (trigger && ask(triggerPacket('Z', *trigger)) != "OK") {
            m_trigger.reset();
            return false;
        }
        return true;
    }

    bool awaitHalt(Duration timeout) override {
        const Deadline deadline(timeout, m_stop);
        while (!m_isHit || isOnlyPaused()) {
            resume();
            if (!awaitStop(deadline))
                return false;
        }
        // PCSX-Redux runs while the trigger is set, so the first hit may have crossed our 'c' and been undone
        // by it. This gives the game time to reach the next.
        if (!std::exchange(m_hasBeenHit, true) && m_stub == Stub::Other)
            listenUntil({crossingTime, m_stop}, [] { return false; });
        if (m_trigger && m_trigger->kind == Trigger::Kind::Store)
            stepOffTrigger();
        m_isHitKnown = true;
        return true;
    }

    void resume() override {
        if (m_isRunning || (m_isHit && !m_isHitKnown))
            return;
        awaitAnswer();
        stepOffTrigger();
        proceed();
    }

    /// Outside debug mode, Dolphin runs on for thousands of instructions after a watched store.
    std::optional<Address> inexactHalt() const override { return m_haltedAt; }

private:
    /// The answer that has yet to come.
    enum class Owed : std::uint8_t { Nothing, Reply, Stop };

    /// Runs `work` while detaching, when a failure can be neither reported nor fixed.
    template <class Work>
    static bool attempt(Work work) noexcept {
        try {
            work();
            return true;
        } catch (const std::exception&) {
            return false;
        }
    }

    /// Dolphin accepts one connection for each boot, so its connection is kept even when it stalls.
    TransportError unresponsive(const std::string& message) const {
        return {Condition::Unresponsive, message,
                m_stub == Stub::Dolphin ? TransportError::Link::Kept : TransportError::Link::Lost};
    }

    void send(std::string_view bytes) { m_connection.send(bytes, {m_timeout, m_stop}); }

    /// The next acknowledgement or packet; nothing once the deadline has passed.
    std::optional<gdb::Token> receive(const Deadline& deadline) {
        for (bool isLastTry = false;;) {
            gdb::Token token = gdb::nextToken(m_input);
            m_input.erase(0, token.size);
            if (token.kind == gdb::Token::Kind::Noise) {
                m_heardNoise = true;
            } else if (token.kind != gdb::Token::Kind::Incomplete) {
                return token;
            } else {
                if (isLastTry || !m_connection.receive(m_input, deadline))
                    return std::nullopt;
                isLastTry = deadline.hasPassed();
            }
        }
    }

    /// Handles `token`, and returns it if it is the reply that is awaited.
    std::optional<std::string> digest(gdb::Token token) {
        if (token.kind == gdb::Token::Kind::Ack) {
            m_isAcknowledged = true;
            return std::nullopt;
        }
        if (token.kind != gdb::Token::Kind::Nak && m_acknowledges)
            send("+");
        if (token.kind != gdb::Token::Kind::Packet) {
            m_owed = Owed::Nothing;
            // It may have been a stop, or the refusal of a 'c', and continuing twice does no harm.
            m_isRunning = false;
            throw unresponsive("the GDB server sent a damaged packet");
        }
        if (gdb::isExit(token.body))
            throw TransportError(Condition::Unreachable, "the game has ended");
        if (const auto stop = gdb::parseStop(token.body)) {
            noteStop(*stop);
            if (m_owed != Owed::Stop)
                return std::nullopt;
        }
        if (gdb::isLog(token.body) || m_owed == Owed::Nothing)
            return std::nullopt;
        m_owed = Owed::Nothing;
        return std::move(token.body);
    }

    void noteStop(const gdb::StopPacket& stop) {
        if (!std::exchange(m_isRunning, false) || !m_trigger)
            return;
        // DuckStation's stops have had several signals, and it names no address.
        const bool isElsewhere = m_trigger->kind == Trigger::Kind::Instruction && stop.powerPc &&
                                 stop.powerPc != m_trigger->address;
        m_isHit = m_stub == Stub::Qemu ? stop.signal == trapSignal : !isElsewhere;
        m_isOnTrigger = m_isHit;
        m_haltedAt = stop.powerPc;
    }

    /// DuckStation and PCSX-Redux report a pause by their user as they do a breakpoint, so the PC must tell.
    /// Only that user may end a pause, and until then the game counts as running toward the trigger.
    bool isOnlyPaused() {
        if (m_stub != Stub::Other || m_isHitKnown || !m_trigger)
            return false;
        const Address wanted = m_trigger->address;
        m_isHit = false;
        m_isRunning = true;
        const auto bytes = gdb::parseBytes(ask("p25")).value_or(std::vector<std::uint8_t>());
        Address pc = wanted;
        if (bytes.size() == sizeof pc)
            std::memcpy(&pc, bytes.data(), sizeof pc);
        m_isPausedByUser = m_isRunning && ((pc ^ wanted) & 0x1FFFFFFFU) != 0;
        m_isRunning = m_isPausedByUser;
        m_isHit = !m_isPausedByUser;
        return m_isPausedByUser;
    }

    /// Handles incoming tokens until `isDone`. False if the deadline passes first, even if the peer keeps
    /// sending.
    template <class Test>
    bool listenUntil(const Deadline& deadline, Test isDone) {
        // This process may itself have been held up past the deadline, with the answer already there.
        int lateTokens = 8;
        while (!isDone()) {
            auto token = deadline.hasPassed() && --lateTokens < 0 ? std::nullopt : receive(deadline);
            if (!token)
                return false;
            if (auto answer = digest(std::move(*token)))
                m_answer = std::move(*answer);
        }
        return true;
    }

    bool awaitStop(const Deadline& deadline) {
        return listenUntil(deadline, [this] { return !m_isRunning; });
    }

    void awaitAnswer() {
        m_heardNoise = false;
        if (listenUntil({m_timeout, m_stop}, [this] { return m_owed == Owed::Nothing; }))
            return;
        if (!m_heardNoise)
            throw unresponsive("the GDB server does not answer");
        m_owed = Owed::Nothing;
        throw unresponsive("what answers does not speak the GDB protocol");
    }

    /// Replies have no sequence numbers, so a late one must be consumed before the next request.
    std::string ask(std::string_view body, Owed owed = Owed::Reply) {
        awaitAnswer();
        send(gdb::framed(body));
        m_owed = owed;
        awaitAnswer();
        return std::move(m_answer);
    }

    bool readInto(Address address, std::span<std::uint8_t> bytes) {
        if (!isMemory(m_console, address, bytes.size()))
            return false;
        while (!bytes.empty()) {
            const std::size_t count = std::min(maxBytes, bytes.size());
            const std::string answer = ask(fmt::format("m{:x},{:x}", address, count));
            if (answer.empty() || gdb::isError(answer))
                return false;
            const auto part = gdb::parseBytes(answer);
            if (!part || part->size() > count)
                throw unresponsive("the GDB server answered a read with " + inQuotes(answer));
            std::ranges::copy(*part, bytes.begin());
            bytes = bytes.subspan(part->size());
            address += static_cast<Address>(part->size());
        }
        return true;
    }

    /// QEMU takes the first byte of any packet as an interrupt while it runs. The others answer it.
    bool interruptQemu() {
        if (m_stub != Stub::Qemu || !m_isRunning)
            return false;
        send("\x03");
        if (!awaitStop({m_timeout, m_stop}))
            throw unresponsive("the GDB server does not answer");
        return true;
    }

    template <class Work>
    void whileListening(Work work) {
        const bool wasRunning = interruptQemu();
        work();
        if (wasRunning)
            resume();
    }

    /// QEMU halts before the instruction, and would do so again without running it.
    void stepOffTrigger() {
        if (!std::exchange(m_isOnTrigger, false) || m_stub != Stub::Qemu || !m_trigger)
            return;
        const Trigger trigger = *m_trigger;
        ask(triggerPacket('z', trigger));
        ask("s", Owed::Stop);
        ask(triggerPacket('Z', trigger));
    }

    void proceed() {
        if (m_stub == Stub::Dolphin)
            rest(m_startsAt - Clock::now(), m_stop);
        m_isAcknowledged = !m_acknowledges;
        send(gdb::framed("c"));
        m_isRunning = true;
        m_isHit = m_isHitKnown = false;
    }

    void leaveRunning() {
        if ((m_stub == Stub::Qemu || m_isPausedByUser) && m_isRunning && !m_trigger)
            return;
        // A stalled server may yet wake up and read this.
        if (m_trigger)
            send(gdb::framed(triggerPacket('z', *m_trigger)));
        // Continue even if it seems to be running: outside debug mode, Dolphin's interpreter halts silently.
        proceed();
        listenUntil({m_timeout, m_stop}, [this] { return m_isAcknowledged; });
        // A hit that was on its way when the trigger was removed needs a 'c' of its own.
        const Duration lingering = m_stub == Stub::Dolphin ? dolphinLeaveTime : 20ms;
        if (awaitStop({lingering, m_stop})) {
            proceed();
            awaitStop({lingering, m_stop});
        }
    }

    Connection m_connection;
    Console m_console;
    std::stop_token m_stop;
    Stub m_stub;
    Duration m_timeout = replyTime;
    Clock::time_point m_startsAt = Clock::now() + dolphinStartTime;
    bool m_isGreeted = false;

    std::string m_input;
    std::string m_answer;
    Owed m_owed = Owed::Nothing;
    bool m_acknowledges = true;
    bool m_isAcknowledged = false;
    bool m_heardNoise = false;

    std::optional<Trigger> m_trigger;
    std::optional<Address> m_haltedAt;
    bool m_hasBeenHit = false;
    bool m_isPausedByUser = false;
    bool m_isRunning = false;   ///< Known to be running, which needs a 'c' of ours.
    bool m_isHit = false;       ///< The trigger has halted it.
    bool m_isHitKnown = false;  ///< awaitHalt() has reported that hit.
    bool m_isOnTrigger = false; ///< The instruction that it halted on has yet to run.
};

std::string adviceFor(Console console) {
    if (console == Console::GameCube)
        return "Restart the game; Dolphin takes one debugger per boot, and needs [General] GDBSocket or "
               "GDBPort";
    return "Start a game, and turn on the emulator's GDB server";
}

} // namespace

std::unique_ptr<Transport> connectToGdb(const Target& target, Console console, const std::stop_token& stop) {
    try {
        Connection connection = target.kind == Target::Kind::GdbSocket
                                    ? Connection::toPath(target.place)
                                    : Connection::toHost(target.place, target.port, {replyTime, stop});
        return std::make_unique<GdbTransport>(std::move(connection), console, stop);
    } catch (const TransportError& failure) {
        throw TransportError(failure.condition(), fmt::format("{}. {}", failure.what(), adviceFor(console)));
    }
}

} // namespace camscope::live
