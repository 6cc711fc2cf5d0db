#include "core/base/platform/socket.h"

#include <algorithm>
#include <cerrno>
#include <memory>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

namespace camscope::platform {
namespace {

std::vector<std::byte> copyOfAddress(const void* address, std::size_t size) {
    const std::span bytes(static_cast<const std::byte*>(address), size);
    return {bytes.begin(), bytes.end()};
}

std::optional<std::size_t> bytesMoved(ssize_t result) {
    if (result >= 0)
        return static_cast<std::size_t>(result);
    if (errno == EAGAIN || errno == EINTR)
        return std::nullopt;
    throw std::system_error(lastError());
}

} // namespace

std::optional<Endpoint> Endpoint::local(const std::filesystem::path& path) {
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    if (path.native().size() >= sizeof address.sun_path)
        return std::nullopt;
    std::ranges::copy(path.native(), std::begin(address.sun_path));
    return Endpoint{Protocol::Local, AF_UNIX, copyOfAddress(&address, sizeof address)};
}

Endpoint Endpoint::loopbackUdp(std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return {Protocol::Udp, AF_INET, copyOfAddress(&address, sizeof address)};
}

std::vector<Endpoint> Endpoint::resolveTcp(const std::string& host, std::uint16_t port) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    hints.ai_flags = AI_NUMERICSERV;
    addrinfo* found = nullptr;
    if (::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found) != 0)
        return {};
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, ::freeaddrinfo);
    std::vector<Endpoint> endpoints;
    for (const addrinfo* entry = found; entry != nullptr; entry = entry->ai_next)
        endpoints.push_back(
            {Protocol::Tcp, entry->ai_family, copyOfAddress(entry->ai_addr, entry->ai_addrlen)});
    return endpoints;
}

Socket::Socket(const Endpoint& endpoint)
    : m_protocol(endpoint.protocol),
      m_descriptor(::socket(endpoint.family,
                            (isStream() ? SOCK_STREAM : SOCK_DGRAM) | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    if (!m_descriptor)
        throw std::system_error(lastError());
    enableTcpOption(TCP_NODELAY);
    const auto* address = reinterpret_cast<const sockaddr*>(endpoint.address.data());
    if (::connect(m_descriptor.number(), address, static_cast<socklen_t>(endpoint.address.size())) != 0 &&
        errno != EINPROGRESS)
        throw std::system_error(lastError());
}

void Socket::requireConnected() const {
    int error = 0;
    socklen_t size = sizeof error;
    ::getsockopt(m_descriptor.number(), SOL_SOCKET, SO_ERROR, &error, &size);
    if (error != 0)
        throw std::system_error(error, std::generic_category());
}

bool Socket::wait(Ready ready, std::chrono::milliseconds timeout) const {
    pollfd wanted{m_descriptor.number(), static_cast<short>(ready == Ready::ToSend ? POLLOUT : POLLIN), 0};
    return ::poll(&wanted, 1, static_cast<int>(timeout.count())) > 0;
}

std::optional<std::size_t> Socket::send(std::string_view bytes) const {
    return bytesMoved(::send(m_descriptor.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

std::optional<std::size_t> Socket::receive(std::span<char> bytes) const {
    const auto count = bytesMoved(::recv(m_descriptor.number(), bytes.data(), bytes.size(), 0));
    // Dolphin holds a reply back until its '+' is acknowledged, which would otherwise take 40 ms. The system
    // turns this option off again by itself.
    if (count)
        enableTcpOption(TCP_QUICKACK);
    return count;
}

void Socket::enableTcpOption(int option) const {
    const int on = 1;
    if (m_protocol == Endpoint::Protocol::Tcp)
        ::setsockopt(m_descriptor.number(), IPPROTO_TCP, option, &on, sizeof on);
}

} // namespace camscope::platform
