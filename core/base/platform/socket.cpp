#include "core/base/platform/socket.h"

#include <asio/generic/stream_protocol.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/udp.hpp>
#include <asio/local/stream_protocol.hpp>

namespace camscope::platform {
namespace {

using Stream = asio::generic::stream_protocol;

/// In the standard category, so that callers can compare it with a std::errc.
[[noreturn]] void fail(asio::error_code error) {
    throw std::system_error(error.category() == asio::system_category()
                                ? std::error_code(error.value(), std::system_category())
                                : error);
}

std::optional<std::size_t> bytesMoved(std::size_t count, asio::error_code error) {
    if (error == asio::error::would_block || error == asio::error::interrupted)
        return std::nullopt;
    if (error && error != asio::error::eof)
        fail(error);
    return count;
}

Stream::endpoint streamEndpointOf(const Endpoint& endpoint) {
    if (endpoint.protocol == Endpoint::Protocol::Tcp)
        return asio::ip::tcp::endpoint(asio::ip::make_address(endpoint.address), endpoint.port);
#ifdef _WIN32
    throw std::system_error(std::make_error_code(std::errc::address_family_not_supported));
#else
    if (endpoint.address.size() >= sizeof(sockaddr_un::sun_path))
        throw std::system_error(std::make_error_code(std::errc::filename_too_long));
    return asio::local::stream_protocol::endpoint(endpoint.address);
#endif
}

} // namespace

struct Socket::State {
    asio::io_context context{1};
    Stream::socket stream{context};
    asio::ip::udp::socket datagrams{context};
    std::optional<asio::error_code> connecting; ///< How that ended.

    void runFor(std::chrono::milliseconds timeout) {
        context.restart();
        if (context.poll() == 0)
            context.run_for(timeout);
    }

    template <class AnySocket>
    bool wait(AnySocket& socket, asio::socket_base::wait_type what, std::chrono::milliseconds timeout) {
        std::optional<asio::error_code> outcome;
        socket.async_wait(what, [&](asio::error_code error) { outcome = error; });
        runFor(timeout);
        if (!outcome) {
            socket.cancel();
            context.restart();
            context.run();
        }
        return outcome != asio::error_code(asio::error::operation_aborted);
    }
};

std::vector<Endpoint> Endpoint::resolveTcp(const std::string& host, std::uint16_t port) {
    asio::io_context context;
    asio::error_code unknown;
    std::vector<Endpoint> endpoints;
    for (const auto& entry : asio::ip::tcp::resolver(context).resolve(
             host, std::to_string(port), asio::ip::resolver_base::numeric_service, unknown))
        endpoints.push_back({Protocol::Tcp, entry.endpoint().address().to_string(), port});
    return endpoints;
}

Socket::Socket(const Endpoint& endpoint) : m_protocol(endpoint.protocol), m_state(std::make_unique<State>()) {
    State& state = *m_state;
    if (!isStream()) {
        state.datagrams.connect({asio::ip::make_address(endpoint.address), endpoint.port});
        state.datagrams.non_blocking(true);
        return;
    }
    const Stream::endpoint peer = streamEndpointOf(endpoint);
    state.stream.open(peer.protocol());
    state.stream.non_blocking(true);
    if (m_protocol == Endpoint::Protocol::Tcp)
        state.stream.set_option(asio::ip::tcp::no_delay(true));
    state.stream.async_connect(peer, [&state](asio::error_code error) { state.connecting = error; });
    if (m_protocol == Endpoint::Protocol::Tcp)
        return;

    // A local socket answers at once, unless its queue is full.
    state.runFor({});
    if (state.connecting != asio::error_code(asio::error::no_buffer_space))
        requireConnected();
    asio::error_code unconnected;
    state.stream.remote_endpoint(unconnected);
    if (unconnected)
        throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again));
}

Socket::Socket(Socket&&) noexcept = default;
Socket::~Socket() = default;

void Socket::requireConnected() const {
    if (const auto error = m_state->connecting.value_or(asio::error_code()))
        fail(error);
}

bool Socket::wait(Ready ready, std::chrono::milliseconds timeout) const {
    State& state = *m_state;
    if (isStream() && !state.connecting) {
        state.runFor(timeout);
        return state.connecting.has_value();
    }
    const auto what = ready == Ready::ToSend ? asio::socket_base::wait_write : asio::socket_base::wait_read;
    return isStream() ? state.wait(state.stream, what, timeout) : state.wait(state.datagrams, what, timeout);
}

std::optional<std::size_t> Socket::send(std::string_view bytes) const {
    asio::error_code error;
    const asio::const_buffer buffer(bytes.data(), bytes.size());
    const std::size_t count =
        isStream() ? m_state->stream.send(buffer, 0, error) : m_state->datagrams.send(buffer, 0, error);
    return bytesMoved(count, error);
}

std::optional<std::size_t> Socket::receive(std::span<char> bytes) const {
    asio::error_code error;
    const asio::mutable_buffer buffer(bytes.data(), bytes.size());
    const std::size_t count =
        isStream() ? m_state->stream.receive(buffer, 0, error) : m_state->datagrams.receive(buffer, 0, error);
#ifdef TCP_QUICKACK
    // Dolphin holds a reply back until its '+' is acknowledged, which would otherwise take 40 ms. The system
    // turns this option off again by itself.
    if (const int on = 1; m_protocol == Endpoint::Protocol::Tcp)
        ::setsockopt(m_state->stream.native_handle(), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
#endif
    return bytesMoved(count, error);
}

} // namespace camscope::platform
