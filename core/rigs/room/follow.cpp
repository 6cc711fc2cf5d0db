#include "core/rigs/room/follow.h"

#include "core/rigs/room/height.h"
#include "core/rigs/room/look_at.h"
#include "core/rigs/room/placement.h"
#include "core/rigs/room/walls.h"

namespace camscope::room {
namespace {

using ps1::flat;
using ps1::length;
using ps1::stretch;

constexpr Word circlingSpeed = 512;
constexpr Word topSpeed = 2796;
constexpr Word nearestReach = 1024;
constexpr Word swingGap = 2048;
constexpr Word backOffGap = 4096;

constexpr Word swingMemory = 4096;    ///< For a second, a new swing keeps the side of the last.
constexpr Word swingClearance = 2048; ///< The room that a swing needs at its side.
constexpr Word facingLength = 2048;

/// The pushes on the spring.
constexpr Word homewardPush = 16;
constexpr Word backOffPush = 18;
constexpr Word swingPush = 74;
constexpr Word hiddenOffWallPush = 18; ///< This and the next act while a wall hides the player.
constexpr Word hiddenHomewardPush = 32;
constexpr Word dragDivisor = 32;

void recordSign(Word push, AxisFlags axis, Flags& flags) {
    if (push != 0)
        flags.set(push > 0 ? axis.positive : axis.negative);
}

/// Once the push on an axis turns round it is held at zero, so that the spring does not swing to and fro.
void holdIfReversed(Word& push, AxisFlags axis, Flags& flags) {
    if (!flags.has(axis.held)) {
        const bool reversed =
            (push > 0 && flags.has(axis.negative)) || (push < 0 && flags.has(axis.positive));
        flags.clear(axis.positive | axis.negative);
        if (reversed)
            flags.set(axis.held);
        else
            recordSign(push, axis, flags);
    }
    if (flags.has(axis.held))
        push = 0;
}

/// One step of the follow camera, with the measures that are taken at its start.
class Follower {
public:
    Follower(const Context& context, State& state, FollowIntermediates& intermediates)
        : m_context(context), m_level(context.level), m_state(state), m_flags(state.flags),
          m_intermediates(intermediates), m_inward(context.aim - state.spring),
          m_gap(length(flat(m_inward))) {
        Vector home = context.aheadOfAim(-m_level.distance);
        const Trace behind = context.trace(Probe::Purpose::Home, context.aim, home);
        if (behind.outcome == Trace::Outcome::Hit)
            home = behind.point;
        m_homeward = flat(home - state.spring);
        intermediates.gap = m_gap;
        intermediates.home = home;
    }

    void idleFrame() {
        const Word way = m_context.inPlayersFrame(m_inward).x <= 0 ? -1 : 1;
        circle(way);
        const Vector velocityBefore = moveSpring();
        noteArrival(way);
        finish(velocityBefore, false);
    }

    void springFrame(bool isActive) {
        m_flags.clear(flag::resting | flag::linedUp | flag::spaced);
        if (isPlayerComing() && giveWay())
            return;

        m_intermediates.pulled = m_gap > m_level.distance;
        if (m_intermediates.pulled)
            m_push = m_push + stretch(m_homeward, homewardPush);

        const std::optional<Word> vertical = verticalPush(m_context, m_state, m_intermediates);
        if (!vertical)
            return;
        m_push.y = *vertical;
        m_intermediates.verticalPush = *vertical;

        const bool isHidden = avoidWalls();
        addDrag();
        if (isActive)
            recordPush();
        else
            settle();
        finish(moveSpring(), isHidden);
    }

private:
    void circle(Word way) {
        Vector velocity;
        if (!m_flags.has(flag::spaced))
            velocity = stretch(flat(m_inward), m_gap < m_level.distance ? -circlingSpeed : circlingSpeed);
        if (!m_flags.has(flag::linedUp))
            velocity = velocity + stretch(Vector{m_inward.z, 0, -m_inward.x} * way, circlingSpeed);

        m_intermediates.touched = feelForWalls(m_context, m_state.spring, velocity).touched;
        m_intermediates.hidden =
            !m_intermediates.touched && traceSight(m_context, m_state.spring).isBlocked();
        if (m_intermediates.touched || m_intermediates.hidden) {
            velocity = {};
            m_flags.set(flag::linedUp | flag::spaced);
        }
        m_state.velocity = velocity;
    }

    void noteArrival(Word way) {
        const Word distance = m_level.distance;
        if ((m_gap < distance && distance <= m_reach) || (m_gap > distance && distance >= m_reach))
            m_flags.set(flag::spaced);
        if (!m_flags.has(flag::linedUp) && (m_context.inPlayersFrame(m_outward).x > 0) == (way > 0))
            m_flags.set(flag::linedUp | flag::spaced);
    }

    /// The player's heading as the last view saw it.
    Vector facingInView() const { return m_state.view * (m_context.facing * Vector{0, 0, facingLength}); }

    bool isPlayerComing() const { return facingInView().z <= 0 || m_flags.hasAny(flag::swinging); }

    /// Gets out of the player's way. True if that took a reset, which ends the step.
    bool giveWay() {
        if (m_gap > swingGap) {
            m_flags.clear(flag::swinging);
            if (m_gap <= backOffGap) {
                m_push = m_context.facing *
                         Vector{0, 0, m_context.inPlayersFrame(m_inward).z > 0 ? -backOffPush : backOffPush};
                m_intermediates.approach = Approach::BackingOff;
            }
            return false;
        }
        if (m_level.resetsInsteadOfSwinging)
            return m_intermediates.resetWhenNear.emplace(nearestReset(m_context, m_state)).succeeded();

        if (!m_flags.hasAny(flag::swinging))
            chooseSide();
        m_push = m_context.facing *
                 Vector{m_flags.has(flag::swingNegative) ? -swingPush : swingPush, 0, -backOffPush};
        m_intermediates.approach = Approach::Swinging;
        return false;
    }

    void chooseSide() {
        bool isPositive = m_flags.has(flag::wasPositive);
        if (m_state.swingTimer <= 0) {
            m_flags.clear(flag::wasNegative | flag::wasPositive);
            isPositive = facingInView().x >= 0;
        }
        m_state.swingTimer = swingMemory;

        const Vector aside = m_context.facing * Vector{swingClearance, 0, 0} * (isPositive ? 1 : -1);
        if (m_context.trace(Probe::Purpose::SwingSide, m_context.aim, m_context.aim + aside).isBlocked())
            isPositive = !isPositive;
        m_flags.set(isPositive ? flag::swingPositive | flag::wasPositive
                               : flag::swingNegative | flag::wasNegative);
    }

    /// True if the player is hidden.
    bool avoidWalls() {
        const Feel feel = feelForWalls(m_context, m_state.spring, m_push);
        m_push = m_push + feel.push;
        const Trace sight = traceSight(m_context, m_state.spring);
        if (sight.isBlocked())
            m_push = m_push + flat(stretch(sight.normal, hiddenOffWallPush)) +
                     stretch(m_homeward, hiddenHomewardPush);
        m_intermediates.touched = feel.touched;
        m_intermediates.hidden = sight.isBlocked();
        return sight.isBlocked();
    }

    void addDrag() {
        const Word speed = length(m_state.velocity);
        if (speed <= 0)
            return;
        const Vector drag = stretch(m_state.velocity, -(speed / dragDivisor));
        if (drag == Vector{} && m_push == Vector{})
            m_state.velocity = {};
        m_push = m_push + drag;
    }

    void recordPush() {
        m_flags.clear(flag::axisX.all() | flag::axisY.all() | flag::axisZ.all());
        recordSign(m_push.x, flag::axisX, m_flags);
        recordSign(m_push.y, flag::axisY, m_flags);
        recordSign(m_push.z, flag::axisY, m_flags); // A bug of the game's: z goes into y's flags.
    }

    void settle() {
        holdIfReversed(m_push.x, flag::axisX, m_flags);
        holdIfReversed(m_push.y, flag::axisY, m_flags);
        holdIfReversed(m_push.z, flag::axisZ, m_flags);
        if (m_push == Vector{})
            rest();
    }

    void rest() {
        m_state.velocity = {};
        m_flags.set(flag::resting);
    }

    /// Returns the velocity from before the move.
    Vector moveSpring() {
        const Vector before = m_state.velocity;
        ps1::advance(m_state.spring, m_state.velocity, m_push);
        m_outward = m_state.spring - m_context.aim;
        m_reach = length(flat(m_outward));
        m_intermediates.push = m_push;
        m_intermediates.moved = true;
        return before;
    }

    void finish(const Vector& velocityBefore, bool isHidden) {
        Vector& velocity = m_state.velocity;
        if (length(velocity) > topSpeed)
            velocity = stretch(velocity, topSpeed);
        const bool turnedBack = !isHidden && dot(ps1::unit(velocityBefore), ps1::unit(velocity)) <= -ps1::one;
        if (turnedBack || (m_push == Vector{} && velocity == Vector{}))
            rest();
        keepInReach();
        leadPlayer(m_context, m_reach, m_state);
    }

    void keepInReach() {
        Vector& spring = m_state.spring;
        const Word allowed = limited(m_reach, nearestReach, m_level.farthest);
        if (allowed != m_reach) {
            const Vector onLimit = m_context.aim + stretch(flat(m_outward), allowed);
            spring = {onLimit.x, spring.y, onLimit.z};
        }
        const Word level = m_context.eyeLevel(m_state);
        const Word y = limited(spring.y, level - heightBand, level + heightBand);
        m_intermediates.reach = m_reach;
        m_intermediates.reachAllowed = allowed;
        m_intermediates.bandShift = y - spring.y;
        spring.y = y;
    }

    const Context& m_context;
    const Level& m_level;
    State& m_state;
    Flags& m_flags;
    FollowIntermediates& m_intermediates;
    Vector m_inward; ///< From the spring to the player, before the move.
    Word m_gap;      ///< The horizontal length of `m_inward`.
    Vector m_homeward;
    Vector m_push;
    Vector m_outward; ///< From the player to the spring, after the move.
    Word m_reach;     ///< The horizontal length of `m_outward`.
};

} // namespace

Motion follow(const Context& context, bool isActive, State& state, FollowIntermediates& intermediates) {
    Follower follower(context, state, intermediates);
    if (state.swingTimer > 0)
        state.swingTimer -= timerTick;
    if (!isActive && state.flags.has(flag::resting | flag::atHeight)) {
        follower.idleFrame();
        return Motion::Idle;
    }
    follower.springFrame(isActive);
    return Motion::Spring;
}

} // namespace camscope::room
