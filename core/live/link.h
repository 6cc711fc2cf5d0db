#pragma once

#include "core/live/frame_rules.h"
#include "core/live/memory_copy.h"

namespace camscope::live {

/// Whether a game is the one that a profile describes.
struct Recognition {
    bool isStarting = false; ///< The profile wants a game id, and there is none yet.
    std::string mismatch{};  ///< Why it is another game, or cannot be identified.
};

/// "SLUS-20267" and "slus_202.67" are one serial.
bool isSameSerial(std::string a, std::string b);

Recognition recognise(const guest::FieldMap& map, const Game& game, guest::AddressSpace& memory);

/// Gets frames out of one connection, by the most exact method that the emulator and the profile allow.
/// Its calls throw what the transport throws.
class Link {
public:
    /// `counterAddress` is where the frame counter lies, if that never changes.
    Link(std::unique_ptr<Transport> transport, guest::FieldMap& map, std::optional<Address> counterAddress,
         std::stop_token stop);

    /// Polls once, or waits briefly for a halt. The game stays halted until resume().
    std::optional<Reading> advance();
    void resume() { m_transport->resume(); }

    std::string name() const { return m_transport->name(); }
    std::optional<Method> method() const { return m_method; }
    Condition condition() const { return m_condition; }
    std::string message() const;
    const Game& game() const { return m_game; }
    const Recognition& recognition() const { return m_recognition; }

    /// Whether it is safe to write: the game has run, so its memory is set up, and it is not running toward a
    /// halt.
    bool isWritable() const;

    /// Asks again which game it is.
    void recheck();

    /// As of the last poll, halt or write.
    std::optional<Value> valueOf(std::size_t field) const {
        return m_sample ? (*m_sample)[field] : std::nullopt;
    }

    /// Writes, and reads back for valueOf().
    [[nodiscard]] bool write(std::size_t field, Value value);

private:
    void chooseMethod();
    bool watchCounter();
    void tryBreakpointAt(Address address);
    Method pollingMethod() const;
    std::optional<Reading> awaitHalt();
    std::optional<Reading> readHalted();
    void noteSilence();
    std::optional<Reading> pollCounter();
    std::optional<Reading> pollTimed();
    std::optional<std::uint32_t> counterIn(MemoryCopy& memory) const;
    void decode();
    void checkIfDue();

    std::unique_ptr<Transport> m_transport;
    guest::FieldMap& m_map;
    std::optional<Address> m_counterAddress;
    std::stop_token m_stop;
    MemoryCopy m_before; ///< The counter, read before the fields.
    MemoryCopy m_fields; ///< The fields and the identity.
    MemoryCopy m_after;  ///< The counter, read after the fields.

    std::optional<Method> m_method;
    std::optional<CounterRule> m_rule;
    Condition m_condition = Condition::Connecting;
    Game m_game;
    Recognition m_recognition;
    std::shared_ptr<const guest::Sample> m_sample;

    Clock::time_point m_checkedAt;
    Clock::time_point m_movedAt = Clock::now(); ///< When the game last showed that it runs.
    bool m_hasRun = false;
    bool m_isHalted = false;
    /// Whether a watchpoint halts on the store itself. Empty until tried.
    std::optional<bool> m_areHaltsExact;
    std::optional<std::uint32_t> m_counter;
    std::vector<std::uint8_t> m_counterBytes;   ///< At the last halt.
    std::optional<std::uint32_t> m_idleCounter; ///< When a wait for a halt last ran out.
    int m_unhaltedMoves = 0;
    Clock::time_point m_nextTick;
    std::uint32_t m_tick = 0;
};

} // namespace camscope::live
