#pragma once

#include "core/live/transports/transport.h"

#include <filesystem>
#include <utility>

namespace camscope::live {

/// Owns a file descriptor, or nothing if it is negative.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor();

    int number() const { return m_number; }
    explicit operator bool() const { return m_number >= 0; }

private:
    int m_number;
};

/// How long a wait may take.
struct Deadline {
    Deadline(Duration patience, std::stop_token token)
        : time(Clock::now() + patience), stop(std::move(token)) {}

    bool hasPassed() const { return Clock::now() >= time; }

    Clock::time_point time;
    std::stop_token stop;
};

/// A connection that never blocks past a deadline and raises no SIGPIPE. A peer that refuses or closes is a
/// Trouble.
class Socket {
public:
    static Socket toPath(const std::filesystem::path& path);
    static Socket toHost(const std::string& host, std::uint16_t port, const Deadline& deadline);
    static Socket toLocalDatagrams(std::uint16_t port);

    void send(std::string_view bytes, const Deadline& deadline);

    /// Adds what arrives next, which is one datagram if it carries those. False if nothing does in time.
    /// What has already arrived is added even after the deadline.
    bool receive(std::string& bytes, const Deadline& deadline);

private:
    enum class Kind : std::uint8_t { Local, Tcp, Datagrams };

    Socket(Kind kind, int family);
    bool await(short events, const Deadline& deadline) const;

    Kind m_kind;
    Descriptor m_descriptor;
    std::vector<char> m_buffer;
};

/// The system's words for an errno.
std::string causeOf(int error);

} // namespace camscope::live
