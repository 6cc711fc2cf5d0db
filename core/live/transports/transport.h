#pragma once

#include "camscope/base/error.h"
#include "core/console/console.h"
#include "core/live/status.h"

#include <chrono>
#include <memory>
#include <span>
#include <stop_token>

namespace camscope::live {

using Clock = std::chrono::steady_clock;
using Duration = Clock::duration;

/// A transport's failure. It is often temporary.
class TransportError : public Error {
public:
    /// Whether to try again with the same transport or with a new one.
    enum class Link : std::uint8_t { Lost, Kept };

    TransportError(Condition condition, const std::string& message, Link link = Link::Lost)
        : Error(message), m_condition(condition), m_link(link) {}

    Condition condition() const { return m_condition; }
    Link link() const { return m_link; }

private:
    Condition m_condition;
    Link m_link;
};

/// Thrown by a wait whose stop token has been triggered.
class Stopped : public std::exception {};

/// Sleeps. Throws Stopped.
void rest(Duration duration, const std::stop_token& stop);

/// What an emulator says of its game. What is not known is empty.
struct Game {
    std::string id{}; ///< A GameCube disc's id, or a PlayStation disc's serial.
    std::string title{};
    bool isPaused = false;
};

/// Bytes to be read, in the guest's own order.
struct MemoryBlock {
    Address address = 0;
    std::vector<std::uint8_t> bytes;
    bool isRead = false; ///< False unless all of it is memory.
};

/// Where a game is to be halted.
struct Trigger {
    enum class Kind : std::uint8_t { Instruction, Store };

    Kind kind = Kind::Instruction;
    Address address = 0;
    std::uint32_t size = 4;
};

struct Pace {
    Duration rest = std::chrono::milliseconds(1); ///< Between polls.
    Duration late = std::chrono::milliseconds(4); ///< Polls that lie further apart may have missed something.
};

/// A connection to an emulator. Any call may throw TransportError or Stopped, and none waits for more than a
/// few seconds. Destroying it leaves the game running, with no trigger set.
class Transport {
public:
    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    virtual std::string name() const = 0;
    virtual Pace pace() const { return {}; }

    /// Checks that a game is running, and identifies it. It must be the first call.
    virtual Game check() = 0;

    /// In their order, and as close together in time as can be.
    virtual void read(std::span<MemoryBlock* const> blocks) = 0;
    [[nodiscard]] virtual bool write(Address address, std::span<const std::uint8_t> bytes) = 0;

    /// Replaces the trigger. False if this emulator cannot be halted so.
    virtual bool haltOn(std::optional<Trigger> /*trigger*/) { return false; }

    /// Lets the game run until the trigger fires; false if it has not within `timeout`. A store has been
    /// made by then. The game stays halted until resume().
    virtual bool awaitHalt(Duration /*timeout*/) { return false; }
    virtual void resume() {}

    /// The instruction at which the game is halted, from an emulator that may halt late after a store.
    virtual std::optional<Address> inexactHalt() const { return std::nullopt; }
};

} // namespace camscope::live
