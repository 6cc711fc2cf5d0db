#include "core/formats/slippi/parser.h"

#include "camscope/base/error.h"
#include "camscope/model/frames.h"
#include "core/formats/slippi/names.h"
#include "core/formats/slippi/side_events.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <bitset>
#include <cmath>

namespace camscope::slippi {
namespace {

enum Code : std::uint8_t { SizeList = 0x35, GameStart, PreFrame, PostFrame, GameEnd, FrameStart };

constexpr std::size_t minGameStartSize = 320;
constexpr std::size_t minPostFrameSize = 33;
constexpr std::string_view metadataKey = "U\x08metadata";

/// Eight minutes. Room for so many costs nothing until it is used, and saves copying as a replay is read.
constexpr std::size_t usualMatchFrames = std::size_t{8} * 60 * 60;

/// Big-endian fields, by their offset from an event's code byte.
class Bytes {
public:
    explicit Bytes(std::string_view bytes) : m_bytes(bytes) {}

    /// Formats only ever append fields, so the size says which exist; the version is not to be trusted.
    bool has(std::size_t offset, std::size_t size = 1) const { return offset + size <= m_bytes.size(); }

    std::uint8_t u8(std::size_t offset) const { return static_cast<std::uint8_t>(m_bytes[offset]); }
    std::uint16_t u16(std::size_t offset) const {
        return static_cast<std::uint16_t>(u8(offset) << 8U | u8(offset + 1));
    }
    std::uint32_t u32(std::size_t offset) const {
        return std::uint32_t{u16(offset)} << 16U | u16(offset + 2);
    }
    std::int32_t s32(std::size_t offset) const { return std::bit_cast<std::int32_t>(u32(offset)); }
    float f32(std::size_t offset) const { return std::bit_cast<float>(u32(offset)); }

    std::string_view all() const { return m_bytes; }

    std::string name(std::size_t offset, std::size_t size) const {
        return has(offset, size) ? decodeName(m_bytes.substr(offset, size)) : std::string();
    }

private:
    std::string_view m_bytes;
};

/// Why the stream cannot be read any further.
using Damage = std::optional<std::string>;

class Parser {
public:
    explicit Parser(InputFile& file) : m_file(file) {}

    Replay parse() && {
        readContainer();
        readSizeList();
        Damage damage;
        while (!damage && !m_replay.hasGameEnd && !peek(1).empty())
            damage = readEvent();
        if (!m_hasGameStart)
            fail(damage.value_or("the stream ends") + ", before any whole Game Start event");

        if (damage)
            warn(fmt::format("offset {}: {}; the frames before it are kept", m_file.offset(), *damage));
        else if (!m_replay.hasGameEnd)
            warn(fmt::format("offset {}: the replay is incomplete: it has no Game End", m_file.offset()));
        if (!m_replay.hasGameEnd)
            dropUnfinishedFrame();
        finish();
        return std::move(m_replay);
    }

private:
    using Attempt = std::array<FighterFrame, fighterCount>;

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("offset {}: {}", m_file.offset(), cause));
    }

    void warn(std::string text) { m_replay.warnings.push_back(std::move(text)); }

    std::string_view peek(std::size_t count) {
        return m_file.peek(std::min<std::uint64_t>(count, m_streamEnd - m_file.offset()));
    }

    void readContainer() {
        const std::size_t size = signature.size() + 4;
        const std::string_view start = m_file.peek(size);
        if (!start.starts_with(signature))
            fail("not a Slippi replay: it does not begin as one");
        if (start.size() < size)
            fail("the replay is cut off before its first event");
        // The length is 0 until the match ends, and stays 0 if the recording was cut off.
        if (const std::uint32_t length = Bytes(start).u32(signature.size()); length != 0)
            m_streamEnd = size + length;
        m_file.skip(size);
    }

    void readSizeList() {
        const Bytes start(peek(2));
        if (!start.has(1) || start.u8(0) != SizeList)
            fail("the replay has no list of event sizes");
        const std::size_t size = start.u8(1) + 1U;
        const Bytes list(peek(size));
        if (!list.has(0, size))
            fail("the replay is cut off inside its list of event sizes");
        for (std::size_t entry = 2; list.has(entry, 3); entry += 3)
            m_sizes[list.u8(entry)] = list.u16(entry + 1);

        const auto require = [&](Code code, const char* name, std::size_t least) {
            const std::size_t listed = m_sizes[code].value_or(0);
            if (listed < least)
                fail(fmt::format("{} is listed with {} bytes, but every format has at least {}", name, listed,
                                 least));
        };
        require(GameStart, "Game Start", minGameStartSize);
        require(PostFrame, "the post-frame event", minPostFrameSize);
        m_replay.hasOffScreenBit = m_sizes[PostFrame] >= 0x2A;
        m_replay.hasPlatformEvents = m_sizes[SideEvents::platformCode].has_value();
        m_file.skip(size);
    }

    Damage readEvent() {
        const std::uint8_t code = Bytes(peek(1)).u8(0);
        const std::optional<std::uint16_t> payload = m_sizes[code];
        if (!payload)
            return fmt::format("the replay is damaged: event code 0x{:02X} is not in its list of sizes",
                               code);
        const std::size_t size = *payload + 1U;
        const Bytes event(peek(size));
        if (!event.has(0, size))
            return "the replay is incomplete: it is cut off inside an event";

        Damage damage;
        if (code == PostFrame)
            damage = readPostFrame(event);
        else if (code == PreFrame && event.has(0x06))
            notePreFrame(event);
        else if (code == FrameStart && event.has(0x01, 4))
            damage = startFrame(event);
        else if (code == GameStart && !m_hasGameStart)
            readGameStart(event);
        else if (code == GameEnd)
            m_replay.hasGameEnd = true;
        else
            m_sideEvents.read(event.all(), m_replay.frameCount);
        if (!damage)
            m_file.skip(size);
        return damage;
    }

    void readGameStart(Bytes event) {
        m_hasGameStart = true;
        m_replay.version = {event.u8(0x01), event.u8(0x02), event.u8(0x03)};
        m_replay.isTeams = event.u8(0x0D) != 0;
        m_replay.stageId = event.u16(0x13);
        if (event.has(0x1A1))
            m_replay.isPal = event.u8(0x1A1) == 1;
        for (std::size_t i = 0; i < portCount; ++i) {
            Player& player = m_replay.players[i];
            player.externalCharacter = event.u8(0x65 + 0x24 * i);
            player.type = static_cast<Player::Type>(event.u8(0x66 + 0x24 * i));
            player.nameTag = event.name(0x161 + 0x10 * i, 0x10);
            player.displayName = event.name(0x1A5 + 0x1F * i, 0x1F);
            // The bound is far above any mode's size. It keeps products with the size finite.
            const float size = event.f32(0x85 + 0x24 * i);
            if (size > 0 && size < 1000)
                player.size = size;
            else if (player.type != Player::Type::Empty)
                warn(fmt::format("port {} has a size factor of {}; 1 is used instead", i + 1, size));
        }
    }

    Damage checkFrameNumber(std::int32_t number) const {
        const std::int32_t next = firstFrameNumber + m_replay.frameCount;
        if (number < firstFrameNumber || number > next)
            return fmt::format("the replay is damaged: frame {} comes where at most {} can", number, next);
        if (number - firstFrameNumber >= maxFrameCount - 1)
            throw Error(fmt::format("more than the limit of {} frames", maxFrameCount));
        return std::nullopt;
    }

    Damage startFrame(Bytes event) {
        const std::int32_t number = event.s32(0x01);
        if (Damage damage = checkFrameNumber(number))
            return damage;
        m_current = number - firstFrameNumber;
        m_sideEvents.startFrame(m_current, event.all());
        m_awaited.reset();
        m_discarded.reset();
        if (m_current == m_replay.frameCount) {
            ++m_replay.frameCount;
        } else {
            ++m_replay.rollbackFrames;
            m_discarded = exchangeCurrent({});
        }
        return std::nullopt;
    }

    /// Each pre-frame event must be followed by a post-frame one, which is how a cut-off frame is detected.
    void notePreFrame(Bytes event) {
        if (const std::int32_t number = event.s32(0x01); number != m_awaitedFor) {
            m_awaited.reset();
            m_awaitedFor = number;
        }
        if (event.u8(0x05) < portCount)
            m_awaited.set(fighterOf(event));
    }

    Damage readPostFrame(Bytes event) {
        FighterFrame fighter{.x = event.f32(0x0A),
                             .y = event.f32(0x0E),
                             .facing = event.f32(0x12),
                             .action = event.u16(0x08),
                             .character = event.u8(0x07),
                             .present = true};
        fighter.offScreen = event.has(0x2A) && (event.u8(0x2A) & 0x80U) != 0;
        fighter.stocks = event.has(0x21) ? event.u8(0x21) : 0;
        fighter.airborne = !event.has(0x2F) || event.u8(0x2F) != 0;

        if (event.u8(0x05) >= portCount)
            return fmt::format("the replay is damaged: there is no player index {}", event.u8(0x05));
        if (!std::isfinite(fighter.x) || !std::isfinite(fighter.y))
            return "the replay is damaged: a fighter's position is not finite";
        if (Damage damage = checkFrameNumber(event.s32(0x01)))
            return damage;

        m_current = event.s32(0x01) - firstFrameNumber;
        m_replay.frameCount = std::max(m_replay.frameCount, m_current + 1);
        std::vector<FighterFrame>& frames = m_replay.fighters[fighterOf(event)];
        frames.reserve(usualMatchFrames);
        if (std::ssize(frames) <= m_current)
            frames.resize(m_current + 1);
        frames[m_current] = fighter;
        return std::nullopt;
    }

    static std::size_t fighterOf(Bytes event) { return 2U * event.u8(0x05) + (event.u8(0x06) != 0 ? 1 : 0); }

    /// Puts `attempt` in place of what is held for the current frame, and returns that.
    Attempt exchangeCurrent(Attempt attempt) {
        for (std::size_t i = 0; i < fighterCount; ++i) {
            if (m_current < std::ssize(m_replay.fighters[i]))
                std::swap(attempt[i], m_replay.fighters[i][m_current]);
        }
        return attempt;
    }

    void dropUnfinishedFrame() {
        const auto held = std::ranges::count_if(m_replay.fighters, [&](const auto& frames) {
            return m_current < std::ssize(frames) && frames[m_current].present;
        });
        const bool isAwaited = m_awaitedFor == m_current + firstFrameNumber;
        if (held > 0 && (!isAwaited || static_cast<std::size_t>(held) >= m_awaited.count()))
            return;
        // Cut off during a rollback, the frame's last whole attempt is the best there is.
        if (m_discarded)
            exchangeCurrent(*m_discarded);
        else if (m_current == m_replay.frameCount - 1)
            --m_replay.frameCount;
    }

    void finish() {
        for (std::vector<FighterFrame>& frames : m_replay.fighters) {
            if (!frames.empty())
                frames.resize(m_replay.frameCount);
            if (std::ranges::none_of(frames, &FighterFrame::present))
                frames.clear();
        }
        m_sideEvents.finish(m_replay);
        if (m_replay.frameCount == 0)
            warn("the replay has no frames");
        if (m_streamEnd != unbounded) {
            m_file.skip(m_streamEnd - m_file.offset());
            m_replay.hasMetadata = m_file.peek(metadataKey.size()) == metadataKey;
        }
    }

    static constexpr std::uint64_t unbounded = UINT64_MAX;

    InputFile& m_file;
    Replay m_replay;
    SideEvents m_sideEvents;
    std::uint64_t m_streamEnd = unbounded;
    std::array<std::optional<std::uint16_t>, 256> m_sizes{};
    bool m_hasGameStart = false;
    std::int32_t m_current = 0; ///< The frame being read, from 0.
    std::optional<Attempt> m_discarded;
    std::bitset<fighterCount> m_awaited;
    std::int32_t m_awaitedFor = firstFrameNumber;
};

} // namespace

Replay parseReplay(InputFile& file) {
    return Parser(file).parse();
}

} // namespace camscope::slippi
