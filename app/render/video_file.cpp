#include "app/render/video_file.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "widgets/common/qt_text.h"

#include <QFile>
#include <QImage>
#include <QRegularExpression>
#include <QStandardPaths>

#include <cmath>

namespace camscope {
namespace {

constexpr int pollMilliseconds = 50;

QString findFfmpeg() {
    return QStandardPaths::findExecutable("ffmpeg");
}

/// What ffmpeg puts before each of its own complaints. A library that it loads may print other things.
QRegularExpression errorTag() {
    return QRegularExpression(R"(\[(error|fatal|panic)\] )");
}

bool isGif(const std::filesystem::path& path) {
    return equalIgnoringCase(path.extension().string(), ".gif");
}

/// The best encoder that this ffmpeg has for the file, at a quality that keeps thin dashed lines.
QStringList encodingFor(const std::filesystem::path& path) {
    // Each picture has a palette of its own, so that none of them need be kept in memory.
    if (isGif(path))
        return {"-vf", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none"};

    // Every player takes this form. Unless the colours' matrix is named, they guess it from the size.
    QStringList form{"-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv420p"};
    QProcess listing;
    listing.start(findFfmpeg(), {"-hide_banner", "-encoders"});
    listing.closeWriteChannel();
    listing.waitForFinished();
    const QString encoders = QString::fromLatin1(listing.readAllStandardOutput());
    const bool isWebm = equalIgnoringCase(path.extension().string(), ".webm");
    for (const QString& choice :
         isWebm ? QStringList{"libvpx-vp9 -crf 24 -b:v 0", "libvpx -crf 8 -b:v 20M"}
                : QStringList{"libx264 -crf 18", "libopenh264 -b:v 12M", "mpeg4 -q:v 2"}) {
        if (encoders.contains(' ' + choice.section(' ', 0, 0) + ' '))
            return form + QStringList{"-c:v"} + choice.split(' ');
    }
    return form;
}

} // namespace

double VideoFile::rateFor(const std::filesystem::path& path, double wanted) {
    // A GIF counts in hundredths of a second, and browsers slow down one that has fewer than two a picture.
    constexpr double maxGifRate = 50;
    return isGif(path) ? wanted / std::ceil(wanted / maxGifRate) : wanted;
}

bool VideoFile::isFfmpegOnPath() {
    return !findFfmpeg().isEmpty();
}

VideoFile::VideoFile(const std::filesystem::path& path, QSize size, double framesPerSecond,
                     std::function<void()> whileWaiting)
    : m_path(path), m_whileWaiting(std::move(whileWaiting)) {
    if (!isFfmpegOnPath())
        throw Error("a video needs ffmpeg, which is not on the PATH; install it, or write numbered PNGs");
    if (!isGif(path) && (size.width() % 2 != 0 || size.height() % 2 != 0))
        throw Error("a video's width and height must be even");

    QStringList arguments{"-loglevel", "level+error", "-f", "rawvideo", "-pixel_format", "rgb24"};
    arguments << "-video_size" << QString("%1x%2").arg(size.width()).arg(size.height()) << "-framerate"
              << QString::number(framesPerSecond) << "-i"
              << "pipe:0";
    arguments << encodingFor(path);
    // The prefix keeps a name from being read as an option or an address.
    arguments << "file:" + toQt(path.string());

    m_ffmpeg.setStandardOutputFile(QProcess::nullDevice());
    m_ffmpeg.start(findFfmpeg(), arguments);
    if (!m_ffmpeg.waitForStarted())
        throw Error("ffmpeg cannot be started: " + m_ffmpeg.errorString().toStdString());
}

VideoFile::~VideoFile() {
    m_ffmpeg.kill();
    m_ffmpeg.waitForFinished();
}

void VideoFile::add(const QImage& frame) {
    const QImage packed = frame.convertToFormat(QImage::Format_RGB888);
    for (int row = 0; row < packed.height(); ++row)
        m_ffmpeg.write(reinterpret_cast<const char*>(packed.constScanLine(row)), qint64{3} * packed.width());
    while (m_ffmpeg.bytesToWrite() > 0 && m_ffmpeg.state() == QProcess::Running &&
           m_ffmpeg.error() != QProcess::WriteError) {
        m_whileWaiting();
        m_ffmpeg.waitForBytesWritten(pollMilliseconds);
    }
    if (m_ffmpeg.state() != QProcess::Running || m_ffmpeg.error() == QProcess::WriteError)
        fail();
}

void VideoFile::finish() {
    awaitEnd();
    // ffmpeg 5.1 exits with 0 when the disk fills up as it finishes the file.
    if (m_ffmpeg.exitStatus() != QProcess::NormalExit || m_ffmpeg.exitCode() != 0 ||
        m_log.contains(errorTag()) || !exists(m_path))
        fail();
}

void VideoFile::awaitEnd() {
    m_ffmpeg.closeWriteChannel();
    while (m_ffmpeg.state() != QProcess::NotRunning && !m_ffmpeg.waitForFinished(pollMilliseconds))
        m_whileWaiting();
    m_log += QString::fromLocal8Bit(m_ffmpeg.readAllStandardError());
}

void VideoFile::fail() {
    awaitEnd();
    // Its first complaint gives the cause, and the rest the consequences.
    const QString said = m_log.mid(std::max<qsizetype>(0, m_log.indexOf(errorTag())))
                             .remove(errorTag())
                             .trimmed()
                             .section('\n', 0, 0);
    const QString ending = m_ffmpeg.exitStatus() == QProcess::NormalExit
                               ? QString("it ended with status %1").arg(m_ffmpeg.exitCode())
                               : QString("it was killed");
    throw Error("ffmpeg made no video: " +
                printable((said.isEmpty() ? ending : said.left(200)).toStdString()));
}

} // namespace camscope
