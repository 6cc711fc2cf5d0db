#pragma once

#include "core/rigs/room/frame.h"

#include <optional>

namespace camscope::room {

/// The open space above and below a point. y points down, so the floor is the greater.
struct Headroom {
    Word floor;
    Word ceiling;
};

struct Trace {
    enum class Outcome : std::uint8_t { Clear, Hit, Buried };

    Outcome outcome = Outcome::Clear;
    Vector point{};  ///< Where it was stopped, unless it is clear.
    Vector normal{}; ///< The direction out of the wall at `point`.

    bool isBlocked() const { return outcome != Outcome::Clear; }
};

/// All that the camera asks about its surroundings.
class World {
public:
    virtual ~World() = default;

    /// The room that holds `point`, or noRoom. `hint` wins if it is one of several.
    virtual RoomNumber find(const Vector& point, RoomNumber hint) const = 0;

    /// Nothing if `point` is in something solid.
    virtual std::optional<Headroom> column(const Vector& point) const = 0;

    /// Follows a segment to the first wall. It is buried if it starts in something solid.
    virtual Trace trace(const Vector& from, const Vector& to) const = 0;
};

} // namespace camscope::room
