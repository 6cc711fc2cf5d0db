#include "core/live/transports/connection.h"

#include "core/base/platform/descriptor.h"
#include "core/base/text.h"

#include <algorithm>
#include <future>

namespace camscope::live {
namespace {

using namespace std::chrono_literals;
using platform::Endpoint;
using Ready = platform::Socket::Ready;

/// How soon a wait notices its stop token.
constexpr auto slice = 20ms;
constexpr std::size_t largestDatagram = 65536;

TransportError socketFailure(std::error_code error) {
    if (error == std::errc::resource_unavailable_try_again)
        return {Condition::Unresponsive, "it takes no more connections"};
    if (error == std::errc::filename_too_long)
        return {Condition::Unusable, "the path is too long for a socket"};
    if (error == std::errc::address_family_not_supported)
        return {Condition::Unusable, "this system has no such sockets, so give a host and a port"};
    return {platform::isDenial(error) ? Condition::Unusable : Condition::Unreachable, error.message()};
}

/// Runs `call`, and turns a failure of the system into a TransportError.
template <class Call>
auto onSocket(Call call) {
    try {
        return call();
    } catch (const std::system_error& failure) {
        throw socketFailure(failure.code());
    }
}

/// The system's look-up cannot be interrupted, so it gets a thread that can be left behind.
std::vector<Endpoint> lookUp(const std::string& host, std::uint16_t port, const Deadline& deadline) {
    std::packaged_task<std::vector<Endpoint>()> task(
        [host, port] { return Endpoint::resolveTcp(host, port); });
    auto result = task.get_future();
    std::thread(std::move(task)).detach();
    while (result.wait_for(slice) != std::future_status::ready) {
        if (deadline.stop.stop_requested())
            throw Stopped();
        if (deadline.hasPassed())
            return {};
    }
    return result.get();
}

} // namespace

Connection::Connection(const Endpoint& endpoint) : m_socket(endpoint), m_buffer(largestDatagram) {}

Connection Connection::toPath(const std::filesystem::path& path) {
    return onSocket([&] { return Connection({Endpoint::Protocol::Local, path.string()}); });
}

Connection Connection::toHost(const std::string& host, std::uint16_t port, const Deadline& deadline) {
    const std::vector<Endpoint> endpoints = lookUp(host, port, deadline);
    if (endpoints.empty())
        throw TransportError(Condition::Unreachable, "the host " + inQuotes(host) + " is not known");
    std::error_code error;
    for (const Endpoint& endpoint : endpoints) {
        try {
            Connection connection(endpoint);
            // This wait has no stop token: dropping a connection that has just been made would freeze
            // Dolphin.
            if (connection.await(Ready::ToSend, {deadline.time - Clock::now(), {}})) {
                connection.m_socket.requireConnected();
                return connection;
            }
            error = std::make_error_code(std::errc::timed_out);
        } catch (const std::system_error& failure) {
            error = failure.code();
        }
    }
    throw socketFailure(error);
}

Connection Connection::toLocalDatagrams(std::uint16_t port) {
    return onSocket([&] { return Connection({Endpoint::Protocol::Udp, "127.0.0.1", port}); });
}

void Connection::send(std::string_view bytes, const Deadline& deadline) {
    while (!bytes.empty()) {
        if (const auto sent = onSocket([&] { return m_socket.send(bytes); }))
            bytes.remove_prefix(*sent);
        else if (!await(Ready::ToSend, deadline))
            throw TransportError(Condition::Unresponsive, "it reads nothing that is sent to it");
    }
}

bool Connection::receive(std::string& bytes, const Deadline& deadline) {
    while (await(Ready::ToReceive, deadline)) {
        if (const auto count = onSocket([&] { return m_socket.receive(m_buffer); })) {
            if (*count == 0 && m_socket.isStream())
                throw TransportError(Condition::Unreachable, "the connection was closed");
            bytes.append(m_buffer.data(), *count);
            return true;
        }
        if (deadline.hasPassed())
            break;
    }
    return false;
}

bool Connection::await(Ready ready, const Deadline& deadline) const {
    while (!deadline.stop.stop_requested()) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline.time - Clock::now());
        if (m_socket.wait(ready, std::clamp(left, 0ms, slice)))
            return true;
        if (left <= 0ms)
            return false;
    }
    throw Stopped();
}

} // namespace camscope::live
