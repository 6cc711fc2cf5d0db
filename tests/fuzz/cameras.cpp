// What engines print, and glTF cameras.

#include "core/analysis/compare/report.h"
#include "core/formats/gltf/gltf_camera.h"
#include "core/formats/log/trace_reader.h"
#include "core/model/camera/camera_path.h"
#include "core/model/camera/conventions.h"
#include "core/model/camera/standard_columns.h"

#include "tests/fuzz/targets.h"

#include <algorithm>

namespace camscope::fuzz {
namespace {

void useCamera(const Recording& recording, std::size_t choice) {
    constexpr FrameIndex maxFramesUsed = 64;
    std::ranges::for_each(recording.source.warnings, requirePlain);
    if (recording.frameCount > maxFramesUsed || recording.takes || recording.rig != nullptr)
        return;
    require(pathOf(recording).size() == recording.frameCount, "a log has a camera or a gap on every frame");
    const CompareOptions options{.align = choice % 2 == 0 ? std::optional(PathFit::Similarity) : std::nullopt,
                                 .placesB = true};
    describeDiff(explainedReport(compare(recording, withStandardColumns(recording), options)), options);
}

void feedConsole(std::string_view input) {
    InputFile file = InputFile::ofBytes(std::string(input));
    MappingChoice mapping;
    if (const std::size_t choice = input.size() / 2 % 8; choice < allConventions().size())
        mapping.convention = allConventions()[choice].id;
    useCamera(TraceReader(file, mapping).read().recording, input.size());
}

Seeds consoleSeeds(Samples samples) {
    Seeds seeds{
        "Player: pos=(1,00, 2,50, 3,00)\nCamera: Vec3 { x: 1.0, y: nan, z: 3e2 } mode='a b' dt=16ms\n",
        "12:00:01.5 [X: (0, 0, -1), Y: (0, 1, 0), Z: (1, 0, 0), O: (1, 2, 3)]\n",
        "0, 0, 1, 0, 1, 0, -1, 0, 0 - 1, 2, 3\n",
        R"({"frames": [{"t": "2025-03-14T10:20:31Z", "view": [0,0,1,0, 0,1,0,0, -1,0,0,0, 3,2,1,1]}]})",
        R"([["x", "y", "z", "pitch", "yaw"], [1, 2, 3, 0, 900]])",
        "# rate: 30\n# angle unit: 12-bit\n# fov: 60\n# float bits: x\nx,y,z,roll\n1167048704,2,3,4\n"};
    for (const std::string_view extension : {".log", ".txt", ".csv"})
        std::ranges::move(startsOf(samples, extension, 600), std::back_inserter(seeds));
    return seeds;
}

void feedGltfCamera(std::string_view input) {
    InputFile file = InputFile::ofBytes(std::string(input));
    useCamera(gltf::readCameras(file, "no folder/scene.gltf"), input.size());
}

Seeds gltfCameraSeeds(Samples samples) {
    return startsOf(samples, ".gltf", 8192);
}

} // namespace

const FuzzTarget consoleTarget{"console", feedConsole, consoleSeeds};
const FuzzTarget gltfCameraTarget{"gltf_camera", feedGltfCamera, gltfCameraSeeds};

} // namespace camscope::fuzz
