#include "camscope/formats/save.h"

#include "tests/core/formats/session_samples.h"

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace camscope;
using namespace camscope::test;

namespace {

namespace fs = std::filesystem;

pid_t startChild(const std::function<int()>& work) {
    const pid_t child = ::fork();
    if (child == 0) {
        try {
            ::_exit(work());
        } catch (...) {
            ::_exit(99);
        }
    }
    return child;
}

int statusOf(pid_t child) {
    int status = 0;
    ::waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void killAfter(pid_t child, std::size_t microseconds) {
    QVERIFY(child > 0);
    ::usleep(static_cast<useconds_t>(microseconds));
    ::kill(child, SIGKILL);
    QCOMPARE(statusOf(child), -1);
}

void limitFileSize(rlim_t bytes) {
    (void)std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    ::getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    ::setrlimit(RLIMIT_FSIZE, &limit);
}

} // namespace

/// What is left of a session file when its writer is killed, or the disk refuses it.
class InterruptedSavesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    std::string m_path;

    Session reopened() const { return sessionIn(contentsOf(m_path)); }

private Q_SLOTS:
    void init() {
        m_folder = std::make_unique<QTemporaryDir>();
        m_path = m_folder->filePath("work.camscope").toStdString();
    }

    void aKilledSaveLeavesAWholeFile() {
        const std::array sessions{sessionOf(noise(20'000, 8, 1)), sessionOf(noise(20'000, 8, 2))};
        saveSession(sessions[0], m_path);
        const std::array files{bytesOf(sessions[0]), bytesOf(sessions[1])};
        std::mt19937 random = seeded();
        for (int round = 0; round < 20; ++round) {
            const pid_t child = startChild([&]() -> int {
                for (std::size_t i = 1;; ++i)
                    saveSession(sessions.at(i % 2), m_path);
            });
            killAfter(child, random() % 30'000);
            QCOMPARE(std::ranges::count(files, contentsOf(m_path)), 1);
        }
    }

    void aKilledRecordingKeepsAllThatWasAppended() {
        constexpr FrameIndex stride = 50;
        const Recording whole = noise(50'000, 4);
        std::mt19937 random = seeded();
        for (int round = 0; round < 10; ++round) {
            std::array<int, 2> ends{};
            QCOMPARE(::pipe(ends.data()), 0);
            const pid_t child = startChild([&] {
                SessionAppender appender(m_path);
                for (FrameIndex count = stride; count <= whole.frameCount; count += stride) {
                    appender.append(head(whole, count));
                    std::ignore = ::write(ends[1], "+", 1);
                }
                return ::pause();
            });
            ::close(ends[1]);
            std::array<char, 4096> marks{};
            QCOMPARE(::read(ends[0], marks.data(), 1), 1);
            killAfter(child, random() % 10'000);
            const auto appended = 1 + ::read(ends[0], marks.data(), marks.size());
            ::close(ends[0]);

            const Recording read = reopened().recordingA();
            QVERIFY(read.frameCount >= appended * stride && agrees(read, whole));
            QVERIFY(read.columns.size() == 4 && std::ranges::none_of(read.columns, &Column::hasGaps));
        }
    }

    void aFullDiskLeavesTheOldFile() {
        saveSession(fullSession(), m_path);
        const std::string old = contentsOf(m_path);
        const pid_t child = startChild([&] {
            limitFileSize(20'000);
            const QString error = errorFrom([&] { saveRecording(noise(20'000, 2), m_path); });
            return error.startsWith(qt(m_path) + ": cannot be written") ? 0 : 1;
        });
        QCOMPARE(statusOf(child), 0);
        QVERIFY(contentsOf(m_path) == old);
        QCOMPARE(std::distance(fs::directory_iterator(fs::path(m_path).parent_path()), {}), 1);
    }

    void appendingGoesOnAfterAFullDisk() {
        const Recording whole = noise(20'000, 2);
        const pid_t child = startChild([&] {
            SessionAppender appender(m_path);
            appender.append(head(whole, 100));
            limitFileSize(20'000);
            if (errorFrom([&] { appender.append(whole); }) == "no error" ||
                reopened().recordingA().frameCount != 100)
                return 1;
            limitFileSize(RLIM_INFINITY);
            appender.append(whole);
            appender.finish();
            return 0;
        });
        QCOMPARE(statusOf(child), 0);
        compareSessions(reopened(), sessionOf(whole));
    }

    void aReadOnlyFolderLeavesTheOldFile() {
        saveSession(fullSession(), m_path);
        const std::string old = contentsOf(m_path);
        const fs::path folder = fs::path(m_path).parent_path();
        fs::permissions(m_path, fs::perms(0666));
        fs::permissions(folder, fs::perms(0555));
        const pid_t child = startChild([&] {
            constexpr uid_t nobody = 65534; // Root may write anywhere.
            if (::geteuid() == 0 && ::setuid(nobody) != 0)
                return 2;
            return errorFrom([&] { saveRecording(noise(5, 1), m_path); }).contains("Permission denied") ? 0
                                                                                                        : 1;
        });
        const int status = statusOf(child);
        fs::permissions(folder, fs::perms::owner_all);
        QCOMPARE(status, 0);
        QVERIFY(contentsOf(m_path) == old);
    }
};

QTEST_APPLESS_MAIN(InterruptedSavesTest)
#include "interrupted_saves_test.moc"
