#include "core/rigs/room/box_world.h"

#include <algorithm>
#include <cstring>

namespace camscope::room {
namespace {

using Axis = Word Vector::*;

/// An exact share of a segment. A 33-bit gap times a 32-bit span still fits 64 bits.
struct Share {
    std::int64_t gap = 0;
    std::int64_t span = 1; ///< Always positive.

    friend bool operator<(Share a, Share b) { return a.gap * b.span < b.gap * a.span; }
};

struct Exit {
    Share at;
    Axis axis = nullptr;
};

/// Where the line leaves `box`, or nothing unless it is in the box at `now`. `direction` is not zero.
std::optional<Exit> exitFrom(const Box& box, const Vector& from, const Vector& direction, Share now) {
    std::optional<Exit> exit;
    for (const Axis axis : {&Vector::x, &Vector::y, &Vector::z}) {
        const std::int64_t toMin = (box.min.*axis).wide() - (from.*axis).wide();
        const std::int64_t toMax = (box.max.*axis).wide() - (from.*axis).wide();
        const std::int64_t span = (direction.*axis).wide();
        if (span == 0) {
            if (toMin > 0 || toMax < 0)
                return std::nullopt;
            continue;
        }
        const Share enters = span > 0 ? Share{toMin, span} : Share{-toMax, -span};
        const Share leaves = span > 0 ? Share{toMax, span} : Share{-toMin, -span};
        if (now < enters || leaves < now)
            return std::nullopt;
        if (!exit || leaves < exit->at)
            exit = Exit{leaves, axis};
    }
    return exit;
}

Trace hitAt(const Exit& exit, const Vector& from, const Vector& direction) {
    const auto part = [&](Word whole) { return Word::wrapped(whole.wide() * exit.at.gap / exit.at.span); };
    Trace hit{Trace::Outcome::Hit, from + Vector{part(direction.x), part(direction.y), part(direction.z)}};
    hit.normal.*exit.axis = direction.*exit.axis > 0 ? -ps1::one : ps1::one;
    return hit;
}

} // namespace

BoxWorld::BoxWorld(const Parameters& parameters) : m_parameters(parameters) {
    // This runs on every frame and most slots are empty, so they are passed over eight at a time.
    for (RoomNumber first = 0; first < maxRooms; first += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &parameters.declared[first], sizeof eight);
        if (eight == 0)
            continue;
        for (RoomNumber number = first; number < first + 8; ++number) {
            if (parameters.declared[number])
                m_rooms.add(number);
        }
    }
    if (rooms().empty())
        m_rooms.add(0);
}

RoomNumber BoxWorld::find(const Vector& point, RoomNumber hint) const {
    if (m_parameters.hasRoom(hint) && boxOf(hint).holds(point))
        return hint;
    for (const RoomNumber number : rooms()) {
        if (boxOf(number).holds(point))
            return number;
    }
    return noRoom;
}

std::optional<Headroom> BoxWorld::column(const Vector& point) const {
    std::optional<Headroom> headroom;
    for (const RoomNumber number : rooms()) {
        const Box& box = boxOf(number);
        if (box.holds(point)) {
            const Headroom known = headroom.value_or(Headroom{box.max.y, box.min.y});
            headroom = {std::max(known.floor, box.max.y), std::min(known.ceiling, box.min.y)};
        }
    }
    return headroom;
}

Trace BoxWorld::trace(const Vector& from, const Vector& to) const {
    const RoomNumber start = find(from, noRoom);
    if (start == noRoom)
        return {Trace::Outcome::Buried, from, ps1::unit(from - to)};
    // A box is convex, so a segment with both ends in one box is clear.
    return boxOf(start).holds(to) ? Trace{} : traceAcrossRooms(from, to);
}

Trace BoxWorld::traceAcrossRooms(const Vector& from, const Vector& to) const {
    const Vector low{std::min(from.x, to.x), std::min(from.y, to.y), std::min(from.z, to.z)};
    const Vector high{std::max(from.x, to.x), std::max(from.y, to.y), std::max(from.z, to.z)};
    RoomList near;
    for (const RoomNumber number : rooms()) {
        if (boxOf(number).meets({low, high}))
            near.add(number);
    }

    const Vector direction = to - from;
    // Each iteration moves to a later exit, so there are no more iterations than rooms.
    for (Share now;;) {
        Exit farthest{{-1, 1}};
        for (const RoomNumber number : near.all()) {
            const auto exit = exitFrom(boxOf(number), from, direction, now);
            if (exit && farthest.at < exit->at)
                farthest = *exit;
        }
        if (farthest.at.gap >= farthest.at.span)
            return {};
        if (!(now < farthest.at))
            return hitAt(farthest, from, direction);
        now = farthest.at;
    }
}

} // namespace camscope::room
