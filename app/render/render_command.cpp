#include "app/render/render_command.h"

#include "app/document/analysis.h"
#include "app/launch/inputs.h"
#include "app/launch/problems.h"
#include "app/launch/program_run.h"
#include "app/launch/qt_start.h"
#include "app/render/picture_files.h"
#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/analysis/compare/sides.h"
#include "core/base/platform/signals.h"
#include "core/base/platform/system.h"
#include "core/base/text.h"
#include "core/formats/session/session.h"
#include "core/model/camera/eye_path.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/data/frame_numbers.h"

#include <QGuiApplication>

#include <fmt/format.h>

namespace camscope {
namespace {

ViewKind parseView(std::string_view text) {
    if (text != "world" && text != "lens" && text != "pair")
        throw Error(fmt::format("--view {}: expected world, lens or pair", inQuotes(text)));
    return text == "world" ? ViewKind::World : text == "lens" ? ViewKind::Lens : ViewKind::Pair;
}

QSize parseSize(std::string_view text) {
    const std::size_t cross = text.find('x');
    const auto side = [&](std::string_view digits) {
        const int pixels = parseNumber<int>(digits).value_or(0);
        if (cross == std::string_view::npos || pixels < OffscreenRenderer::minSide ||
            pixels > OffscreenRenderer::maxSide)
            throw Error(fmt::format("--size {}: expected WIDTHxHEIGHT, each from {} to {}", inQuotes(text),
                                    OffscreenRenderer::minSide, OffscreenRenderer::maxSide));
        return pixels;
    };
    return {side(text.substr(0, cross)), side(text.substr(cross + 1))};
}

/// A session's edits come apart from its recording here, so that there is an unedited run for the ghost.
SceneRuns runsOf(Opened& opened, const EditArguments& arguments) {
    Recording& recording = opened.recording;
    EditList edits;
    bool isObserved = !canSimulate(recording);
    if (const Session* session = opened.session.get()) {
        std::vector<std::string> warnings = std::move(recording.source.warnings);
        recording = withTake(session->recordingA(), recording.take);
        recording.source.warnings = std::move(warnings);
        // Edits on the command line ask for the rig's run, as they do of `diff`.
        isObserved = isObserved || (!session->showsRun() && arguments.empty());
        if (!isObserved)
            edits = session->tuning.current().active();
    }
    for (const Edit& edit : arguments.resolve(recording))
        edits.push_back(edit);
    if (!edits.empty())
        requireSimulable(recording);

    Recording shown = isObserved ? withAdoptableState(recording) : recording;
    shown.setMode(isObserved ? RunMode::PlayBack : RunMode::Simulate);
    return SceneRuns::of(std::make_shared<const Recording>(std::move(shown)), std::move(edits));
}

/// The ghost is a run of its own.
SceneRuns runsOfProgram(const FileArguments& arguments, const Recording& source) {
    const ProgramRun program(arguments, arguments.file, source);
    SceneRuns runs{Run(std::make_shared<const Recording>(program.runWhole()), program.edits())};
    if (!program.edits().empty()) {
        const auto unedited = std::make_shared<Run>(
            std::make_shared<const Recording>(program.program().runWhole({}, source.frameCount)));
        unedited->advanceThrough(FrameRange::open);
        runs.overlays.unedited = unedited;
    }
    return runs;
}

/// A session's own, or for an unedited trace the camera that it recorded.
std::optional<CameraTrack> cameraBOf(const Opened& opened, const Run& a) {
    const Session* session = opened.session.get();
    if (session == nullptr || !session->comparison) {
        const bool isOwnRun = !a.recording()->playsBack() ||
                              (a.recording()->source.program && !opened.recording.source.program);
        const bool hasBoth = isOwnRun && a.edits().empty() && logged::hasCamera(opened.recording);
        return hasBoth
                   ? std::optional(CameraTrack::observed(std::make_shared<const Recording>(opened.recording)))
                   : std::nullopt;
    }
    const auto& [first, second, settings] = *session->comparison;
    if (!second)
        return std::nullopt;
    const std::vector<CameraTrack> tracks = CameraTrack::allOf(session->recordings.at(second->recording));
    CameraTrack track = second->observed ? tracks.front() : tracks.back();
    const auto other = session->otherTunings.find(second->recording);
    const Tuning tuning = second->recording == first.recording   ? session->tuning
                          : other != session->otherTunings.end() ? other->second
                                                                 : Tuning();
    if (!track.isObserved && *second != first)
        track.edits = tuning.variants.at(second->variant.value_or(tuning.chosen)).active();
    return track;
}

void addCameraB(SceneRuns& runs, const Opened& opened) {
    const auto b = cameraBOf(opened, runs.run);
    if (!b)
        return;
    const RecordingPtr& recording = runs.run.recording();
    const auto saved = opened.session ? opened.session->comparison : std::nullopt;
    const AnalysisResult result = analyse({{recording, recording, recording->playsBack(), runs.run.edits()},
                                           b,
                                           saved ? saved->settings : ComparisonSettings()},
                                          {}, {});
    runs.overlays.second = result.b ? result.b->run : nullptr;
    runs.overlays.secondOffset = result.comparison ? result.comparison->rowOffset : 0;
}

FrameRange framesOf(const Recording& recording, const RenderArguments& wanted, const Session* session) {
    if (wanted.range)
        return within("--range", [&] { return parseRows(recording, *wanted.range); });
    if (!wanted.frame && session == nullptr)
        throw Error("say which frames to draw, with --frame N or --range N..M");
    const FrameIndex row = wanted.frame ? rowOf(recording, *wanted.frame)
                                        : std::clamp(session->cursor, 0, recording.frameCount - 1);
    return {row, row};
}

/// As the window would be on opening the file, whatever layers this user has switched there.
WorldViewer viewerOf(SceneRuns& runs, const PictureRequest& request, const Session* session) {
    const CameraModel& camera = runs.run.camera();
    const SavedView* saved = session != nullptr && session->view ? &*session->view : nullptr;
    Scene look;
    std::vector<Layer> layers = camera.layers();
    layers.insert(layers.end(), {contacts::levelLayer, contacts::contactsLayer});
    for (const Layer& layer : layers) {
        if (saved != nullptr ? std::ranges::count(saved->hiddenLayers, layer.name) != 0 : !layer.shownAtFirst)
            look.hidden.insert(layer);
    }
    if (session != nullptr)
        look.selection = session->selection;
    if (const Run& run = runs.run; request.view == ViewKind::World && look.shows(common::pathLayer))
        look.path = std::make_shared<const EyePath>(
            EyePath::of(*run.recording(), run.edits(),
                        summarizeRun(run.recording(), run.edits(), {}, {}, runs.overlays.levels)->events));

    // A saved viewpoint is for the saved cursor, and follows the look-at from there.
    const auto viewpoint = saved != nullptr ? saved->world : std::nullopt;
    const FrameIndex anchor = viewpoint ? std::clamp(session->cursor, 0, runs.run.recording()->frameCount - 1)
                                        : request.frames.first;
    WorldViewer viewer;
    viewer.setFollowing(saved != nullptr ? saved->follows : camera.info().worldFollows);
    viewer.setScene(sceneOf(runs, runs.snapshotAt(anchor), look));
    viewer.setViewpoint(viewpoint);
    viewer.setEyePath(eyePathOf(runs.run));
    return viewer;
}

} // namespace

void render(const FileArguments& arguments, const RenderArguments& wanted) {
    PictureRequest request{parseView(wanted.view),
                           wanted.size ? parseSize(*wanted.size) : QSize(),
                           {},
                           formOf(wanted.output, wanted.range.has_value()),
                           wanted.output};
    if (request.form == PictureForm::Video && !wanted.range)
        throw Error(printable(wanted.output) + ": a video needs --range N..M");
    arguments.requireUnread(wanted.output);

    Opened opened = openOneTake(arguments);
    std::optional<SceneRuns> ofProgram;
    if (arguments.exec)
        ofProgram = runsOfProgram(arguments, opened.recording);
    SceneRuns runs = within(arguments.file, [&] {
        if (!ofProgram && !canSimulate(opened.recording) && !logged::hasCamera(opened.recording))
            throw Error("no camera was found among its columns; say where it is with --map");
        request.frames = framesOf(opened.recording, wanted, opened.session.get());
        SceneRuns made = ofProgram ? std::move(*ofProgram) : runsOf(opened, arguments.edits);
        made.run.advanceThrough(FrameRange::open);
        if (const auto& fault = made.run.fault(); fault && fault->frame <= request.frames.last)
            throw Error(fault->message);
        if (request.view == ViewKind::Pair)
            addCameraB(made, opened);
        return made;
    });
    runs.overlays.levels = levelsFor(arguments, opened);
    const WorldViewer viewer = viewerOf(runs, request, opened.session.get());
    if (!wanted.size)
        request.size = OffscreenRenderer::usualSize(request.view, viewer.scene().lens);

    // Qt is there only for its fonts, so it is kept away from the desktop.
    // On Windows, only its own plug-in finds the system's.
    qputenv("QT_QPA_PLATFORM", platform::isWindows ? "windows" : "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    const auto application =
        startQt<QGuiApplication>("text cannot be drawn, as Qt's offscreen plug-in is missing; install it");
    // An interrupt unwinds the stack, so that no temporary file stays behind.
    if (request.form != PictureForm::Png)
        platform::catchInterrupts();
    try {
        savePictures(std::move(runs), viewer, request, [](double) {
            if (platform::isInterrupted())
                throw Error("interrupted");
        });
    } catch (const Error&) {
        platform::exitIfInterrupted();
        throw;
    }
    printWarnings(arguments.file, opened.recording);
}

} // namespace camscope
