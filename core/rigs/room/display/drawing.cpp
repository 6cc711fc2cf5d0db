#include "core/rigs/room/display/drawing.h"

#include "core/model/scene/solids.h"
#include "core/rigs/room/box_world.h"
#include "core/rigs/room/context.h"
#include "core/rigs/room/display/legend.h"
#include "core/rigs/room/fields.h"
#include "core/rigs/room/lens.h"
#include "core/rigs/room/rig.h"
#include "core/rigs/room/step.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace camscope::room {
namespace {

constexpr Point up{0, -1, 0};

/// The figure's size is ours: it stands on the floor of the demos, with its head about at the aim point.
constexpr float originOverFeet = 560;
constexpr float floorThickness = 48;

/// What lies on a floor is raised by this, so that the two do not flicker through each other.
constexpr float overFloor = 12;

std::vector<Point> levelRectangle(Point low, Point high, double y) {
    return {{low.x, y, low.z}, {high.x, y, low.z}, {high.x, y, high.z}, {low.x, y, high.z}};
}

std::vector<Point> levelCircle(Point centre, float radius) {
    constexpr int corners = 24;
    std::vector<Point> circle;
    for (int corner = 0; corner < corners; ++corner) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(corner) / corners;
        circle.push_back(centre + Point{std::cos(angle), 0, std::sin(angle)} * radius);
    }
    return circle;
}

/// Lines across a floor, without which the lens view would not show that the camera moves.
void drawTiles(Style style, Point low, Point high, Shapes& shapes) {
    constexpr float tileSize = 2048;
    constexpr float maxTiles = 16;
    const Point corner{low.x, high.y - overFloor, low.z};
    const Point alongX{high.x - low.x, 0, 0};
    const Point alongZ{0, 0, high.z - low.z};
    for (const auto& [side, across] : {std::pair{alongX, alongZ}, {alongZ, alongX}}) {
        const double tiles = std::min<double>(std::round((side.x + side.z) / tileSize), maxTiles);
        for (int line = 1; line < static_cast<int>(tiles); ++line) {
            const Point start = corner + side * (static_cast<float>(line) / tiles);
            shapes.addLine(style, start, start + across, {.width = 1, .opacity = 0.25F});
        }
    }
}

LegendEntry legendEntryOf(const Room& room, const Level& level) {
    if (!room.hasCamera)
        return legend::noCamera;
    return legendEntryOf(isHeeded(room.cameraByte, level) ? kindOf(room.cameraByte) : ByteKind::Other);
}

std::string effectOf(const Room& room, const Level& level) {
    if (!room.hasCamera)
        return "no camera";
    const ByteKind kind = kindOf(room.cameraByte);
    if (kind == ByteKind::Other || !isHeeded(room.cameraByte, level))
        return fmt::format("byte {}, no effect", room.cameraByte);
    if (kind == ByteKind::Post)
        return fmt::format("byte {}, post", room.cameraByte);
    return fmt::format("byte {}, height {}", room.cameraByte, heightOf(room.cameraByte, level).value());
}

void drawPost(const Room& room, RoomNumber number, Shapes& shapes) {
    const Style style{layer::posts, legend::post, roomGroup(number)};
    const Point post = pointOf(room.post);
    shapes.solids.push_back({style, solids::gem(post, 220)});
    shapes.addLine(style, post, {post.x, pointOf(room.box.max).y, post.z}, {.width = 2});
    shapes.labels.push_back({style, post, fmt::format("post {}", number), Label::Side::Below});
}

void drawRoom(const Context& context, const State& state, RoomNumber number, Shapes& shapes) {
    const Room& room = context.parameters.rooms[number];
    const GroupId group = roomGroup(number);
    const Point low = pointOf(room.box.min);
    const Point high = pointOf(room.box.max);
    const bool isCurrent = number == state.playerRoom;
    const bool isInsideOut = !room.box.holds(room.box.min);
    const LegendEntry ofByte = legendEntryOf(room, context.level);
    const LegendEntry outline = outlineOf(context.parameters, state, number);

    shapes.addBoxEdges(
        {layer::rooms, outline, group}, low, high,
        {.width = isCurrent ? 2.0F : 1.0F, .opacity = isCurrent ? 1 : 0.6F, .dashed = isInsideOut});
    shapes.labels.push_back(
        {{layer::roomLabels, outline, group},
         {(low.x + high.x) / 2, low.y, (low.z + high.z) / 2},
         fmt::format("{}: {}", number, isInsideOut ? "inside out" : effectOf(room, context.level))});
    if (ofByte == legend::post || number == state.postRoom)
        drawPost(room, number, shapes);
    if (isInsideOut)
        return;

    shapes.solids.push_back({{layer::floors, common::floor, group},
                             solids::box({low.x, high.y, low.z}, high - up * floorThickness)});
    drawTiles({layer::floors, outline, group}, low, high, shapes);
    if (isCurrent)
        shapes.addTint({layer::floors, outline, group}, levelRectangle(low, high, high.y - overFloor), 0.06F);
}

void drawPlayer(const Context& context, GroupId owner, Shapes& shapes) {
    const Style style{layer::player, legend::player, owner};
    const Point feet = pointOf(context.player.position) - up * originOverFeet;
    const Point facing = pointOf(context.facing * Vector{0, 0, ps1::one}) * (1.0F / ps1::one);
    const float height = originOverFeet + static_cast<float>(context.level.aim.value());
    shapes.solids.push_back({style, solids::figure(feet, up, facing, height)});
}

void drawSpring(const State& state, GroupId owner, Shapes& shapes) {
    constexpr float framesAhead = 5;
    const Style style{layer::spring, legend::spring, owner};
    const Point spring = pointOf(state.spring);
    shapes.markers.push_back({style, spring, Marker::Form::Ring});
    shapes.addLine(style, spring, spring + pointOf(state.velocity) * (framesAhead * 10 / 64), {.width = 2});
    if (state.spring != state.eye) {
        shapes.addLine(style, spring, pointOf(state.eye), {.width = 1, .dashed = true});
        shapes.labels.push_back({style, spring, "spring", Label::Side::Below});
    }
}

void drawWanted(const Context& context, const State& state, const Intermediates& intermediates, GroupId owner,
                Shapes& shapes) {
    const Style style{layer::wanted, legend::wanted, owner};
    const Word y = intermediates.follow.wantedY.value_or(context.eyeLevel(state));
    const Point wanted = pointOf({state.spring.x, y, state.spring.z});
    const Point base = pointOf({state.spring.x, state.lookAt.y, state.spring.z});
    shapes.addLoop(style, levelCircle(wanted, 400));
    shapes.lines.push_back({style, {pointOf(state.lookAt), base, wanted}, {.width = 1, .opacity = 0.7F}});
    shapes.labels.push_back(
        {style, base, fmt::format("height {}", state.height.value()), Label::Side::Below});
    if (intermediates.follow.moved) {
        const Vector& home = intermediates.follow.home;
        shapes.markers.push_back({style, pointOf({home.x, y, home.z}), Marker::Form::Diamond});
    }
}

void drawProbe(const Probe& probe, GroupId owner, Shapes& shapes) {
    const Point from = pointOf(probe.from);
    if (!probe.result.isBlocked()) {
        const Layer shownOn = probe.purpose == Probe::Purpose::Feeler ? layer::probes : layer::otherProbes;
        shapes.addLine({shownOn, legend::clearProbe, owner}, from, pointOf(probe.to),
                       {.width = 1, .opacity = 0.8F});
        return;
    }
    constexpr float normalLength = 300;
    const Style style{layer::probes, legend::blockedProbe, owner};
    const Point hit = pointOf(probe.result.point);
    shapes.addLine(style, from, hit);
    shapes.addLine(style, hit, pointOf(probe.to), {.width = 1, .opacity = 0.4F, .dashed = true});
    shapes.addLine(style, hit, hit + pointOf(probe.result.normal) * (normalLength / ps1::one), {.width = 3});
    shapes.markers.push_back({style, hit, Marker::Form::Cross});
}

} // namespace

LegendEntry outlineOf(const Parameters& parameters, const State& state, RoomNumber number) {
    return number == state.playerRoom ? legend::currentRoom
                                      : legendEntryOf(parameters.rooms[number], levelOf(parameters));
}

void drawFrame(const FrameSnapshot& snapshot, Shapes& shapes) {
    const Schema& schema = snapshot.camera().schema();
    const auto& before = snapshot.before.as<Frame>();
    const auto& frame = snapshot.after.as<Frame>();
    const State& state = frame.state;
    const BoxWorld world(frame.parameters);
    const Context context(frame.parameters, frame.inputs.player, world, nullptr);
    const GroupId spring = schema.findGroup(springGroup)->id;
    ProbeLog log;
    const Intermediates intermediates = intermediatesOf(before, &log);

    for (const RoomNumber number : world.rooms())
        drawRoom(context, state, number, shapes);
    drawPlayer(context, schema.findGroup(playerGroup)->id, shapes);
    if (!state.isOnPost()) {
        drawSpring(state, spring, shapes);
        drawWanted(context, state, intermediates, schema.groups().front().id, shapes);
    }
    if (state.snapped && !snapshot.trail.empty())
        shapes.addLine({layer::spring, legend::snap, spring}, snapshot.trail.back().eye, pointOf(state.eye),
                       {.width = 3});
    for (const Probe& probe : log.probes())
        drawProbe(probe, spring, shapes);
}

} // namespace camscope::room
