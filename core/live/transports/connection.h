#pragma once

#include "core/base/platform/socket.h"
#include "core/live/transports/transport.h"

#include <filesystem>

namespace camscope::live {

/// How long a wait may take.
struct Deadline {
    Deadline(Duration timeout, std::stop_token token)
        : time(Clock::now() + timeout), stop(std::move(token)) {}

    bool hasPassed() const { return Clock::now() >= time; }

    Clock::time_point time;
    std::stop_token stop;
};

/// A socket whose waits end at a deadline, or when told to stop. Failures are thrown as TransportErrors.
class Connection {
public:
    static Connection toPath(const std::filesystem::path& path);
    static Connection toHost(const std::string& host, std::uint16_t port, const Deadline& deadline);
    static Connection toLocalDatagrams(std::uint16_t port);

    void send(std::string_view bytes, const Deadline& deadline);

    /// Adds what arrives next, which is one datagram if it carries those. False if nothing does in time.
    /// What has already arrived is added even after the deadline.
    bool receive(std::string& bytes, const Deadline& deadline);

private:
    explicit Connection(const platform::Endpoint& endpoint);
    bool await(platform::Socket::Ready ready, const Deadline& deadline) const;

    platform::Socket m_socket;
    std::vector<char> m_buffer;
};

} // namespace camscope::live
