#include "camscope/formats/open.h"

#include "camscope/base/error.h"
#include "camscope/formats/save.h"
#include "core/base/text.h"
#include "core/formats/demo.h"
#include "core/formats/log/trace_reader.h"
#include "core/formats/session/reader.h"
#include "core/formats/slippi/import.h"
#include "core/formats/slippi/parser.h"
#include "core/rigs/log/rig.h"

#include <algorithm>

namespace camscope {
namespace {

/// A session file whose start is ruined has only its name to go by.
bool mayBeRuinedSession(const std::filesystem::path& path, std::string_view start) {
    const auto isText = [](unsigned char byte) { return byte >= '\t' && byte != 0xFF; };
    return namesSession(path) && !start.starts_with(slippi::signature) && !std::ranges::all_of(start, isText);
}

Opened openSession(InputFile& file) {
    const auto session = std::make_shared<const Session>(readSession(file));
    Opened opened{.recording = session->recordingA(), .session = session};
    if (session->showsRun()) {
        Recording& recording = opened.recording;
        std::ranges::copy(session->tuning.current().active(), std::back_inserter(recording.script));
        if (recording.source.isObserved())
            recording.source.provenance = Provenance::Simulated;
    }
    return opened;
}

Opened readFile(const std::filesystem::path& path, const Progress& progress, const MappingChoice& mapping) {
    InputFile file(path, progress);
    const std::string_view start = file.peek(512);
    if (start.empty())
        throw Error("the file is empty");

    if (isSession(start) || mayBeRuinedSession(path, start))
        return openSession(file);
    if (start.starts_with(slippi::signature) || equalIgnoringCase(path.extension().string(), ".slp")) {
        auto replay = std::make_shared<const slippi::Replay>(slippi::parseReplay(file));
        Recording recording = slippi::importReplay(*replay);
        return {std::move(recording), std::move(replay)};
    }
    Opened opened;
    opened.recording = readTrace(file, mapping, &opened.log);
    return opened;
}

} // namespace

bool Opened::needsMapping() const {
    return log && !logged::hasCamera(recording);
}

Opened openSource(const std::string& location, const Progress& progress, const MappingChoice& mapping) {
    return within(printable(location), [&] {
        if (location.starts_with(demoPrefix))
            return Opened{.recording = loadDemo(location), .replay = {}, .guest = demoGuest(location)};
        try {
            Opened opened = readFile(location, progress, mapping);
            if (!opened.session || opened.recording.source.name.empty())
                opened.recording.source.name = std::filesystem::path(location).filename().string();
            return opened;
        } catch (const std::bad_alloc&) {
            throw Error("it does not fit in memory");
        }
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
