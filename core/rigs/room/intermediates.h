#pragma once

#include "core/rigs/room/world.h"

#include <span>

namespace camscope::room {

/// Where a reset put the spring.
struct Reset {
    enum class Side : std::uint8_t {
        Nowhere,
        Behind,
        InFront,
        Left,
        Right,
        BehindLeft,
        BehindRight,
        FrontLeft,
        FrontRight
    };

    Side side = Side::Nowhere; ///< Of the player. Nowhere if no spot was free.
    Word reach = 0;

    bool succeeded() const { return side != Side::Nowhere; }
};

/// What happened on entering a room.
struct Entry {
    enum class Outcome : std::uint8_t {
        NoCamera,
        NotHeeded,
        Post,
        OtherByte,
        SameByte,
        NeverSnaps,
        JustSetUp,
        SnapsAreOff,
        Snapped
    };

    Outcome outcome = Outcome::NoCamera;
    std::uint8_t byteBefore = 0;
    Reset reset{};
};

enum class Motion : std::uint8_t { Post, LeftPost, Idle, Spring };
enum class Approach : std::uint8_t { None, BackingOff, Swinging };
enum class Climb : std::uint8_t { None, AtHeight, Pushed, Blocked, Ducking };
enum class EyePlace : std::uint8_t { OnSpring, Clamped, SpringClamped, OutsideRooms };

/// Intermediate values of the follow step, which the game keeps on its stack.
struct FollowIntermediates {
    Word gap;
    Vector home;
    Approach approach = Approach::None;
    std::optional<Reset> resetWhenNear;
    std::optional<Reset> resetWhenBuried;
    bool pulled = false;
    Climb climb = Climb::None;
    Word verticalPush;
    std::optional<Word> wantedY; ///< After floors and ceilings have limited it.
    bool touched = false;
    bool hidden = false;
    Vector push;
    bool moved = false; ///< False if a reset ended the step.
    Word reach;
    Word reachAllowed;
    Word bandShift; ///< How far the spring was moved to stay in the band round its height.
};

/// Which rules acted in a step.
struct Intermediates {
    std::optional<Reset> levelStart;
    std::optional<Reset> cineEnd;
    std::optional<Reset> r1;
    std::optional<Entry> entry;
    Motion motion = Motion::Idle;
    Reset afterPost;
    FollowIntermediates follow;
    EyePlace eyePlace = EyePlace::OnSpring;
};

struct Probe {
    enum class Purpose : std::uint8_t { ResetSpot, Home, Feeler, Sight, SwingSide, Duck, Height };

    Purpose purpose = Purpose::Home;
    Vector from;
    Vector to;
    Trace result;
};

/// The segments that a step traced, in order.
class ProbeLog {
public:
    std::span<const Probe> probes() const { return {m_probes.data(), m_count}; }

    void add(const Probe& probe) {
        if (m_count < m_probes.size())
            m_probes[m_count++] = probe;
    }

private:
    std::array<Probe, 80> m_probes; ///< Four ordered resets, two nearest ones and a spring frame make 77.
    std::size_t m_count = 0;
};

} // namespace camscope::room
