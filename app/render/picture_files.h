#pragma once

#include "core/base/input_file.h"
#include "scenes/offscreen_renderer.h"
#include "scenes/scene_runs.h"

namespace camscope {

enum class PictureForm : std::uint8_t { Png, NumberedPngs, Video };

/// What to save.
struct PictureRequest {
    ViewKind view = ViewKind::World;
    QSize size;
    FrameRange frames; ///< A single PNG is of the first. The last may be past the end.
    PictureForm form = PictureForm::Png;
    std::filesystem::path path;
};

/// By the ending of `path`, where "-" is a PNG. Throws an Error for one that is not known.
PictureForm formOf(const std::filesystem::path& path, bool isRange);

/// Where frame `row` of numbered PNGs goes: "shot-0042.png" for "shot.png".
std::filesystem::path numberedPath(const std::filesystem::path& path, const Recording& recording,
                                   FrameIndex row);

/// What a picture says of itself: its source, how that is known, and its frame.
QStringList pictureCaption(const FrameSnapshot& snapshot, bool isEdited);

/// `look` with the shapes and the camera of `snapshot`.
Scene sceneOf(const SceneRuns& runs, const FrameSnapshot& snapshot, Scene look);

/// Draws `runs` as `viewer` sees it, with the layers and the selection of the viewer's scene. All the files
/// appear or none does. Throws an Error that names the file.
void savePictures(SceneRuns runs, const WorldViewer& viewer, const PictureRequest& request,
                  const Progress& progress);

} // namespace camscope
