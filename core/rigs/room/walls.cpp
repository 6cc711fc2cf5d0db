#include "core/rigs/room/walls.h"

namespace camscope::room {
namespace {

using ps1::divided;
using ps1::flat;
using ps1::stretch;
using ps1::unit;

constexpr Word feelerLength = 768;

Vector sightOrigin(const Context& context) {
    if (context.player.speed == 0)
        return context.aim;
    Vector origin = context.aheadOfAim(512);
    if (const Trace ahead = context.trace(Probe::Purpose::Sight, context.aim, origin); ahead.isBlocked()) {
        const Vector offWall = divided(context.aim - ahead.point, 256);
        origin = offWall == Vector{} ? context.aim : ahead.point + offWall;
    }
    return context.world.find(origin, noRoom) == noRoom ? context.aim : origin;
}

} // namespace

Feel feelForWalls(const Context& context, const Vector& spring, const Vector& heading) {
    const Vector direction = unit(flat(heading == Vector{} ? context.aim - spring : heading));
    const Vector ahead = scaled(direction, feelerLength, ps1::one);
    const Vector aside{ahead.z, 0, -ahead.x};

    Feel feel;
    if (const Trace wall = context.trace(Probe::Purpose::Feeler, spring, spring + ahead); wall.isBlocked())
        feel = {stretch(unit(flat(wall.normal)) * 2 + direction, 37), true};
    for (const Vector& end : {spring + aside, spring - aside}) {
        if (const Trace wall = context.trace(Probe::Purpose::Feeler, spring, end); wall.isBlocked()) {
            const Word distance = limited(ps1::length(wall.point - spring), 0, feelerLength);
            const Word nearness = 2048 - distance * 2048 / feelerLength;
            feel = {feel.push + stretch(divided(flat(wall.normal), 2), nearness * 65536 / 1800000), true};
        }
    }
    return feel;
}

Trace traceSight(const Context& context, const Vector& spring) {
    return context.trace(Probe::Purpose::Sight, sightOrigin(context), spring);
}

} // namespace camscope::room
