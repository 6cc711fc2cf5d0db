#include "core/rigs/match/fields.h"

#include "core/model/schema/schema_builder.h"
#include "core/rigs/match/frame.h"

#include <fmt/format.h>

namespace camscope::match {
namespace {

constexpr std::string_view units = "units";
constexpr std::string_view degrees = "deg";
constexpr std::string_view perFrame = "/frame";
constexpr std::string_view factor = "×";

constexpr std::array<Choice, 3> subjectModes{{{0, "Active"}, {1, "Inactive"}, {2, "Auto"}}};

void declareView(SchemaBuilder& b, const std::string& prefix, const Transform& t, std::uint32_t base) {
    b.addVector(prefix + "eye", t.eye, "The eye as drawn: smoothed, shaken and kept above the eye floor")
        .unit(units)
        .derived();
    b.addVector(prefix + "look_at", t.lookAt, "The point looked at: smoothed and shaken")
        .unit(units)
        .derived();
    b.add(prefix + "fov", t.fov, "The vertical field of view, easing toward its target")
        .unit(degrees)
        .step(0.1)
        .above(0)
        .below(180)
        .at("camera", base + 0x30);
}

void declareTargets(SchemaBuilder& b, const std::string& prefix, const Transform& t, std::uint32_t base) {
    b.addVector(prefix + "smooth_eye", t.smoothEye, "The eye before the quake")
        .unit(units)
        .step(0.5)
        .at("camera", base + 0x18);
    b.addVector(prefix + "smooth_look_at", t.smoothLookAt, "The look-at before the quake")
        .unit(units)
        .step(0.5)
        .at("camera", base);
    b.addVector(prefix + "target_eye", t.targetEye,
                "Where the eye is heading. An edit lasts only during a hold")
        .unit(units)
        .step(0.5)
        .at("camera", base + 0x24);
    b.addVector(prefix + "target_look_at", t.targetLookAt,
                "Where the look-at is heading. An edit lasts only during a hold")
        .unit(units)
        .step(0.5)
        .at("camera", base + 0x0C);
    b.add(prefix + "target_fov", t.targetFov, "Taken from stage.fov on every frame")
        .unit(degrees)
        .step(0.1)
        .at("camera", base + 0x34);
}

void declareBox(SchemaBuilder& b, const std::string& prefix, const FrameBox& box) {
    const auto length = [&](const char* name, const float& member, std::string_view help) {
        b.add(prefix + "frame_box." + name, member, help).unit(units).derived();
    };
    length("left", box.edges.left, "The least x of the framed subjects' scaled extents");
    length("right", box.edges.right, "The greatest x of the framed subjects' scaled extents");
    length("top", box.edges.top, "The greatest y of the framed subjects' scaled extents");
    length("bottom", box.edges.bottom, "The least y of the framed subjects' scaled extents, less a margin");
    length("depth", box.depth, "A rough distance that only the quake uses; not the eye's");
    b.add(prefix + "frame_box.count", box.count, "How many subjects are in the box").derived();
}

void declareSubject(SchemaBuilder& b, int slot, const SubjectInputs& given, const SubjectState& kept) {
    const std::string in = fmt::format("in.subject.{}.", slot);
    const std::string out = fmt::format("subject.{}.", slot);
    const auto extents = [&](const std::string& prefix, const std::string& name, const Extents& ext,
                             std::uint32_t offset, std::string_view help, std::string_view radiusHelp) {
        const auto extent = [&](const char* side, const char* lane, const float& member,
                                std::string_view text) {
            b.add(prefix + name + side, member, text)
                .unit(units)
                .step(0.25)
                .game(name + lane)
                .at("subject", offset);
            offset += 4;
        };
        extent(".left", ".h.x", ext.left, help);
        extent(".right", ".h.y", ext.right, help);
        extent(".top", ".v.x", ext.top, help);
        extent(".bottom", ".v.y", ext.bottom, help);
        extent(".radius", ".v.z", ext.radius, radiusHelp);
    };

    b.slot("subject", slot);
    b.add(in + "state", given.mode,
          "Active is framed and Inactive is not. Auto is framed in the middle 30% of the bounds")
        .choices(subjectModes)
        .pinned()
        .game("state")
        .at("subject", 0x08);
    b.presence(b.add(in + "present", given.present,
                     "Whether the subject exists. While 0, its other inputs are ignored")
                   .id());
    b.add(in + "force_inactive", given.forceInactive, "Not framed, whatever the state")
        .game("force_inactive")
        .at("subject", 0x0C);
    b.addVector(in + "pos", given.pos, "The anchor of the subject's extents. z is never read")
        .unit(units)
        .step(0.5)
        .game("pos")
        .at("subject", 0x10);
    extents(in, "target_ext", given.targetExt, 0x40,
            "The signed offset from pos that the extent eases toward", "What the radius eases toward");
    b.add(in + "snap_ext", given.snapExt, "Sets the extents to their targets at once").oneShot();
    b.addVector(in + "bone_pos", given.bonePos,
                "The point that is tested for being on screen and that a zoom aims at")
        .unit(units)
        .step(0.5)
        .game("bone_pos")
        .at("subject", 0x1C);
    b.add(in + "facing_dir", given.facingDir,
          "1 right, -1 left. The camera does not read it: the owner mirrors the extents")
        .game("facing_dir")
        .at("subject", 0x28);
    b.add(in + "on_ledge", given.onLedge, "The fighter hangs on a ledge. The camera does not read it")
        .game("on_ledge")
        .at("subject", 0x0C);

    b.add(out + "present", kept.present,
          "Whether the subject is live. If not, the next step that has it makes it anew");
    extents(out, "ext", kept.ext, 0x2C, "The signed offset from pos. It moves 0.5 a frame while framed",
            "Eased like the extents, but not used for framing");
    b.add(out + "state_timer", kept.stateTimer, "What is left of an Auto subject's lockout")
        .unit("checks")
        .game("state_timer")
        .at("subject", 0x0E);
    b.add(out + "was_framed", kept.wasFramed,
          "Framed since its last lockout, so leaving the Auto zone starts another")
        .game("was_framed")
        .at("subject", 0x0C);
    b.addVector(out + "screen", kept.screen, "bone_pos in the 640 × 480 picture, from the top left")
        .unit("px")
        .derived();
    b.add(out + "on_screen", kept.onScreen, "Whether bone_pos is in the picture").derived();
}

void declareStage(SchemaBuilder& b, const Stage& s) {
    const auto add = [&](const char* name, const float& member, std::string_view help) {
        return b.add(std::string("stage.") + name, member, help).perFrame();
    };
    constexpr std::string_view bound = "A camera bound: the view is slid to stay inside it";
    add("bounds.left", s.bounds.left, bound).unit(units).step(0.5).at("stage", 0x00);
    add("bounds.right", s.bounds.right, bound).unit(units).step(0.5).at("stage", 0x04);
    add("bounds.top", s.bounds.top, bound).unit(units).step(0.5).at("stage", 0x08);
    add("bounds.bottom", s.bounds.bottom, bound).unit(units).step(0.5).at("stage", 0x0C);
    b.addVector("stage.offset", s.offset, "The stage's camera centre")
        .perFrame()
        .unit(units)
        .step(0.5)
        .at("stage", 0x10);
    add("fov", s.fov, "The full vertical field of view")
        .unit(degrees)
        .step(0.1)
        .above(0)
        .below(180)
        .game("vertical tilt")
        .at("stage", 0x18);
    add("pan_degrees", s.panDegrees, "Added to the pitch, despite its name. Negative looks down")
        .unit(degrees)
        .step(0.1)
        .at("stage", 0x1C);
    add("yaw_gain", s.yawGain, "Turn for each unit that the box is off centre")
        .unit("deg/unit")
        .step(0.002)
        .at("stage", 0x20);
    add("pitch_gain", s.pitchGain, "Tilt for each unit that the box is above the reference height")
        .unit("deg/unit")
        .step(0.002)
        .at("stage", 0x24);
    add("track_ratio", s.trackRatio, "Scales every subject's extents")
        .unit(factor)
        .step(0.01)
        .at("stage", 0x28);
    add("track_smooth", s.trackSmooth, "Scales both smoothing rates; larger is faster")
        .unit(factor)
        .step(0.01)
        .at("stage", 0x30);
    add("min_depth", s.minDepth, "The nearest that the target eye comes")
        .unit(units)
        .game("zoom rate")
        .at("stage", 0x34);
    add("max_depth", s.maxDepth, "The farthest that the target eye goes")
        .unit(units)
        .above(0)
        .at("stage", 0x38);
    add("floor_y", s.floorY, "A floor that subjects are not followed below, such as Brinstar's acid")
        .unit(units)
        .at("stage", 0x724);
    add("eye_floor", s.eyeFloor, "The lowest y of the final eye").unit(units);
}

void declareZoom(SchemaBuilder& b, const Frame& f) {
    b.add("single_player", f.parameters.singlePlayer, "A one-player mode, in which the C-stick zooms");
    b.add("player_subject", f.parameters.playerSubject, "The first player's subject, or -1")
        .range(-1, maxSubjects - 1);
    b.add("sandbag_subject", f.parameters.sandbagSubject, "The Sandbag's subject, or -1")
        .range(-1, maxSubjects - 1);
    b.add("in.cstick_y", f.inputs.cstickY, "The first player's C-stick. Up zooms in, from 0.85")
        .range(-1, 1)
        .step(0.01)
        .at("pad", 0x2C);
    b.add("in.player_dead", f.inputs.playerDead,
          "The first player is knocked out, so the zoom does not follow them");
    b.add("in.hold_off_plane", f.inputs.holdOffPlane,
          "Holds the targets while the player is over 30 from the plane")
        .at("camera", 0x399);
    b.add("in.player_z", f.inputs.playerZ, "The first player's z").unit(units).at("fighter", 0xB8);
    b.add("zoom", f.state.zoom, "1 is no zoom; smaller is closer")
        .unit(factor)
        .step(0.005)
        .at("camera", 0x2BC);
    b.add("zoom_hold", f.state.zoomHold, "How long until the zoom starts to return")
        .unit("frames")
        .at("camera", 0x2BA);
    b.add("zoom_distance", f.state.zoomDistance, "The target eye's distance when last unzoomed")
        .unit(units)
        .at("camera", 0x2C0);
}

void declareTuning(SchemaBuilder& b, const CameraConstants& t) {
    const auto add = [&](const char* name, const float& member, std::uint32_t offset, std::string_view unit,
                         double step, std::string_view help) {
        b.add(std::string("tuning.") + name, member, help).unit(unit).step(step).at("tuning", offset);
    };
    add("pitch_ref", t.pitchRef, 0x08, units, 0.5, "Added to the box's height before the pitch gain");
    add("pitch_max", t.pitchMax, 0x0C, degrees, 0.1, "The highest pitch, before the stage's pan");
    add("pitch_min", t.pitchMin, 0x10, degrees, 0.1, "The lowest pitch, before the stage's pan");
    add("yaw_max", t.yawMax, 0x14, degrees, 0.1, "The farthest turn to the left");
    add("yaw_min", t.yawMin, 0x18, degrees, 0.1, "The farthest turn to the right");
    add("bias_near", t.biasNear, 0x1C, "", 0.001, "The height bias for a small box");
    add("bias_far", t.biasFar, 0x20, "", 0.001, "The height bias for a large box");
    add("bias_spread_near", t.biasSpreadNear, 0x24, units, 1,
        "The box size at which the bias starts to ramp");
    add("bias_spread_far", t.biasSpreadFar, 0x28, units, 1, "The box size at which the bias stops ramping");
    add("look_rate_near", t.lookRateNear, 0x2C, perFrame, 0.001, "The look-at's smoothing for a small box");
    add("look_rate_far", t.lookRateFar, 0x30, perFrame, 0.001, "The look-at's smoothing for a large box");
    add("look_spread_near", t.lookSpreadNear, 0x34, units, 1,
        "The box size at which that rate starts to ramp");
    add("look_spread_far", t.lookSpreadFar, 0x38, units, 1, "The box size at which that rate stops ramping");
    add("eye_rate", t.eyeRate, 0x3C, perFrame, 0.001, "The share of the way that the eye moves");
    add("fov_rate", t.fovRate, 0x44, perFrame, 0.001, "The share of the way that the field of view moves");
    add("quake_y_near", t.quakeNear.y, 0x54, factor, 0.01, "The vertical quake gain at stage.min_depth");
    add("quake_x_near", t.quakeNear.x, 0x58, factor, 0.01, "The horizontal quake gain at stage.min_depth");
    add("quake_y_far", t.quakeFar.y, 0x5C, factor, 0.01, "The vertical quake gain at stage.max_depth");
    add("quake_x_far", t.quakeFar.x, 0x60, factor, 0.01, "The horizontal quake gain at stage.max_depth");
    add("zoom_rate", t.zoomRate, 0xD4, perFrame, 0.001, "The zoom's change at full stick");
    add("zoom_max", t.zoomMax, 0xD8, factor, 0.005, "The widest zoom");
    add("zoom_min", t.zoomMin, 0xDC, factor, 0.005, "The closest zoom");
    add("zoom_hold_frames", t.zoomHoldFrames, 0xE0, "frames", 1,
        "How long a zoom stays after the stick is let go");
    add("zoom_return", t.zoomReturn, 0xE4, "", 0.005, "The stick value that is assumed after that");
    add("quake_single_player", t.quakeSinglePlayer, 0xE8, factor, 0.01,
        "The extra quake gain in one-player modes");
    for (std::uint32_t i = 0; i < t.weights.size(); ++i) {
        b.add(fmt::format("tuning.weight.{}", i + 1), t.weights[i],
              "Scales the extents when this many subjects are framed")
            .unit(factor)
            .step(0.01)
            .at(0x803BCBA0 + 4 * i);
    }
}

} // namespace

Schema makeSchema() {
    SchemaBuilder b{FrameData(Frame{})};
    const auto& f = b.defaults<Frame>();

    b.group("Camera");
    declareView(b, "", f.state.main, 0x14);
    b.add("aspect", f.parameters.aspect, "The view's width over its height. It is not 640 / 480")
        .step(0.005)
        .above(0)
        .at(0x803BCB98);
    b.group(targetsGroup);
    declareTargets(b, "", f.state.main, 0x14);
    b.add("in.snap", f.inputs.snap, "Ends the frame with a jump to the targets, as a match's start does")
        .oneShot();

    b.group(framingGroup);
    declareBox(b, "", f.state.main.box);

    for (int slot = 0; slot < maxSubjects; ++slot)
        declareSubject(b, slot, f.inputs.subjects[slot], f.state.subjects[slot]);

    b.group(stageGroup);
    declareStage(b, f.parameters.stage);

    b.group("Quake");
    b.addVector("in.quake", f.inputs.quake, "This frame's quake offset. 1 is about ten pixels")
        .step(0.02)
        .at("camera", 0xA4);
    b.add("quake_scale", f.parameters.quakeScale, "The quake's strength, from the match rules")
        .unit(factor)
        .step(0.01)
        .at("camera", 0xAC);
    b.addVector("shake", f.state.shake, "What the quake adds to the eye and the look-at")
        .unit(units)
        .derived()
        .at("camera", 0x84);

    b.group("One-player modes");
    declareZoom(b, f);

    b.group("Tuning");
    declareTuning(b, f.parameters.tuning);

    b.group("Unzoomed copy");
    declareView(b, "copy.", f.state.copy, 0x4C);
    declareTargets(b, "copy.", f.state.copy, 0x4C);
    declareBox(b, "copy.", f.state.copy.box);

    b.group("Mean bounds width");
    const MeanWidth& width = f.state.boundsWidth;
    b.add("bounds_width.mean", width.mean, "The bounds' mean width, for the end-of-match bonuses")
        .unit(units)
        .at("camera", 0x2B0);
    b.add("bounds_width.sum", width.sum, "The sum behind the mean").unit(units).at("camera", 0x2B4);
    b.add("bounds_width.count", width.count, "How many frames are in the sum; it restarts past 1000")
        .at("camera", 0x2B8);

    b.pin("stage.fov", 10, 70);
    b.pin("stage.track_ratio", 0.5, 3);
    b.pin("stage.track_smooth", 0.1, 4);
    for (const char* state : {"fov", "target_fov", "copy.fov", "copy.target_fov"})
        b.governs("stage.fov", state);

    return std::move(b).finish();
}

} // namespace camscope::match
