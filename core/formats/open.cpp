#include "camscope/formats/open.h"

#include "camscope/base/error.h"
#include "camscope/formats/save.h"
#include "core/base/text.h"
#include "core/formats/demo.h"
#include "core/formats/foreign_formats.h"
#include "core/formats/gltf/gltf_camera.h"
#include "core/formats/log/trace_reader.h"
#include "core/formats/melee/open_melee.h"
#include "core/formats/open_file.h"
#include "core/formats/session/reader.h"
#include "core/formats/slippi/parser.h"

#include <algorithm>

namespace camscope {
namespace {

/// A session file whose header is destroyed can be recognised only by its name.
bool mayBeRuinedSession(const std::filesystem::path& path, std::string_view start) {
    const auto isText = [](unsigned char byte) { return byte >= '\t' && byte != 0xFF; };
    return namesSession(path.string()) && !start.starts_with(slippi::signature) &&
           !std::ranges::all_of(start, isText);
}

Opened openSession(InputFile& file) {
    const auto session = std::make_shared<const Session>(readSession(file));
    Opened opened{.recording = session->recordingA(), .session = session, .levels = session->levels};
    if (session->showsRun()) {
        Recording& recording = opened.recording;
        std::ranges::copy(session->tuning.current().active(), std::back_inserter(recording.script));
        recording.setMode(RunMode::Simulate);
    }
    return opened;
}

} // namespace

bool isTrace(const std::filesystem::path& path, std::string_view start) {
    return !isSession(start) && !mayBeRuinedSession(path, start) && !melee::isMeleeFile(path, start) &&
           !gltf::isGltf(path, start);
}

Opened readFile(InputFile& file, const std::filesystem::path& path, const MappingChoice& mapping) {
    const std::string_view start = file.peek(512);
    if (start.empty())
        throw Error("the file is empty");
    if (gltf::isGltf(path, start) && !isSession(start))
        return {gltf::readCameras(file, path, mapping.given ? mapping.given->layout.rate : std::nullopt)};
    if (isTrace(path, start)) {
        refuseForeignFormat(path, file.peek(foreignSampleBytes));
        return TraceReader(file, mapping).read();
    }
    if (isSession(start) || !melee::isMeleeFile(path, start))
        return openSession(file);
    return melee::readMeleeFile(file, path);
}

Opened readNamed(const std::string& location, const std::function<Opened()>& read) {
    const bool isPiped = location == InputFile::standardInput;
    return within(isPiped ? "standard input" : printable(location), [&] {
        try {
            Opened opened = read();
            if (std::string& name = opened.recording.source.name; name.empty())
                name = isPiped ? "standard input" : std::filesystem::path(location).filename().string();
            return opened;
        } catch (const std::bad_alloc&) {
            throw Error("it does not fit in memory");
        }
    });
}

Opened openSource(const std::string& location, const Progress& progress, const MappingChoice& mapping) {
    return readNamed(location, [&] {
        if (location.starts_with(demoPrefix))
            return Opened{.recording = loadDemo(location),
                          .guest = demoGuest(location),
                          .levels = demoLevels(location)};
        if (const auto member = MemberPath::of(location))
            return melee::readMember(*member);
        InputFile file(location, progress);
        return readFile(file, location, mapping);
    });
}

Opened openFrames(const std::string& location, const Progress& progress, const MappingChoice& mapping) {
    Opened opened = openSource(location, progress, mapping);
    if (opened.recording.frameCount == 0)
        throw Error(printable(location) +
                    ": the replay ends before its first whole frame, so it has no camera");
    return opened;
}

} // namespace camscope
