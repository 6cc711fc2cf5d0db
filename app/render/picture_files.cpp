#include "app/render/picture_files.h"

#include "app/render/video_file.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "widgets/common/theme.h"

#include <QBuffer>
#include <QFile>
#include <QTemporaryDir>

#include <fmt/core.h>

#include <unistd.h>

namespace camscope {
namespace {

namespace fs = std::filesystem;

using PictureSource = std::function<QImage(FrameIndex)>;

/// In a narrower picture the caption would cover what it describes.
constexpr int minCaptionedWidth = 480;

/// A hidden folder beside `target`, for what is not whole yet. It goes with all that is left in it.
class Scratch {
public:
    explicit Scratch(const fs::path& target)
        : m_folder(QFile::decodeName((absolute(target).parent_path() / ".camscope-XXXXXX").c_str())) {
        if (!m_folder.isValid())
            throw Error("cannot be written: " + m_folder.errorString().toStdString());
    }

    fs::path placeOf(const fs::path& file) const {
        return fs::path(toPath(m_folder.path())) / file.filename();
    }

private:
    QTemporaryDir m_folder;
};

void writePng(const QImage& image, const fs::path& path) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        throw std::bad_alloc();
    OutputFile file(path);
    file.write({buffer.data().constData(), static_cast<std::size_t>(buffer.size())});
    file.commit();
}

/// A rename asks nothing about the file that it replaces.
void requireReplaceable(const fs::path& path) {
    std::error_code absent;
    if (exists(path, absent) && (!is_regular_file(path, absent) || ::access(path.c_str(), W_OK) != 0))
        throw Error(printable(path.filename().string()) + " is in the way, and cannot be replaced");
}

void moveInto(const Scratch& scratch, const fs::path& path) {
    std::error_code failure;
    rename(scratch.placeOf(path), path, failure);
    if (failure)
        throw Error("cannot be written: " + failure.message());
}

void writeNumberedPngs(const PictureSource& source, FrameRange frames, const Recording& recording,
                       const fs::path& path) {
    const Scratch scratch(path);
    for (FrameIndex row = frames.first; row <= frames.last; ++row) {
        const fs::path target = numberedPath(path, recording, row);
        requireReplaceable(target);
        writePng(source(row), scratch.placeOf(target));
    }
    for (FrameIndex row = frames.first; row <= frames.last; ++row)
        moveInto(scratch, numberedPath(path, recording, row));
}

} // namespace

PictureForm formOf(const fs::path& path, bool isRange) {
    const auto endsIn = [&](std::string_view ending) {
        return equalIgnoringCase(path.extension().string(), ending);
    };
    if (endsIn(".png") || (path == "-" && !isRange))
        return isRange ? PictureForm::NumberedPngs : PictureForm::Png;
    if (std::ranges::any_of(std::array{".mp4", ".webm", ".mkv", ".mov"}, endsIn))
        return PictureForm::Video;
    throw Error(printable(path.string()) +
                ": the name must end in .png, or for a video in .mp4, .webm, .mkv or .mov");
}

fs::path numberedPath(const fs::path& path, const Recording& recording, FrameIndex row) {
    // All of a recording's numbers are as wide, so that the names sort, also across several ranges.
    const std::size_t digits = std::to_string(recording.firstNumber + recording.frameCount - 1).size();
    return path.parent_path() / fmt::format("{}-{:0{}}{}", path.stem().string(), recording.firstNumber + row,
                                            std::max<std::size_t>(digits, 4), path.extension().string());
}

QStringList pictureCaption(const FrameSnapshot& snapshot, bool isEdited) {
    const Recording& recording = *snapshot.recording;
    QStringList rows{QString::fromStdString(fmt::format(
        "{}, {}{} · frame {}", printable(recording.source.name), nameOf(recording.source.provenance),
        isEdited ? ", edited" : "", recording.firstNumber + snapshot.frame))};
    if (snapshot.stopped)
        rows << QObject::tr("The rig has stopped: this is its last view");
    return rows;
}

Scene sceneOf(const Stage& stage, const FrameSnapshot& snapshot, Scene look) {
    const Rig& rig = snapshot.rig();
    look.shapes = std::make_shared<const Shapes>(stage.shapesOf(snapshot));
    look.lens = rig.lens(snapshot.after);
    look.axes = rig.info().axes;
    look.roams = rig.info().worldFollows;
    return look;
}

void savePictures(Stage stage, const WorldViewer& viewer, const PictureOrder& order,
                  const Progress& progress) {
    const RecordingPtr recording = stage.run.recording();
    const FrameRange frames{order.frames.first, std::min(order.frames.last, recording->frameCount - 1)};
    OffscreenRenderer renderer(order.view, viewer, order.size, OffscreenRenderer::scaleFor(order.size));
    double done = 0;
    const auto report = [&] {
        if (progress)
            progress(done);
    };
    const PictureSource source = [&](FrameIndex row) {
        const FrameSnapshot snapshot = stage.snapshotAt(row);
        QImage image = renderer.take(sceneOf(stage, snapshot, viewer.scene()),
                                     order.size.width() < minCaptionedWidth
                                         ? QStringList()
                                         : pictureCaption(snapshot, !stage.run.edits().empty()));
        done = (row - frames.first + 1.0) / (frames.last - frames.first + 1.0);
        report();
        return image;
    };

    within(printable(order.path.string()), [&] {
        if (order.form == PictureForm::Png) {
            writePng(source(frames.first), order.path);
        } else if (order.form == PictureForm::NumberedPngs) {
            writeNumberedPngs(source, frames, *recording, order.path);
        } else {
            requireReplaceable(order.path);
            const Scratch scratch(order.path);
            VideoFile video(scratch.placeOf(order.path), order.size, recording->rig->info().framesPerSecond,
                            report);
            for (FrameIndex row = frames.first; row <= frames.last; ++row)
                video.add(source(row));
            video.finish();
            moveInto(scratch, order.path);
        }
    });
}

} // namespace camscope
