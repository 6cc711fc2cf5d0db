#include "camscope/model/simulate.h"
#include "core/analysis/events/events.h"
#include "core/formats/demo.h"
#include "core/model/data/stock_lane.h"
#include "core/model/edit/bake.h"
#include "core/model/run/driver.h"
#include "core/model/scene/handle.h"
#include "core/rigs/registry.h"

#include "tests/support/support.h"

#include <algorithm>
#include <random>

using namespace camscope;
using namespace camscope::test;

namespace {

/// Seeded edits of any editable field of a recording.
class EditMaker {
public:
    EditMaker(const Recording& recording, unsigned seed) : m_recording(recording), m_random(seed) {
        const Schema& schema = recording.schema();
        std::vector<GroupId> groups = groupsInUse(recording, {});
        if (!schema.pool().slots.empty())
            groups.push_back(schema.pool().slots.back());
        for (const GroupId group : groups) {
            for (const FieldId field : schema[group].fields) {
                if (schema[field].editable())
                    m_fields.push_back(&schema[field]);
            }
        }
    }

    int below(std::size_t count) { return static_cast<int>(m_random() % count); }
    FrameIndex anyFrame() { return below(static_cast<std::size_t>(m_recording.frameCount)); }

    /// A value near the default, so that most runs go on to their end.
    Edit gentle() {
        return make(
            [&](const Field& field) { return field.defaultValue.number() + field.step * (below(41) - 20); });
    }

    Edit extreme() {
        static constexpr std::array numbers{0.0,     1.0,     1e-40, 1e-6,         90.0, 179.0,
                                            32767.0, 65536.0, 1e6,   2147483648.0, 1e19, 4e38};
        return make([&](const Field&) { return numbers[below(numbers.size())] * (below(2) == 0 ? 1 : -1); });
    }

    Controls nextControls(const Controls& last) {
        Controls next{last.left, last.right, last.down, last.down};
        const auto lean = [&] { return static_cast<float>(below(141) - 70) / 100; };
        if (below(10) == 0)
            (below(2) == 0 ? next.left : next.right) = {lean(), lean()};
        if (below(10) == 0)
            next.down.flip(below(controlCount));
        return next;
    }

private:
    template <class NumberFor>
    Edit make(NumberFor numberFor) {
        while (true) {
            const Field& field = *m_fields[below(m_fields.size())];
            const Value value = Value::nearest(field.type, numberFor(field));
            const FrameIndex first = below(4) == 0 ? 0 : anyFrame();
            const std::array lasts{first, first + below(400), FrameRange::open};
            if (field.accepts(value))
                return {field.id, value, {first, lasts[below(lasts.size())]}};
        }
    }

    const Recording& m_recording;
    std::mt19937 m_random;
    std::vector<const Field*> m_fields;
};

/// Frame `frame` of a run from frame 0 with no checkpoints, or nothing if it faults on the way.
std::optional<FrameData> plainRun(const Recording& recording, const EditList& edits, FrameIndex frame) {
    Stepper stepper(recording, edits);
    while (stepper.next() <= frame) {
        if (stepper.step())
            return std::nullopt;
    }
    return stepper.data();
}

FrameSnapshot snapshotOf(const Recording& recording, FrameIndex frame) {
    Run run(std::make_shared<const Recording>(recording));
    run.advanceThrough(frame);
    return run.snapshotAt(frame);
}

/// As a game with other rules might record it: a share of its whole numbers and flags are others.
Recording withScrambledState(Recording recording, unsigned seed) {
    static constexpr std::array numbers{-1.0, 0.0,  1.0,   2.0,           3.0,
                                        7.0,  69.0, 255.0, -2147483648.0, 2147483647.0};
    std::mt19937 random(seed);
    recording.setMode(RunMode::PlayBack);
    for (Column& column : recording.columns) {
        if (column.isInput() || column.type() == ValueType::Float || random() % 3 != 0)
            continue;
        std::vector<std::uint32_t> cells(column.cells().begin(), column.cells().end());
        for (std::uint32_t& cell : cells) {
            const Value value = Value::nearest(column.type(), numbers[random() % numbers.size()]);
            if (recording.schema().require(column.name()).accepts(value))
                cell = value.bits();
        }
        column = Column(column.name(), column.type(), std::move(cells));
    }
    return recording;
}

QString firstDifferingField(const Schema& schema, const FrameData& a, const FrameData& b) {
    for (const Field& field : schema.fields()) {
        if (a.get(field) != b.get(field))
            return qt(field.name);
    }
    return {};
}

void addDemos() {
    QTest::addColumn<QString>("location");
    for (const DemoInfo& demo : allDemos()) {
        if (!demo.isLog)
            QTest::newRow(demo.location.c_str()) << qt(demo.location);
    }
}

RecordingPtr fetchDemo() {
    QFETCH(const QString, location);
    return std::make_shared<const Recording>(loadDemo(location.toStdString()));
}

} // namespace

/// What must hold for every rig, tried on every demo.
class AnyRigTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFieldHasHelpAndAValidDefault() {
        for (const Rig* rig : allRigs()) {
            for (const Field& field : rig->schema().fields()) {
                QVERIFY2(!field.help.empty() && field.accepts(field.defaultValue), field.name.c_str());
                QVERIFY2(field.name.starts_with("in.") == (field.kind == FieldKind::Input),
                         field.name.c_str());
            }
        }
    }

    void editsAndSeeksEqualAPlainRun_data() { addDemos(); }

    void editsAndSeeksEqualAPlainRun() {
        const RecordingPtr demo = fetchDemo();
        int compared = 0;
        for (unsigned seed = 0; seed < 12; ++seed) {
            EditMaker maker(*demo, seed);
            Run run(demo);
            for (int turn = 0; turn < 25; ++turn) {
                EditList edits = run.edits();
                if (!edits.empty() && maker.below(3) == 0)
                    edits.erase(edits.begin() + maker.below(edits.size()));
                else
                    edits = withEdit(edits, maker.gentle());
                run.setEdits(edits);

                const FrameIndex frame = maker.anyFrame();
                run.advanceThrough(frame);
                const auto expected = plainRun(*demo, edits, frame);
                QCOMPARE(frame < run.computed(), expected.has_value());
                if (expected) {
                    QCOMPARE(
                        firstDifferingField(run.camera().schema(), run.snapshotAt(frame).after, *expected),
                        "");
                    ++compared;
                }
            }

            Run fresh(demo, run.edits());
            fresh.advanceThrough(FrameRange::open);
            run.advanceThrough(FrameRange::open);
            QVERIFY(std::ranges::equal(run.lanes(), fresh.lanes(), {}, &Lane::spans, &Lane::spans));
        }
        QVERIFY(compared > 200);
    }

    void aWrittenTraceRunsAsTheEditsDid_data() { addDemos(); }

    void aWrittenTraceRunsAsTheEditsDid() {
        const RecordingPtr demo = fetchDemo();
        int compared = 0;
        for (unsigned seed = 0; seed < 12; ++seed) {
            EditMaker maker(*demo, seed);
            EditList edits(12);
            std::ranges::generate(edits, [&] { return maker.gentle(); });
            const Recording reread = parseTrace(traceText(bakeEdits(*demo, edits)));
            for (const FrameIndex frame : {0, maker.anyFrame(), demo->frameCount - 1}) {
                const auto expected = plainRun(*demo, edits, frame);
                const auto actual = plainRun(reread, {}, frame);
                QCOMPARE(actual.has_value(), expected.has_value());
                if (actual && expected) {
                    QCOMPARE(firstDifferingField(demo->schema(), *actual, *expected), "");
                    ++compared;
                }
            }
        }
        QVERIFY(compared > 24);
    }

    void anyAcceptedValueGivesAResultOrANamedFault_data() { addDemos(); }

    void anyAcceptedValueGivesAResultOrANamedFault() {
        const RecordingPtr demo = fetchDemo();
        for (unsigned seed = 0; seed < 300; ++seed) {
            EditMaker maker(*demo, seed);
            EditList edits(1 + seed % 8);
            std::ranges::generate(edits, [&] { return maker.extreme(); });
            Run run(demo, edits);
            run.advanceThrough(FrameRange::open);
            const std::optional<RunFault>& fault = run.fault();
            QVERIFY2(!fault || fault->field, fault.value_or(RunFault{}).message.c_str());

            const FrameSnapshot snapshot = run.snapshotAt(fault ? fault->frame : edits.front().frames.first);
            QVERIFY(!run.camera().shapes(snapshot).markers.empty());
            QVERIFY(!snapshot.explain().empty());
        }
    }

    void aRecordedStateThatTheRigWouldNotReachIsStillShown_data() { addDemos(); }

    void aRecordedStateThatTheRigWouldNotReachIsStillShown() {
        Recording start = *fetchDemo();
        start.frameCount = 6;
        const Recording honest = recordRun(start, {});
        const Rig& rig = *honest.rig;
        const Explanation expected = snapshotOf(honest, 0).explain();
        for (unsigned seed = 0; seed < 200; ++seed) {
            const Recording recorded = withScrambledState(honest, seed);
            // No recorded state comes before frame 0, so what the rig did there is the same.
            QVERIFY(std::ranges::equal(snapshotOf(recorded, 0).explain(), expected, {}, &Rule::text,
                                       &Rule::text));
            for (FrameIndex frame = 0; frame < recorded.frameCount; ++frame) {
                const FrameSnapshot snapshot = snapshotOf(recorded, frame);
                std::vector<Handle> handles;
                rig.addHandles(snapshot, handles);
                QVERIFY(!rig.shapes(snapshot).markers.empty() && !snapshot.explain().empty());
            }
            QVERIFY(std::ssize(walkRun(recorded, {}).eyePath) > 0);
        }
    }

    void aDrivenRecordingRunsAsItWasDriven_data() { addDemos(); }

    void aDrivenRecordingRunsAsItWasDriven() {
        const RecordingPtr demo = fetchDemo();
        const Schema& schema = demo->schema();
        int compared = 0;
        for (unsigned seed = 0; seed < 12; ++seed) {
            EditMaker maker(*demo, seed);
            EditList edits(seed);
            std::ranges::generate(edits, [&] { return maker.gentle(); });
            const FrameIndex from = maker.anyFrame();
            const auto kept = plainRun(*demo, edits, from);
            if (!kept)
                continue;

            Driver driver(Run(demo, edits), from);
            Controls controls;
            for (int frame = 0; frame < 200; ++frame) {
                controls = maker.nextControls(controls);
                QVERIFY(!driver.advance(controls, groupsInUse(*demo, {}).at(seed % 6)));
            }
            const FrameData driven = driver.snapshot().after;
            const Recording reread = parseTrace(traceText(std::move(driver).finish()));
            QCOMPARE(reread.frameCount, from + 201);
            QCOMPARE(firstDifferingField(schema, plainRun(reread, {}, from).value_or(driven), *kept), "");
            QCOMPARE(firstDifferingField(schema, plainRun(reread, {}, from + 200).value_or(*kept), driven),
                     "");
            ++compared;
        }
        QVERIFY(compared > 8);
    }

    void everyShapeAndLaneIsInTheLegend_data() { addDemos(); }

    void everyShapeAndLaneIsInTheLegend() {
        Run run(fetchDemo());
        run.advanceThrough(FrameRange::open);
        QCOMPARE(run.computed(), run.recording()->frameCount);
        const auto layers = run.camera().layers();
        auto legend = run.camera().legend();
        legend.insert(legend.end(), {common::stage, common::floor});
        // A figure in its port's colour has its name beside it.
        for (const Actor& actor : run.recording()->source.cast)
            legend.push_back(stocks::portOf(actor.name).value_or(common::stage));
        const auto isListed = [&](const auto& shape) {
            return std::ranges::count(layers, shape.style.layer) == 1 &&
                   std::ranges::count(legend, shape.style.legendEntry) > 0;
        };

        for (FrameIndex frame = 0; frame < run.computed(); frame += 7) {
            const Shapes shapes = run.camera().shapes(run.snapshotAt(frame));
            QVERIFY(std::ranges::all_of(shapes.solids, isListed) &&
                    std::ranges::all_of(shapes.lines, isListed));
            QVERIFY(std::ranges::all_of(shapes.markers, isListed) &&
                    std::ranges::all_of(shapes.labels, isListed));
        }
        for (const Lane& lane : run.lanes()) {
            for (const LaneSpan& span : lane.spans)
                QVERIFY(std::ranges::count(legend, span.mark.legendEntry) > 0);
        }
    }
};

QTEST_APPLESS_MAIN(AnyRigTest)
#include "any_rig_test.moc"
