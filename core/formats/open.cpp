#include "camscope/formats/open.h"

#include "camscope/formats/demo.h"
#include "camscope/formats/slippi/import.h"
#include "camscope/formats/slippi/parser.h"
#include "camscope/formats/trace_reader.h"
#include "camscope/model/error.h"
#include "camscope/model/text.h"

namespace camscope {
namespace {

Opened readFile(const std::filesystem::path& path, const Progress& progress) {
    InputFile file(path, progress);
    const std::string_view start = file.peek(512);
    if (start.empty())
        throw Error("the file is empty");

    if (start.starts_with(slippi::signature) || equalIgnoringCase(path.extension().string(), ".slp")) {
        slippi::Replay replay = slippi::parseReplay(file);
        Recording recording = slippi::importReplay(replay);
        return {std::move(recording), std::move(replay)};
    }
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF"))
        throw Error("the file is UTF-16 text; save it as UTF-8");
    if (const std::size_t zero = start.find('\0'); zero != std::string_view::npos)
        throw Error("offset " + std::to_string(zero) + ": binary data: it is not a trace or a Slippi replay");
    return {readTrace(file), std::nullopt};
}

} // namespace

Opened openSource(const std::string& location, const Progress& progress) {
    return within(printable(location), [&] {
        if (location.starts_with(demoPrefix))
            return Opened{loadDemo(location), std::nullopt};
        try {
            Opened opened = readFile(location, progress);
            opened.recording.source.name = std::filesystem::path(location).filename().string();
            return opened;
        } catch (const std::bad_alloc&) {
            throw Error("it does not fit in memory");
        }
    });
}

Opened openFrames(const std::string& location, const Progress& progress) {
    Opened opened = openSource(location, progress);
    if (opened.recording.frameCount == 0)
        throw Error(printable(location) +
                    ": the replay ends before its first whole frame, so it has no camera");
    return opened;
}

} // namespace camscope
