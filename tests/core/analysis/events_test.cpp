#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/analysis/events/events.h"
#include "core/analysis/search/quantities.h"
#include "core/analysis/search/search.h"
#include "core/analysis/search/series.h"

#include "tests/support/path_log.h"
#include "tests/support/support.h"

#include <cmath>

using namespace camscope;
using namespace camscope::test;

namespace {

EventList findEvents(const Recording& recording, const EditList& edits = {}) {
    return walkRun(recording, edits).events;
}

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

Recording demo(const std::string& name) {
    return openFrames("demo:" + name).recording;
}

/// Such as "3 5..8".
QString textOf(const std::vector<FrameRange>& ranges) {
    QStringList parts;
    for (const FrameRange range : ranges)
        parts.append(qt(toText(range)));
    return parts.join(' ');
}

QString framesOf(const EventList& events, EventKind kind, std::string_view part = {}) {
    std::vector<FrameRange> ranges;
    for (const Event& event : events) {
        if (event.kind == kind && event.text.find(part) != std::string::npos)
            ranges.push_back(event.frames);
    }
    return textOf(ranges);
}

QString found(const Recording& recording, std::string_view expression) {
    return textOf(findFrames(recording, expression));
}

/// Six frames. The last value of eye.x is a gap.
Recording table() {
    Recording table = parseTrace("# rig: boss\n# set max_range = 0.1\n"
                                 "frame,count,camera_id,rand_draws\n"
                                 "0,0,2,0\n1,21,2,4\n2,22,2,5\n3,23,1,-2147483648\n4,5,3,0\n5,30,2,0\n");
    constexpr std::array<std::optional<double>, 6> x{0.1, 0.1, 3.1, -2, notANumber, std::nullopt};
    table.columns.push_back(floatColumn("eye.x", 6, [&](FrameIndex frame) { return x[frame]; }));
    table.script = parseEdits(table, {"2..3:lift=7"});
    return table;
}

} // namespace

class EventsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bossEventsFollowItsScript() {
        const Recording boss = demo("boss");
        const EventList events = findEvents(boss);
        QCOMPARE(framesOf(events, EventKind::Quake), "370..391 735..759");
        QCOMPARE(framesOf(events, EventKind::Cut, "Camera 3"), "800");
        QVERIFY(!framesOf(events, EventKind::Clamp, "turn").isEmpty());
        QVERIFY(std::ranges::is_sorted(events, {}, [](const Event& event) { return event.frames.first; }));

        const EventList freed = findEvents(boss, parseEdits(boss, {"50:in.set_mode=5", "60:in.set_mode=6"}));
        QCOMPARE(framesOf(freed, EventKind::Lockout), "50..59");
        QCOMPARE(framesOf(freed, EventKind::Cut), "60 800");
    }

    void roomSnapsOnlyWhereItsByteDoes() {
        const Recording snapping = demo("room-snap");
        const QString snaps = framesOf(findEvents(snapping), EventKind::Snap, "byte");
        QVERIFY(!snaps.isEmpty());
        QCOMPARE(snaps, found(recordRun(snapping, {}), "snapped && frame > 0"));
        QCOMPARE(framesOf(findEvents(demo("room-ease")), EventKind::Snap, "byte"), "");

        const Recording walk = demo("room");
        QCOMPARE(framesOf(findEvents(walk), EventKind::Cut, "9: "),
                 found(recordRun(walk, {}), "post_room != prev(post_room)"));
    }

    void matchEventsNameTheirSubject() {
        const Recording match = demo("match");
        const EditList edits =
            parseEdits(match, {"40:in.snap=1", "50..52:in.quake.x=1", "60..64:in.subject.0.bone_pos.x=9000"});
        const EventList events = findEvents(match, edits);
        QVERIFY(framesOf(events, EventKind::Snap).split(' ').contains("40"));
        QVERIFY(framesOf(events, EventKind::Quake).split(' ').contains("50..52"));
        const auto away = std::ranges::find(events, FrameRange{60, 64}, &Event::frames);
        QVERIFY(away != events.end());
        QCOMPARE(away->kind, EventKind::OffScreen);
        QCOMPARE(away->owner, match::subjectGroup(0));
        QVERIFY(away->text.starts_with(match.nameOf(match::subjectGroup(0), 60)));

        const EventList narrow = findEvents(match, parseEdits(match, {"0..:stage.max_depth=83"}));
        QVERIFY(!framesOf(narrow, EventKind::Clamp, "farthest").isEmpty());
    }

    void aFaultEndsTheList() {
        const Recording match = demo("match");
        const EventList events =
            findEvents(match, parseEdits(match, {"10..:in.quake.x=1", "20:in.subject.0.bone_pos.x=60000"}));
        QCOMPARE(framesOf(events, EventKind::Quake), "10..19");
    }

    void demosHaveFewPopsAndAPlantedOneIsFound() {
        for (const char* name : {"match", "boss", "room", "room-snap", "room-ease"})
            QVERIFY2(std::ranges::count(findEvents(demo(name)), EventKind::Pop, &Event::kind) <= 2, name);
        const Recording match = demo("match");
        QCOMPARE(framesOf(findEvents(match, parseEdits(match, {"100:smooth_eye.y=150"})), EventKind::Pop),
                 "100");
    }

    void differencesJoinInOrder() {
        const std::array<FrameRange, 2> differing{{{1, 1}, {7, 9}}};
        const EventList events =
            mergeEvents({{EventKind::Snap, {4, 4}, "snap"}}, differenceEvents(differing));
        QCOMPARE(framesOf(events, EventKind::Difference, "3 frames"), "7..9");
        QCOMPARE(events.at(1).kind, EventKind::Snap);
    }

    void expressions_data() {
        QTest::addColumn<QString>("frames");
        const auto row = [](const char* expression, const char* frames) {
            QTest::newRow(expression) << frames;
        };
        row("count > 20 && camera_id == 2", "1..2 5");
        row("count == 0 || count >= 23 && camera_id != 1", "0 5");
        row("count - 2 * 3 - 1 == 14", "1");
        row("(count + 1) / 2 == 11.5 || count % 10 == 3", "2..3");
        row("!count", "0");
        row("rand_draws & 4 != 0", "1..2");
        row("(rand_draws ^ 1 | 1 << 3) >> 1 == 6", "1..2");
        row("rand_draws == 0x80000000 && rand_draws & 0x80000000 > 0", "3");
        row("min(count, 22, 40) == 22 && max(count, 25) <= 25", "2..3");
        row("camera_id == event || camera_id == 'Field'", "3..4");
        row("camera_id != prev(camera_id)", "3..5");
        row("prev(prev(count) + frame) == 23", "3");
        row("frame < 2", "0..1");
        row("eye.x == 0.1", "0..1");
        row("-1e-1 == -abs(prev(eye.x))", "1..2");
        row("eye.x > 0.1", "2");
        row("!(eye.x > 0)", "3..4");
        row("eye.x", "0..3");
        row("isnan(eye.x)", "4");
        row("max_range == 0.1 && lift == 7", "2..3");
        row("eye_speed == 3", "2");
        row("eye_acceleration < 100", "2..3");
    }

    void expressions() { QTEST(found(table(), QTest::currentDataTag()), "frames"); }

    void errors_data() {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* expression, const char* message) {
            QTest::newRow(expression) << message;
        };
        row("1 + cuont", "position 5: unknown name 'cuont'; did you mean 'count'?");
        row("camera_id == Bos", "position 14: unknown name 'Bos'; did you mean 'Boss'?");
        row("abz(count)", "position 1: unknown function 'abz'; did you mean 'abs'?");
        row("eye.y > 0", "position 1: this recording has no values for 'eye.y'");
        row("count = 2", "position 7: write == to compare");
        row("count >", "position 8: expected a name or a number, but found the end");
        row("(count", "position 7: expected ')', but found the end");
        row("count 2", "position 7: expected an operator, but found '2'");
        row("1 < count < 5", "position 11: comparisons do not chain; join them with &&");
        row("1.2.3", "position 1: '1.2.3' is not a number");
        row("0x10000000000000000", "position 1: '0x10000000000000000' is not a 64-bit hex number");
        row("\"count", "position 1: this quote is never closed");
    }

    void errors() {
        QTEST(errorFrom([] { findFrames(table(), QTest::currentDataTag()); }), "message");
    }

    void expressionsAreBounded() {
        for (const char opening : {'(', '!', '-'})
            VERIFY_CONTAINS(errorFrom([&] { findFrames(table(), std::string(1000, opening)); }), "64 levels");
        VERIFY_CONTAINS(errorFrom([] { findFrames(table(), std::string(5000, '1')); }), "2000 bytes");
    }

    void searchRunsThroughALongLog() {
        Recording log = pathLog(3000, [](FrameIndex f) { return f >= 500 && f < 1024 ? 1.0 : 0.0; });
        log.firstNumber = 100;
        QCOMPARE(found(log, "eye.x"), "500..1023");
        QCOMPARE(found(log, "prev(eye.x) > eye.x || frame == 3099"), "1024 2999");
    }

    void quantitiesAreWhatTheRigIsFed() {
        Recording match = demo("match");
        match.script = parseEdits(match, {"5..9:in.subject.0.pos.x=3", "7:in.subject.0.bone_pos.x=4",
                                          "20..:stage.fov=40", "30..31:in.subject.9.pos.y=1"});
        const Schema& schema = match.schema();
        std::vector<FieldId> fields;
        for (const std::string_view name : quantityNames(match))
            fields.push_back(schema.require(name).id);
        QVERIFY(fields.size() > 50);
        const std::vector<Column> fed = simulate(match, {}, fields);
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const std::string& name = schema[fields[i]].name;
            const std::optional<Column> column = findQuantity(match, name);
            QVERIFY2(column && std::ranges::equal(column->cells(), fed[i].cells()), name.c_str());
        }
    }

    void distanceNeedsALookAt() {
        Recording log = pathLog(4, [](FrameIndex) { return 3.0; });
        QVERIFY(!findQuantity(log, motion::distance));
        for (const char* name : {"look_at.x", "look_at.y", "look_at.z"})
            log.columns.push_back(floatColumn(name, 4, [](FrameIndex f) { return 1.0 * f; }));
        QCOMPARE(found(log, "eye_distance == 3"), "0 2");
    }

    void extentsAgreeWithAScan() {
        constexpr FrameIndex count = 1100;
        const auto valueAt = [](FrameIndex f) -> std::optional<double> {
            if (f / 100 == 3)
                return std::nullopt;
            return f == 777 ? notANumber : f * 7919 % 1009;
        };
        const Series series(floatColumn("x", count, valueAt));
        for (FrameIndex first = -3; first < count; first += 37) {
            Extent scanned;
            for (FrameIndex last = first; last < count + 3; ++last) {
                if (const auto value = last >= 0 && last < count ? valueAt(last) : std::nullopt)
                    scanned.add(std::isnan(*value) ? Extent{.hasNonFinite = true} : Extent{*value, *value});
                const Extent extent = series.extentOf({first, last});
                QVERIFY(extent.low == scanned.low && extent.high == scanned.high &&
                        extent.hasNonFinite == scanned.hasNonFinite);
            }
        }
    }
};

QTEST_APPLESS_MAIN(EventsTest)
#include "events_test.moc"
