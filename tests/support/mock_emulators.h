#pragma once

#include "core/base/platform/descriptor.h"
#include "core/live/transports/transport.h"

#include "tests/support/emulators.h"

#include <atomic>
#include <mutex>
#include <thread>

/// Stand-ins for emulators that the tests cannot run. Each plays the stamp guest's game on a PlayStation's
/// little-endian RAM, and moves it on as it is asked things, so that no frame is missed on a busy machine.
namespace camscope::test {

class MockGame {
public:
    static constexpr std::size_t ramSize = 2U << 20U;

    explicit MockGame(Console console);

    void step();
    std::uint32_t get(stamp::Place place) const;
    void set(stamp::Place place, std::uint32_t value);

    /// Addresses wrap around.
    std::string read(Address address, std::size_t size) const;
    void write(Address address, std::string_view bytes);

    std::atomic<bool> isPaused = false;
    std::atomic<bool> isLoaded = true;
    std::atomic<int> writes = 0;

private:
    mutable std::recursive_mutex m_mutex;
    std::string m_ram = std::string(ramSize, '\0');
};

/// Serves one client at a time, on a socket in a private folder or on a free port of the loopback.
class MockEmulator {
public:
    enum class Kind : std::uint8_t {
        Pine,
        PineOverTcp,
        DuckStation,
        Redux,
        RetroArch,
        RetroArchWithoutMap,
        RetroArchWithoutRam
    };
    enum class Fault : std::uint8_t { None, Stall, CloseMidReply, Nonsense };

    explicit MockEmulator(Kind kind);

    Console console() const { return isPine() ? Console::Ps2 : Console::Ps1; }
    live::Target target() const;
    live::Places places() const;
    live::SamplerOptions options(stamp::Timing timing, std::string_view moreKeys = {}) const;

    MockGame game;
    std::atomic<Fault> fault = Fault::None;
    std::atomic<int> connections = 0;

    /// Of the GDB servers.
    std::atomic<bool> isHalted = false;
    std::atomic<bool> hasBreakpoint = false;
    std::atomic<bool> ignoresBreakpoints = false;

private:
    bool isPine() const { return m_kind == Kind::Pine || m_kind == Kind::PineOverTcp; }
    bool isGdb() const { return m_kind == Kind::DuckStation || m_kind == Kind::Redux; }
    void serveStream(const std::stop_token& stop);
    bool serveClient(int client, std::string& input);
    void serveDatagrams(const std::stop_token& stop);
    std::string spoilt(std::string reply) const;
    std::string answerPine(std::string& input);
    std::optional<std::string> pineCommand(std::string_view& request);
    std::string answerGdb(std::string& input);
    std::optional<std::string> gdbCommand(const std::string& body);
    std::string retroArchCommand(const std::string& line);

    Kind m_kind;
    QTemporaryDir m_folder;
    platform::Descriptor m_socket;
    std::uint16_t m_port = 0;
    int m_requests = 0;
    bool m_acknowledges = true;
    bool m_hasToldOfPause = false;
    std::jthread m_thread;
};

} // namespace camscope::test
