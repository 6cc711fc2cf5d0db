#include "core/rigs/room/walls.h"

namespace camscope::room {
namespace {

using ps1::divided;
using ps1::flat;
using ps1::stretch;
using ps1::unit;

constexpr Word feelerLength = 768;

constexpr Word sightLead = 512; ///< How far ahead of a moving player the line of sight starts.
constexpr Word offWallDivisor = 256;
constexpr Word frontFeelerPush = 37;

/// A side feeler's push grows with its nearness to the wall, up to 74 on contact.
constexpr Word fullNearness = 2048;
constexpr Word sidePushNumerator = 65536;
constexpr Word sidePushDenominator = 1800000;

Vector sightOrigin(const Context& context) {
    if (context.player.speed == 0)
        return context.aim;
    Vector origin = context.aheadOfAim(sightLead);
    if (const Trace ahead = context.trace(Probe::Purpose::Sight, context.aim, origin); ahead.isBlocked()) {
        const Vector offWall = divided(context.aim - ahead.point, offWallDivisor);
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
        feel = {stretch(unit(flat(wall.normal)) * 2 + direction, frontFeelerPush), true};
    for (const Vector& end : {spring + aside, spring - aside}) {
        if (const Trace wall = context.trace(Probe::Purpose::Feeler, spring, end); wall.isBlocked()) {
            const Word distance = limited(ps1::length(wall.point - spring), 0, feelerLength);
            const Word nearness = fullNearness - distance * fullNearness / feelerLength;
            feel = {feel.push + stretch(divided(flat(wall.normal), 2),
                                        nearness * sidePushNumerator / sidePushDenominator),
                    true};
        }
    }
    return feel;
}

Trace traceSight(const Context& context, const Vector& spring) {
    return context.trace(Probe::Purpose::Sight, sightOrigin(context), spring);
}

} // namespace camscope::room
