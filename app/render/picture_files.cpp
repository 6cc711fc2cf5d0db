#include "app/render/picture_files.h"

#include "app/render/pair_renderer.h"
#include "app/render/scratch_folder.h"
#include "app/render/video_file.h"
#include "core/base/output_file.h"
#include "core/base/text.h"

#include <QBuffer>
#include <QDir>

#include <fmt/format.h>

namespace camscope {
namespace {

namespace fs = std::filesystem;

using PictureSource = std::function<QImage(FrameIndex)>;

/// In a narrower picture the caption would cover what it describes.
constexpr int minCaptionedWidth = 480;

void writePng(const QImage& image, const fs::path& path) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        throw std::bad_alloc();
    OutputFile file(path);
    file.write({buffer.data().constData(), static_cast<std::size_t>(buffer.size())});
    file.commit();
}

/// Refuses before the drawing starts, rather than after.
void requireReplaceable(const fs::path& path) {
    std::error_code absent;
    if (exists(path, absent) && (!is_regular_file(path, absent) || platform::checkWritable(path)))
        throw Error(printable(path.filename().string()) + " is in the way, and cannot be replaced");
}

void copyInto(OutputFile& output, const fs::path& from) {
    constexpr std::size_t pieceBytes = std::size_t{1} << 18U;
    InputFile input(from);
    for (auto piece = input.peek(pieceBytes); !piece.empty(); piece = input.peek(pieceBytes)) {
        output.write(piece);
        input.skip(piece.size());
    }
    output.commit();
}

/// Does what an OutputFile does, but by a rename where it can: that needs no more room on the disk.
void moveInto(const fs::path& target, const fs::path& from) {
    std::error_code failure;
    const fs::file_status old = symlink_status(target, failure);
    if (is_symlink(old)) {
        OutputFile output(target);
        copyInto(output, from);
        return;
    }
    if (exists(old))
        permissions(from, old.permissions(), failure);
    rename(from, target, failure);
    if (failure)
        throw Error("cannot be written: " + failure.message());
}

void writeNumberedPngs(const PictureSource& source, FrameRange frames, const Recording& recording,
                       const fs::path& path) {
    const ScratchFolder scratch(path.parent_path());
    for (FrameIndex row = frames.first; row <= frames.last; ++row) {
        const fs::path target = numberedPath(path, recording, row);
        requireReplaceable(target);
        writePng(source(row), scratch.path() / target.filename());
    }
    for (FrameIndex row = frames.first; row <= frames.last; ++row) {
        const fs::path target = numberedPath(path, recording, row);
        moveInto(target, scratch.path() / target.filename());
    }
}

} // namespace

PictureForm formOf(const fs::path& path, bool isRange) {
    const auto endsIn = [&](std::string_view ending) {
        return equalIgnoringCase(path.extension().string(), ending);
    };
    if (endsIn(".png") || (path == "-" && !isRange))
        return isRange ? PictureForm::NumberedPngs : PictureForm::Png;
    if (std::ranges::any_of(std::array{".mp4", ".webm", ".mkv", ".mov", ".gif"}, endsIn))
        return PictureForm::Video;
    throw Error(printable(path.string()) +
                ": the name must end in .png, or for a video in .mp4, .webm, .mkv, .mov or .gif");
}

fs::path numberedPath(const fs::path& path, const Recording& recording, FrameIndex row) {
    // All of a recording's numbers are as wide, so that the names sort, also across several ranges.
    const std::size_t digits = std::to_string(recording.lastNumber()).size();
    return path.parent_path() / fmt::format("{}-{:0{}}{}", path.stem().string(), recording.numberOf(row),
                                            std::max<std::size_t>(digits, 4), path.extension().string());
}

QStringList pictureCaption(const FrameSnapshot& snapshot, bool isEdited) {
    const Recording& recording = *snapshot.recording;
    QStringList rows{QString::fromStdString(fmt::format(
        "{}, {}{} · frame {}", printable(recording.source.name), nameOf(recording.source.provenance),
        isEdited ? ", edited" : "", recording.numberOf(snapshot.frame)))};
    if (snapshot.stopped)
        rows << QObject::tr("The rig has stopped: this is its last view");
    return rows;
}

Scene sceneOf(const SceneRuns& runs, const FrameSnapshot& snapshot, Scene look) {
    const CameraModel& camera = snapshot.camera();
    look.shapes = std::make_shared<const Shapes>(runs.shapesOf(snapshot));
    look.lens = camera.lens(snapshot.after);
    look.frame = snapshot.frame;
    look.axes = camera.info().axes;
    look.worldFollows = camera.info().worldFollows;
    return look;
}

void savePictures(SceneRuns runs, const WorldViewer& viewer, const PictureRequest& request,
                  const Progress& progress) {
    const RecordingPtr recording = runs.run.recording();
    const FrameRange frames{request.frames.first, std::min(request.frames.last, recording->frameCount - 1)};
    OffscreenRenderer renderer(request.view, viewer, request.size, OffscreenRenderer::scaleFor(request.size));
    std::optional<PairRenderer> pair;
    if (request.view == ViewKind::Pair)
        pair.emplace(runs, request.size);
    double done = 0;
    const auto report = [&] {
        if (progress)
            progress(done);
    };
    const PictureSource source = [&](FrameIndex row) {
        const FrameSnapshot snapshot = runs.snapshotAt(row);
        const Scene scene = sceneOf(runs, snapshot, viewer.scene());
        QImage image = pair ? pair->take(scene, snapshot)
                            : renderer.take(scene, request.size.width() < minCaptionedWidth
                                                       ? QStringList()
                                                       : pictureCaption(snapshot, !runs.run.edits().empty()));
        done = (row - frames.first + 1.0) / (frames.last - frames.first + 1.0);
        report();
        return image;
    };

    within(printable(request.path.string()), [&] {
        if (request.form == PictureForm::Png) {
            writePng(source(frames.first), request.path);
        } else if (request.form == PictureForm::NumberedPngs) {
            writeNumberedPngs(source, frames, *recording, request.path);
        } else {
            requireReplaceable(request.path);
            OutputFile output(request.path);
            // QProcess can pass ffmpeg only a name that is valid text, which the user's need not be.
            const ScratchFolder scratch(QDir::tempPath().toStdString());
            const fs::path draft = scratch.path() / ("video" + request.path.extension().string());
            const Timebase& timebase = runs.run.timebase();
            const double rate = VideoFile::rateFor(draft, videoRateFor(timebase));
            VideoFile video(draft, request.size, rate, report);
            for (const FrameIndex row : framesAtRate(timebase, frames, rate))
                video.add(source(row));
            video.finish();
            copyInto(output, draft);
        }
    });
}

} // namespace camscope
