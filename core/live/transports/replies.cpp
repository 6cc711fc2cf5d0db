#include "core/live/transports/replies.h"

#include "core/base/text.h"

#include <algorithm>

namespace camscope::live {

namespace gdb {
namespace {

/// Far more than the answer to anything that is asked.
constexpr std::size_t maxPacket = 65536;

std::uint8_t checksumOf(std::string_view body) {
    unsigned sum = 0;
    for (const char c : body)
        sum += static_cast<unsigned char>(c);
    return static_cast<std::uint8_t>(sum);
}

/// "x*N" stands for x and N - 29 more of it.
std::optional<std::string> withoutRuns(std::string_view body) {
    constexpr int bias = 29;
    std::string text;
    for (std::size_t i = 0; i < body.size(); ++i) {
        if (body[i] != '*') {
            text += body[i];
            continue;
        }
        ++i;
        if (text.empty() || i == body.size() || body[i] < bias || text.size() > maxPacket)
            return std::nullopt;
        text.append(static_cast<std::size_t>(body[i] - bias), text.back());
    }
    return text;
}

std::optional<std::uint32_t> codeAfterLetter(std::string_view body, std::string_view letters) {
    return body.size() >= 3 && letters.find(body[0]) != std::string_view::npos ? parseHex(body.substr(1, 2))
                                                                               : std::nullopt;
}

} // namespace

std::string framed(std::string_view body) {
    return '$' + std::string(body) + '#' + toHex(std::array{checksumOf(body)});
}

Token nextToken(std::string_view stream) {
    if (stream.empty())
        return {};
    if (stream[0] == '+' || stream[0] == '-')
        return {stream[0] == '+' ? Token::Kind::Ack : Token::Kind::Nak, 1};
    if (stream[0] != '$')
        return {Token::Kind::Noise, std::min(stream.find('$'), stream.size())};

    const std::size_t end = stream.find_first_of("$#", 1);
    if (end == std::string_view::npos)
        return stream.size() > maxPacket ? Token{Token::Kind::BadPacket, stream.size()} : Token{};
    if (stream[end] == '$')
        return {Token::Kind::Noise, end};
    if (stream.size() < end + 3)
        return {};
    const std::string_view body = stream.substr(1, end - 1);
    auto text = parseHex(stream.substr(end + 1, 2)) == checksumOf(body) ? withoutRuns(body) : std::nullopt;
    return text ? Token{Token::Kind::Packet, end + 3, std::move(*text)}
                : Token{Token::Kind::BadPacket, end + 3};
}

std::optional<StopPacket> parseStop(std::string_view body) {
    const auto signal = codeAfterLetter(body, "ST");
    if (!signal)
        return std::nullopt;
    StopPacket stop{*signal};
    for (body.remove_prefix(3); !body.empty();) {
        std::string_view pair = takeUpTo(body, ";");
        if (takeUpTo(pair, ":") == "40")
            stop.powerPc = parseHex(pair);
    }
    return stop;
}

bool isLog(std::string_view body) {
    return body.starts_with('O') && body != "OK";
}

bool isExit(std::string_view body) {
    return codeAfterLetter(body, "WX").has_value();
}

bool isError(std::string_view body) {
    return body.size() == 3 && codeAfterLetter(body, "E");
}

std::optional<std::vector<std::uint8_t>> parseBytes(std::string_view body) {
    if (body.size() % 2 != 0)
        return std::nullopt;
    std::vector<std::uint8_t> bytes;
    bytes.reserve(body.size() / 2);
    for (; !body.empty(); body.remove_prefix(2)) {
        const auto byte = parseHex(body.substr(0, 2));
        if (!byte)
            return std::nullopt;
        bytes.push_back(static_cast<std::uint8_t>(*byte));
    }
    return bytes;
}

} // namespace gdb

namespace pine {

Reply parseReply(std::string_view stream) {
    constexpr std::size_t headSize = 5;
    constexpr std::size_t longest = 450'000;
    const auto size = parseWord(stream.substr(0, 4));
    if (!size)
        return {};
    if (*size < headSize || *size > longest || stream.size() > *size)
        return {Reply::Kind::Nonsense};
    if (stream.size() < *size)
        return {};
    if (stream[4] == '\0')
        return {Reply::Kind::Done, stream.substr(headSize)};
    return {stream[4] == '\xFF' ? Reply::Kind::Failed : Reply::Kind::Nonsense};
}

std::optional<std::uint32_t> parseWord(std::string_view results) {
    if (results.size() != 4)
        return std::nullopt;
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < 4; ++i)
        word |= std::uint32_t{static_cast<unsigned char>(results[i])} << (8 * i);
    return word;
}

std::optional<std::string> parseString(std::string_view results) {
    const auto size = parseWord(results.substr(0, 4));
    if (!size || *size != results.size() - 4)
        return std::nullopt;
    results.remove_prefix(4);
    return std::string(results.substr(0, results.find('\0')));
}

} // namespace pine

namespace retroarch {

std::optional<Reply> parseReply(std::string_view line) {
    line = trimmed(takeUpTo(line, "\n"));
    const std::string_view command = takeUpTo(line, " ");
    const auto address = parseHex(takeUpTo(line, " "));
    if (!address)
        return std::nullopt;
    Reply reply{command, *address, line.starts_with("-1")};
    while (!reply.isRefusal && command.starts_with("READ") && !line.empty()) {
        const auto byte = parseHex(takeUpTo(line, " "));
        if (!byte || *byte > 0xFF)
            return std::nullopt;
        reply.bytes.push_back(static_cast<std::uint8_t>(*byte));
    }
    return reply;
}

std::optional<Content> parseStatus(std::string_view line) {
    line = trimmed(takeUpTo(line, "\n"));
    if (takeUpTo(line, " ") != "GET_STATUS")
        return std::nullopt;
    const std::string_view state = takeUpTo(line, " ");
    if (state == "CONTENTLESS")
        return Content{};
    if (state != "PLAYING" && state != "PAUSED")
        return std::nullopt;
    takeUpTo(line, ",");
    return Content{true, state == "PAUSED", std::string(line.substr(0, line.rfind(",crc32=")))};
}

} // namespace retroarch

} // namespace camscope::live
