#include "tests/support/replay_builder.h"

#include "core/formats/slippi/parser.h"

#include <bit>
#include <utility>

namespace camscope::test {
namespace {

constexpr std::uint16_t gameStartSize = 760;
constexpr std::uint16_t preFrameSize = 64;
constexpr std::uint16_t frameStartSize = 12;

class Event {
public:
    Event(std::uint8_t code, std::size_t payloadSize) : m_bytes(payloadSize + 1, '\0') { put(0, 1, code); }

    Event& put(std::size_t offset, std::size_t size, std::uint32_t value) {
        for (std::size_t i = 0; i < size && offset + size <= m_bytes.size(); ++i)
            m_bytes[offset + i] = static_cast<char>(value >> (8 * (size - 1 - i)));
        return *this;
    }

    Event& put(std::size_t offset, float value) {
        return put(offset, 4, std::bit_cast<std::uint32_t>(value));
    }

    const std::string& bytes() const { return m_bytes; }

private:
    std::string m_bytes;
};

} // namespace

ReplayBuilder::ReplayBuilder(std::uint16_t stage, std::uint16_t postFrameSize, float size)
    : m_bytes(std::string(slippi::signature) + std::string(4, '\0')), m_postFrameSize(postFrameSize) {
    Event sizes(0x35, 25);
    sizes.put(1, 1, 25).put(17, 3, 0x3F0009).put(20, 3, 0x410008).put(23, 3, 0x100204);
    std::uint32_t code = 0x36;
    for (const std::uint16_t payload :
         {gameStartSize, preFrameSize, postFrameSize, std::uint16_t{2}, frameStartSize}) {
        sizes.put(2 + 3 * (code - 0x36), 3, code << 16U | payload);
        ++code;
    }
    Event start(0x36, gameStartSize);
    start.put(0x01, 3, 0x031200).put(0x13, 2, stage);
    for (std::size_t port = 0; port < 4; ++port)
        start.put(0x66 + 0x24 * port, 1, port < 2 ? 0 : 3).put(0x85 + 0x24 * port, size);
    raw(sizes.bytes()).raw(start.bytes());
}

ReplayBuilder& ReplayBuilder::frameStart(std::int32_t frame, std::uint32_t clock) {
    return raw(Event(0x3A, frameStartSize).put(0x01, 4, frame).put(0x09, 4, clock).bytes());
}

ReplayBuilder& ReplayBuilder::platform(std::int32_t frame, bool isLeft, float height) {
    return raw(Event(0x3F, 9).put(0x01, 4, frame).put(0x05, 1, isLeft ? 1 : 0).put(0x06, height).bytes());
}

ReplayBuilder& ReplayBuilder::stadiumPhase(std::int32_t frame, std::uint16_t phase) {
    return raw(Event(0x41, 8).put(0x01, 4, frame).put(0x05, 2, phase).bytes());
}

ReplayBuilder& ReplayBuilder::geckoCodes(std::initializer_list<std::uint32_t> words) {
    Event piece(0x10, 0x204);
    std::uint32_t size = 0;
    for (const std::uint32_t word : words)
        piece.put(1 + std::exchange(size, size + 4), 4, word);
    return raw(piece.put(0x201, 2, size).put(0x203, 1, 0x3D).bytes());
}

ReplayBuilder& ReplayBuilder::preFrame(std::int32_t frame, std::uint8_t player) {
    return raw(Event(0x37, preFrameSize).put(0x01, 4, frame).put(0x05, 1, player).bytes());
}

ReplayBuilder& ReplayBuilder::postFrame(const PostFrame& event) {
    Event post(0x38, m_postFrameSize);
    post.put(0x01, 4, event.frame).put(0x05, 1, event.player).put(0x06, 1, event.follower ? 1 : 0);
    post.put(0x07, 1, event.character).put(0x08, 2, event.action);
    post.put(0x0A, event.x)
        .put(0x0E, event.y)
        .put(0x12, event.facing)
        .put(0x21, 1, event.stocks)
        .put(0x2A, 1, event.offScreen ? 0x80 : 0);
    return raw(post.bytes());
}

ReplayBuilder& ReplayBuilder::gameEnd() {
    return raw(Event(0x39, 2).bytes());
}

ReplayBuilder& ReplayBuilder::raw(const std::string& bytes) {
    m_bytes += bytes;
    return *this;
}

} // namespace camscope::test
