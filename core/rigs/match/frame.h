#pragma once

#include "camscope/math/vec3.h"
#include "camscope/model/frame_data.h"

#include <array>
#include <cstdint>
#include <limits>

/// The match camera of Super Smash Bros. Melee (NTSC 1.02), mode 0. x is right, y up and z toward the
/// viewer; the fight is on the plane z = 0. fields.cpp says what each member means.
namespace camscope::match {

constexpr int maxSubjects = 70;

struct Vec2 {
    float x = 0;
    float y = 0;
};

struct Rect {
    float left = 0;
    float right = 0;
    float top = 0;
    float bottom = 0;

    float width() const { return right - left; }
    float height() const { return top - bottom; }

    friend bool operator==(const Rect&, const Rect&) = default;
};

struct Stage {
    Rect bounds{-170, 170, 120, -60};
    Vec2 offset;
    float fov = 30;
    float panDegrees = -10;
    float yawGain = 0.2F;
    float pitchGain = 0.2F;
    float trackRatio = 1;
    float trackSmooth = 1;
    float minDepth = 82;
    float maxDepth = 1000;
    float floorY = -10000;
    float eyeFloor = std::numeric_limits<float>::lowest();

    /// How far down subjects are followed.
    float low() const { return bounds.bottom > floorY + 1 ? bounds.bottom : floorY + 1; }
};

struct CameraConstants {
    float pitchRef = -30;
    float pitchMax = 5;
    float pitchMin = -7;
    float yawMax = 17.5F;
    float yawMin = -17.5F;
    float biasNear = 0;
    float biasFar = 0.0682F;
    float biasSpreadNear = 60;
    float biasSpreadFar = 120;
    float lookRateNear = 0.05F;
    float lookRateFar = 0.1F;
    float lookSpreadNear = 120;
    float lookSpreadFar = 900;
    float eyeRate = 0.15F;
    float fovRate = 0.1F;
    Vec2 quakeNear{1, 1};
    Vec2 quakeFar{0.6F, 0.6F};
    float zoomRate = 0.02F;
    float zoomMax = 1;
    float zoomMin = 0.14F;
    float zoomHoldFrames = 1200;
    float zoomReturn = -0.2F;
    float quakeSinglePlayer = 1.2F;
    std::array<float, 4> weights{1.5F, 1.32F, 1.16F, 1};
};

struct Parameters {
    Stage stage;
    float aspect = 1.2173333F;
    float quakeScale = 1;
    bool singlePlayer = false;
    std::int32_t playerSubject = 0;
    std::int32_t sandbagSubject = -1;
    CameraConstants tuning;
};

/// Signed offsets from a subject's anchor.
struct Extents {
    float left = -1;
    float right = 1;
    float top = 1;
    float bottom = -1;
    float radius = 1;
};

/// 32 bits wide, as in the game, where any other value behaves as Active.
enum class SubjectMode : std::int32_t { Active, Inactive, Auto }; // NOLINT(performance-enum-size)

/// The part of a CmSubject that its owner writes.
struct SubjectInputs {
    bool present = false;
    bool onLedge = false;
    bool forceInactive = false;
    bool snapExt = false;
    SubjectMode mode = SubjectMode::Active;
    Vec3f pos;
    Vec3f bonePos;
    float facingDir = 0;
    Extents targetExt;
};

struct Inputs {
    bool snap = false;
    bool playerDead = false;
    bool holdOffPlane = false;
    Vec2 quake;
    float cstickY = 0;
    float playerZ = 0;
    std::array<SubjectInputs, maxSubjects> subjects;
};

/// The answer of a framing check, and its reason.
enum class Verdict : std::uint8_t { Absent, Framed, Inactive, LockedOut, OutsideZone };

/// The part of a CmSubject that the camera writes. The defaults are those of a new subject.
struct SubjectState {
    Extents ext;
    Vec2 screen;
    std::int16_t stateTimer = 0;
    bool present = false;
    bool wasFramed = false;
    bool onScreen = false;
    Verdict verdict = Verdict::Absent; ///< Of the last check for the main box. The game does not keep it.
};

struct FrameBox {
    Rect edges;
    float depth = 0;
    std::int32_t count = 0;

    float spread() const { return edges.width() > edges.height() ? edges.width() : edges.height(); }
};

struct Transform {
    Vec3f eye;
    Vec3f lookAt;
    Vec3f smoothLookAt{0, 10, 0};
    Vec3f targetLookAt{0, 10, 0};
    Vec3f smoothEye{0, 40.241425F, 300.241F};
    Vec3f targetEye{0, 40.241425F, 300.241F};
    float fov = 30;
    float targetFov = 30;
    FrameBox box;
};

struct MeanWidth {
    float mean = 0;
    float sum = 0;
    std::int16_t count = 0;
};

struct State {
    Transform main; ///< The one on screen.
    Transform copy; ///< The same without the zoom pull.
    Vec2 shake;
    float zoom = 1;
    float zoomDistance = -1;
    std::int16_t zoomHold = 0;
    MeanWidth boundsWidth;
    std::array<SubjectState, maxSubjects> subjects;
};

using Frame = FrameOf<Parameters, Inputs, State>;

} // namespace camscope::match
