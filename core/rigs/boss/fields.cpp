#include "core/rigs/boss/fields.h"

#include "core/model/schema/schema_builder.h"
#include "core/rigs/boss/frame.h"

#include <fmt/format.h>

namespace camscope {

template <>
struct FieldTraits<ps2::Float> {
    static constexpr ValueType type = ValueType::Float;
};

} // namespace camscope

namespace camscope::boss {
namespace {

constexpr std::string_view units = "units";
constexpr std::string_view radians = "rad";
constexpr std::string_view angle16 = "1/65536 turn";
constexpr std::string_view factor = "×";

/// The game's structs. Offsets are Infection's, but for the members that are known only in Mutation.
constexpr std::string_view bossCam = "ccBossCam";
constexpr std::string_view laterBossCam = "Mutation's ccBossCam";
constexpr std::array<std::uint32_t, 3> cameraAddresses{0x00383CE0, 0x00383D50, 0x00383DC0};

constexpr double lengthStep = 5;
constexpr double radianStep = 0.005;
constexpr double angle16Step = 16;

constexpr std::array<Choice, 4> volumes{
    {{1, "Infection"}, {2, "Mutation"}, {3, "Outbreak"}, {4, "Quarantine"}}};
constexpr std::array<Choice, 2> floatModes{{{0, "Truncate"}, {1, "Console"}}};
constexpr std::array<Choice, 3> cameraIds{{{1, "Field"}, {2, "Boss"}, {3, "Event"}}};
constexpr std::array<Choice, 5> schemeCommands{
    {{-1, "None"}, {0, "A-1"}, {1, "A-2"}, {2, "B-1"}, {3, "B-2"}}};
constexpr std::span<const Choice> schemes = std::span(schemeCommands).subspan(1);
constexpr std::array<Choice, 6> modes{
    {{0, "Pad"}, {1, "Easing in"}, {2, "Easing out"}, {3, "Drawing back"}, {4, "Coming back"}, {5, "Free"}}};
constexpr std::array<Choice, 5> modeCommands{
    {{0, "None"}, {3, "Draw back"}, {4, "Come back"}, {5, "Free camera"}, {6, "End free camera"}}};
constexpr std::array<Choice, 3> pitchCommands{{{0, "None"}, {1, "Set"}, {2, "Add"}}};

Declared addLength(SchemaBuilder& b, const std::string& name, const Float& length, std::string_view help) {
    return b.add(name, length, help).unit(units).step(lengthStep);
}

Declared addAngle(SchemaBuilder& b, const std::string& name, const Float& angle, std::string_view help) {
    return b.add(name, angle, help).unit(radians).step(radianStep);
}

Declared addAngle(SchemaBuilder& b, const std::string& name, const std::int16_t& angle,
                  std::string_view help) {
    return b.add(name, angle, help).unit(angle16).step(angle16Step);
}

Declared addPoint(SchemaBuilder& b, const std::string& name, const Vec4& point, std::string_view help,
                  int lanes = 3) {
    return b.addVector(name, point, help, lanes).unit(units).step(lengthStep);
}

void declareCamera(SchemaBuilder& b, const Frame& f) {
    addPoint(b, "eye", f.state.shown.eye, "The active camera's eye").derived();
    addPoint(b, "look_at", f.state.shown.lookAt, "The point that the active camera looks at").derived();
    b.add("camera_id", f.state.cameraId, "Which of the three cameras is drawn")
        .range(1, 3)
        .choices(cameraIds)
        .game("camID")
        .at(0x0037897C);
    b.add("running", f.state.running, "The boss still updates its camera")
        .game("bossCamSW")
        .at("ccBoss", 0x150);
    b.add("camera_exists", f.parameters.cameraExists,
          "The boss made a camera. If not, camera 1 is active and quakes draw no random numbers")
        .game("bossCam")
        .at("ccBoss", 0x14C);
    b.add("volume", f.parameters.volume, "The game. Mutation adds the lift; Outbreak changes a square root")
        .range(1, 4)
        .choices(volumes);
    b.add("float_mode", f.parameters.floatMode, "How floats round: cut toward zero, or as the hardware does")
        .range(0, 1)
        .choices(floatModes);
}

void declareMoveTransfer(SchemaBuilder& b, const Frame& f) {
    addPoint(b, "move_transfer", f.state.cam.moveTransfer,
             "The eye's offset from the player: x aside, y back, z up. It starts as transfer")
        .game("MoveTransfer")
        .at(bossCam, 0xB0);
    b.add("mode", f.state.cam.mode, "What moves move_transfer.y")
        .choices(modes)
        .game("ResetFlg")
        .at(bossCam, 0x04);
    addPoint(b, "transfer", f.parameters.transfer,
             "The offset at the start. Its y is the near end of the zoom")
        .game("transfer")
        .at(bossCam, 0xA0);
    addLength(b, "max_range", f.parameters.maxRange, "From the near end of the zoom to the far end")
        .game("MaxRenge")
        .at(bossCam, 0xD8);
}

void declarePlayer(SchemaBuilder& b, const Frame& f) {
    addPoint(b, "player", f.state.player.pos, "Where the player is. An edit lasts only while he walks")
        .at("player", 0x40);
    addAngle(b, "player.heading", f.state.player.heading, "The way he faces: 0 is along -y, and π/2 along +x")
        .at("player", 0x68);
    b.add("player.walks", f.parameters.playerWalks, "The left stick moves him. If not, in.player places him");
    addPoint(b, "in.player", f.inputs.player, "Where he is put, unless he walks");
}

void declareBoss(SchemaBuilder& b, const Frame& f) {
    addPoint(b, "in.boss", f.inputs.boss, "Where the boss is").at("ccBoss", 0x40);
    addAngle(b, "in.boss.heading", f.inputs.bossHeading,
             "The way it faces. The camera reads it only at its death")
        .at("ccBoss", 0x68);
    b.add("in.boss_dies", f.inputs.commands.bossDies,
          "Stops the boss camera and shows the boss from camera 3")
        .oneShot()
        .game("BeginDeadEffect");
}

void declareTurn(SchemaBuilder& b, const Frame& f) {
    const Chase& chase = f.state.cam.chase;
    addAngle(b, "heading", chase.heading, "The way the boss camera faces").game("CamRot.z").at(bossCam, 0x38);
    addAngle(b, "heading16", chase.heading16, "heading as it was read before this frame's turn")
        .game("deg")
        .at(bossCam, 0xE0);
    addAngle(b, "target16", chase.target16, "The bearing from the player to the boss")
        .game("memDircZ")
        .at(bossCam, 0xE2);
    b.add("count", chase.count,
          "Frames at the turn limit since the heading last arrived. Past 20, turns double")
        .unit("frames")
        .game("count")
        .at(bossCam, 0xE8);
    addAngle(b, "turn_limit", chase.turnLimit,
             "The most of the difference that counts. A quarter of it is turned")
        .game("RemitRotMax")
        .at(bossCam, 0xE4);
    addAngle(b, "turn_limit_base", f.parameters.turnLimitBase,
             "What turn_limit becomes when the heading arrives")
        .game("RemitRot")
        .at(bossCam, 0xE6);
    b.add("init_lock", chase.initLock, "The next turn goes straight to the boss")
        .game("InitLock")
        .at(bossCam, 0x01);
    b.add("in.set_init_lock", f.inputs.commands.setInitLock, "Sets init_lock").oneShot();
}

void declareQuake(SchemaBuilder& b, const Frame& f) {
    const Commands& commands = f.inputs.commands;
    b.add("in.quake", commands.quake, "Draws three random numbers, and shakes the next update by them")
        .oneShot()
        .game("QuakeCam");
    addPoint(b, "in.quake_size", commands.quakeSize, "The most that a quake moves the view, either way")
        .step(1);
    b.add("quake_pending", f.state.cam.quakePending, "A shake that no update has used yet")
        .game("QuakeFlg")
        .at(bossCam, 0x02);
    addPoint(b, "quake_offset", f.state.cam.quakeOffset, "The pending shake. The update clears it")
        .step(1)
        .game("Quakevector")
        .at(bossCam, 0xC0);
    b.add("rand_draws", f.state.randDraws, "Draws made from the game's generator, which is all of its state")
        .unit("draws")
        .range(0, INT32_MAX);
    b.add("in.rand_skip", commands.randSkip,
          "Draws that the rest of the game makes before this frame's quake")
        .unit("draws")
        .range(0, INT32_MAX)
        .oneShot();
}

void declarePad(SchemaBuilder& b, const Frame& f) {
    const auto stick = [&](const std::string& name, const Lean& lean, std::uint32_t powerAt,
                           std::uint32_t angleAt) {
        b.add(name + ".power", lean.power, "How far the stick leans").at("pad", powerAt);
        addAngle(b, name + ".angle", lean.angle, "Which way it leans: 0 down, π/2 left, ±π up, -π/2 right")
            .step(0.02)
            .range(-toDouble(ps2::pi), toDouble(ps2::pi))
            .at("pad", angleAt);
    };
    const auto held = [&](const char* name, const bool& flag, std::string_view help) {
        b.add(name, flag, help).at("pad", 0x64);
    };
    const auto pressure = [&](const char* name, const Button& button, std::uint32_t offset) {
        b.add(name, button.pressure, "How hard it is held. A pad that cannot tell gives 0").at("pad", offset);
    };

    const Pad& pad = f.inputs.pad;
    b.add("scheme", f.state.scheme,
          "The controls: A zooms by the right stick, B by R1 and R2; 2 reverses turns")
        .range(0, 3)
        .choices(schemes)
        .at("save data", 0x8429);
    b.add("in.set_scheme", f.inputs.commands.setScheme,
          "Changes the scheme, before anything else in the frame")
        .range(-1, 3)
        .choices(schemeCommands)
        .oneShot()
        .game("setCameraCtrlType");
    b.add("camera_type", f.state.cam.cameraType, "The scheme as the boss camera last read it")
        .range(0, 3)
        .choices(schemes)
        .game("CameraType")
        .at(bossCam, 0x10C);
    stick("in.pad.left", pad.left, 0x48, 0x4C);
    stick("in.pad.right", pad.right, 0x49, 0x50);
    held("in.pad.l1", pad.l1.held, "Held. Schemes A: sways. Schemes B: eases in to the near end");
    held("in.pad.l2", pad.l2Held, "Held. Eases out to the far end");
    held("in.pad.r1", pad.r1.held, "Held. Schemes A: sways. Schemes B: zooms in");
    held("in.pad.r2", pad.r2.held, "Held. Schemes A: eases in to the near end. Schemes B: zooms out");
    pressure("in.pad.l1_pressure", pad.l1, 0x5C);
    pressure("in.pad.r1_pressure", pad.r1, 0x5D);
    pressure("in.pad.r2_pressure", pad.r2, 0x5F);
}

void declareWalk(SchemaBuilder& b, const Frame& f) {
    b.add("player.run_speed", f.parameters.runSpeed, "His speed with the stick at full lean")
        .unit("units/frame")
        .step(0.25)
        .at("player", 0x104);
    addPoint(b, "player.step", f.state.player.step, "The move that the left stick asked for", 2)
        .derived()
        .at("player", 0x290);
    addAngle(b, "player.camera_heading", f.state.player.cameraHeading,
             "The active camera's heading, from which that move was measured")
        .derived();
}

void declarePitch(SchemaBuilder& b, const Frame& f) {
    const BossCam& cam = f.state.cam;
    const Commands& commands = f.inputs.commands;
    const auto share = [&](const char* name, const Float& member, std::string_view help) {
        return b.add(name, member, help).unit(factor).step(0.01);
    };
    addAngle(b, "pitch", cam.pitch, "How far the boss camera looks down").game("Xrot").at(bossCam, 0xDC);
    b.add("pitch_follows_zoom", f.parameters.pitchFollowsZoom, "The pitch lessens as the eye draws back")
        .game("RenXrotFlg")
        .at(bossCam, 0x03);
    share("pitch_base", cam.pitchBase, "The share of the pitch at the far end")
        .game("BasisRot")
        .at(bossCam, 0x104);
    share("pitch_span", cam.pitchSpan, "The share that the near end adds")
        .game("LimitRot")
        .at(bossCam, 0x108);
    b.add("in.set_pitch", commands.setPitch, "Sets pitch to in.pitch, or adds in.pitch to it")
        .range(0, 2)
        .choices(pitchCommands)
        .oneShot();
    addAngle(b, "in.pitch", commands.pitch, "The argument of in.set_pitch");
    b.add("in.set_rot_x_limit", commands.setRotXLimit,
          "Sets pitch_base to in.rot_x_limit, and pitch_span to the rest of 1")
        .oneShot()
        .game("SetRotXLimit");
    share("in.rot_x_limit", commands.rotXLimit, "The argument of in.set_rot_x_limit");
    addAngle(b, "sway", cam.sway, "An extra turn about the player. The pad holds it within ±0.5")
        .game("ZrotCont")
        .at(bossCam, 0x100);
    b.add("sway_enabled", f.parameters.swayEnabled, "The pad may sway the eye")
        .game("ZrotControlFlg")
        .at(bossCam, 0x129);
    addLength(b, "lift", f.parameters.lift, "Extra height at the far end, from Mutation on")
        .at(laterBossCam, 0xDC);
}

void declareScript(SchemaBuilder& b, const Frame& f) {
    const BossCam& cam = f.state.cam;
    const Commands& commands = f.inputs.commands;
    b.add("in.set_mode", commands.setMode, "Starts a mode")
        .range(0, 6)
        .choices(modeCommands)
        .oneShot()
        .game("SetMode");
    addLength(b, "in.mode_range", commands.modeRange, "The distance that mode 3 or 4 asks for");
    b.add("range_goal", cam.range.goal, "Where mode 3 or 4 is taking move_transfer.y")
        .unit(units)
        .step(lengthStep)
        .at(laterBossCam, 0xD0);
    b.add("range_started", cam.range.started, "Mode 3 or 4 has worked out its goal").at(laterBossCam, 0x130);
    addLength(b, "range_saved", cam.range.saved, "move_transfer.y before mode 3, for mode 4 to go back to")
        .at(laterBossCam, 0x134);
    b.add("ex_lock", cam.exLock, "Shuts out the pad unless 0. Mode 3 sets bit 0x10, and mode 5 bit 0x01")
        .game("ExLock")
        .at(bossCam, 0x128);
    b.add("lock", cam.lock, "Freezes cam_pos and cam_view. Quakes still shake the view")
        .game("lock")
        .at(bossCam, 0x00);
    b.add("in.free_cam", commands.freeCam, "In mode 5, puts the camera at in.free_eye and in.free_look_at")
        .oneShot()
        .game("SetFreeCamPosView");
    addPoint(b, "in.free_eye", commands.freeEye, "The eye for in.free_cam");
    addPoint(b, "in.free_look_at", commands.freeLookAt, "The look-at for in.free_cam");
    addPoint(b, "kept_eye", cam.kept.eye, "cam_pos before mode 5, for mode 6 to go back to", 4);
    addPoint(b, "kept_look_at", cam.kept.lookAt, "cam_view before mode 5, for mode 6 to go back to", 4);
    b.add("in.set_move_transfer", commands.setMoveTransfer,
          "Overwrites move_transfer with in.move_transfer. The game has no such call")
        .oneShot();
    addPoint(b, "in.move_transfer", commands.moveTransfer, "The argument of in.set_move_transfer");
    b.add("in.off", commands.off, "Stops the boss camera and hands its view to camera 1")
        .oneShot()
        .game("OffBossCamera");
}

void declareFieldCamera(SchemaBuilder& b, const State& state) {
    const std::uint32_t base = cameraAddresses[0];
    const Camera& camera = state.camera(CameraSlot::Field);
    const FieldOrbit& orbit = state.orbit;
    addAngle(b, "camera.1.yaw16", orbit.yaw16, "Camera 1's heading about the player").at(base + 0x58);
    addAngle(b, "camera.1.pitch16", orbit.pitch16, "How far it looks down. Schemes A keep it at 1512")
        .at(base + 0x5A);
    addLength(b, "camera.1.distance", orbit.distance, "From its eye to its look-at, held within 280 to 1950")
        .at(base + 0x54);
    addPoint(b, "camera.1.eye", camera.eye, "Camera 1's eye. An edit lasts only while it is not active", 4)
        .at(base);
    addPoint(b, "camera.1.look_at", camera.lookAt,
             "Camera 1's look-at. An edit lasts only while it is not active", 4)
        .at(base + 0x10);
    constexpr std::string_view unused = "Always 0 here. At a hand-back the game leaves a stray value in it";
    addAngle(b, "camera.1.rot.x", orbit.rot.x, "Camera 1's pitch").at(base + 0x20);
    addAngle(b, "camera.1.rot.y", orbit.rot.y, unused).derived().at(base + 0x24);
    addAngle(b, "camera.1.rot.z", orbit.rot.z,
             "The heading that the player walks by while camera 1 is active")
        .at(base + 0x28);
    addAngle(b, "camera.1.rot.w", orbit.rot.w, unused).derived().at(base + 0x2C);
}

void declareBossCamera(SchemaBuilder& b, const State& state) {
    const std::uint32_t base = cameraAddresses[1];
    const Camera& camera = state.camera(CameraSlot::Boss);
    addPoint(b, "cam_pos", state.cam.steady.eye, "The eye before the quake. An edit lasts only under lock", 4)
        .game("CamPos")
        .at(bossCam, 0x20);
    addPoint(b, "cam_view", state.cam.steady.lookAt,
             "The look-at before the quake. An edit lasts only under lock", 4)
        .game("CamView")
        .at(bossCam, 0x10);
    addPoint(b, "camera.2.eye", camera.eye, "cam_pos with the quake", 4).at(base);
    addPoint(b, "camera.2.look_at", camera.lookAt, "cam_view with the quake", 4).at(base + 0x10);
}

void declareEventCamera(SchemaBuilder& b, const Frame& f) {
    const std::uint32_t base = cameraAddresses[2];
    const Camera& camera = f.state.camera(CameraSlot::Event);
    addLength(b, "death.distance", f.parameters.deathDistance,
              "How far in front of the dead boss camera 3 stands");
    addLength(b, "death.height", f.parameters.deathHeight, "How far above the dead boss camera 3 stands");
    addPoint(b, "camera.3.eye", camera.eye, "Camera 3's eye, placed once at the death", 4).at(base);
    addPoint(b, "camera.3.look_at", camera.lookAt, "Where the boss died", 4).at(base + 0x10);
}

void declareMatrix(SchemaBuilder& b, std::string_view name, const Mat4& matrix, std::string_view block,
                   std::uint32_t offset, std::string_view help) {
    for (std::uint32_t i = 0; i < matrix.size(); ++i)
        b.addVector(fmt::format("{}.{}", name, i), matrix[i], help).derived().at(block, offset + 0x10 * i);
}

} // namespace

Schema makeSchema() {
    SchemaBuilder b{FrameData(Frame{})};
    const auto& f = b.defaults<Frame>();

    b.group("Camera");
    declareCamera(b, f);
    b.group(moveTransferGroup);
    declareMoveTransfer(b, f);
    b.group(playerGroup);
    declarePlayer(b, f);
    b.group(bossGroup);
    declareBoss(b, f);
    b.group(turnGroup);
    declareTurn(b, f);
    b.group(quakeGroup);
    declareQuake(b, f);
    b.group("Pad");
    declarePad(b, f);
    b.group("Walking");
    declareWalk(b, f);
    b.group("Pitch, sway and lift");
    declarePitch(b, f);
    b.group("Scripted moves");
    declareScript(b, f);
    b.group(cameraGroups[0]);
    declareFieldCamera(b, f.state);
    b.group(cameraGroups[1]);
    declareBossCamera(b, f.state);
    b.group(cameraGroups[2]);
    declareEventCamera(b, f);

    b.group("Matrices");
    declareMatrix(b, "world_view", f.state.worldView, "ccCam", 0x10,
                  "World to view: x right, y down, z ahead. A frame behind cameras 2 and 3");
    declareMatrix(b, "world_screen", f.state.worldScreen, "ccView", 0xD0,
                  "World to pixels of the 512 × 448 picture, whose centre is at (2048, 2048)");

    b.pin("move_transfer.y", 200, 4000);
    b.pin("move_transfer.z", 0, 1500);
    b.pin("turn_limit_base", 0, 8192);
    b.governs("turn_limit_base", "turn_limit");
    for (const std::string axis : {".x", ".y", ".z"})
        b.governs("transfer" + axis, "move_transfer" + axis);

    return std::move(b).finish();
}

} // namespace camscope::boss
