#pragma once

#include "core/rigs/room/world.h"

#include <span>

namespace camscope::room {

/// Our stand-in for the collision data on the disc: the rooms' boxes are open, and all else is solid.
class BoxWorld final : public World {
public:
    /// `parameters` must outlive it, and keep the same rooms.
    explicit BoxWorld(const Parameters& parameters);

    /// The numbers of the rooms that exist, lowest first. There is always one.
    std::span<const std::uint8_t> rooms() const { return m_rooms.all(); }

    RoomNumber find(const Vector& point, RoomNumber hint) const override;
    std::optional<Headroom> column(const Vector& point) const override;
    Trace trace(const Vector& from, const Vector& to) const override;

private:
    class RoomList {
    public:
        std::span<const std::uint8_t> all() const { return {m_numbers.data(), m_count}; }
        void add(RoomNumber number) { m_numbers[m_count++] = static_cast<std::uint8_t>(number); }

    private:
        std::array<std::uint8_t, maxRooms> m_numbers{};
        std::size_t m_count = 0;
    };

    const Box& boxOf(RoomNumber number) const { return m_parameters.rooms[number].box; }
    Trace traceAcrossRooms(const Vector& from, const Vector& to) const;

    const Parameters& m_parameters;
    RoomList m_rooms;
};

} // namespace camscope::room
