#pragma once

#include "core/formats/demo.h"
#include "core/model/run/run.h"
#include "core/rigs/room/frame.h"

#include "tests/support/support.h"

namespace camscope::test {

/// Declares a room that spans `from` to `to` in x, and is roomy in y and z.
inline room::Room& addRoom(room::Frame& frame, int number, int from, int to, std::uint8_t byte = 1) {
    frame.parameters.declared[number] = true;
    room::Room& added = frame.parameters.rooms[number];
    added.box = {{from, -5000, -9000}, {to, 560, 9000}};
    added.cameraByte = byte;
    return added;
}

inline Run finishedDemo(std::string_view location, std::initializer_list<std::string_view> edits = {}) {
    const auto demo = std::make_shared<const Recording>(loadDemo(location));
    Run run(demo, parseEdits(*demo, edits));
    run.advanceThrough(FrameRange::open);
    return run;
}

inline room::State stateAt(const Run& run, FrameIndex frame) {
    return run.snapshotAt(frame).after.as<room::Frame>().state;
}

inline int eyeOverLookAt(const room::State& state) {
    return (state.lookAt.y - state.eye.y).value();
}

inline QString explanationAt(const Run& run, FrameIndex frame) {
    QString text;
    for (const Rule& rule : run.snapshotAt(frame).explain())
        text += qt(rule.text) + '\n';
    return text;
}

} // namespace camscope::test
