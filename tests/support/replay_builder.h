#pragma once

#include <cstdint>
#include <string>

namespace camscope::test {

struct PostFrame {
    std::int32_t frame = -123;
    std::uint8_t player = 0;
    bool follower = false;
    std::uint8_t character = 0; ///< Mario.
    std::uint16_t action = 14;  ///< Standing.
    float x = 0;
    float y = 0;
    float facing = 1;
    bool offScreen = false;
    std::uint8_t stocks = 0;
};

/// Writes a small Slippi replay, event by event, with two human players.
class ReplayBuilder {
public:
    static constexpr std::uint16_t yoshisStory = 8;

    explicit ReplayBuilder(std::uint16_t stage = yoshisStory, std::uint16_t postFrameSize = 84,
                           float size = 1);

    ReplayBuilder& frameStart(std::int32_t frame, std::uint32_t clock = 0);
    ReplayBuilder& platform(std::int32_t frame, bool isLeft, float height);
    ReplayBuilder& stadiumPhase(std::int32_t frame, std::uint16_t phase);
    ReplayBuilder& geckoCodes(std::initializer_list<std::uint32_t> words);
    ReplayBuilder& preFrame(std::int32_t frame, std::uint8_t player);
    ReplayBuilder& postFrame(const PostFrame& event);
    ReplayBuilder& gameEnd();
    ReplayBuilder& raw(const std::string& bytes);

    /// The file as it stands during a match: its length is 0, and it has no metadata.
    const std::string& bytes() const { return m_bytes; }

private:
    std::string m_bytes;
    std::uint16_t m_postFrameSize;
};

} // namespace camscope::test
