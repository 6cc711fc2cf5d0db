#include "core/emulator/emulation.h"
#include "core/emulator/guest_driver.h"

#include "tests/support/follow_guest.h"

#include <ranges>

using namespace camscope;
using namespace camscope::guest;
using namespace camscope::test;

namespace {

/// Takes JSON with single quotes.
ProfilePtr profileOf(QString text) {
    return parseProfile(text.replace('\'', '"').toStdString(), "mine.json");
}

ProfilePtr callsProfile(const QString& console, const QString& moreKeys = {}) {
    return profileOf(
        "{'name': 'Calls', 'console': '" + console +
        "', 'programs': ['" CAMSCOPE_TEST_GUESTS "/follow/calls-" + console +
        ".elf'],"
        "'frame': 'frame', 'fields': [{'name': 'in.player.x', 'address': 'player', 'type': 'f32'},"
        "{'name': 'in.broken', 'address': 'broken', 'type': 's32'}, {'name': 'lens', 'address': 'lens', "
        "'type': 's32'},"
        "{'name': 'tripled', 'address': 'eye', 'type': 's32'}, {'name': 'eye.{x,y,z}', 'address': 'eye', "
        "'type': 'f32'},"
        "{'name': 'look_at.{x,y,z}', 'address': 'lookAt', 'type': 'f32'}]" +
        moreKeys + '}');
}

/// The mnemonics of all that the value stored by `store` came from.
QStringList ancestryOf(const FrameTrace& trace, FrameTrace::StepIndex store) {
    QStringList found;
    for (std::set<FrameTrace::StepIndex> open{store}; !open.empty();) {
        const FrameTrace::StepIndex step = open.extract(*open.rbegin()).value();
        const Address pc = trace.steps[step].pc;
        found << qt(trace.functionAt(pc)->second.name) + ' ' +
                     qt(trace.instructions.at(pc).text).section(' ', 0, 0);
        for (const FrameTrace::Input& input : trace.inputsOf(step)) {
            if (input.producer)
                open.insert(*input.producer);
        }
    }
    return found;
}

} // namespace

/// Following a guest through one frame, and tuning one that has no rig.
class TracingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<QString>("console");
        for (const char* console : {"ps1", "ps2", "gamecube"})
            QTest::newRow(console) << console;
    }

    void aStoreAndAStopNameTheirTrueCallers() {
        QFETCH_GLOBAL(const QString, console);
        Emulation emulation(callsProfile(console), {}, parseTrace("frame,in.broken\n0,0\n1,1\n"));
        emulation.run();
        const LastWrite write = emulation.lastWrite("tripled", 0);
        VERIFY_CONTAINS(qt(write.symbol), "update+");
        VERIFY_CONTAINS(qt(write.callerSymbol), "frame+");
        VERIFY_CONTAINS(qt(emulation.stop().value_or(GuestStop{}).message), "(frame+0x");

        const FrameTrace stopped = emulation.trace(1);
        VERIFY_CONTAINS(qt(stopped.ending), "unmapped");
        VERIFY_CONTAINS(qt(stopped.placeOf(stopped.steps.back().pc)), "update+");
    }

    void aTraceLeadsFromAStoreToWhatMadeItsValue() {
        QFETCH_GLOBAL(const QString, console);
        Emulation emulation(callsProfile(console), {}, walk(100));
        emulation.run();
        const FrameTrace trace = emulation.trace(70);
        const FrameTrace::StepIndex store =
            trace.stores.at(emulation.lastWrite("tripled", 70).store).step.value_or(0);
        QCOMPARE(trace.stackAt(store).size(), 1U);
        VERIFY_CONTAINS(qt(trace.placeOf(trace.steps[trace.stackAt(store)[0]].pc)), "frame");
        VERIFY_CONTAINS(qt(trace.inputsOf(store).at(0).value), "93");
        VERIFY_CONTAINS(ancestryOf(trace, store).join(','), "leaf addi");

        QVERIFY(std::ranges::count(trace.instructions | std::views::values, "leaf",
                                   &FrameTrace::Instruction::note) == 1);
        QVERIFY(std::ranges::count(trace.instructions | std::views::values, 0U,
                                   &FrameTrace::Instruction::runs) > 0);
        const auto& first = trace.instructions.at(trace.functionAt(trace.steps[store].pc)->first).source;
        QVERIFY(!SourceLines::isBuiltIn ||
                (first && first->number == 11 && first->text.ends_with("update(void) {")));

        QCOMPARE(emulation.lastWrite("tripled", 99).after, Value::ofInteger(93));
    }

    void aProfileNamesItsParametersAndItsPad() {
        QFETCH_GLOBAL(const QString, console);
        const ProfilePtr profile = callsProfile(
            console, ", 'parameters': [{'lens': {'min': 1, 'max': 90}}],"
                     "'pad': [{'control': 'left.x', 'field': 'in.player.x', 'scale': 3, 'adds': true}]");
        Emulation emulation(profile, {}, walk(10));
        QCOMPARE(emulation.inputs().schema().require("lens").kind, FieldKind::Parameter);
        QCOMPARE(emulation.inputs().schema().require("lens").pinned.value_or(Domain{}).high, 90);
        const EditList edits = parseEdits(emulation.inputs(), {"4..:lens=9"});
        emulation.run(edits);
        const auto shown = std::make_shared<const Recording>(emulation.recording());
        QCOMPARE((*shown->findColumn("tripled"))[3].number(), 93);
        QCOMPARE((*shown->findColumn("tripled"))[9].number(), 30);

        GuestDriver driver(profile, {}, walk(10), edits, shown, 5);
        for (int frame = 0; frame < 2; ++frame)
            QVERIFY(!driver.advance({{1, 0}, {}, {}, {}}, {}));
        const Recording driven = std::move(driver).finish();
        QCOMPARE(driven.frameCount, 8);
        QCOMPARE((*driven.findColumn("eye.z"))[7].number(), 10 + 2 * 3);
        QCOMPARE((*driven.findColumn("tripled"))[7].number(), 30);
    }
};

QTEST_GUILESS_MAIN(TracingTest)
#include "tracing_test.moc"
