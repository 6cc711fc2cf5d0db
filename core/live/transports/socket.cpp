#include "core/live/transports/socket.h"

#include "core/base/text.h"

#include <algorithm>
#include <future>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace camscope::live {
namespace {

using namespace std::chrono_literals;

/// How soon a wait notices its stop token.
constexpr auto slice = 20ms;
constexpr std::size_t largestDatagram = 65536;

using Addresses = std::shared_ptr<const addrinfo>;

TransportError failure(int error) {
    if (error == EAGAIN)
        return {Condition::Unresponsive, "it takes no more connections"};
    return {error == EACCES || error == EPERM ? Condition::Unusable : Condition::Unreachable, causeOf(error)};
}

bool isTemporary(int error) {
    return error == EAGAIN || error == EINTR;
}

void enableTcpOption(int descriptor, int option) {
    const int on = 1;
    ::setsockopt(descriptor, IPPROTO_TCP, option, &on, sizeof on);
}

/// The system's look-up cannot be interrupted, so it gets a thread that can be left behind.
Addresses lookUp(const std::string& host, std::uint16_t port, const Deadline& deadline) {
    std::packaged_task<Addresses()> task([host, service = std::to_string(port)] {
        addrinfo hints{};
        hints.ai_socktype = SOCK_STREAM;
        hints.ai_flags = AI_NUMERICSERV;
        addrinfo* found = nullptr;
        return ::getaddrinfo(host.c_str(), service.c_str(), &hints, &found) == 0
                   ? Addresses(found, ::freeaddrinfo)
                   : nullptr;
    });
    std::future<Addresses> result = task.get_future();
    std::thread(std::move(task)).detach();
    while (result.wait_for(slice) != std::future_status::ready) {
        if (deadline.stop.stop_requested())
            throw Stopped();
        if (deadline.hasPassed())
            return nullptr;
    }
    return result.get();
}

} // namespace

std::string causeOf(int error) {
    return std::generic_category().message(error);
}

Descriptor::~Descriptor() {
    if (m_number >= 0)
        ::close(m_number);
}

Socket::Socket(Kind kind, int family)
    : m_kind(kind),
      m_descriptor(::socket(
          family, (kind == Kind::Datagrams ? SOCK_DGRAM : SOCK_STREAM) | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)),
      m_buffer(largestDatagram) {}

Socket Socket::toPath(const std::filesystem::path& path) {
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    if (path.native().size() >= sizeof address.sun_path)
        throw TransportError(Condition::Unusable, "the path is too long for a socket");
    std::ranges::copy(path.native(), std::begin(address.sun_path));
    Socket socket(Kind::Local, AF_UNIX);
    if (::connect(socket.m_descriptor.number(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0)
        throw failure(errno);
    return socket;
}

Socket Socket::toHost(const std::string& host, std::uint16_t port, const Deadline& deadline) {
    const Addresses addresses = lookUp(host, port, deadline);
    if (!addresses)
        throw TransportError(Condition::Unreachable, "the host " + inQuotes(host) + " is not known");
    int error = 0;
    for (const addrinfo* address = addresses.get(); address != nullptr; address = address->ai_next) {
        Socket socket(Kind::Tcp, address->ai_family);
        const int descriptor = socket.m_descriptor.number();
        error = ::connect(descriptor, address->ai_addr, address->ai_addrlen) == 0 ? 0 : errno;
        if (error == EINPROGRESS) {
            error = ETIMEDOUT;
            socklen_t size = sizeof error;
            // Not to be stopped: dropping a connection that has just been made would freeze Dolphin.
            if (socket.await(POLLOUT, {deadline.time - Clock::now(), {}}))
                ::getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &size);
        }
        if (error == 0) {
            enableTcpOption(descriptor, TCP_NODELAY);
            return socket;
        }
    }
    throw failure(error);
}

Socket Socket::toLocalDatagrams(std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    Socket socket(Kind::Datagrams, AF_INET);
    if (::connect(socket.m_descriptor.number(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0)
        throw failure(errno);
    return socket;
}

void Socket::send(std::string_view bytes, const Deadline& deadline) {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(m_descriptor.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(sent));
        else if (!isTemporary(errno))
            throw failure(errno);
        else if (!await(POLLOUT, deadline))
            throw TransportError(Condition::Unresponsive, "it reads nothing that is sent to it");
    }
}

bool Socket::receive(std::string& bytes, const Deadline& deadline) {
    while (await(POLLIN, deadline)) {
        const ssize_t count = ::recv(m_descriptor.number(), m_buffer.data(), m_buffer.size(), 0);
        if (count == 0 && m_kind != Kind::Datagrams)
            throw TransportError(Condition::Unreachable, "the connection was closed");
        if (count >= 0) {
            bytes.append(m_buffer.data(), static_cast<std::size_t>(count));
            // Dolphin holds a reply back until its '+' is acknowledged, which would otherwise take 40 ms.
            if (m_kind == Kind::Tcp)
                enableTcpOption(m_descriptor.number(), TCP_QUICKACK);
            return true;
        }
        if (!isTemporary(errno))
            throw failure(errno);
        if (deadline.hasPassed())
            break;
    }
    return false;
}

bool Socket::await(short events, const Deadline& deadline) const {
    while (!deadline.stop.stop_requested()) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline.time - Clock::now());
        pollfd wanted{m_descriptor.number(), events, 0};
        if (::poll(&wanted, 1, static_cast<int>(std::clamp(left, 0ms, slice).count())) > 0)
            return true;
        if (left <= 0ms)
            return false;
    }
    throw Stopped();
}

} // namespace camscope::live
