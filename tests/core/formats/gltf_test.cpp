#include "core/formats/gltf/gltf_camera.h"
#include "core/formats/take_choice.h"

#include "tests/support/camera_logs.h"

#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

class GltfTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    std::string pathFor(const char* name) const { return m_folder.filePath(name).toStdString(); }

    /// A camera 2 along x from its parent. The parent has keys at 0 and 1 s, and the camera one at 0.25 s.
    static std::string sceneWith(const QString& path, const QString& interpolation, std::vector<float> values,
                                 QString uri = {}) {
        const qsizetype width = path == "rotation" ? 4 : 3;
        const qsizetype count = std::ssize(values) / width;
        values.insert(values.begin(), {0, 1, 0.25F, 2, 0, 0});
        const QByteArray bytes(reinterpret_cast<const char*>(values.data()), std::ssize(values) * 4);
        if (uri.isEmpty())
            uri = "data:application/octet-stream;base64," + bytes.toBase64();
        return QString(R"({"asset": {"version": "2.0"}, "nodes": [{"children": [1]}, {"camera": 0}],
            "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.25, "aspectRatio": 2}}],
            "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "%1"}},
                                         {"sampler": 1, "target": {"node": 1, "path": "translation"}}],
                            "samplers": [{"input": 0, "output": 3, "interpolation": "%2"}, {"input": 1, "output": 2}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                          {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 1, "type": "SCALAR"},
                          {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 1, "type": "VEC3"},
                          {"bufferView": 0, "byteOffset": 24, "componentType": 5126, "count": %3, "type": "VEC%4"}],
            "bufferViews": [{"buffer": 0, "byteLength": %5}], "buffers": [{"byteLength": %5, "uri": "%6"}]})")
            .arg(path, interpolation, QString::number(count), QString::number(width),
                 QString::number(bytes.size()), uri)
            .toStdString();
    }

    static Lens atAQuarter(const std::string& scene) { return pathOf(openLog(scene).recording).lenses.at(1); }

    QString errorFor(const std::string& scene) const {
        writeFile(pathFor("inner/scene.gltf"), scene);
        return errorFrom([&] { openSource(pathFor("inner/scene.gltf")); });
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(QDir(m_folder.path()).mkdir("inner")); }

    void followsItsParentThroughEachInterpolation() {
        VERIFY_NEAR(atAQuarter(sceneWith("translation", "STEP", {0, 4, 0, 0, 8, 0})).eye, (Point{2, 4, 0}),
                    0);
        VERIFY_NEAR(atAQuarter(sceneWith("translation", "LINEAR", {0, 4, 0, 0, 8, 0})).eye, (Point{2, 5, 0}),
                    0);
        // y = t^3, by its values and slopes.
        VERIFY_NEAR(atAQuarter(sceneWith("translation", "CUBICSPLINE",
                                         {0, 9, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 1, 0, 0, 9, 0}))
                        .eye,
                    (Point{2, 1.0 / 64, 0}), 1e-12);
        // A quarter of the way through 120 degrees about y.
        const Lens turned = atAQuarter(sceneWith("rotation", "LINEAR", {0, 0, 0, 1, 0, 0.8660254F, 0, 0.5F}));
        VERIFY_NEAR(turned.eye, (Point{std::sqrt(3), 0, -1}), 1e-6);
        VERIFY_NEAR(turned.forward, (Point{-0.5, 0, -std::sqrt(0.75)}), 1e-6);
        QVERIFY(turned.nearPlane == 0.25F && turned.pictureAspect == 2);
        VERIFY_NEAR(atAQuarter(sceneWith("scale", "STEP", {3, 3, 3, 1, 1, 1})).eye, (Point{6, 0, 0}), 0);
    }

    void aRateGivesRowsBetweenTheKeys() {
        const Recording recording =
            openLog(sceneWith("translation", "LINEAR", {0, 0, 0, 0, 10, 0}), R"({"rate": 10})").recording;
        QCOMPARE(recording.frameCount, 11);
        VERIFY_NEAR(pathOf(recording).lenses.at(3).eye, (Point{2, 3, 0}), 1e-9);
    }

    void eachCameraIsKept() {
        const QString scene = qt(sceneWith("translation", "STEP", {0, 0, 0, 0, 1, 0}));
        const Recording recording =
            openLog(QString(scene)
                        .replace(R"({"camera": 0}])", R"({"camera": 0}, {"camera": 0, "name": "Still"}])")
                        .toStdString())
                .recording;
        QCOMPARE(cameraNames(recording), (std::vector<std::string>{"node 1", "Still"}));
        QCOMPARE(recording.frameCount, 3);
    }

    void readsNothingOutsideItsFolder() {
        const std::vector<float> values{0, 0, 0, 0, 1, 0};
        const QString embedded = qt(sceneWith("translation", "STEP", values));
        const std::string bytes =
            QByteArray::fromBase64(embedded.section("base64,", 1).section('"', 0, 0).toLatin1())
                .toStdString();
        writeFile(pathFor("outside.bin"), bytes);
        writeFile(pathFor("inner/my keys.bin"), bytes);
        std::filesystem::create_symlink(pathFor("outside.bin"), pathFor("inner/link.bin"));
        QCOMPARE(errorFor(sceneWith("translation", "STEP", values, "my%20keys.bin")), "no error");
        for (const QString& uri :
             QStringList{"../outside.bin", "%2E%2E/outside.bin", "link.bin", qt(pathFor("outside.bin"))})
            VERIFY_CONTAINS(errorFor(sceneWith("translation", "STEP", values, uri)),
                            "outside the file's own folder");
        VERIFY_CONTAINS(
            errorFor(sceneWith("translation", "STEP", values, "https://example.invalid/keys.bin")),
            "it is a URL");
    }

    void damageIsNamed() {
        const QString scene = qt(sceneWith("rotation", "LINEAR", {0, 0, 0, 1, 0, 0, 0, 1}));
        const auto changed = [&](const char* from, const char* to) {
            return errorFor(QString(scene).replace(from, to).toStdString());
        };
        VERIFY_CONTAINS(changed(R"("byteOffset": 24)", R"("byteOffset": 28)"),
                        "node 0: accessor 3: it reaches past the end");
        VERIFY_CONTAINS(changed(R"({"camera": 0})", R"({"camera": 0, "children": [0]})"), "its own ancestor");
        VERIFY_CONTAINS(changed(R"({"camera": 0})", R"({"camera": 7})"), "there is no camera 7");
        VERIFY_CONTAINS(changed(R"({"camera": 0})", "{}"), "it has no camera");
        VERIFY_CONTAINS(errorFor(sceneWith("rotation", "LINEAR", {0, 0, 0, 1, 0, 0, 0, 0})),
                        "key 1: the quaternion is zero");
    }

    void anyCameraComesBackAsItWent_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<double>("metres");
        QTest::newRow("match") << "demo:match" << 1.0;
        QTest::newRow("room") << "demo:room" << 1.0;
        QTest::newRow("unreal") << qt(sourcePath("tests/data/cameras/unreal_console.log").string()) << 0.01;
        QTest::newRow("far") << qt(sourcePath("tests/data/cameras/far_from_origin_epoch_time.csv").string())
                             << 1.0;
    }

    void anyCameraComesBackAsItWent() {
        QFETCH(const QString, source);
        QFETCH(const double, metres);
        const Recording recording = openSource(source.toStdString()).recording;
        gltf::saveCamera(recording, {}, pathFor("out.glb"));
        const CameraPath went = pathOf(recording);
        const CameraPath back = pathOf(openSource(pathFor("out.glb")).recording);
        QCOMPARE(back.size(), went.size());
        const auto upright = [&](Point v) {
            return Point{dot(v, went.axes.right), dot(v, went.axes.up), dot(v, went.axes.back)};
        };
        for (FrameIndex frame = 0; frame < went.size(); frame += 7) {
            const Lens& lens = went.lenses[frame];
            VERIFY_NEAR(back.lenses[frame].eye, upright(lens.eye) * metres, 2e-3);
            VERIFY_NEAR(back.lenses[frame].forward, upright(lens.forward) * (1 / lengthOf(lens.forward)),
                        1e-3);
            // A console's fixed-point axes are not quite square, and glTF's are.
            const Point side = cross(upright(lens.forward), upright(lens.up));
            VERIFY_NEAR(back.lenses[frame].right, side * (1 / lengthOf(side)), 1e-5);
            QVERIFY(dot(back.lenses[frame].right, upright(lens.right)) > 0.99);
            QVERIFY(std::abs(back.lenses[frame].halfHeight - lens.halfHeight) < 1e-6);
            QVERIFY(std::abs(back.timebase.secondsAt(frame) - went.timebase.secondsAt(frame)) < 1e-5);
        }
    }

    void subjectsComeAlongAndOtherScenesAreKept() {
        const Recording match = openSource("demo:match").recording;
        gltf::saveCamera(match, {}, pathFor("match.glb"));
        QVERIFY(contentsOf(pathFor("match.glb")).find('"' + match.source.cast.at(0).name + '"') !=
                std::string::npos);
        writeFile(pathFor("level.glb"), "glTF of someone's level");
        VERIFY_CONTAINS(errorFrom([&] { gltf::saveCamera(match, {}, pathFor("level.glb")); }),
                        "is not replaced");
        VERIFY_CONTAINS(errorFrom([&] {
                            gltf::saveCamera(openLog(sampleLog("cameras/tum.txt")).recording, {},
                                             pathFor("tum.glb"));
                        }),
                        "--convention");
    }
};

QTEST_APPLESS_MAIN(GltfTest)
#include "gltf_test.moc"
