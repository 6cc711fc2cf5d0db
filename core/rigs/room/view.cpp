#include "core/rigs/room/view.h"

namespace camscope::room {
namespace {

using ps1::one;

Matrix viewAlong(const Vector& line) {
    const Vector f = ps1::unit(line);
    const Vector right{f.z, 0, -f.x};
    const Vector down{-(f.x * f.y / one), (f.x * f.x + f.z * f.z) / one, -(f.y * f.z / one)};
    const Vector forward = ps1::fixedCross(right, down);
    return Matrix::ofRows(ps1::unit(ps1::fixedCross(down, forward)), ps1::unit(down), ps1::unit(forward));
}

Matrix yawBy(Word angle) {
    const Word s = ps1::sine(angle);
    const Word c = ps1::cosine(angle);
    return Matrix::ofRows({c, 0, -s}, {0, one, 0}, {s, 0, c});
}

Matrix pitchBy(Word angle) {
    const Word s = ps1::sine(angle);
    const Word c = ps1::cosine(angle);
    return Matrix::ofRows({one, 0, 0}, {0, c, s}, {0, -s, c});
}

} // namespace

void buildView(const Parameters& parameters, State& state) {
    if (state.isOnPost())
        state.eye = parameters.rooms[state.postRoom].post;
    state.view = viewAlong(state.lookAt - state.eye);
    if (state.isOnPost())
        return;
    if (state.glance.yaw != 0)
        state.view = yawBy(state.glance.yaw) * state.view;
    else if (state.glance.pitch != 0)
        state.view = pitchBy(state.glance.pitch) * state.view;
}

} // namespace camscope::room
