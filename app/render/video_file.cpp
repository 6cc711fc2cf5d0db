#include "app/render/video_file.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <QFile>
#include <QImage>
#include <QRegularExpression>
#include <QStandardPaths>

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

} // namespace

bool VideoFile::isFfmpegOnPath() {
    return !findFfmpeg().isEmpty();
}

VideoFile::VideoFile(const std::filesystem::path& path, QSize size, double framesPerSecond,
                     std::function<void()> whileWaiting)
    : m_path(path), m_whileWaiting(std::move(whileWaiting)) {
    if (!isFfmpegOnPath())
        throw Error("a video needs ffmpeg, which is not on the PATH; install it, or write numbered PNGs");
    if (size.width() % 2 != 0 || size.height() % 2 != 0)
        throw Error("a video's width and height must be even");

    QStringList arguments{"-loglevel", "level+error", "-f", "rawvideo", "-pixel_format", "rgb24"};
    arguments << "-video_size" << QString("%1x%2").arg(size.width()).arg(size.height()) << "-framerate"
              << QString::number(framesPerSecond) << "-i"
              << "pipe:0";
    // Every player takes this form. Unless the colours' matrix is named, they guess it from the size.
    arguments << QStringList{"-vf",    "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt",
                             "yuv420p"};
    // The prefix keeps a name from being read as an option or an address.
    arguments << "file:" + QFile::decodeName(path.c_str());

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
