#include "tests/support/mock_emulators.h"

#include "tests/support/support.h"

#include <cstring>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

namespace camscope::test {
namespace {

constexpr Address gameOffset = 0x100000;

std::string bytesOf(std::size_t word) {
    return {static_cast<char>(word), static_cast<char>(word >> 8U), static_cast<char>(word >> 16U),
            static_cast<char>(word >> 24U)};
}

std::uint32_t wordIn(std::string_view bytes) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data(), std::min(sizeof word, bytes.size()));
    return word;
}

std::string hexOf(const std::string& bytes, char separator = 0) {
    return QByteArray::fromStdString(bytes).toHex(separator).toUpper().toStdString();
}

std::string packet(const std::string& body) {
    unsigned sum = 0;
    for (const char c : body)
        sum += static_cast<unsigned char>(c);
    return '$' + body + '#' + hexOf({static_cast<char>(sum)});
}

bool isReadable(int descriptor) {
    pollfd wanted{descriptor, POLLIN, 0};
    return ::poll(&wanted, 1, 10) > 0;
}

} // namespace

MockGame::MockGame(Console console) {
    set(stamp::Record, stamp::base(console) + stamp::Words);
}

void MockGame::step() {
    const std::scoped_lock lock(m_mutex);
    if (isPaused)
        return;
    const std::uint32_t frame = get(stamp::Leading) + 1;
    set(stamp::Leading, frame);
    set(stamp::Trailing, frame);
    set(stamp::Doubled, 2 * get(stamp::Input));
    for (int i = 0; i < stamp::wordCount; ++i)
        m_ram.replace(gameOffset + stamp::Words + 4 * i, 4, bytesOf(frame));
}

std::uint32_t MockGame::get(stamp::Place place) const {
    return wordIn(read(gameOffset + place, 4));
}

void MockGame::set(stamp::Place place, std::uint32_t value) {
    const std::scoped_lock lock(m_mutex);
    m_ram.replace(gameOffset + place, 4, bytesOf(value));
}

std::string MockGame::read(Address address, std::size_t size) const {
    const std::scoped_lock lock(m_mutex);
    return m_ram.substr(address % ramSize, size);
}

void MockGame::write(Address address, std::string_view bytes) {
    const std::scoped_lock lock(m_mutex);
    m_ram.replace(address % ramSize, bytes.size(), bytes);
    ++writes;
}

MockEmulator::MockEmulator(Kind kind)
    : game(kind == Kind::Pine || kind == Kind::PineOverTcp ? Console::Ps2 : Console::Ps1), m_kind(kind) {
    const bool isStream = isPine() || isGdb();
    m_socket = platform::Descriptor(::socket(kind == Kind::Pine ? AF_UNIX : AF_INET,
                                             (isStream ? SOCK_STREAM : SOCK_DGRAM) | SOCK_CLOEXEC, 0));
    bool isBound = false;
    if (kind == Kind::Pine) {
        sockaddr_un address{AF_UNIX, {}};
        m_folder.filePath("pcsx2.sock.5")
            .toStdString()
            .copy(std::begin(address.sun_path), sizeof address.sun_path - 1);
        isBound = ::bind(m_socket.number(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
    } else {
        sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
        socklen_t size = sizeof address;
        isBound = ::bind(m_socket.number(), reinterpret_cast<sockaddr*>(&address), size) == 0 &&
                  ::getsockname(m_socket.number(), reinterpret_cast<sockaddr*>(&address), &size) == 0;
        m_port = ntohs(address.sin_port);
    }
    if (!isBound || (isStream && ::listen(m_socket.number(), 16) != 0))
        throw Error("the mock cannot listen: " + platform::lastError().message());
    m_thread = std::jthread(
        std::bind_front(isStream ? &MockEmulator::serveStream : &MockEmulator::serveDatagrams, this));
}

live::Target MockEmulator::target() const {
    using TargetKind = live::Target::Kind;
    if (isPine())
        return {.kind = TargetKind::Pine, .port = m_kind == Kind::Pine ? std::uint16_t{5} : m_port};
    if (isGdb())
        return {.kind = TargetKind::GdbPort, .place = "127.0.0.1", .port = m_port};
    return {.kind = TargetKind::RetroArch, .port = m_port};
}

live::Places MockEmulator::places() const {
    if (m_kind == Kind::Pine)
        return {.pineFolders = {m_folder.path().toStdString()}};
    return isGdb() ? live::Places{.gdbPorts = {m_port}} : live::Places{.retroArchPort = m_port};
}

live::SamplerOptions MockEmulator::options(stamp::Timing timing, std::string_view moreKeys) const {
    return {.profile = stamp::profile(console(), timing, moreKeys), .target = target(), .places = places()};
}

void MockEmulator::serveStream(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        if (!isReadable(m_socket.number()))
            continue;
        const platform::Descriptor client(::accept4(m_socket.number(), nullptr, nullptr, SOCK_CLOEXEC));
        const int on = 1;
        ::setsockopt(client.number(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        ++connections;
        m_acknowledges = true;
        // As older builds do, it stays halted and keeps its breakpoints when the client goes.
        if (m_kind == Kind::DuckStation)
            isHalted = true;
        std::string input;
        while (!stop.stop_requested() && serveClient(client.number(), input)) {
        }
    }
}

bool MockEmulator::serveClient(int client, std::string& input) {
    std::string reply;
    if (isGdb() && !isHalted && !game.isPaused && (hasBreakpoint || m_requests >= 12)) {
        m_requests = 0;
        game.step();
        isHalted = hasBreakpoint && !ignoresBreakpoints;
        if (isHalted)
            reply = packet("O6869") + packet(m_kind == Kind::Redux ? "T05" : "S02");
    }
    // Both servers tell of the user's pause as they do of a breakpoint.
    if (isGdb() && !isHalted && game.isPaused && !std::exchange(m_hasToldOfPause, true))
        reply = packet(m_kind == Kind::Redux ? "T05" : "S02");
    m_hasToldOfPause = m_hasToldOfPause && game.isPaused;
    if (reply.empty() && isReadable(client)) {
        std::array<char, 16384> buffer{};
        const ssize_t count = ::recv(client, buffer.data(), buffer.size(), 0);
        if (count <= 0)
            return false;
        input.append(buffer.data(), static_cast<std::size_t>(count));
        reply = isGdb() ? answerGdb(input) : answerPine(input);
    }
    if (reply.empty())
        return true;
    const bool closes = fault == Fault::CloseMidReply;
    reply = spoilt(reply);
    ::send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
    return !closes;
}

void MockEmulator::serveDatagrams(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        if (!isReadable(m_socket.number()))
            continue;
        std::array<char, 2047> buffer{};
        sockaddr_in from{};
        socklen_t size = sizeof from;
        const ssize_t count = ::recvfrom(m_socket.number(), buffer.data(), buffer.size(), 0,
                                         reinterpret_cast<sockaddr*>(&from), &size);
        if (++m_requests % 6 == 0)
            game.step();
        for (const QByteArray& line : QByteArray(buffer.data(), count).trimmed().split('\n')) {
            if (const std::string reply = spoilt(retroArchCommand(line.toStdString())); !reply.empty())
                ::sendto(m_socket.number(), reply.data(), reply.size(), 0, reinterpret_cast<sockaddr*>(&from),
                         size);
        }
    }
}

std::string MockEmulator::spoilt(std::string reply) const {
    switch (fault.load()) {
    case Fault::Stall:
        return {};
    case Fault::CloseMidReply:
        return reply.substr(0, reply.size() / 2);
    case Fault::Nonsense:
        return "\xFF\xFF\xFF\x7F HTTP/1.1 400 $x#zz\n";
    case Fault::None:
        break;
    }
    return reply;
}

std::string MockEmulator::answerPine(std::string& input) {
    if (input.size() < 4 || input.size() < wordIn(input))
        return {};
    // Whatever follows the first message is discarded.
    const std::string message = std::exchange(input, {});
    std::string results;
    for (auto request = std::string_view(message).substr(4, wordIn(message) - 4); !request.empty();) {
        const auto result = pineCommand(request);
        if (!result)
            return bytesOf(5) + '\xFF';
        results += *result;
    }
    if (++m_requests % 12 == 0)
        game.step();
    return bytesOf(results.size() + 5) + '\0' + results;
}

std::optional<std::string> MockEmulator::pineCommand(std::string_view& request) {
    const auto take = [&](std::size_t size) {
        return std::exchange(request, request.substr(size)).substr(0, size);
    };
    const unsigned opcode = static_cast<unsigned char>(take(1)[0]);
    if (opcode == 0xF)
        return bytesOf(!game.isLoaded ? 2 : game.isPaused ? 1 : 0);
    if (!game.isLoaded)
        return std::nullopt;
    if (opcode == 0xB || opcode == 0xC) {
        const std::string text = opcode == 0xB ? "Stamps" : "SLUS-00001";
        return bytesOf(text.size() + 1) + text + '\0';
    }
    if (opcode > 7)
        return std::nullopt;
    const Address address = wordIn(take(4));
    const std::size_t size = std::size_t{1} << (opcode % 4);
    if (address >= MockGame::ramSize || address % size != 0)
        return std::nullopt;
    if (opcode < 4)
        return game.read(address, size);
    game.write(address, take(size));
    return std::string();
}

std::string MockEmulator::answerGdb(std::string& input) {
    // The game goes by requests rather than by time, so that a busy machine makes no client miss a frame.
    ++m_requests;
    std::string reply;
    while (!input.empty()) {
        if (input[0] != '$') {
            reply += input[0] == '+' && m_kind == Kind::Redux ? "+" : "";
            input.erase(0, 1);
            continue;
        }
        const std::size_t end = input.find('#');
        if (end == std::string::npos || input.size() < end + 3)
            break;
        reply += m_acknowledges ? "+" : "";
        if (const auto answer = gdbCommand(input.substr(1, end - 1)))
            reply += packet(*answer);
        input.erase(0, end + 3);
    }
    return reply;
}

std::optional<std::string> MockEmulator::gdbCommand(const std::string& body) {
    const QList<QByteArray> parts = QByteArray::fromStdString(body.substr(1)).replace(':', ',').split(',');
    const auto number = [&](int part) { return parts.value(part).toUInt(nullptr, 16); };
    if (body == "c") {
        if (!isHalted)
            game.isPaused = false;
        isHalted = false;
        return std::nullopt;
    }
    if (body == "?")
        return isHalted ? "S05" : "S00";
    if (body == "p25")
        return hexOf(bytesOf(!isHalted ? 0x80012340 : stamp::breakpoint(Console::Ps1)));
    if (body == "QStartNoAckMode" && m_kind == Kind::Redux) {
        m_acknowledges = false;
        return "OK";
    }
    if (body.starts_with("Z0") || body.starts_with("z0")) {
        hasBreakpoint = body[0] == 'Z' && number(1) == stamp::breakpoint(Console::Ps1);
        return "OK";
    }
    if (body[0] == 'm')
        return number(1) > 8192 ? "E01" : hexOf(game.read(number(0), number(1)));
    if (body[0] != 'M')
        return "";
    game.write(number(0), QByteArray::fromHex(parts.value(2)).toStdString());
    return "OK";
}

std::string MockEmulator::retroArchCommand(const std::string& line) {
    if (line == "GET_STATUS") {
        return !game.isLoaded  ? "GET_STATUS CONTENTLESS\n"
               : game.isPaused ? "GET_STATUS PAUSED psx,Stamps, The,crc32=1234abcd\n"
                               : "GET_STATUS PLAYING psx,Stamps, The,crc32=1234abcd\n";
    }
    const QList<QByteArray> words = QByteArray::fromStdString(line).split(' ');
    const std::string head = (words.value(0) + ' ' + words.value(1) + ' ').toStdString();
    const Address address = words.value(1).toUInt(nullptr, 16);
    const bool usesMap = words[0].endsWith("MEMORY");
    if (usesMap && m_kind != Kind::RetroArch)
        return head + "-1 no memory map defined\n";
    if (m_kind == Kind::RetroArchWithoutRam || address >= MockGame::ramSize || !game.isLoaded)
        return head + (usesMap ? "-1 no descriptor for address\n" : "-1\n");
    if (words[0].startsWith("READ"))
        return head + hexOf(game.read(address, words.value(2).toUInt()), ' ') + '\n';
    game.write(address, QByteArray::fromHex(words.mid(2).join()).toStdString());
    return usesMap ? head + std::to_string(words.size() - 2) + '\n' : "";
}

} // namespace camscope::test
