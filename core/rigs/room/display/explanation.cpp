#include "core/rigs/room/display/explanation.h"

#include "core/rigs/room/display/legend.h"
#include "core/rigs/room/follow.h"
#include "core/rigs/room/height.h"
#include "core/rigs/room/look_at.h"
#include "core/rigs/room/rig.h"
#include "core/rigs/room/step.h"

#include <fmt/format.h>

#include <cstdlib>

namespace camscope::room {
namespace {

std::string textOf(const Vector& v) {
    return fmt::format("({}, {}, {})", v.x.value(), v.y.value(), v.z.value());
}

/// "9 up" or "9 down".
std::string verticalText(Word change) {
    return fmt::format("{} {}", std::abs(change.wide()), change < 0 ? "up" : "down");
}

std::string textOf(Reset reset) {
    constexpr std::array<std::string_view, 9> sides{"",
                                                    "behind",
                                                    "in front of",
                                                    "to the left of",
                                                    "to the right of",
                                                    "behind and left of",
                                                    "behind and right of",
                                                    "ahead and left of",
                                                    "ahead and right of"};
    if (!reset.succeeded())
        return "no spot round the player is free";
    return fmt::format("the spring is put {} {} the player", reset.reach.value(),
                       sides[static_cast<std::size_t>(reset.side)]);
}

class Explainer {
public:
    explicit Explainer(const FrameSnapshot& snapshot)
        : m_snapshot(snapshot), m_before(snapshot.before.as<Frame>()), m_after(snapshot.after.as<Frame>()),
          m_state(m_after.state), m_level(levelOf(m_after.parameters)),
          m_intermediates(intermediatesOf(m_before)), m_follow(m_intermediates.follow) {}

    Explanation explain() && {
        explainEvents();
        explainButtons();
        if (m_intermediates.entry)
            explainEntry(*m_intermediates.entry);
        else if (m_state.playerRoom == noRoom)
            say("The player is outside every room, so no byte acts.", {&m_state.playerRoom}, layer::player);
        explainMotion();
        if (m_state.view.row(0) == Vector{}) {
            say("The game's view matrix is zero, as when the eye is straight over the look-at.",
                {&m_state.view, &m_state.eye}, common::cameraLayer);
        }
        return std::move(m_rules);
    }

private:
    void say(std::string text, std::initializer_list<const void*> members, const Layer& layer,
             std::optional<GroupId> owner = {}) {
        m_rules.push_back({std::move(text), m_snapshot.fieldsOf(members), layer, owner});
    }

    void explainEvents() {
        if (m_intermediates.levelStart) {
            say(fmt::format("Level {} starts at height {}, with byte 1 as the last: {}.",
                            m_after.parameters.level, m_level.baseHeight.value(),
                            textOf(*m_intermediates.levelStart)),
                {&m_after.inputs.levelStart, &m_after.parameters.level, &m_state.snapped}, layer::spring);
        }
        if (m_intermediates.cineEnd) {
            say(fmt::format("A cinematic ends, with byte 1 as the last: {}.",
                            textOf(*m_intermediates.cineEnd)),
                {&m_after.inputs.cineEnd, &m_state.snapped}, layer::spring);
        }
    }

    void explainButtons() {
        const Glance& glance = m_state.glance;
        if (glance.isActive()) {
            const bool isYaw = glance.toYaw != 0;
            const Word& angle = isYaw ? glance.yaw : glance.pitch;
            const Word target = isYaw ? glance.toYaw : glance.toPitch;
            const char* way = isYaw ? (target > 0 ? "right" : "left") : (target > 0 ? "up" : "down");
            say(fmt::format("A glance {} is at {} of {}, on its way {}{}.", way, angle.value(),
                            target.value(), glance.back ? "back" : "out",
                            m_state.isOnPost() ? "; a post does not show it" : ""),
                {&angle, &glance.back, &m_after.inputs.pad}, common::frustumLayer);
        }
        if (m_intermediates.r1)
            say(fmt::format("R1 resets: {}.", textOf(*m_intermediates.r1)),
                {&m_after.inputs.pad, &m_state.spring}, layer::spring);
    }

    std::string effectOf(const Entry& entry, std::uint8_t byte) const {
        const auto changed = [&](std::string_view then) {
            return fmt::format("byte {} differs from {}: height {}, {}", byte, entry.byteBefore,
                               m_state.height.value(), then);
        };
        switch (entry.outcome) {
        case Entry::Outcome::NoCamera:
            return "it has no camera, so nothing changes";
        case Entry::Outcome::NotHeeded:
            return fmt::format("level {} heeds only byte 3, so byte {} does nothing",
                               m_after.parameters.level, byte);
        case Entry::Outcome::Post:
            return "byte 3 puts the eye on its post";
        case Entry::Outcome::OtherByte:
            return fmt::format("byte {} does nothing but replace {} as the last", byte, entry.byteBefore);
        case Entry::Outcome::SameByte:
            return fmt::format("byte {} is the same as the last, so nothing changes", byte);
        case Entry::Outcome::NeverSnaps:
            return changed("and this byte never snaps");
        case Entry::Outcome::JustSetUp:
            return changed("with no snap since the camera was just set up");
        case Entry::Outcome::SnapsAreOff:
            return changed("with no snap since snap_on_switch is 0");
        case Entry::Outcome::Snapped:
            break;
        }
        return changed("snapped; " + textOf(entry.reset));
    }

    void explainEntry(const Entry& entry) {
        const Room& room = m_after.parameters.rooms[m_state.playerRoom];
        say(fmt::format("Room {} is entered{}: {}.", m_state.playerRoom,
                        m_before.state.playerRoom == m_state.playerRoom ? " again" : "",
                        effectOf(entry, room.cameraByte)),
            {&room.cameraByte, &m_state.lastByte, &m_state.height, &m_state.snapped}, layer::rooms,
            roomGroup(m_state.playerRoom));
    }

    void explainMotion() {
        switch (m_intermediates.motion) {
        case Motion::Post:
            say(fmt::format(
                    "The eye is on the post of room {}, at {}. The look-at goes half way to the player.",
                    m_state.postRoom, textOf(m_state.eye)),
                {&m_state.postRoom, &m_after.parameters.rooms[m_state.postRoom].post, &m_state.lookAt},
                layer::posts, roomGroup(m_state.postRoom));
            return;
        case Motion::LeftPost:
            say(fmt::format("Leaving a post always snaps: {}.", textOf(m_intermediates.afterPost)),
                {&m_state.postRoom, &m_state.snapped, &m_state.justSetUp}, layer::spring);
            return;
        case Motion::Idle:
            explainIdle();
            break;
        case Motion::Spring:
            explainApproach();
            explainClimb();
            explainPush();
            break;
        }
        if (m_follow.moved) {
            explainLimits();
            explainLookAt();
        }
        explainEye();
    }

    void explainIdle() {
        const int gap = m_follow.gap.value();
        if (m_follow.touched || m_follow.hidden) {
            say(fmt::format("The player stands. {}, so the spring stays {} away.",
                            m_follow.touched ? "A feeler touches a wall" : "A wall hides him", gap),
                {&m_state.flags, &m_state.velocity}, layer::probes);
        } else if (m_state.velocity == Vector{}) {
            say(fmt::format("The player stands, so nothing pushes the spring, which is {} away.", gap),
                {&m_state.flags}, layer::spring);
        } else {
            say(fmt::format("The player stands, so the spring, {} away, circles toward {} behind him.", gap,
                            m_level.distance.value()),
                {&m_state.flags, &m_state.velocity}, layer::spring);
        }
        const Word over = m_state.lookAt.y + m_level.lift - m_state.spring.y;
        if (std::abs((over - m_state.height).wide()) > nearEnough.wide()) {
            say(fmt::format(
                    "The spring is at height {}, not {}. It seeks its height only once the player moves.",
                    over.value(), m_state.height.value()),
                {&m_state.height, &m_state.spring.y}, layer::wanted);
        }
    }

    void explainApproach() {
        const int gap = m_follow.gap.value();
        if (m_follow.resetWhenNear) {
            say(fmt::format("The player comes at the camera, {} away, and this level resets: {}.", gap,
                            textOf(*m_follow.resetWhenNear)),
                {&m_after.parameters.level, &m_state.spring}, layer::spring);
        } else if (m_follow.approach == Approach::BackingOff) {
            say(fmt::format("The player faces the camera, {} away, so the spring backs off.", gap),
                {&m_after.inputs.player.heading, &m_state.velocity}, layer::spring);
        } else if (m_follow.approach == Approach::Swinging) {
            say(fmt::format("The player comes at the camera, {} away, so the spring swings to his {}.", gap,
                            m_state.flags.has(flag::swingNegative) ? "left" : "right"),
                {&m_state.flags, &m_state.swingTimer}, layer::spring);
        }
        if (m_follow.pulled) {
            say(fmt::format(
                    "The gap of {} is over {}, so the spring is pulled toward its place behind the player.",
                    gap, m_level.distance.value()),
                {&m_state.spring, &m_state.velocity}, layer::wanted);
        }
        if (m_follow.resetWhenBuried) {
            say(fmt::format("The spring is outside every room, which resets it: {}.",
                            textOf(*m_follow.resetWhenBuried)),
                {&m_state.spring}, layer::probes);
        }
    }

    void explainClimb() {
        const int y = m_follow.wantedY.value_or(0).value();
        const auto tell = [&](std::string text) {
            say(std::move(text), {&m_state.height, &m_state.spring.y}, layer::wanted);
        };
        if (m_follow.climb == Climb::AtHeight) {
            tell(fmt::format("The spring is within {} of its wanted y of {}.", nearEnough.value(), y));
        } else if (m_follow.climb == Climb::Pushed) {
            tell(fmt::format("The spring is pushed {} toward its wanted y of {}.",
                             verticalText(m_follow.verticalPush), y));
        } else if (m_follow.climb == Climb::Blocked) {
            tell(fmt::format(
                "A wall would hide the player at the wanted y of {}, so there is no push toward it.", y));
        } else if (m_follow.climb == Climb::Ducking) {
            tell(m_follow.verticalPush == 0
                     ? "The way to the player is blocked overhead, but the spring can duck no further."
                     : fmt::format(
                           "The way to the player is blocked overhead, so the spring ducks: a push of {}.",
                           verticalText(m_follow.verticalPush)));
        }
    }

    void explainPush() {
        if (m_follow.touched)
            say("A feeler touches a wall, and pushes the spring off it.", {&m_state.velocity}, layer::probes);
        if (m_follow.hidden)
            say("A wall hides the player, so the spring is pushed round behind him.", {&m_state.velocity},
                layer::probes);
        if (m_follow.moved) {
            say(fmt::format("With drag the push is {}, which leaves {}.", textOf(m_follow.push),
                            m_state.flags.has(flag::resting) ? "the spring at rest"
                                                             : "a velocity of " + textOf(m_state.velocity)),
                {&m_state.velocity.x, &m_state.velocity.y, &m_state.velocity.z}, layer::spring);
        }
    }

    void explainLimits() {
        if (m_follow.reach != m_follow.reachAllowed) {
            say(fmt::format("The spring would be {} from the player, and is held at {}.",
                            m_follow.reach.value(), m_follow.reachAllowed.value()),
                {&m_state.spring.x, &m_state.spring.z}, layer::spring);
        }
        if (m_follow.bandShift != 0) {
            say(fmt::format("The spring is moved {} to stay within {} of its height.",
                            verticalText(m_follow.bandShift), heightBand.value()),
                {&m_state.spring.y, &m_state.height}, layer::wanted);
        }
    }

    void explainLookAt() {
        const Word wanted = leadWanted(m_after.inputs.player);
        if (m_state.lead != 0 || wanted != 0) {
            say(fmt::format("The look-at's lead is {}; speed {} asks for {}.", m_state.lead.value(),
                            m_after.inputs.player.speed.value(), wanted.value()),
                {&m_state.lead, &m_after.inputs.player.speed}, common::cameraLayer);
        }
        if (m_state.flags.has(flag::lookChasing)) {
            say(fmt::format("The look-at chases the player's height, and is at y {}.",
                            m_state.lookAt.y.value()),
                {&m_state.lookAt.y, &m_after.inputs.player.position.y}, common::cameraLayer);
        }
    }

    void explainEye() {
        if (m_intermediates.eyePlace == EyePlace::OutsideRooms) {
            say("There is no room to keep the eye in, so it stays on the spring.", {&m_state.cameraRoom},
                layer::spring);
        } else if (m_intermediates.eyePlace != EyePlace::OnSpring) {
            say(fmt::format("The spring is outside every room, so {} is kept in room {}, at {}.",
                            m_intermediates.eyePlace == EyePlace::Clamped ? "the eye" : "it",
                            m_state.cameraRoom, textOf(m_state.eye)),
                {&m_state.eye, &m_state.cameraRoom}, layer::rooms, roomGroup(m_state.cameraRoom));
        }
    }

    const FrameSnapshot& m_snapshot;
    const Frame& m_before;
    const Frame& m_after;
    const State& m_state;
    Level m_level;
    Intermediates m_intermediates;
    const FollowIntermediates& m_follow;
    Explanation m_rules;
};

} // namespace

Explanation explainFrame(const FrameSnapshot& snapshot) {
    return Explainer(snapshot).explain();
}

} // namespace camscope::room
