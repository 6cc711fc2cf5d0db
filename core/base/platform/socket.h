#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace camscope::platform {

/// Something that a socket can connect to.
struct Endpoint {
    enum class Protocol : std::uint8_t { Local, Tcp, Udp };

    Protocol protocol = Protocol::Local;
    std::string address; ///< In numbers, or the path of a local socket.
    std::uint16_t port = 0;

    /// Asks the system's resolver, which may take long and cannot be interrupted. Empty for an unknown host.
    static std::vector<Endpoint> resolveTcp(const std::string& host, std::uint16_t port);
};

/// A socket that blocks only in wait(), and raises no SIGPIPE. TCP's delays for gathering small packets are
/// off. Failures are thrown as std::system_error.
class Socket {
public:
    enum class Ready : std::uint8_t { ToReceive, ToSend };

    /// Starts to connect. A TCP socket is ready to send once that has ended, for better or worse.
    explicit Socket(const Endpoint& endpoint);
    Socket(Socket&&) noexcept;
    ~Socket();

    /// Throws if connecting ended in failure.
    void requireConnected() const;

    /// False if it is not ready within `timeout`.
    bool wait(Ready ready, std::chrono::milliseconds timeout) const;

    /// Each gives the number of bytes moved, or nothing if it would have to wait. Receiving 0 bytes from a
    /// stream means that the peer has closed it.
    std::optional<std::size_t> send(std::string_view bytes) const;
    std::optional<std::size_t> receive(std::span<char> bytes) const;

    bool isStream() const { return m_protocol != Endpoint::Protocol::Udp; }

private:
    struct State;

    Endpoint::Protocol m_protocol;
    std::unique_ptr<State> m_state;
};

} // namespace camscope::platform
