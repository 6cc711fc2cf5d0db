#include "tests/app/program.h"
#include "tests/support/camera_logs.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

namespace {

/// Prints a tumbling camera in three ways, and the engine's own view of it, each on lines with a tag.
constexpr const char* godotScript = R"(extends SceneTree
var camera: Camera = Camera.new()
var frame: int = 0
func _init() -> void:
    root.add_child(camera)
func _idle(_delta: float) -> bool:
    var t: float = frame * 0.37
    camera.look_at_from_position(Vector3(4 * cos(t), 3 * sin(2 * t), 4 * sin(t)), Vector3(0, 1, t), Vector3(sin(t), 1, 0))
    var pose: Transform = camera.global_transform
    print("A ", "frame=", frame, " pos=", pose.origin, " rot=", camera.rotation)
    print("B ", pose.origin, pose.basis.get_rotation_quat())
    print("C ", pose)
    print("T ", "eye=", pose.origin, " forward=", camera.project_ray_normal(root.size / 2), " up=", pose.basis.y)
    frame += 1
    if frame == 24:
        quit()
    return false
)";

constexpr const char* blenderScript = R"(import sys, bpy, numpy
numpy.bool = bool
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.fps = 60
bpy.context.scene.render.resolution_x = 913
bpy.context.scene.render.resolution_y = 750
bpy.ops.import_scene.gltf(filepath=sys.argv[-2])
bpy.context.scene.frame_start = 0
bpy.context.scene.frame_end = int(max(action.frame_range[1] for action in bpy.data.actions) + 0.5)
bpy.ops.export_scene.gltf(filepath=sys.argv[-1], export_cameras=True)
)";

Point pointIn(const QJsonValue& list) {
    return {list[0].toDouble(), list[1].toDouble(), list[2].toDouble()};
}

} // namespace

class EnginesTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_scratch;

    /// In a namespace with no network. Its output is empty if it fails.
    QString runEngine(const QStringList& command) const {
        QProcess engine;
        engine.setWorkingDirectory(m_scratch.path());
        engine.start("unshare",
                     QStringList{"--map-root-user", "--net", "env", "HOME=" + m_scratch.path()} + command);
        return engine.waitForFinished(120'000) ? engine.readAllStandardOutput() : "";
    }

private Q_SLOTS:
    void initTestCase() { QDir::setCurrent(qt(sourcePath("tests/data/cameras").string())); }

    void convertGivesEachCasesPoses_data() {
        QTest::addColumn<QJsonObject>("expected");
        const QJsonObject cases =
            QJsonDocument::fromJson(QByteArray::fromStdString(contentsOf("expected.json"))).object();
        for (const QString& name : cases.keys())
            QTest::newRow(qPrintable(name)) << cases[name].toObject();
    }

    void convertGivesEachCasesPoses() {
        QFETCH(const QJsonObject, expected);
        const Outcome outcome = runProgram(QStringList{"convert", QTest::currentDataTag(), "-o", "-"} +
                                           expected["args"].toVariant().toStringList());
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        const Recording converted = parseTrace(outcome.out.toStdString());
        QCOMPARE(converted.frameCount, expected["frames"].toInt());
        const CameraPath path = pathOf(converted);
        for (const auto entry : expected["rows"].toArray()) {
            const QJsonObject row = entry.toObject();
            const FrameIndex frame = row["row"].toInt();
            for (const auto& [key, member] :
                 {std::pair("eye", &Lens::eye), {"forward", &Lens::forward}, {"up", &Lens::up}}) {
                // A look-at alone says nothing of which way is up.
                if (row.contains(key) && (member != &Lens::up || converted.findColumn("up.x") != nullptr))
                    VERIFY_NEAR(path.lenses[frame].*member, pointIn(row[key]),
                                member == &Lens::eye ? 1e-4 : 3e-6);
            }
            for (const auto& [key, slack] : {std::pair("time", 1e-6), {"fov", 1e-3}}) {
                if (row.contains(key))
                    QVERIFY2(std::abs((*converted.findColumn(key))[frame].number() - row[key].toDouble()) <
                                 slack,
                             key);
            }
        }
    }

    void infoSaysHowTheCameraWasRead() {
        const QJsonObject asked = runProgram({"info", "tum.txt", "--json"}).json();
        QVERIFY(asked["needs_convention"].toBool() && asked["convention"].isNull());
        const QString text = runProgram({"info", "unreal_rotator.csv", "--convention", "unreal"}).out;
        VERIFY_CONTAINS(text, "'FOV', horizontal, in degrees");
        VERIFY_CONTAINS(text, "Unreal, as --convention says");
        VERIFY_CONTAINS(runProgram({"info", "tum.txt", "--convention", "ogre"}).err,
                        "--convention: must be unity,");
    }

    void diffReportsDistanceAndAngle() {
        const Outcome outcome =
            runProgram({"diff", "unity_quaternion.csv", "unity_quaternion.csv", "--convention", "unity",
                        "--convention", "godot", "--by", "time", "--align", "rigid", "--json"});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.json()["angle"].toObject()["max"].toDouble() > 1);
        const QJsonObject same = runProgram({"diff", "rate30.csv", "rate60.csv", "--json"}).json();
        QVERIFY(same["match"].toBool() && same["distance"].toObject()["rms"] == 0 &&
                same["alignment"] == "time");
    }

    void godotsPosesAreOurs() {
        writeFile(m_scratch.filePath("camera.gd").toStdString(), godotScript);
        const QStringList lines = runEngine({"godot3-server", "-s", "camera.gd"}).split('\n');
        const auto pathTagged = [&](const QString& tag) {
            const QStringList own = lines.filter(QRegularExpression('^' + tag + ' '))
                                        .replaceInStrings(QRegularExpression("^. "), "");
            return pathOf(openLog((lines.front() + '\n' + own.join('\n') + '\n').toStdString()).recording);
        };
        VERIFY_CONTAINS(lines.front(), "Godot Engine");
        const CameraPath truth = pathTagged("T");
        QCOMPARE(truth.size(), 24);
        for (const char* tag : {"A", "B", "C"}) {
            const CameraPath read = pathTagged(tag);
            QCOMPARE(read.size(), truth.size());
            for (FrameIndex frame = 0; frame < truth.size(); ++frame) {
                for (const auto member : {&Lens::eye, &Lens::forward, &Lens::up})
                    VERIFY_NEAR(read.lenses[frame].*member, truth.lenses[frame].*member, 2e-5);
            }
        }
    }

    void aCameraComesBackFromBlender() {
        if (!qEnvironmentVariableIsSet("CAMSCOPE_BLENDER"))
            QSKIP("./dev blender runs this");
        const QString went = m_scratch.filePath("went.glb");
        const QString back = m_scratch.filePath("back.glb");
        QCOMPARE(runProgram({"convert", "demo:match", "-o", went}).status, 0);
        const QString script = m_scratch.filePath("trip.py");
        writeFile(script.toStdString(), blenderScript);
        const QString said =
            runEngine({"blender", "-b", "--factory-startup", "-P", script, "--", went, back});
        const Outcome outcome =
            runProgram({"diff", went, back, "--tolerance", "distance=0.001", "--tolerance", "angle=0.001",
                        "--tolerance", "1e-5", "--ignore", "fov"});
        QVERIFY2(outcome.status == 0, qPrintable(said + outcome.out + outcome.err));
    }
};

QTEST_APPLESS_MAIN(EnginesTest)
#include "engines_test.moc"
