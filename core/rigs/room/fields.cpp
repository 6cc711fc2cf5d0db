#include "core/rigs/room/fields.h"

#include "core/model/schema/schema_builder.h"
#include "core/rigs/room/frame.h"

#include <fmt/format.h>

namespace camscope {

template <>
struct FieldTraits<ps1::Word> : FieldTraits<std::int32_t> {};

template <>
struct FieldTraits<room::Flags> : FieldTraits<std::int32_t> {};

} // namespace camscope

namespace camscope::room {
namespace {

constexpr std::string_view cameraGroup = "Camera";
constexpr std::string_view units = "units";
constexpr std::string_view angleUnit = "/4096 turn";
constexpr std::string_view velocityUnit = "units/6.4 frames";
constexpr double lengthStep = 16;

constexpr std::array<Choice, 10> cameraBytes{{{1, "Snap, level's height"},
                                              {3, "Fixed on the post"},
                                              {6, "Snap, height 200"},
                                              {7, "Snap, height 500"},
                                              {8, "Snap, height 1600"},
                                              {9, "Snap, height 2000"},
                                              {10, "Snap, level's height (10)"},
                                              {11, "Snap, height 500 (11)"},
                                              {12, "Snap, level's height (12)"},
                                              {13, "No snap, level's height"}}};

constexpr std::array<Choice, 3> movedChoices{{{-1, "Work it out"}, {0, "No"}, {1, "Yes"}}};

void declarePlayer(SchemaBuilder& b, const Inputs& in) {
    const Player& player = in.player;
    const auto coordinate = [&](const char* name, const Word& member, std::uint32_t offset) {
        return b.add(name, member, "The player's origin once he has moved. y points down")
            .unit(units)
            .step(lengthStep)
            .at("player", offset)
            .id();
    };
    coordinate("in.player.x", player.position.x, 0x18);
    const FieldId y = coordinate("in.player.y", player.position.y, 0x1C);
    coordinate("in.player.z", player.position.z, 0x20);
    b.add("in.player.heading", player.heading, "0 faces +z and 1024 faces +x")
        .unit(angleUnit)
        .step(8)
        .at("player", 0x24);
    b.add("in.player.speed", player.speed, "His speed over the ground: a walk is 8 and a run 17")
        .unit("10 units/frame")
        .range(0, INT32_MAX)
        .at("player", 0x184);
    b.add("in.player.moved", player.moved,
          "Whether he moved on this frame. -1 compares x and z with the frame before; give 0 for a teleport")
        .range(-1, 1)
        .choices(movedChoices)
        .at("player", 0x188);
    b.add("in.player.floor_y", player.floorY,
          "The floor under him, for level 7. Unless given, it is his own y")
        .unit(units)
        .step(lengthStep)
        .follows(y)
        .at("player", 0x148);
    b.add("in.pad", in.pad, "The sum of the buttons held: L2 256, R2 512, L1 1024, R1 2048")
        .step(256)
        .at(0x800CDA18);
}

void declareLevel(SchemaBuilder& b, const Frame& f) {
    b.add("level", f.parameters.level,
          "Levels 3, 4, 7, 15, 20 and 21 have distances, heights or rules of their own")
        .at(0x800C5678);
    b.add("character", f.parameters.character,
          "6 is Spike, who is aimed at 400 over his origin instead of 768")
        .at("player", 0x15C);
    b.add("in.level_start", f.inputs.levelStart,
          "Starts the camera afresh. Frame 0 does, unless last.exists is set")
        .oneShot();
    b.add("in.cine_end", f.inputs.cineEnd,
          "A cinematic has ended: snaps, and enters the room again after byte 1")
        .oneShot();
}

void declareSpring(SchemaBuilder& b, const State& s) {
    b.addVector("spring", s.spring, "The follow camera's own eye, which may be inside a wall")
        .unit(units)
        .step(lengthStep)
        .at(0x800DE530);
    b.addVector("vel", s.velocity, "The spring's velocity").unit(velocityUnit).step(8).at("camera", 0x98);
    b.add("flags", s.flags,
          "Among others: 4 and 8 swinging, 64 resting, 128 lined up, 256 spaced, 1024 look-at chasing, 2048 "
          "at height")
        .at(0x800C4A3C);
    b.add("swing_timer", s.swingTimer, "While it is above 0, a new swing goes to the same side as the last")
        .unit("/4096 s")
        .step(136)
        .at(0x800C4A58);
    b.add("lead", s.lead, "How far ahead of the player the look-at aims")
        .unit(units)
        .step(lengthStep)
        .at(0x800C4A5C);
    b.add("lead_speed", s.leadSpeed, "The lead's velocity").unit(velocityUnit).step(4).at(0x800C4A38);
}

void declareSwitch(SchemaBuilder& b, const Frame& f) {
    const State& s = f.state;
    const auto roomNumber = [&](const char* name, const RoomNumber& member, std::string_view help) {
        return b.add(name, member, help).range(noRoom, maxRooms - 1);
    };
    b.add("snap_on_switch", f.parameters.snapOnSwitch,
          "The game snaps on a new byte. With 0, the byte sets the height and the eye eases there")
        .pinned();
    b.add("in.reenter", f.inputs.reenter, "Enters the player's room again, so that an edit of its byte acts")
        .oneShot();
    b.add("last_byte", s.lastByte, "The byte last switched to. A follow byte acts only if it differs")
        .choices(cameraBytes)
        .at(0x800C4410);
    b.add("just_set_up", s.justSetUp, "Keeps a new byte from snapping on the next frame").at("camera", 0x4A);
    b.add("snapped", s.snapped, "Whether the follow camera was set up afresh on this frame").derived();
    b.currentSlotIs(roomNumber("player_room", s.playerRoom, "The room that the player is in, or -1")
                        .at("player", 0x3B)
                        .id());
    roomNumber("camera_room", s.cameraRoom, "The room that the eye is kept in, or -1").at("camera", 0x80);
    roomNumber("post_room", s.postRoom, "The room whose post is the eye, or -1 for the follow camera");
}

void declareGlance(SchemaBuilder& b, const Glance& g) {
    const auto add = [&](const char* name, const Word& member, std::uint32_t address, std::string_view help) {
        b.add(name, member, help).unit(angleUnit).step(2).at(address);
    };
    add("glance.yaw", g.yaw, 0x800DE430, "How far the view is turned to the right");
    add("glance.pitch", g.pitch, 0x800DE434, "How far the view is turned up. A yaw overrides it");
    add("glance.to_yaw", g.toYaw, 0x800DE438, "The yaw at which the glance turns back, or 0");
    add("glance.to_pitch", g.toPitch, 0x800DE43C, "The pitch at which the glance turns back, or 0");
    b.add("glance.back", g.back, "Whether the glance is on its way back").at(0x800C4A3C);
}

void declareView(SchemaBuilder& b, const Matrix& view) {
    constexpr std::array helps{"The camera's right. The next step reads it to choose the side of a swing",
                               "The camera's down",
                               "The camera's forward. The next step reads it to see if the player is coming"};
    std::uint32_t offset = 0;
    for (std::size_t index = 0; index < view.rows.size(); ++index) {
        const auto entry = [&](char axis, const std::int16_t& member) {
            Declared field = b.add(fmt::format("view.{}.{}", index, axis), member, helps[index]);
            field.unit("/4096").step(lengthStep).at("camera", offset);
            if (index == 1)
                field.derived();
            offset += sizeof member;
        };
        entry('x', view.rows[index].x);
        entry('y', view.rows[index].y);
        entry('z', view.rows[index].z);
    }
}

void declareLastFrame(SchemaBuilder& b, const LastFrame& last) {
    b.add("last.exists", last.exists, "Whether a frame came before. If not, this one starts the level");
    const auto coordinate = [&](const char* name, const Word& member) {
        b.add(name, member, "Where the player was, to work out if he has moved").unit(units).step(lengthStep);
    };
    coordinate("last.player.x", last.position.x);
    coordinate("last.player.z", last.position.z);
    b.add("last.pad", last.pad, "The buttons that were held, to tell a press from a hold").step(256);
}

void declareRoom(SchemaBuilder& b, int slot, const Room& room, const bool& declared) {
    const std::string prefix = fmt::format("room.{}.", slot);
    b.slot("room", slot);
    const auto place = [&](const char* name, const Vector& member, std::string_view help) {
        return b.addVector(prefix + name, member, help).unit(units).step(2 * lengthStep);
    };
    // The byte is the first column of the rooms' table, so the flag that it implies is declared just after
    // it.
    Declared byte = b.add(prefix + "camera_byte", room.cameraByte,
                          "What entering the room does. A byte with no label is only remembered");
    const auto exists = static_cast<FieldId>(static_cast<int>(byte.id()) + 1);
    byte.choices(cameraBytes).pinned().perFrame().implies(exists).at("room", 0x5D);
    b.presence(b.add(prefix + "exists", declared,
                     "Setting any other field of the room sets this. With no room, room 0 exists")
                   .id());

    b.add(prefix + "has_camera", room.hasCamera,
          "With 0, entering the room leaves the camera alone, as a doorway does")
        .implies(exists)
        .at("room", 0x0C);
    place("min", room.box.min, "The box's low corner. Its y is the ceiling").implies(exists).at("room", 0x10);
    place("max", room.box.max, "The box's high corner. Its y is the floor").implies(exists).at("room", 0x20);
    place("post", room.post, "Where the eye stands for byte 3").implies(exists);
}

} // namespace

Schema makeSchema() {
    SchemaBuilder b{FrameData(Frame{})};
    const auto& f = b.defaults<Frame>();

    b.group(cameraGroup);
    b.addVector("eye", f.state.eye, "The eye as drawn: the spring kept inside the rooms, or the post")
        .unit(units)
        .step(lengthStep)
        .derived()
        .at("camera", 0x14);
    b.addVector("look_at", f.state.lookAt, "The point looked at. A glance does not move it")
        .unit(units)
        .step(lengthStep)
        .at(0x800DE454);

    b.group(playerGroup);
    declarePlayer(b, f.inputs);

    b.group(springGroup);
    declareSpring(b, f.state);

    b.group(cameraGroup);
    b.add("height", f.state.height, "How far over the look-at the eye belongs")
        .unit(units)
        .step(8)
        .at(0x800C3F5C);

    b.group("Room switch");
    declareSwitch(b, f);

    b.group("Level");
    declareLevel(b, f);

    b.group("Glance");
    declareGlance(b, f.state.glance);

    b.group("View matrix");
    declareView(b, f.state.view);

    b.group("Frame before");
    declareLastFrame(b, f.state.last);

    for (int slot = 0; slot < maxRooms; ++slot)
        declareRoom(b, slot, f.parameters.rooms[slot], f.parameters.declared[slot]);
    b.poolIsNeverEmpty();
    b.pin("height", 0, 3000);

    return std::move(b).finish();
}

} // namespace camscope::room
