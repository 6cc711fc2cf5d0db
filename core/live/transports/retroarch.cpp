#include "core/base/text.h"
#include "core/live/transports/connect.h"
#include "core/live/transports/connection.h"
#include "core/live/transports/replies.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::live {
namespace {

using namespace std::chrono_literals;

constexpr auto datagramReplyTime = 1s;

/// RetroArch reads 2,047 bytes of a datagram, and its replies must fit in the socket's buffer together.
constexpr std::size_t maxLines = 60;
constexpr std::size_t maxDatagramBytes = 16384;

/// One line of a request.
struct Read {
    MemoryBlock* block = nullptr;
    std::uint32_t offset = 0; ///< In RAM. Cores refuse the addresses that the game itself uses.
    std::span<std::uint8_t> bytes;
};

class RetroArchTransport final : public Transport {
public:
    RetroArchTransport(std::uint16_t port, Console console, std::stop_token stop)
        : m_connection(Connection::toLocalDatagrams(port)), m_port(port), m_console(console),
          m_stop(std::move(stop)) {}

    std::string name() const override { return fmt::format("RetroArch (port {})", m_port); }

    /// RetroArch starts serving commands once a video frame, and goes on while they keep coming.
    Pace pace() const override { return {3ms, 25ms}; }

    Game check() override {
        std::optional<retroarch::Content> content;
        exchange("GET_STATUS\n", [&](std::string_view line) {
            content = retroarch::parseStatus(line);
            return content.has_value();
        });
        if (!content || !content->isLoaded)
            throw TransportError(Condition::NoGame, "Start a game in RetroArch");
        return {{}, printable(content->file.substr(0, 200)), content->isPaused};
    }

    void read(std::span<MemoryBlock* const> blocks) override {
        const auto inRam = [&](const MemoryBlock* block) {
            return ramOffset(m_console, block->address, block->bytes.size()).has_value();
        };
        const auto readsAny = [&] {
            readWithCommand(blocks);
            return std::ranges::any_of(blocks, &MemoryBlock::isRead);
        };
        if (readsAny() || std::ranges::none_of(blocks, inRam))
            return;
        // A core without a memory map may still serve the other pair of commands.
        m_hasMap = !m_hasMap;
        if (readsAny())
            return;
        check();
        throw TransportError(Condition::Unusable, "This core does not expose RAM; update it");
    }

    bool write(Address address, std::span<const std::uint8_t> bytes) override {
        const auto offset = ramOffset(m_console, address, bytes.size());
        if (!offset)
            return false;
        const std::string_view command = m_hasMap ? "WRITE_CORE_MEMORY" : "WRITE_CORE_RAM";
        bool isWritten = true;
        exchange(
            fmt::format("{} {:x}{}\n", command, *offset, toHex(bytes, " ")),
            [&](std::string_view line) {
                const auto reply = retroarch::parseReply(line);
                isWritten = reply && !reply->isRefusal;
                return reply && reply->command == command && reply->address == *offset;
            },
            m_hasMap);
        return isWritten;
    }

private:
    /// Sends `request`, and gives each line that comes to `isLast` until that is true.
    template <class Test>
    void exchange(std::string_view request, Test isLast, bool isAnswered = true) {
        const Deadline deadline(datagramReplyTime, m_stop);
        std::string datagram;
        try {
            // A duplicate of an earlier reply would pass for a new one.
            while (!deadline.hasPassed() && m_connection.receive(datagram, {0s, m_stop}))
                datagram.clear();
            m_connection.send(request, deadline);
            for (std::size_t late = 0; isAnswered && late <= maxLines; late += deadline.hasPassed() ? 1 : 0) {
                datagram.clear();
                if (!m_connection.receive(datagram, deadline))
                    break;
                for (std::string_view rest = datagram; !rest.empty();) {
                    if (isLast(rest))
                        return;
                    rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
                }
            }
        } catch (const TransportError& failure) {
            throw TransportError(
                failure.condition(),
                fmt::format("{}. Start RetroArch with network_cmd_enable turned on", failure.what()));
        }
        if (isAnswered)
            throw TransportError(Condition::Unresponsive,
                                 "RetroArch does not answer, or not with what was asked");
    }

    void readWithCommand(std::span<MemoryBlock* const> blocks) {
        std::vector<Read> reads;
        std::size_t total = 0;
        for (MemoryBlock* block : blocks) {
            const auto offset = ramOffset(m_console, block->address, block->bytes.size());
            block->isRead = offset.has_value();
            for (std::size_t done = 0; offset && done < block->bytes.size(); done += maxDatagramBytes) {
                const std::size_t count = std::min(maxDatagramBytes, block->bytes.size() - done);
                if (reads.size() == maxLines || total + count > 2 * maxDatagramBytes) {
                    readInOneFrame(std::exchange(reads, {}));
                    total = 0;
                }
                reads.push_back({block, *offset + static_cast<std::uint32_t>(done),
                                 std::span(block->bytes).subspan(done, count)});
                total += count;
            }
        }
        if (!reads.empty())
            readInOneFrame(std::move(reads));
    }

    void readInOneFrame(std::vector<Read> reads) {
        const std::string_view command = m_hasMap ? "READ_CORE_MEMORY" : "READ_CORE_RAM";
        std::string request;
        for (const Read& read : reads)
            request += fmt::format("{} {:x} {}\n", command, read.offset, read.bytes.size());

        exchange(request, [&](std::string_view line) {
            const auto reply = retroarch::parseReply(line);
            if (!reply || reply->command != command)
                return false;
            auto read = std::ranges::find_if(reads, [&](const Read& candidate) {
                return candidate.offset == reply->address && candidate.bytes.size() == reply->bytes.size();
            });
            if (read != reads.end()) {
                std::ranges::copy(reply->bytes, read->bytes.begin());
            } else {
                // It was refused, or cut short at a region's end.
                read = std::ranges::find(reads, reply->address, &Read::offset);
                if (read == reads.end())
                    return false;
                read->block->isRead = false;
            }
            reads.erase(read);
            return reads.empty();
        });
    }

    Connection m_connection;
    std::uint16_t m_port;
    Console m_console;
    std::stop_token m_stop;
    bool m_hasMap = true;
};

} // namespace

std::unique_ptr<Transport> connectToRetroArch(std::uint16_t port, Console console,
                                              const std::stop_token& stop) {
    return std::make_unique<RetroArchTransport>(port, console, stop);
}

} // namespace camscope::live
