// What comes from a game or its emulator: programs, symbol files, and GDB, PINE and RetroArch replies.

#include "core/emulator/programs/program.h"
#include "core/live/transports/replies.h"

#include "tests/fuzz/targets.h"

#include <algorithm>

// NOLINTBEGIN(readability-redundant-parentheses): they mark seeds that are split over lines on purpose.
namespace camscope::fuzz {
namespace {

using namespace std::string_literals;

void lookUp(std::string_view input) {
    const guest::Symbols symbols = guest::parseSymbols(input);
    for (const guest::Symbol& symbol : symbols.all().first(std::min<std::size_t>(symbols.all().size(), 4))) {
        require(symbols.find(symbol.name) != nullptr, "a symbol is found by its name", symbol.name);
        requirePlain("at " + symbols.describe(symbol.address + 1));
    }
    attempt([&] { symbols.withOverlays(std::array{"boss"s}).addressOf("main"); });
}

void load(std::string_view input) {
    const guest::Program program = guest::parseProgram(std::string(input));
    for (const guest::Segment& segment : program.segments) {
        const auto holdsIt = [&](const Region& region) {
            return segment.address >= region.start &&
                   std::uint64_t{segment.address} + segment.size <= std::uint64_t{region.start} + region.size;
        };
        require(segment.bytes.size() <= segment.size &&
                    std::ranges::any_of(regionsOf(program.console), holdsIt),
                "a segment fits its console's memory");
    }
}

void readGdb(std::string_view stream) {
    using namespace live::gdb;
    const auto readBody = [](std::string_view body) {
        parseStop(body);
        parseBytes(body);
        require(!isError(body) || !(isLog(body) || isExit(body)), "a packet is of one kind", body);
    };
    readBody(stream);
    for (Token token; (token = nextToken(stream)).kind != Token::Kind::Incomplete;) {
        require(token.size > 0 && token.size <= stream.size(), "a token takes some of the stream", stream);
        readBody(token.body);
        stream.remove_prefix(token.size);
    }
}

void readReplies(std::string_view input) {
    readGdb(input);
    // A mutation seldom has the right checksum.
    readGdb(live::gdb::framed(input));
    const std::string_view results = live::pine::parseReply(input).results;
    live::pine::parseWord(results);
    live::pine::parseString(results);
    live::retroarch::parseReply(input);
    live::retroarch::parseStatus(input);
}

/// `size` bytes that begin with `magic`, and have each of `words` at its offset.
std::string image(std::string_view magic, std::size_t size, std::endian order,
                  std::initializer_list<std::pair<std::size_t, std::uint32_t>> words) {
    std::string bytes(magic);
    bytes.resize(size);
    for (const auto& [offset, word] : words) {
        for (std::size_t i = 0; i < 4; ++i)
            bytes[offset + (order == std::endian::little ? i : 3 - i)] = static_cast<char>(word >> (8 * i));
    }
    return bytes;
}

Seeds programSeeds(Samples /*samples*/) {
    Seeds seeds{
        image("PS-X EXE", 0x810, std::endian::little,
              {{0x10, 0x8001'0000}, {0x18, 0x8001'0000}, {0x1C, 0x10}, {0x30, 0x801F'FF00}}),
        image("", 0x110, std::endian::big,
              {{0, 0x100},
               {0x48, 0x8000'3100},
               {0x90, 0x10},
               {0xE0, 0x8000'3100},
               {0x100, 0x4800'0005},
               {0x104, 0x3C20'8040},
               {0x108, 0x6021'1000}}),
        image("MWo3", 0x50, std::endian::little,
              {{8, 0x40'0000},
               {0x0C, 0x10},
               {0x14, 8},
               {0x18, 0x40'0048},
               {0x1C, 0x40'0050},
               {0x48, 0x40'0040}}),
    };
    std::ranges::move(builtIn("guests/"), std::back_inserter(seeds));
    return seeds;
}

Seeds symbolSeeds(Samples /*samples*/) {
    Seeds seeds{
        ("update = .text:0x80003100; // type:function size:0x44\n// note\nstate = 0x80100000; // "
         "segment:boss\n"),
        (".text section layout\n80003100 000044 80003100  4 update \tcamera.o\n"
         "00000044 000010 80003144 00000144 4 inner (entry of update)\n_SDA_BASE_ 804db6a0\n"),
        "main\t00100000\t0x40\tFUNC\tupdate__6CameraFv\r\nboss.prg\t00400000\t16\tOBJECT\tstate\r\n",
    };
    std::ranges::move(builtIn("guests/"), std::back_inserter(seeds));
    return seeds;
}

Seeds replySeeds(Samples /*samples*/) {
    return {
        "+" + live::gdb::framed("T0540:80003100;01:8040*!;") + "-noise" + live::gdb::framed("E01"),
        "00ff0* 12",
        "\x0E\0\0\0\0\x05\0\0\0name\0"s,
        "READ_CORE_MEMORY 80010000 00 ff 12\n",
        "WRITE_CORE_MEMORY 80010000 -1 no memory map defined\n",
        "GET_STATUS PLAYING playstation,Game,crc32=12345678\n",
    };
}

} // namespace

const FuzzTarget programTarget{"program", load, programSeeds};
const FuzzTarget symbolsTarget{"symbols", lookUp, symbolSeeds};
const FuzzTarget repliesTarget{"replies", readReplies, replySeeds};

} // namespace camscope::fuzz
// NOLINTEND(readability-redundant-parentheses)
