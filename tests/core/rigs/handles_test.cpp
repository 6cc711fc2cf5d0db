#include "core/formats/demo.h"
#include "core/model/run/run.h"
#include "core/model/scene/handle.h"

#include "tests/support/support.h"

#include <algorithm>
#include <cmath>
#include <random>

using namespace camscope;
using namespace camscope::test;

namespace {

FrameSnapshot snapshotOf(const RecordingPtr& recording, const EditList& edits, FrameIndex frame) {
    Run run(recording, edits);
    run.advanceThrough(frame);
    return run.snapshotAt(frame);
}

std::vector<Handle> handlesOf(const FrameSnapshot& snapshot) {
    std::vector<Handle> handles;
    snapshot.camera().addHandles(snapshot, handles);
    return handles;
}

Handle named(const std::vector<Handle>& handles, std::string_view name) {
    const auto found = std::ranges::find(handles, name, &Handle::name);
    if (found == handles.end())
        throw std::logic_error("there is no handle " + std::string(name));
    return *found;
}

double distance(Point a, Point b) {
    return std::sqrt(dot(a - b, a - b));
}

RecordingPtr demo(std::string_view location) {
    return std::make_shared<const Recording>(loadDemo(location));
}

} // namespace

class HandlesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyHandleGoesWhereItIsDragged_data() {
        QTest::addColumn<QString>("location");
        QTest::addColumn<QStringList>("settings");
        for (const DemoInfo& info : allDemos()) {
            if (!info.isLog)
                QTest::newRow(info.location.c_str()) << qt(info.location) << QStringList();
        }
        QTest::newRow("offset stage")
            << "demo:match" << QStringList{"stage.offset.x=-40", "stage.offset.y=70"};
        QTest::newRow("placed player") << "demo:boss" << QStringList{"player.walks=0", "in.player.x=300"};
        QTest::newRow("swayed") << "demo:boss" << QStringList{"sway=0.6", "move_transfer.x=150"};
    }

    void everyHandleGoesWhereItIsDragged() {
        QFETCH(const QString, location);
        QFETCH(const QStringList, settings);
        const RecordingPtr recording = demo(location.toStdString());
        const Schema& schema = recording->schema();
        EditList given;
        for (const QString& setting : settings)
            given.push_back(parseSetting(schema, setting.toStdString()));

        std::seed_seq seed{5};
        std::mt19937 random(seed);
        int tried = 0;
        for (int sixth = 0; sixth < 6; ++sixth) {
            const FrameIndex frame = (recording->frameCount - 1) * sixth / 5;
            for (const Handle& handle : handlesOf(snapshotOf(recording, given, frame))) {
                for (const FrameRange scope : {FrameRange{frame, frame}, {frame, FrameRange::open}, {}}) {
                    Handle::Travel travel{};
                    Point wanted = handle.at;
                    const double step = handle.axes.front().readings.front().field->step;
                    for (std::size_t i = 0; i < handle.axes.size(); ++i) {
                        travel.at(i) =
                            step * static_cast<double>(5 + random() % 20) * (random() % 2 == 0 ? 1 : -1);
                        wanted = wanted + handle.axes[i].direction * static_cast<float>(travel.at(i));
                    }
                    const Handle moved = handle.movedBy(travel);
                    EditList edits = given;
                    for (const Edit& edit : moved.edits(handle.framesFor(scope, frame).value_or(scope)))
                        edits.push_back(edit);
                    const Handle after = named(handlesOf(snapshotOf(recording, edits, frame)), handle.name);
                    const QString place = QString("%1, frame %2, scope %3: off by %4")
                                              .arg(qt(handle.name), QString::number(frame), qt(toText(scope)))
                                              .arg(distance(after.at, wanted));
                    QVERIFY2(distance(moved.at, wanted) < step / 10, qPrintable(place));
                    QVERIFY2(distance(after.at, wanted) < step / 10, qPrintable(place));
                    ++tried;
                }
            }
        }
        QVERIFY(tried >= 50);
    }

    void boundsAreWhereTheyAreDrawnOnAnOffsetStage() {
        const auto handles = handlesOf(snapshotOf(demo("demo:match"), {}, 0));
        QVERIFY(named(handles, "Camera bounds, top").at == Point({0, 140, 0}));
        QVERIFY(named(handles, "Camera bounds, left").at == Point({-165, 35, 0}));
    }

    void aSubjectTakesItsBoneAlong() {
        const RecordingPtr recording = demo("demo:match");
        QStringList texts;
        for (const Edit& edit :
             named(handlesOf(snapshotOf(recording, {}, 0)), "P1, position").movedBy({5, 20}).edits({0, 0}))
            texts << qt(toText(recording->schema(), edit));
        QCOMPARE(texts.join(' '), "0:in.subject.0.pos.x=-50 0:in.subject.0.bone_pos.x=-50 "
                                  "0:in.subject.0.pos.y=30 0:in.subject.0.bone_pos.y=27");
    }

    void noDragMakesAValueThatIsRefused() {
        for (const char* location : {"demo:match", "demo:boss", "demo:room"}) {
            for (const Handle& handle : handlesOf(snapshotOf(demo(location), {}, 10))) {
                for (const double far : {1e300, -1e300, 3e9, double{NAN}, double{INFINITY}}) {
                    for (const Handle::Axis& axis : handle.movedBy({far, -far}, 0.1).axes) {
                        for (const auto& [field, value] : axis.readings)
                            QVERIFY2(field->accepts(value), field->name.c_str());
                    }
                }
            }
        }
    }

    void aDragStopsAtTheEndOfTheDomain() {
        Field field;
        field.domain = {0, 180, true, false};
        Handle handle;
        handle.axes = {{{1, 0, 0}, {{&field, Value::ofFloat(30)}}}};
        QCOMPARE(handle.movedBy({-100, 0}).at.x, -30.0F);
        QCOMPARE(handle.movedBy({500, 0}).at.x, 149.0F);
        QCOMPARE(handle.movedBy({1.2345, 0}, 0.1).edits({}).front().value.asFloat(), 31.2F);
    }

    void aSideStopsShortOfTheOther() {
        const Handle left = named(handlesOf(snapshotOf(demo("demo:match"), {}, 0)), "Camera bounds, left");
        QCOMPARE(left.movedBy({1000, 0}).at.x, 164.5F);
        const Handle floor = named(handlesOf(snapshotOf(demo("demo:room"), {}, 0)), "Room 0, floor");
        QCOMPARE(floor.movedBy({-9000, 0}).at.y, -4168.0F);
    }

    void theFramesDependOnWhatIsDragged() {
        const auto frames = [](Handle::Nature nature, FrameRange scope) {
            Handle handle;
            handle.nature = nature;
            const auto range = handle.framesFor(scope, 50);
            return range ? qt(toText(*range)) : "none";
        };
        QCOMPARE(frames(Handle::Nature::Setting, {}), "0..");
        QCOMPARE(frames(Handle::Nature::Motion, {}), "50..");
        QCOMPARE(frames(Handle::Nature::Motion, {0, 60}), "0..60");
        QCOMPARE(frames(Handle::Nature::Start, {}), "50");
        QCOMPARE(frames(Handle::Nature::Setting, {10, 20}), "none");
    }
};

QTEST_APPLESS_MAIN(HandlesTest)
#include "handles_test.moc"
