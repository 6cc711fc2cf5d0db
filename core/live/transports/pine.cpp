#include "core/base/text.h"
#include "core/live/transports/connect.h"
#include "core/live/transports/connection.h"
#include "core/live/transports/replies.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::live {
namespace {

using namespace std::chrono_literals;

constexpr auto pineReplyTime = 2s;
constexpr std::string_view socketName = "pcsx2.sock";

/// PINE has no block read, so a request holds many 64-bit reads. The limit keeps it and its reply well within
/// PINE's sizes.
constexpr std::size_t readSize = 8;
constexpr std::size_t maxReads = 40'000;

enum Opcode : std::uint8_t {
    Read64 = 3,
    Write8 = 4,
    Write16 = 5,
    Write32 = 6,
    Title = 0xB,
    Serial = 0xC,
    GetState = 0xF
};
enum State : std::uint8_t { Running, Paused, NoGame };

void appendWord(std::string& bytes, std::size_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8)
        bytes += static_cast<char>(word >> shift);
}

TransportError nonsense() {
    return {Condition::Unresponsive, "what answers does not speak PINE"};
}

class PineTransport final : public Transport {
public:
    PineTransport(Connection connection, std::uint16_t slot, Console console, std::stop_token stop)
        : m_connection(std::move(connection)), m_slot(slot), m_console(console), m_stop(std::move(stop)) {}

    std::string name() const override { return fmt::format("PCSX2 (slot {}), PINE", m_slot); }

    Game check() override {
        const bool isPaused = requireGame() == Paused;
        return {askString(Serial), askString(Title), isPaused};
    }

    void read(std::span<MemoryBlock* const> blocks) override {
        if (readTogether(blocks))
            return;
        // One bad address fails the whole request, as does the end of the game.
        requireGame();
        for (MemoryBlock* const& block : blocks)
            block->isRead = readTogether({&block, 1}) && block->isRead;
    }

    bool write(Address address, std::span<const std::uint8_t> bytes) override {
        if (!isMemory(m_console, address, bytes.size()))
            return false;
        std::string commands;
        while (!bytes.empty()) {
            // The widest store that fits, so that the game never sees half of a number.
            const auto fits = [&](std::size_t size) { return address % size == 0 && bytes.size() >= size; };
            const std::uint32_t size = fits(4) ? 4 : fits(2) ? 2 : 1;
            commands += static_cast<char>(size == 4 ? Write32 : size == 2 ? Write16 : Write8);
            appendWord(commands, address);
            commands.append(bytes.begin(), bytes.begin() + size);
            bytes = bytes.subspan(size);
            address += size;
        }
        return ask(commands).has_value();
    }

private:
    /// Nothing if a command failed. Only one request may be in flight.
    std::optional<std::string> ask(std::string_view commands) {
        const Deadline deadline(pineReplyTime, m_stop);
        std::string request;
        appendWord(request, commands.size() + 4);
        m_connection.send(request.append(commands), deadline);

        std::string stream;
        while (m_connection.receive(stream, deadline)) {
            const pine::Reply reply = pine::parseReply(stream);
            if (reply.kind == pine::Reply::Kind::Nonsense)
                throw nonsense();
            if (reply.kind != pine::Reply::Kind::Incomplete) {
                m_hasAnswered = true;
                return reply.kind == pine::Reply::Kind::Done ? std::optional(std::string(reply.results))
                                                             : std::nullopt;
            }
            if (deadline.hasPassed())
                break;
        }
        throw TransportError(Condition::Unresponsive, m_hasAnswered || !stream.empty()
                                                          ? "PCSX2 has stopped answering"
                                                          : "Another tool is connected to PCSX2; close it");
    }

    std::uint32_t requireGame() {
        const auto state = pine::parseWord(ask(std::string(1, GetState)).value_or(""));
        if (!state || *state > NoGame)
            throw nonsense();
        if (*state == NoGame)
            throw TransportError(Condition::NoGame, "Start a game in PCSX2");
        return *state;
    }

    std::string askString(Opcode opcode) {
        const auto results = ask(std::string(1, static_cast<char>(opcode)));
        const auto text = results ? pine::parseString(*results) : std::string();
        if (!text)
            throw nonsense();
        return printable(text->substr(0, 200));
    }

    bool readTogether(std::span<MemoryBlock* const> blocks) {
        const auto wordsOf = [](const MemoryBlock& block) {
            return (block.address % readSize + block.bytes.size() + readSize - 1) / readSize;
        };
        std::vector<Address> addresses;
        for (MemoryBlock* block : blocks) {
            block->isRead = isMemory(m_console, block->address, block->bytes.size());
            for (std::size_t i = 0; block->isRead && i < wordsOf(*block); ++i)
                addresses.push_back(static_cast<Address>((block->address / readSize + i) * readSize));
        }

        std::string words;
        for (std::size_t first = 0; first < addresses.size(); first += maxReads) {
            const std::size_t count = std::min(maxReads, addresses.size() - first);
            std::string commands;
            for (const Address address : std::span(addresses).subspan(first, count)) {
                commands += static_cast<char>(Read64);
                appendWord(commands, address);
            }
            const auto results = ask(commands);
            if (!results)
                return false;
            if (results->size() != count * readSize)
                throw nonsense();
            words += *results;
        }

        std::size_t next = 0;
        for (MemoryBlock* block : blocks) {
            if (block->isRead) {
                std::copy_n(&words[next + block->address % readSize], block->bytes.size(),
                            block->bytes.begin());
                next += wordsOf(*block) * readSize;
            }
        }
        return true;
    }

    Connection m_connection;
    std::uint16_t m_slot;
    Console m_console;
    std::stop_token m_stop;
    bool m_hasAnswered = false;
};

} // namespace

std::vector<std::uint16_t> findPineSlots(const Places& places) {
    std::vector<std::uint16_t> slots;
    if (places.pinePort && places.processTable.hasListenerOn(*places.pinePort))
        slots.push_back(*places.pinePort);
    for (const std::filesystem::path& folder : places.pineFolders) {
        std::error_code error;
        for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
             entry.increment(error)) {
            const std::string name = entry->path().filename().string();
            const auto slot = name == socketName ? defaultPineSlot
                              : name.starts_with(std::string(socketName) + '.')
                                  ? parseNumber<std::uint16_t>(name.substr(socketName.size() + 1))
                                  : std::nullopt;
            if (slot && std::ranges::count(slots, *slot) == 0)
                slots.push_back(*slot);
        }
    }
    std::ranges::sort(slots);
    return slots;
}

std::unique_ptr<Transport> connectToPine(std::uint16_t slot, const Places& places, Console console,
                                         const std::stop_token& stop) {
    const std::string name =
        slot == defaultPineSlot ? std::string(socketName) : fmt::format("{}.{}", socketName, slot);
    std::string tried;
    try {
        if (places.pinePort)
            return std::make_unique<PineTransport>(
                Connection::toHost("127.0.0.1", slot, {pineReplyTime, stop}), slot, console, stop);
    } catch (const TransportError& failure) {
        tried = fmt::format("TCP port {}: {}. ", slot, failure.what());
    }
    for (const std::filesystem::path& folder : places.pineFolders) {
        try {
            return std::make_unique<PineTransport>(Connection::toPath(folder / name), slot, console, stop);
        } catch (const TransportError& failure) {
            if (failure.condition() == Condition::Unresponsive)
                throw TransportError(Condition::Unresponsive, "Another tool is connected to PCSX2; close it");
            tried += fmt::format("{}: {}. ", printable((folder / name).string()), failure.what());
        }
    }
    throw TransportError(Condition::Unreachable, tried + "Start PCSX2 with [EmuCore] EnablePINE turned on");
}

} // namespace camscope::live
