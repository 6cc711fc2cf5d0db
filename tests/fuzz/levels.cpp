#include "core/formats/level/level_file.h"
#include "core/formats/session/level_chunk.h"

#include "tests/fuzz/targets.h"

namespace camscope::fuzz {
namespace {

constexpr const char* objSeed =
    "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 0 2 0\nvt 0 0\no Door\nf 1/1 2/1 3/1 -2/1 5/1\n";

constexpr const char* gltfSeed = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"children": [1], "scale": [2, 2, 2]}, {"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}]}],
    "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"},
                  {"bufferView": 0, "componentType": 5121, "count": 4, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 9}],
    "buffers": [{"byteLength": 9, "uri": "data:application/octet-stream;base64,AAECAQAAAAEA"}]})";

void useLevel(const Level& level) {
    const Triangle first = level.triangleAt(0);
    level.firstCrossing(first[0] + Point{1, 1, 1}, first[1] - Point{1, 1, 1});
    require(level.comesNear(first[0], 1e15), "a level is near its own corner");
}

void feedLevel(std::string_view input) {
    attempt([&] { useLevel(*session::unpackLevel(input)); });
    InputFile file = InputFile::ofBytes(std::string(input));
    const bool isGltf = input.starts_with('{') || input.starts_with("glTF");
    useLevel({"level", isGltf ? readGltfMesh(file, "no-such-folder/level") : readObjMesh(file)});
}

Seeds levelSeeds(Samples /*samples*/) {
    InputFile file = InputFile::ofBytes(objSeed);
    return {objSeed, gltfSeed, session::packLevel({"level", readObjMesh(file)})};
}

} // namespace

const FuzzTarget levelTarget{"level", feedLevel, levelSeeds};

} // namespace camscope::fuzz
