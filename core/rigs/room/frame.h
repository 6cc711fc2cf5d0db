#pragma once

#include "camscope/model/frame_data.h"
#include "core/math/ps1_math.h"
#include "core/rigs/room/flags.h"

#include <array>

/// The follow camera and room camera bytes of Rugrats: Search for Reptar (SLUS-006.50). y points down, and
/// a turn is 4096. fields.cpp says what each member means.
namespace camscope::room {

using ps1::Matrix;
using ps1::Vector;
using ps1::Word;

constexpr int maxRooms = 128;

using RoomNumber = std::int32_t;
constexpr RoomNumber noRoom = -1;

struct Box {
    Vector min{-16384, -16384, -16384};
    Vector max{16384, 16384, 16384};

    /// Its faces count as inside. A box that is inside out holds nothing.
    bool holds(const Vector& p) const {
        return min.x <= p.x && p.x <= max.x && min.z <= p.z && p.z <= max.z && min.y <= p.y && p.y <= max.y;
    }

    bool meets(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.z <= other.max.z && other.min.z <= max.z &&
               min.y <= other.max.y && other.min.y <= max.y;
    }

    Vector nearestTo(const Vector& p) const {
        return {limited(p.x, min.x, max.x), limited(p.y, min.y, max.y), limited(p.z, min.z, max.z)};
    }
};

struct Room {
    Box box;
    Vector post;
    std::uint8_t cameraByte = 1;
    bool hasCamera = true;
};

struct Parameters {
    bool snapOnSwitch = true;
    std::int32_t level = 1;
    std::int32_t character = 1;
    std::array<bool, maxRooms> declared{}; ///< Apart from `rooms`, so that each frame can scan it quickly.
    std::array<Room, maxRooms> rooms;

    /// Room 0 stands in while no room is declared.
    bool hasRoom(RoomNumber number) const {
        static constexpr std::array<bool, maxRooms> none{};
        if (number < 0 || number >= maxRooms)
            return false;
        return declared[number] || (number == 0 && declared == none);
    }
};

/// 32 bits wide and signed, like the field that sets it.
enum class Moved : std::int32_t { WorkItOut = -1, No, Yes }; // NOLINT(performance-enum-size)

struct Player {
    Vector position;
    Word heading;
    Word speed;
    Moved moved = Moved::WorkItOut;
    Word floorY;
};

namespace button {
inline constexpr Flags l2{256};
inline constexpr Flags r2{512};
inline constexpr Flags l1{1024};
inline constexpr Flags r1{2048};
} // namespace button

struct Inputs {
    Player player;
    Flags pad;
    bool levelStart = false;
    bool cineEnd = false;
    bool reenter = false;
};

struct Glance {
    Word yaw;
    Word pitch;
    Word toYaw;
    Word toPitch;
    bool back = false;

    bool isActive() const { return toYaw != 0 || toPitch != 0; }
};

/// What a step must know of the inputs of the one before.
struct LastFrame {
    bool exists = false;
    Vector position;
    Flags pad;
};

struct State {
    Vector eye;
    Vector lookAt;
    Vector spring;
    Vector velocity;
    Flags flags;
    Word swingTimer;
    Word lead;
    Word leadSpeed;
    Word height;
    std::uint8_t lastByte = 1;
    bool justSetUp = false;
    bool snapped = false;
    RoomNumber playerRoom = noRoom;
    RoomNumber cameraRoom = noRoom;
    RoomNumber postRoom = noRoom;
    Glance glance;
    Matrix view;
    LastFrame last;

    bool isOnPost() const { return postRoom != noRoom; }
};

using Frame = FrameOf<Parameters, Inputs, State>;

} // namespace camscope::room
