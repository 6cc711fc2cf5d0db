#include "core/analysis/search/quantities.h"
#include "core/analysis/search/series.h"
#include "core/formats/profile/profile.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/standard_columns.h"

#include "tests/core/formats/session_support.h"
#include "tests/support/camera_logs.h"
#include "tests/support/required.h"

using namespace camscope;
using namespace camscope::test;

Q_DECLARE_METATYPE(Point)

class CamerasTest : public QObject {
    Q_OBJECT

    static Lens lastLensOf(const Opened& opened) { return pathOf(opened.recording).lenses.back(); }

    /// `line` three times, with 7, 8 and 9 for each '@'.
    static std::string threeOf(const QString& line) {
        std::string text;
        for (const char* digit : {"7", "8", "9"})
            text += QString(line).replace('@', digit).toStdString() + '\n';
        return text;
    }

private Q_SLOTS:
    /// The figures were worked out with SciPy, and Godot's and three.js's also in those engines.
    void eachConventionGivesItsKnownView_data() {
        QTest::addColumn<QString>("convention");
        QTest::addColumn<QString>("columns");
        QTest::addColumn<Point>("forward");
        QTest::addColumn<Point>("up");
        const auto row = [](const char* convention, const char* columns, Point forward, Point up) {
            QTest::addRow("%s %s", convention, columns) << convention << columns << forward << up;
        };
        constexpr const char* quaternion = "qx,qy,qz,qw\n0.189308,0.239298,0.038135,0.951549";
        row("unity", "rot_x,rot_y,rot_z\n20,30,10", {0.4698, -0.3420, 0.8138}, {0.0180, 0.9254, 0.3785});
        row("unity", "pitch,yaw,roll\n3641,5461,1820", {0.4698, -0.3420, 0.8138}, {0.0180, 0.9254, 0.3785});
        row("unity", quaternion, {0.4698, -0.3420, 0.8138}, {0.0180, 0.9254, 0.3785});
        row("unreal", "Pitch,Yaw,Roll\n20,30,10", {0.8138, 0.4698, 0.3420}, {-0.3785, -0.0180, 0.9254});
        row("unreal", "RotX,RotY,RotZ\n10,20,30", {0.8138, 0.4698, 0.3420}, {-0.3785, -0.0180, 0.9254});
        row("godot", "rot.x,rot.y,rot.z\n0.349066,0.523599,0.174533", {-0.4698, 0.3420, -0.8138},
            {0.0180, 0.9254, 0.3785});
        row("godot", "rotation_degrees.x,rotation_degrees.y,rotation_degrees.z\n0,3,0", {-0.0523, 0, -0.9986},
            {0, 1, 0});
        row("blender", "rx (deg),ry (deg),rz (deg)\n70,10,30", {-0.5213, 0.7841, -0.3368},
            {-0.0297, 0.3778, 0.9254});
        row("source", "ang_x,ang_y,ang_z\n20,30,10", {0.8138, 0.4698, -0.3420}, {0.3785, 0.0180, 0.9254});
        row("opengl", "euler_x,euler_y,euler_z\n20,30,10", {-0.5, 0.2962, -0.8138},
            {-0.1504, 0.8957, 0.4184});
        row("opencv", quaternion, {0.4698, -0.3420, 0.8138}, {-0.0180, -0.9254, -0.3785});
        row("opencv",
            "r11,r12,r13,r21,r22,r23,r31,r32,r33\n0.8826,0.0180,0.4698,0.1632,0.9254,-0.3420,-0.4410,0.3785,"
            "0.8138",
            {0.4698, -0.3420, 0.8138}, {-0.0180, -0.9254, -0.3785});
        row("unreal", "at_x,at_y,at_z,roll\n5,2,3,30", {1, 0, 0}, {0, 0.5, 0.8660});
        row("unity", "at_x,at_y,at_z,roll\n1,2,9,30", {0, 0, 1}, {-0.5, 0.8660, 0});
    }

    void eachConventionGivesItsKnownView() {
        QFETCH(const QString, convention);
        QFETCH(const QString, columns);
        QFETCH(const Point, forward);
        QFETCH(const Point, up);
        const std::string text =
            ("pos_x,pos_y,pos_z," + QString(columns).replace('\n', "\n1,2,3,") + '\n').toStdString();
        const Opened opened = openLog(text, {}, convention.toStdString());
        const Recording converted = parseTrace(traceText(withStandardColumns(opened.recording)));
        for (const Lens& lens : {lastLensOf(opened), pathOf(converted).lenses.back()}) {
            VERIFY_NEAR(lens.forward, forward, 2e-4);
            VERIFY_NEAR(lens.up, up, 2e-4);
        }
    }

    /// Each is a camera at (9, 2.5, 3) on its last frame, turned a quarter to the left as Godot counts.
    void whatPeoplePrintGivesOnePose_data() {
        QTest::addColumn<std::string>("text");
        const auto row = [](const char* name, const std::string& text) { QTest::newRow(name) << text; };
        row("brackets", threeOf("[Info] Camera position: (@, 2.5, 3) rotation: (0, 1.570796, 0)"));
        row("no blanks", threeOf("(@, 2.5, 3)(0, 0.707107, 0, 0.707107)"));
        row("decimal commas", threeOf("pos=(@,00, 2,50, 3,00) rot=(0,00000, 0,70711, 0,00000, 0,70711)"));
        row("letters", threeOf("12:00:0@.25 I/game( 77): eye: Vec3 { x: @.0, y: 2.5, z: 3.0 }, dir: Vec3 { "
                               "x: -1.0, y: 0.0, z: 0.0 }"));
        row("glm", threeOf("t=0.@ pos=vec3(@.000000, 2.500000, 3.000000) yaw=90deg pitch=0deg mode=Follow"));
        row("numpy", threeOf("step @ pos [ @.   2.5  3. ] forward [-1.  0.  0.]"));
        row("a line each", threeOf("Position: (@, 2.5, 3)\n  at Camera.cs:12\nRotation: (0, 1.570796, 0)"));
        row("a player too",
            threeOf("Frame @\nPlayer: pos=(0, 0, @)\nCamera: pos=(@, 2.5, 3) rot=(0, 1.570796, 0)"));
        row("other lines", "Spawned at (4, 4, 4)\n1920 1080\n" + threeOf("eye=(@, 2.5, 3) at=(0, 2.5, 3)") +
                               "Hit at (5, 5, 5)\n");
        row("godot 4", threeOf("[X: (0, 0, -1), Y: (0, 1, 0), Z: (1, 0, 0), O: (@, 2.5, 3)]"));
        row("godot 3", threeOf("0, 0, 1, 0, 1, 0, -1, 0, 0 - @, 2.5, 3"));
        row("cells", "frame,pos,rot,state\n" + threeOf("@,(@, 2.5, 3),(0, 1.570796, 0),Idle"));
        row("lettered cells", "Frame;Location;Look At\n" + threeOf("@;X=@ Y=2.5 Z=3;X=0 Y=2.5 Z=3"));
        row("axis first", "X Position\tY Position\tZ Position\tX Rotation\tY Rotation\tZ Rotation\n" +
                              threeOf("@\t2.5\t3\t0\t90\t0"));
        row("tagged rows", threeOf("CAM 0.@ @ 2.5 3 0 0.707107 0 0.707107"));
        row("columns first", threeOf("0 0 -1 0 0 1 0 0 1 0 0 0 @ 2.5 3 1"));
        row("rows first", threeOf("0.@ 0 0 1 @ 0 1 0 2.5 -1 0 0 3"));
        row("view matrix", threeOf(R"({"view": [0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 3, -2.5, -@, 1]})"));
        const auto listOf = [](const char* item) {
            return threeOf(QString(item) + ',').substr(0, 3 * (strlen(item) + 2) - 2);
        };
        row("json list",
            "[\n" + listOf("{\n \"note\": \"}]\",\n \"pos\": [@, 2.5, 3],\n \"rot\": [0, 1.570796, 0]\n}") +
                "]");
        row("json wrapper",
            QString::fromStdString(R"({"fps": 1, "frames": [)" +
                                   listOf(R"({"pos": {"x": @, "y": 2.5, "z": 3}, "forward": [-2, 0, 0]})") +
                                   "], \"n\": 3}")
                .remove('\n')
                .toStdString());
        row("json lists",
            R"([["x", "y", "z", "pitch", "yaw"], )" +
                QString::fromStdString(listOf("[@, 2.5, 3, 0, 90]")).remove('\n').toStdString() + "]");
    }

    void whatPeoplePrintGivesOnePose() {
        QFETCH(const std::string, text);
        for (const std::string& saved :
             {text, "\xEF\xBB\xBF" + QString::fromStdString(text).replace('\n', "\r\n").toStdString()}) {
            const Opened opened = openLog(saved, {}, "godot");
            QCOMPARE(opened.recording.frameCount, 3);
            const Lens lens = lastLensOf(opened);
            VERIFY_NEAR(lens.eye, (Point{9, 2.5, 3}), 0);
            VERIFY_NEAR(lens.forward, (Point{-1, 0, 0}), 1e-5);
            VERIFY_NEAR(lens.up, (Point{0, 1, 0}), 1e-5);
        }
    }

    void aRotationWithNoConventionIsNotDrawn() {
        const Opened opened = openLog(sampleLog("cameras/rotation_beside_target.csv"));
        const CameraPath path = pathOf(opened.recording);
        QVERIFY(!path.knowsDirection && path.has(0) && !opened.needsMapping());
        VERIFY_NEAR(path.subjects.at(0), (Point{3.098282, 7.936830, -9.289702}), 1e-6);
        VERIFY_CONTAINS(warningsIn(opened.recording), "--convention unity, unreal, godot");
        const std::string converted = traceText(withStandardColumns(opened.recording));
        QVERIFY(converted.find("forward") == std::string::npos);
        VERIFY_NEAR(lastLensOf(openLog(converted, {}, "blender")).right,
                    lastLensOf(openLog(sampleLog("cameras/rotation_beside_target.csv"), {}, "blender")).right,
                    0);
    }

    void theFilesOwnWordWinsOverTheOption() {
        const auto conventionOf = [](const Opened& opened) {
            return logged::layoutOf(opened.recording).convention;
        };
        QVERIFY(conventionOf(openLog(sampleLog("cameras/unity_console.log"))) == Convention::Unity);
        QVERIFY(conventionOf(openLog(sampleLog("cameras/unreal_console.log"))) == Convention::Unreal);
        QVERIFY(conventionOf(openLog(sampleLog("cameras/source_getpos.log"))) == Convention::Source);
        QVERIFY(conventionOf(openLog(sampleLog("cameras/godot_console.log"), {}, "opengl")) ==
                Convention::OpenGl);
        const std::string stated = "# convention: Unreal\n" + sampleLog("cameras/tum.txt");
        QVERIFY(conventionOf(openLog(stated, {}, "unity")) == Convention::Unreal);
        VERIFY_CONTAINS(errorFrom([] { openLog("# convention: unty\nx,y,z\n1,2,3\n"); }),
                        "line 1: 'convention: unty' is a mistyped");
    }

    void aUnitInANameWinsOverTheValues() {
        QCOMPARE(pathOf(openLog(sampleLog("cameras/fovrad.csv")).recording).lenses.front().halfHeight,
                 std::tan(0.45F));
        QCOMPARE(lastLensOf(openLog(sampleLog("cameras/fovdeg.csv"))).halfHeight,
                 std::tan(qDegreesToRadians(1.25F)));
        const Recording slow = openLog("x,y,z,time [s]\n0,0,0,0\n0,0,0,16\n0,0,0,32\n").recording;
        QCOMPARE(Timebase(slow).secondsAt(2), 32.0);
    }

    void aPlayersPlaceIsTheSubject() {
        const CameraPath path = pathOf(openLog(sampleLog("cameras/player.csv")).recording);
        VERIFY_NEAR(path.lenses.at(0).eye, (Point{0.5, 20.5, 50.5}), 0);
        VERIFY_NEAR(path.subjects.at(0), (Point{0.5, 0.5, 0.5}), 0);
    }

    void aLookAtOfLengthOneStaysAPlace() {
        const Lens lens = lastLensOf(openLog("eye_x,eye_y,eye_z,at_x,at_y,at_z\n" + threeOf("0,1,@,0,1,0")));
        VERIFY_NEAR(lens.forward, (Point{0, 0, -1}), 0);
    }

    void aCountersNameIsKnown() {
        const Recording stroop = openLog(sampleLog("cameras/stroop.txt")).recording;
        QVERIFY(stroop.firstNumber == 9000 && stroop.frameCount == 150 && !pathOf(stroop).has(50));
        QCOMPARE(openLog(sampleLog("cameras/unreal_console.log")).recording.lastNumber(), 1004);
        QCOMPARE(lastLensOf(openLog(sampleLog("ports/rust-debug.txt"))).lookAt.z, 919.0);
    }

    void everyClockGivesSeconds_data() {
        QTest::addColumn<QString>("cells");
        for (const char* cells :
             {"7.5 7.525 7.575", "1000 1025 1075", "1712345678500 1712345678525 1712345678575",
              "5000000 5025000 5075000", "1650000000000000001 1650000000025000001 1650000000075000001",
              "2025-03-14T23:59:59.95Z 2025-03-14T23:59:59.975Z 2025-03-15T01:00:00.025+01:00",
              "23:59:59.950 23:59:59.975 00:00:00.025"})
            QTest::newRow(cells) << cells;
    }

    void everyClockGivesSeconds() {
        QFETCH(const QString, cells);
        const Recording log =
            openLog("timestamp,x,y,z\n" + cells.split(' ').join(",0,0,0\n").toStdString() + ",1,0,0\n")
                .recording;
        for (const Recording& each : {log, parseTrace(traceText(withStandardColumns(log)))}) {
            const Timebase timebase(each);
            QVERIFY2(std::abs(timebase.secondsAt(2) - 0.075) < 1e-6,
                     qPrintable(QString::number(timebase.secondsAt(2))));
            QCOMPARE(timebase.frameAt(0.07), 1);
            QVERIFY(std::abs(required(findQuantity(each, motion::speed))[2].number() - 20) < 1e-3);
        }
    }

    void aVideoFollowsTheClock() {
        const Timebase uneven(
            openLog("time_ms,x,y,z\n0,1,2,3\n100,1,2,3\n200,1,2,3\n600,1,2,3\n700,1,2,3\n").recording);
        QCOMPARE(videoRateFor(uneven), 10.0);
        QCOMPARE(framesAtRate(uneven, {1, 4}, 10), (std::vector<FrameIndex>{1, 2, 2, 2, 2, 3, 4}));
        QCOMPARE(Timebase(openLog("# rate: 30 Hz\nx,y,z\n1,2,3\n").recording).rate(), 30.0);
        QVERIFY(!Timebase(openLog("t,x,y,z\n" + threeOf("@,1,2,3")).recording).isKnown());
    }

    void badRowsAreReportedWithTheirLines() {
        const Recording log =
            openLog("time,x,y,z,qx,qy,qz,qw\n0.1,0,0,0,0,0,0,1\n0.2,0,0,0,0,0,0,0\n0.2,0,0,0,0,0,0,1\n"
                    "0.4,0,0,0,0,0,0,1\n0.1,0,0,0,0,0,0,1\n",
                    {}, "unity")
                .recording;
        VERIFY_CONTAINS(warningsIn(log), "line 3, frame 1: the quaternion is zero");
        VERIFY_CONTAINS(warningsIn(log), "line 4, frame 2: the clock stands still");
        VERIFY_CONTAINS(warningsIn(log), "line 6, frame 4: the clock runs back");
        QVERIFY(!pathOf(log).has(1) && pathOf(log).has(2));
        QVERIFY(std::abs(Timebase(log).secondsAt(4) - 0.4) < 1e-6);
        VERIFY_CONTAINS(
            warningsIn(openLog(sampleLog("cameras/kitti.txt") + "1 1 0 0 0 1 0 0 0 0 1 0\n").recording),
            "line 8, frame 7: the matrix is no rotation");
        VERIFY_CONTAINS(errorFrom([] { openLog("frame,pos\n0,(1, 2, 3)\n1,(1, 2, 3)\n2,(1, 2)\n"); }),
                        "line 4: '(1, 2)' must have 3 numbers");
    }

    void anAmbiguousTurnIsNotGuessed() {
        const std::string text = "x,y,z,pitch,yaw\n0,0,0,0,1024\n";
        VERIFY_CONTAINS(warningsIn(openLog(text, {}, "unity").recording), "4,096 or 65,536");
        VERIFY_NEAR(lastLensOf(openLog("# angle unit: 12-bit\n" + text, {}, "unity")).forward,
                    (Point{1, 0, 0}), 1e-9);
    }

    void anAngleIsPlottedWithNoSeam() {
        const Recording log = openLog(sampleLog("ports/angle-a.csv")).recording;
        const Series yaw(*log.findColumn("yaw"), periodOf(logged::layoutOf(log), "yaw"));
        QCOMPARE(yaw.extentOf({0, 9}).high - yaw.extentOf({0, 9}).low, 9.0);
        QVERIFY(yaw.textAt(9) == "-32765");
    }

    void otherFormatsAreNamed() {
        VERIFY_CONTAINS(
            errorFrom(
                [] { openLog("# Image list with two lines of data per image:\n1 1 0 0 0 1 2 3 1 a.jpg\n"); }),
            "COLMAP files; export");
        VERIFY_CONTAINS(errorFrom([] { openLog(R"({"frames": [{"transform_matrix": [[1]]}]})"); }),
                        "nerfstudio");
        VERIFY_CONTAINS(errorFrom([] { openLog(std::string("Kaydara FBX Binary  \0\x1A", 22)); }),
                        "export glTF");
    }

    void aMapSaysEverything() {
        const std::string map =
            R"({"eye": ["a", "b", "c"], "pitch": "d", "yaw": "e", "angle_unit": "12-bit", "convention": "opencv",
            "up": "-y", "fov": 90, "fov_axis": "horizontal", "aspect": "4:3", "near": 0.5, "time": "f", "time_unit": "1/50",
            "types": {"a": "float_bits"}, "labels": {"g": {"4": "Lock"}}})";
        QVERIFY(parseMapping(toText(parseMapping(map))) == parseMapping(map));
        const Recording log =
            openLog("a,b,c,d,e,f,g\n1167048704,2,3,0,1024,0,4\n1167048704,2,3,0,1024,1,4\n", map).recording;
        const Recording stored =
            sessionIn(bytesOf({.recordings = {std::make_shared<const Recording>(log)}})).recordingA();
        QVERIFY(logged::layoutOf(stored) == logged::layoutOf(log));
        QCOMPARE(qt(stored.schema().require("g").labelOf(Value::ofInteger(4))), "Lock");
        for (const Recording& each : {log, stored, parseTrace(traceText(withStandardColumns(log)))}) {
            const Lens lens = pathOf(each).lenses.back();
            VERIFY_NEAR(lens.eye, (Point{4600, 2, 3}), 0);
            VERIFY_NEAR(lens.forward, (Point{1, 0, 0}), 1e-9);
            QCOMPARE(lens.halfWidth, 1.0F);
            QCOMPARE(lens.halfHeight, 0.75F);
            QCOMPARE(lens.nearPlane, 0.5F);
            QCOMPARE(static_cast<float>(Timebase(each).rate()), 50.0F);
        }
        VERIFY_CONTAINS(errorFrom([] { parseMapping(R"({"convention": "ogre"})"); }),
                        "'convention': must be unity,");
    }

    void aProfileSaysTheSame() {
        const ProfilePtr profile =
            parseProfile(R"({"name": "n", "console": "ps1", "camera": {"rate": 30, "convention": "opencv"},
            "fields": [{"name": "eye.x", "address": "0x80001000", "type": "s32"}]})",
                         "p.json");
        QVERIFY(profile->camera.rate == 30 && profile->camera.convention == Convention::OpenCv);
    }

    void floatsPrintedAsTheirBitsAreFloats() {
        const Opened opened = openLog(sampleLog("ports/bits-a.jsonl"), sampleLog("ports/bits.map.json"));
        VERIFY_NEAR(pathOf(opened.recording).lenses.at(0).eye, (Point{0, 4600, 800}), 0);
        const std::string trace = sampleLog("ports/decimal-bits.csv");
        VERIFY_CONTAINS(warningsIn(openLog(trace).recording), "may be the bits of floats");
        QCOMPARE(valuesOf(openLog(trace, R"({"types": {"in.boss.*": "float_bits"}})").recording, "in.boss.x")
                     .at(0),
                 4600.0);
        QCOMPARE(valuesOf(openLog("# float bits: *\n" + trace).recording, "in.boss.y").at(0), 800.0);
    }

    void aMapGivesAPortsColumnsTheRigsNames() {
        const std::string trace = sampleLog("ports/own-names.csv");
        for (const std::string& text : {trace, trace.substr(trace.find("frame"))}) {
            const Recording read =
                openLog(text, R"({"rig": "boss", "rename": {"boss.pos.x": "in.boss.x"}})").recording;
            QCOMPARE(valuesOf(read, "in.boss.x").at(0), 1.0);
            QCOMPARE(qt(read.notes.at(0).name()), "boss.deg");
        }
        VERIFY_CONTAINS(errorFrom([&] { openLog(trace, R"({"rename": {"boss.pos.x": "in.bos.x"}})"); }),
                        "did you mean 'in.boss.x'");
    }
};

QTEST_APPLESS_MAIN(CamerasTest)
#include "cameras_test.moc"
