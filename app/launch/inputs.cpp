#include "app/launch/inputs.h"

#include "camscope/base/error.h"
#include "core/base/input_file.h"
#include "core/formats/log/columns/mapped_columns.h"
#include "core/formats/melee/open_melee.h"
#include "core/model/camera/logged_camera.h"

namespace camscope {
namespace {

Opened openWithGame(const std::string& file, const FileArguments& arguments, bool isOther = false) {
    Opened opened = openFrames(file, {}, isOther ? arguments.otherMapping() : arguments.mapping);
    melee::applyGame(opened, arguments.game);
    // A program's inputs need no camera.
    if (arguments.exec && opened.log && !logged::hasCamera(opened.recording))
        std::erase(opened.recording.source.warnings, noCameraWarning);
    return opened;
}

} // namespace

Recording withChosenTake(const std::string& file, Recording recording, TakeChoice choice, TakeUse use) {
    if (use == TakeUse::WhereSeveral && cameraNames(recording).empty())
        choice.camera.reset();
    if (use == TakeUse::WhereSeveral && !recording.takes)
        choice.take.reset();
    const TakeIndex index = within(file, [&] { return findTake(recording, choice); });
    recording = withTake(std::move(recording), index);

    const bool leavesTakes = !choice.take && takeCountOf(recording) > 1;
    const bool leavesCameras = !choice.camera && cameraNames(recording).size() > 1;
    if (leavesTakes || leavesCameras) {
        recording.source.warnings.push_back("this is " + describeTake(*recording.takes, index) +
                                            "; choose another with " +
                                            (!leavesCameras ? "--take"
                                             : leavesTakes  ? "--camera and --take"
                                                            : "--camera"));
    }
    return recording;
}

Opened openOneTake(const FileArguments& arguments) {
    Opened opened = openWithGame(arguments.file, arguments);
    opened.recording = withChosenTake(arguments.file, std::move(opened.recording), arguments.take);
    return opened;
}

Opened openAllTakes(const FileArguments& arguments) {
    Opened opened = openWithGame(arguments.file, arguments);
    opened.recording =
        within(arguments.file, [&] { return narrowedTo(std::move(opened.recording), arguments.take); });
    return opened;
}

Levels levelsFor(const FileArguments& arguments, const Opened& opened) {
    Levels levels = opened.levels;
    for (const std::string& path : arguments.levels)
        addLevel(levels, loadLevel(path, arguments.levelChoice.suitedTo(opened.recording)));
    return levels;
}

std::pair<Opened, Opened> openPair(const FileArguments& arguments, const std::string& other) {
    if (arguments.file == InputFile::standardInput && other == InputFile::standardInput)
        throw Error("standard input can be read only once, so only one of the files may be -");
    std::pair<Opened, Opened> pair;
    pair.first = openWithGame(arguments.file, arguments);
    pair.second = openWithGame(other, arguments, true);
    if (cameraNames(pair.second.recording).empty())
        within(arguments.file, [&] { findTake(pair.first.recording, {.camera = arguments.take.camera}); });
    return pair;
}

} // namespace camscope
