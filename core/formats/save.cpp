#include "camscope/formats/save.h"

#include "core/base/text.h"
#include "core/formats/gltf/gltf_camera.h"
#include "core/formats/log/trace_writer.h"
#include "core/formats/session/writer.h"

namespace camscope {

bool namesSession(const std::string& path) {
    return equalIgnoringCase(std::filesystem::path(path).extension().string(), sessionExtension);
}

bool namesGlb(const std::string& path) {
    return equalIgnoringCase(std::filesystem::path(path).extension().string(), ".glb");
}

void saveRecording(const Recording& recording, const std::string& path, const Progress& progress) {
    if (namesSession(path))
        saveSession({.recordings = {std::make_shared<const Recording>(recording)}}, path, progress);
    else if (namesGlb(path))
        gltf::saveCamera(recording, {}, path);
    else
        saveTrace(recording, path, progress);
}

} // namespace camscope
