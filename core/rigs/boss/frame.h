#pragma once

#include "camscope/model/frame_data.h"
#include "core/math/ps2_random.h"
#include "core/math/ps2_vectors.h"

#include <array>
#include <cstdint>

/// The boss camera of .hack//Infection and its sequels, ccBossCam. z is up; heading 0 faces -y and π/2
/// faces +x. fields.cpp says what each member means.
namespace camscope::boss {

using ps2::Arithmetic;
using ps2::Float;
using ps2::Mat4;
using ps2::Number;
using ps2::Vec4;
using namespace ps2::literals;

inline constexpr Vec4 origin{0_f, 0_f, 0_f, 1_f};

enum class Volume : std::uint8_t { Infection = 1, Mutation, Outbreak, Quarantine };

enum class CameraSlot : std::uint8_t { Field = 1, Boss, Event };

/// The player's choice of controls.
enum class Scheme : std::uint8_t { A1, A2, B1, B2 };

/// Schemes A zoom with the right stick, and schemes B with the shoulder buttons.
constexpr bool isSchemeA(Scheme scheme) {
    return scheme == Scheme::A1 || scheme == Scheme::A2;
}

/// A-2 and B-2 turn the other way.
constexpr bool isReversed(Scheme scheme) {
    return scheme == Scheme::A2 || scheme == Scheme::B2;
}

/// 32 bits wide, as in the game, since an edit may store any number.
enum class Mode : std::int32_t { // NOLINT(performance-enum-size)
    Pad,
    EasingIn,
    EasingOut,
    DrawingBack,
    ComingBack,
    Free,
    EndFree
};

enum class PitchCommand : std::uint8_t { None, Set, Add };

struct Parameters {
    Volume volume = Volume::Infection;
    FloatMode floatMode = FloatMode::Truncate;
    bool cameraExists = true;
    bool pitchFollowsZoom = true;
    bool swayEnabled = false;
    bool playerWalks = false;
    std::int16_t turnLimitBase = 1280;
    Vec4 transfer{0_f, 1000_f, 200_f, 1_f};
    Float maxRange = 1000_f;
    Float lift;
    Float deathDistance = 2000_f;
    Float deathHeight = 2000_f;
    Float runSpeed = 27.5_f;

    Arithmetic fpu() const { return Arithmetic(floatMode); }
    Float nearEnd() const { return transfer.y; }
    Float farEnd() const { return fpu().add(transfer.y, maxRange); }
};

/// A stick, as the game's pad code hands it on.
struct Lean {
    std::uint8_t power = 0;
    Float angle;
};

struct Button {
    bool held = false;
    std::uint8_t pressure = 0;
};

struct Pad {
    Lean left;
    Lean right;
    Button l1;
    Button r1;
    Button r2;
    bool l2Held = false;
};

/// Calls from the boss's script. One is made on each frame where its member is not at the default, and the
/// members after it are its arguments.
struct Commands {
    std::int16_t setScheme = -1;
    std::int32_t randSkip = 0;
    bool setMoveTransfer = false;
    Vec4 moveTransfer = origin;
    PitchCommand setPitch = PitchCommand::None;
    Float pitch;
    bool setRotXLimit = false;
    Float rotXLimit;
    Mode setMode = Mode::Pad;
    Float modeRange;
    bool freeCam = false;
    Vec4 freeEye = origin;
    Vec4 freeLookAt = origin;
    bool setInitLock = false;
    bool quake = false;
    Vec4 quakeSize{35_f, 35_f, 35_f, 1_f};
    bool off = false;
    bool bossDies = false;
};

struct Inputs {
    Vec4 boss{0_f, -500_f, 0_f, 1_f};
    Float bossHeading;
    Vec4 player = origin;
    Pad pad;
    Commands commands;
};

struct Camera {
    Vec4 eye;
    Vec4 lookAt;
};

struct Player {
    Vec4 pos = origin;
    Float heading;
    Vec4 step;
    Float cameraHeading;
};

/// What camera 1 has beyond its eye and look-at.
struct FieldOrbit {
    static constexpr std::int16_t restingPitch = 1512;

    Vec4 rot;
    std::int16_t yaw16 = 0;
    std::int16_t pitch16 = restingPitch;
    Float distance = 970_f;
};

struct Chase {
    Float heading;
    std::int16_t heading16 = 0;
    std::int16_t target16 = 0;
    std::int16_t turnLimit = 1280;
    bool initLock = true;
    std::int32_t count = 0;
};

/// Modes 3 and 4.
struct RangeMove {
    std::int32_t goal = 0;
    bool started = false;
    Float saved;
};

struct BossCam {
    Mode mode = Mode::Pad;
    Scheme cameraType = Scheme::A1;
    bool lock = false;
    std::uint8_t exLock = 0;
    Vec4 moveTransfer = Parameters{}.transfer;
    RangeMove range;
    Chase chase;
    Float pitch;
    Float pitchBase;
    Float pitchSpan = 1_f;
    Float sway;
    Camera steady{origin, {}}; ///< CamPos and CamView: the view before the quake.
    Camera kept;               ///< What mode 6 goes back to.
    bool quakePending = false;
    Vec4 quakeOffset = origin;
};

struct State {
    Camera shown;
    CameraSlot cameraId = CameraSlot::Boss;
    bool running = true;
    bool shaken = false; ///< This frame's update used a quake. The game does not keep it.
    Scheme scheme = Scheme::A1;
    Player player;
    BossCam cam;
    std::array<Camera, 3> cameras;
    FieldOrbit orbit;
    Mat4 worldView;
    Mat4 worldScreen;
    std::int32_t randDraws = 0;
    ps2::Random random;

    Camera& camera(CameraSlot id) { return cameras[static_cast<std::size_t>(id) - 1]; }
    const Camera& camera(CameraSlot id) const { return cameras[static_cast<std::size_t>(id) - 1]; }
};

/// Whether the boss has a camera and still updates it.
constexpr bool isRunning(const Parameters& parameters, const State& state) {
    return parameters.cameraExists && state.running;
}

using Frame = FrameOf<Parameters, Inputs, State>;

} // namespace camscope::boss
