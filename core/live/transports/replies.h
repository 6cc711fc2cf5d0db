#pragma once

#include "core/live/transports/transport.h"

/// Reading what emulators send. Each function is pure, and takes any bytes at all.
namespace camscope::live {

namespace gdb {

/// "$body#cc".
std::string framed(std::string_view body);

/// The first thing in a stream.
struct Token {
    enum class Kind : std::uint8_t { Incomplete, Ack, Nak, Packet, BadPacket, Noise };

    Kind kind = Kind::Incomplete;
    std::size_t size = 0; ///< How many bytes it takes up; 0 only if it is incomplete.
    std::string body{};   ///< A packet's, with its runs spelt out.
};

Token nextToken(std::string_view stream);

struct StopPacket {
    std::uint32_t signal = 0;
    std::optional<Address> powerPc{}; ///< Register 0x40, which only Dolphin sends.
};

/// Nothing unless `body` is a stop packet.
std::optional<StopPacket> parseStop(std::string_view body);

bool isLog(std::string_view body);
bool isExit(std::string_view body);
bool isError(std::string_view body);

/// The answer to 'm'; nothing unless it is whole bytes in hex.
std::optional<std::vector<std::uint8_t>> parseBytes(std::string_view body);

} // namespace gdb

namespace pine {

struct Reply {
    enum class Kind : std::uint8_t { Incomplete, Done, Failed, Nonsense };

    Kind kind = Kind::Incomplete;
    std::string_view results{};
};

/// `stream` is all that has come since the request.
Reply parseReply(std::string_view stream);

/// Each is nothing unless `results` is exactly one such value.
std::optional<std::uint32_t> parseWord(std::string_view results);
std::optional<std::string> parseString(std::string_view results);

} // namespace pine

namespace retroarch {

/// The answer to a read or a write.
struct Reply {
    std::string_view command;
    std::uint32_t address = 0;
    bool isRefusal = false;
    std::vector<std::uint8_t> bytes{}; ///< A read's.
};

std::optional<Reply> parseReply(std::string_view line);

struct Content {
    bool isLoaded = false;
    bool isPaused = false;
    std::string file{};
};

/// The answer to GET_STATUS.
std::optional<Content> parseStatus(std::string_view line);

} // namespace retroarch

} // namespace camscope::live
