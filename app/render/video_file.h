#pragma once

#include <QEventLoop>
#include <QProcess>
#include <QSize>

#include <filesystem>
#include <functional>

class QImage;

namespace camscope {

/// A video that ffmpeg is writing. Failures are thrown as Errors, and destroying it ends ffmpeg.
class VideoFile {
public:
    static bool isFfmpegOnPath();

    /// `wanted`, or less if a file of that name cannot play so fast.
    static double rateFor(const std::filesystem::path& path, double wanted);

    /// `whileWaiting` is called often while ffmpeg is busy, and may throw to give up.
    VideoFile(const std::filesystem::path& path, QSize size, double framesPerSecond,
              std::function<void()> whileWaiting);
    VideoFile(const VideoFile&) = delete;
    VideoFile& operator=(const VideoFile&) = delete;
    ~VideoFile();

    void add(const QImage& frame);
    void finish();

private:
    void awaitEnd();
    [[noreturn]] void fail();

    QEventLoop m_loop; ///< Never run: it gives a plain thread the event dispatcher that a QProcess needs.
    QProcess m_ffmpeg;
    QString m_log; ///< Its standard error, once it has ended.
    std::filesystem::path m_path;
    std::function<void()> m_whileWaiting;
};

} // namespace camscope
