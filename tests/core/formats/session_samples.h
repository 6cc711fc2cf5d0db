#pragma once

#include "core/model/camera/logged_camera.h"
#include "core/rigs/match/rig.h"

#include "tests/core/formats/session_support.h"

#include <random>

namespace camscope::test {

inline constexpr std::string_view logText =
    "# up: z\n# handedness: left\n"
    "frame,eye.x,eye.y,eye.z,look_at.x,look_at.y,look_at.z,hp\n"
    "100,1.5,2,3,0,0,0,7\n101,nan,-0.0,3,0,0,0,\n104,2.5,2,inf,0,0,1,9\n";

inline Recording head(Recording recording, FrameIndex count) {
    recording.frameCount = count;
    for (Column& column : recording.columns)
        column = column.first(count);
    return recording;
}

/// A log whose cells do not compress.
inline Recording noise(FrameIndex frames, int columns, unsigned seed = 1) {
    std::mt19937 random(seed);
    Recording recording;
    recording.frameCount = frames;
    for (int i = 0; i < columns; ++i) {
        std::vector<std::uint32_t> cells(frames);
        std::ranges::generate(cells, std::ref(random));
        recording.columns.emplace_back("c" + std::to_string(i), ValueType::Integer, std::move(cells));
    }
    logged::attachCamera(recording, {});
    return recording;
}

/// Uses every member of a Session but the tunings of other rigs. tests/data/session-v1.camscope was saved
/// from it.
inline Session fullSession() {
    Recording a = parseTrace("# rig: match\n# first frame: 50\n# tolerance: 0.25\n# set tuning.eye_rate = 2\n"
                             "# at 1..2:stage.track_ratio=1.25\n"
                             "frame,in.subject.0.present,in.subject.0.pos.x,eye.x\n"
                             "0,1,1.5,0\n1,1,,nan\n2,1,-3,\n3,0,4,1\n");
    const Schema& schema = a.schema();
    const GroupId subject = match::subjectGroup(0);
    const Style style{common::stageLayer, common::floor, subject};
    SourceInfo& source = a.source;
    source.name = "match ü.csv";
    source.evidence = {"Score", "F1 0.9", "Before any edit."};
    source.properties = {{"Stage", "Somewhere", "a note"}};
    source.estimates = {{schema.require("stage.track_ratio").id, {1, 2}, "a guess"}};
    source.cast = {{subject, {}, "P1", Actor::Figure::Item, 3.1F}};
    source.lanes = {{"Lane", subject, true, 2, 3, {{{0, 0}, {common::stage, 4}}, {{2, 3}, {common::ghost}}}}};
    source.scenery = {{},
                      {},
                      {{style, {{{{0, 0, 0}, {1, 0, 0}, {0, 0.1F, 0}}}}, 0.5F}},
                      {{style, {{0, 0, 0}, {1, 2, 3}}, {2, 0.3F, true, true}}},
                      {{style, {1, 2, 3}, Marker::Form::Cross}},
                      {{style, {4, 5, 6}, "label", Label::Side::Below, Point{7, 8, 9}}},
                      {{style, {1, 1, 1}, "mark"}}};
    const EditList edits = parseEdits(a, {"0..:tuning.eye_rate=0.3", "2:in.subject.0.pos.x=-0.0"});
    return {.recordings = {std::make_shared<const Recording>(parseTrace(std::string(logText))),
                           std::make_shared<const Recording>(a)},
            .tuning = {{Variant{}, {"Wide", {{edits[0], true}, {edits[1], false}}}}, 1},
            .bookmarks = {{2, "<b>here</b>\n\"now\""}},
            .comparison =
                SavedComparison{{1, false}, SideChoice{1, false, 0}, {"eye.*=0.", "fov", "auto", true, true}},
            .cursor = 3,
            .range = FrameRange{1, 2},
            .selection = subject,
            .view = SavedView{
                Viewpoint{{1, 2, 0.1F}, 300.1, -20, 15, true}, true, {"Trails"}, {"eye.x"}, {{0, 2}}}};
}

inline void compareSessions(const Session& a, const Session& b) {
    QCOMPARE(a.recordings.size(), b.recordings.size());
    for (std::size_t i = 0; i < a.recordings.size(); ++i)
        QCOMPARE(Dump(*a.recordings[i]).text(), Dump(*b.recordings[i]).text());
    QVERIFY(a.tuning == b.tuning && a.bookmarks == b.bookmarks && a.comparison == b.comparison);
    QVERIFY(a.cursor == b.cursor && a.range == b.range && a.selection == b.selection && a.view == b.view);
}

/// Whether each cell of `read` is a gap or is that of `whole`.
inline bool agrees(const Recording& read, const Recording& whole) {
    for (const Column& column : read.columns) {
        const Column* original = whole.findColumn(column.name());
        if (original == nullptr || read.frameCount > whole.frameCount)
            return false;
        for (FrameIndex row = 0; row < read.frameCount; ++row) {
            if (!column.isGap(row) && column[row] != (*original)[row])
                return false;
        }
    }
    return true;
}

inline std::mt19937 seeded() {
    std::seed_seq seed{5, 6};
    return std::mt19937(seed);
}

} // namespace camscope::test
