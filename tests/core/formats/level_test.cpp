#include "camscope/formats/open.h"
#include "core/formats/level/level_file.h"
#include "core/formats/session/level_chunk.h"
#include "core/formats/session/writer.h"

#include "tests/support/follow_scene.h"
#include "tests/support/support.h"

#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

namespace {

constexpr std::string_view square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\no Door\nf 1 2 3 4\n";

/// One triangle, shown by a child that is scaled by 2 under a parent that is moved by 10 along x.
std::string gltfOf(std::array<float, 9> places, std::array<std::uint32_t, 3> indices, int indexCount = 3) {
    QByteArray bytes(reinterpret_cast<const char*>(places.data()), sizeof places);
    bytes.append(reinterpret_cast<const char*>(indices.data()), sizeof indices);
    return QString(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [10, 0, 0], "children": [1]}, {"name": "Ramp", "mesh": 0, "scale": [2, 2, 2]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5125, "count": %2, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"byteLength": 48, "uri": "data:application/octet-stream;base64,%1"}]})")
        .arg(QString(bytes.toBase64()))
        .arg(indexCount)
        .toStdString();
}

constexpr std::array<float, 9> corner{0, 0, 0, 1, 0, 0, 0, 1, 3};

double areaOf(const Level& level) {
    double area = 0;
    for (std::uint32_t i = 0; i < level.triangles().size(); ++i) {
        const auto [a, b, c] = level.triangleAt(i);
        area += std::sqrt(dot(cross(b - a, c - a), cross(b - a, c - a))) / 2;
    }
    return area;
}

} // namespace

class LevelTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    std::filesystem::path pathOf(const char* name) const { return m_folder.filePath(name).toStdString(); }

    LevelPtr load(std::string_view text, const LevelChoice& choice = {}) const {
        writeFile(pathOf("level"), text);
        return loadLevel(pathOf("level"), choice);
    }

private Q_SLOTS:
    void objFilesAreReadAsPeopleSaveThem() {
        for (const std::string_view text :
             {square,
              std::string_view(
                  "\xEF\xBB\xBFv 0 0 0\r\nv +1 0 0 # a note\r\nv 1e0 1 0 1 0 0\r\nv\t0 1 0\r\n"
                  "mtllib gone.mtl\r\nusemtl x\r\nvt 0 0\r\ng Door \r\nf -4/1 -3/1 \\\r\n-2/1 -1/1")}) {
            const LevelPtr level = load(text);
            QCOMPARE(areaOf(*level), 1);
            QCOMPARE(level->partOf(0), "Door");
        }
        // A fan from the first corner would cover this L's notch.
        QCOMPARE(areaOf(*load("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n")), 3);
        QCOMPARE(load("v 1e7 0 0\nv 10000000.125 0 0\nv 1e7 1 0\nf 1 2 3\n")->triangleAt(0)[1].x,
                 10000000.125);
    }

    void gltfNodesAndPlacementsApply() {
        const std::string text = gltfOf(corner, {0, 1, 2});
        const LevelPtr level = load(text);
        QCOMPARE(level->triangles().size(), 1);
        QCOMPARE(level->partOf(0), "Ramp");
        QCOMPARE(level->triangleAt(0)[2], (Point{10, 2, 6}));
        QCOMPARE(load(text, {parseLevelAxes("x, -Z, y"), 100})->triangleAt(0)[2], (Point{1000, -600, 200}));

        const auto in = [](const std::string& convention) {
            return LevelChoice().suitedTo(
                parseTrace("# convention: " + convention + "\neye_x,eye_y,eye_z\n0,0,0\n"));
        };
        QCOMPARE(load(text, in("unreal"))->triangleAt(0)[2], (Point{1000, 600, 200}));
        QCOMPARE(load(text, in("blender"))->triangleAt(0)[2], (Point{10, -6, 2}));
        QCOMPARE(areaOf(*load(square, in("unreal"))), 1);
    }

    void badMeshesAreRefused() {
        const auto errorOf = [&](std::string_view text) { return errorFrom([&] { load(text); }); };
        VERIFY_CONTAINS(errorOf(""), "level: the file is empty");
        VERIFY_CONTAINS(errorOf("just words\n"), "no triangles");
        VERIFY_CONTAINS(errorOf(std::string_view("Kaydara\0\0", 9)), "not a glTF, GLB or OBJ");
        VERIFY_CONTAINS(errorOf("v 0 0 0\nv 1 nan 0\n"), "line 2: a vertex has 'nan'");
        VERIFY_CONTAINS(errorOf("v 0,5 0 0\n"), "decimal points");
        VERIFY_CONTAINS(errorOf("v 0 0"), "line 1: a vertex needs three");
        VERIFY_CONTAINS(errorOf(std::string(square) + "f 1 2 3 9\n"), "line 7: there is no vertex 9");
        VERIFY_CONTAINS(errorOf(std::string(square) + "f 1 2 -5\n"), "line 7: there is no vertex '-5'");
        VERIFY_CONTAINS(errorOf(std::string(square) + "f 1 2"), "line 7: a face needs");
        VERIFY_CONTAINS(errorOf(gltfOf(corner, {0, 1, 3})), "('Ramp'): the index 3 is out of range");
        VERIFY_CONTAINS(errorOf(gltfOf({0, 0, 0, NAN}, {0, 1, 2})), "vertex 1 is not a finite number");
        VERIFY_CONTAINS(errorOf(gltfOf(corner, {0, 1, 2}, 15'000'003)), "limit of 5,000,000 triangles");
        VERIFY_CONTAINS(errorOf(gltfOf(corner, {0, 1, 2}).substr(0, 200)), "not a glTF file");
        for (const char* axes : {"x,y", "x,x,y", "x,y,w", "x,y,z,x"})
            VERIFY_CONTAINS(errorFrom([&] { parseLevelAxes(axes); }), "each of x, y and z once");
        VERIFY_CONTAINS(errorFrom([] { parseLevelScale("0"); }), "above 0");
    }

    void theTreeAgreesWithEveryTriangle() {
        const Mesh mesh = terrainOf(600);
        const Levels whole{std::make_shared<const Level>("whole", mesh)};
        Levels apart;
        for (const Mesh::Face& face : mesh.faces) {
            const auto [a, b, c] = face.corners;
            apart.push_back(std::make_shared<const Level>(
                "one", Mesh{{mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, {{{0, 1, 2}}}, {""}}));
        }
        std::mt19937 random(1);
        const auto within = [&](double reach) {
            return (static_cast<double>(random() % 2001) / 1000 - 1) * reach;
        };
        int hits = 0;
        for (int ray = 0; ray < 300; ++ray) {
            const Point from{within(40), within(4), within(40)};
            const Point to =
                ray % 3 == 0 ? Point{from.x, -5, from.z} : Point{within(40), within(4), within(40)};
            const auto fast = firstHit(whole, from, to);
            const auto slow = firstHit(apart, from, to);
            QCOMPARE(fast.has_value(), slow.has_value());
            if (fast && slow) {
                ++hits;
                QVERIFY(dot(fast->at - slow->at, fast->at - slow->at) < 1e-6);
            }
        }
        QVERIFY(hits > 100);
        // Straight down on an edge that two triangles share.
        QVERIFY(firstHit(whole, mesh.vertices[40] + Point{0, 1, 0}, mesh.vertices[40] - Point{0, 1, 0}));
    }

    void chunksHoldEachTriangleOnce() {
        const Level level("ground", terrainOf(20'000));
        const std::vector<Level::Chunk> chunks(level.chunks().begin(), level.chunks().end());
        std::uint32_t next = 0;
        for (const Level::Chunk& chunk : chunks)
            QCOMPARE(std::exchange(next, next + chunk.count), chunk.first);
        QCOMPARE(next, level.triangles().size());
        QVERIFY(chunks.size() > 4);
    }

    void aSessionKeepsItsLevels() {
        const Opened demo = openFrames("demo:follow");
        Session session{{std::make_shared<const Recording>(demo.recording)}};
        session.levels = {demo.levels.at(0), load(square)};
        saveSession(session, pathOf("a.camscope").string());
        const Levels levels = openFrames(pathOf("a.camscope").string()).levels;
        QCOMPARE(levels.size(), 2);
        QCOMPARE(levels[0]->name(), "Courtyard");
        QCOMPARE(areaOf(*levels[0]), areaOf(*demo.levels[0]));
        QCOMPARE(levels[1]->partOf(1), "Door");

        const std::string packed = session::packLevel(*levels[1]);
        for (std::size_t size = 0; size < packed.size(); ++size)
            QVERIFY(errorFrom([&] { session::unpackLevel(packed.substr(0, size)); }) != "no error");
    }
};

QTEST_APPLESS_MAIN(LevelTest)
#include "level_test.moc"
