#include "camscope/model/rig.h"
#include "core/formats/demo.h"

#include "tests/core/emulator/guests/guest_runs.h"

#include <QTemporaryDir>

#include <random>

using namespace camscope;
using namespace camscope::test;

namespace {

ProfilePtr builtIn(const QString& name) {
    return openProfile("profile:" + name.toStdString());
}

Recording demo(const QString& name) {
    return inputsOf(loadDemo("demo:" + name.toStdString()));
}

/// A few fields in use, each moved a little from its default during some frames.
EditList randomEdits(const Recording& recording, std::mt19937& random) {
    const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
    const Schema& schema = recording.schema();
    const std::vector<GroupId> groups = groupsInUse(recording, {});
    // The boss guest lacks the first two, and most values of the others are refused.
    const QStringList leftAlone{"volume", "float_mode", "flags", "bounds_width.count"};
    EditList edits;
    while (edits.size() < 6) {
        const auto& fields = schema[groups[below(groups.size())]].fields;
        const Field& field = schema[fields[below(fields.size())]];
        const double change = field.type == ValueType::Float ? field.step * (below(41) - 20) : below(9) - 4;
        const Value value = Value::nearest(field.type, field.defaultValue.number() + change);
        const FrameIndex first = 1 + below(static_cast<std::size_t>(recording.frameCount - 1));
        if (field.editable() && field.accepts(value) && !leftAlone.contains(qt(field.name)))
            edits.push_back({field.id, value, {first, first + (below(2) == 0 ? 0 : below(100))}});
    }
    return edits;
}

/// The message with which `profile` turns down `contents` as the one file that it asks for.
QString refusalOf(const ProfilePtr& profile, std::string_view contents) {
    const QTemporaryDir folder;
    const std::filesystem::path path = folder.filePath("wrong").toStdString();
    writeFile(path, contents);
    const RoleFiles files{{profile->roles().at(0)->role, path}};
    return errorFrom([&] { guest::Emulation(profile, files, demo(qt(profile->rig->info().name))).run(); });
}

} // namespace

class GuestsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void followsTheRigThroughADemo_data() {
        QTest::addColumn<QString>("guest");
        QTest::addColumn<QString>("name");
        for (const QString rig : {"match", "boss", "room"}) {
            for (const QString& name : {"guest-" + rig, rig})
                QTest::newRow(qPrintable(name)) << "guest-" + rig << name;
        }
        QTest::newRow("guest-bug, without the bug") << "guest-boss"
                                                    << "guest-bug";
    }

    void followsTheRigThroughADemo() {
        QFETCH(const QString, guest);
        QFETCH(const QString, name);
        if (const ProfilePtr own = demoGuest("demo:" + name.toStdString()); name.startsWith("guest-"))
            QVERIFY(own && own->isDemoGuest && qt(own->location) == "profile:" + name);
        QCOMPARE(faultAgainstRig(builtIn(guest), demo(name)), "");
    }

    void followsTheRigUnderAnEdit_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("edit");
        const auto add = [](const char* name, std::initializer_list<const char*> edits) {
            for (const char* edit : edits)
                QTest::addRow("%s %s", name, edit) << name << edit;
        };
        add("guest-boss", {"30:move_transfer.y=1700", "30..:move_transfer.x=-350", "200:move_transfer.z=900",
                           "0..:transfer.y=600", "0..:camera_exists=0", "10:pitch=0.3", "10:sway=-0.4",
                           "20:mode=3", "60:in.set_mode=5", "100:in.off=1", "5:rand_draws=1000000"});
        add("guest-room",
            {"0..:room.2.camera_byte=7", "0..:room.2.camera_byte=13", "60..:room.3.camera_byte=3",
             "0..:room.1.has_camera=0", "0..:snap_on_switch=0", "0..:level=7", "100:height=300",
             "0..:room.2.max.x=300", "70..90:room.1.exists=0"});
        add("guest-match",
            {"100..300:in.subject.0.state=1", "0..:in.subject.1.state=2", "0..:in.subject.2.state=0",
             "260:subject.2.state_timer=3", "200..260:in.subject.0.present=0", "50..:in.subject.69.present=1",
             "0..:stage.offset.x=25.3", "100..:stage.fov=45"});
    }

    void followsTheRigUnderAnEdit() {
        QFETCH(const QString, name);
        QFETCH(const QString, edit);
        const ProfilePtr profile = builtIn(name);
        const Recording inputs = demo(name);
        const EditList edits = parseEdits(inputs, {edit.toStdString()});
        const Recording edited = emulate(profile, inputs, edits);
        QCOMPARE(faultIn(recordRun(inputs, edits), edited, profile->tolerance), "");

        const Comparison effect = compareWithin(profile->tolerance, recordRun(inputs, {}), edited);
        const auto moved = [&](const char* column) { return effect.findColumn(column)->differingCount > 0; };
        QVERIFY2(moved("eye.x") || moved("eye.y") || moved("look_at.z"), "the edit had no effect");
    }

    void followsTheRigUnderRandomEdits_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"guest-match", "guest-boss", "guest-room"})
            QTest::newRow(name) << name;
    }

    void followsTheRigUnderRandomEdits() {
        QFETCH(const QString, name);
        const ProfilePtr profile = builtIn(name);
        const Recording inputs = demo(name);
        for (int seed = 1; seed <= 5; ++seed) {
            std::mt19937 random(seed);
            const EditList edits = randomEdits(inputs, random);
            const QString fault = faultAgainstRig(profile, inputs, edits);
            QString text;
            for (const Edit& edit : edits)
                text += " --at " + qt(toText(inputs.schema(), edit));
            QVERIFY2(fault.isEmpty(), qPrintable(fault + text));
        }
    }

    void plantedBugLeadsToTheTurn() {
        const Recording inputs = demo("guest-bug");
        guest::Emulation emulation(builtIn("guest-bug"), {}, inputs);
        emulation.run();
        QVERIFY(!emulation.stop());
        const Comparison comparison = compare(recordRun(inputs, {}), emulation.recording());
        QVERIFY(comparison.first);
        const Difference first = comparison.first.value_or(Difference{});
        QCOMPARE(first.frame, 266);
        QCOMPARE(qt(first.column), "eye.x");

        for (const char* agreeing : {"target16", "heading16"})
            QCOMPARE(comparison.agreementAt(agreeing, first.frame), Agreement::Matches);
        for (const char* differing : {"heading", "count"}) {
            QCOMPARE(comparison.agreementAt(differing, first.frame), Agreement::Differs);
            VERIFY_CONTAINS(qt(emulation.lastWrite(differing, first.frame).symbol), "boss_cam_turn");
        }
    }

    void gameProfileSaysWhatItIs_data() {
        QTest::addColumn<QString>("game");
        QTest::addColumn<QString>("guest");
        QTest::newRow("melee") << "melee"
                               << "guest-match";
        QTest::newRow("hack-infection") << "hack-infection"
                                        << "guest-boss";
        QTest::newRow("rugrats") << "rugrats"
                                 << "guest-room";
    }

    void gameProfileSaysWhatItIs() {
        QFETCH(const QString, game);
        QFETCH(const QString, guest);
        const ProfilePtr profile = builtIn(game);
        QVERIFY(!profile->isDemoGuest && profile->canBeEmulated());
        QCOMPARE(qt(profile->verification), "not yet run on the real game");
        QVERIFY(!profile->unknowns.empty() && !profile->identity.isEmpty());
        QCOMPARE(profile->roles().size(), profile->programs.size());
        QCOMPARE(profile->rig, builtIn(guest)->rig);
        QVERIFY(profile->fields.size() > 30);
        for (const ProfileField& field : profile->fields)
            QVERIFY2(field.id && profile->rig->schema()[*field.id].name == field.name, field.name.c_str());
    }

    void gameProfilesRefuseOtherFiles() {
        VERIFY_CONTAINS(refusalOf(builtIn("melee"), std::string(0x200, '\0')),
                        "08e0bf20134dfcb260699671004527b2d6bb1a45");
        VERIFY_CONTAINS(refusalOf(builtIn("rugrats"), std::string(2 << 20, '\0')), "identity");

        const ProfilePtr withOtherElf = parseProfile(R"({
            "include": "profile:hack-infection",
            "programs": [{"builtin": "guests/boss.elf"}, {"role": "overlay"}]})",
                                                     "test");
        std::string overlay("MWo3\0\0\0\0\0\x08\x40\0", 12);
        overlay.resize(0x40);
        VERIFY_CONTAINS(refusalOf(withOtherElf, overlay), "identity");
    }

    /// The game's own profile, with the guest's functions for the game's.
    void meleeRecipeRunsTheGuest() {
        const ProfilePtr profile = parseProfile(R"({
            "include": "profile:melee", "programs": [{"builtin": "guests/match.elf"}],
            "symbols": {"tangent_init": "frame_done", "camera_reset": null, "camera_update": null,
                "camera_update_and_snap": null, "subject_reset": null, "allocate": null,
                "match_is_single_player": null, "player_pad_port": null, "player_fighter": null,
                "player_character": null, "fighter_subject": null, "fighter_is_dead": null,
                "fighter_position": null}})",
                                                "test");
        QCOMPARE(faultAgainstRig(profile, demo("guest-match")), "");
    }

    void hackRecipeRunsTheGuest() {
        const ProfilePtr profile = parseProfile(R"({
            "include": "profile:hack-infection", "programs": [{"builtin": "guests/boss.elf"}], "identity": null,
            "symbols": {"camera_task": "cameras_start", "camera_main": "camera_build_matrices",
                "construct": "boss_cam_construct", "cam_main": "boss_cam_main", "quake_cam": "boss_cam_quake",
                "off_camera": "boss_camera_off", "next_random": "random_draw"},
            "stubs": [{"function": "set_scheme"}]})",
                                                "test");
        const Recording inputs = demo("guest-bug");
        const EditList edits = parseEdits(inputs, {"40:in.set_move_transfer=1", "40:in.move_transfer.y=1500",
                                                   "70:in.rand_skip=9", "300:in.set_scheme=2",
                                                   "310..315:in.pad.r1=1", "539:in.off=1"});
        QCOMPARE(faultAgainstRig(profile, inputs, edits), "");
    }

    /// No guest has the game's functions, so stubs show in the camera's fields what they were handed.
    void rugratsRecipePreparesThePlayerAndThePad() {
        const ProfilePtr profile = parseProfile(R"({
            "include": "profile:rugrats", "programs": [{"builtin": "guests/room.elf"}], "identity": null,
            "symbols": {"rsin": "sine", "rcos": "cosine"}, "setup": "maths_fill_tables",
            "stubs": [
                {"function": "MatrixNormal", "do": {"copy": "arg1", "from": "arg0", "size": 18}},
                {"function": "camera_frame", "do": [
                    {"copy": "arg0", "from": "arg1+4", "size": 18},
                    {"write": "arg0+0x14", "value": ["u8[arg1+0x188]", "u32[0x800CDA18 + 4*12]"]}]}]})",
                                                "test");
        const Recording guest = emulate(profile, parseTrace("# rig: room\n"
                                                            "frame,in.player.x,in.player.heading,in.pad\n"
                                                            "0,0,0,2048\n"
                                                            "1,50,341,0\n"
                                                            "2,50,-1024,2048\n"));
        const auto values = [&](const char* name) {
            const Column& column = *guest.findColumn(name);
            return QList<double>{column[0].number(), column[1].number(), column[2].number()};
        };
        QCOMPARE(values("view.0.z"), (QList<double>{0, 2046, -4096}));
        QCOMPARE(values("view.2.x"), (QList<double>{0, -2046, 4096}));
        QCOMPARE(values("eye.x"), (QList<double>{0, 32, 0}));
        QCOMPARE(values("eye.y"), (QList<double>{1, 2, 5}));
    }
};

QTEST_APPLESS_MAIN(GuestsTest)
#include "guests_test.moc"
