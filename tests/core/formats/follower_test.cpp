#include "core/formats/follower.h"

#include "tests/support/random_log.h"
#include "tests/support/support.h"

#include <QTemporaryDir>

#include <atomic>
#include <fstream>
#include <sys/stat.h>
#include <thread>

using namespace camscope;
using namespace camscope::test;

namespace {

std::string rowsFrom(int first, int count) {
    std::string text = first == 0 ? "frame,x,mode\n" : "";
    for (int frame = first; frame < first + count; ++frame)
        text += std::to_string(frame) + ',' + std::to_string(frame) + ".25,follow\n";
    return text;
}

} // namespace

class FollowerTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;

    std::string path() const { return m_folder->filePath("log.csv").toStdString(); }
    void append(std::string_view text) const {
        std::ofstream(path(), std::ios::app | std::ios::binary) << text;
    }

    static Follower::Update next(Follower& follower) { return follower.read().value_or(Follower::Update()); }

private Q_SLOTS:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void onlyWhatIsNewIsRead() {
        writeFile(path(), rowsFrom(0, 20'000));
        Follower follower(path(), {});
        const Recording first = follower.open().recording;
        QVERIFY(!follower.isDue());

        // Were the middle read again, this would show.
        std::fstream(path(), std::ios::in | std::ios::out | std::ios::binary)
                .seekp(static_cast<std::streamoff>(rowsFrom(0, 10'000).size()) + 6)
            << '9';
        append(rowsFrom(20'000, 60));
        const auto [opened, onlyGrew] = next(follower);
        QVERIFY(onlyGrew && haveSameFields(opened.recording, first));
        QCOMPARE(qt(traceText(opened.recording)), qt(rowsFrom(0, 20'060)));
        QCOMPARE(qt(traceText(first)), qt(rowsFrom(0, 20'000)));
    }

    void aFileThatIsWrittenAnewIsReadAnew() {
        writeFile(path(), rowsFrom(0, 500));
        Follower follower(path(), {});
        follower.open();
        for (const std::string& text : {"frame,x,mode\n0,9,cut\n" + rowsFrom(1, 600), rowsFrom(0, 200)}) {
            writeFile(path(), text);
            const auto [opened, onlyGrew] = next(follower);
            QVERIFY(!onlyGrew);
            QCOMPARE(qt(traceText(opened.recording)), qt(text));
        }
    }

    void aLineThatIsHalfWrittenWaitsUntilTheWriterFallsSilent() {
        writeFile(path(), rowsFrom(0, 200) + "200,200.25,fol");
        Follower follower(path(), {});
        QCOMPARE(follower.open().recording.frameCount, 201);
        append("low\n201,201.25,follow");
        QCOMPARE(qt(traceText(next(follower).opened.recording)), qt(rowsFrom(0, 201)));
        QTRY_VERIFY(follower.isDue());
        QCOMPARE(qt(traceText(next(follower).opened.recording)), qt(rowsFrom(0, 202)));
    }

    void anyCuttingUpGivesWhatOneReadingDoes() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            RandomLog log(seed);
            while (log.rows.size() < 300)
                log.rows.push_back(log.rows[log.below(log.rows.size())]);
            log.rows[250].back() = "\"two\nlines\"";
            const std::string text = log.text();
            std::size_t written = text.find('\n', text.size() / 2) + 1;
            writeFile(path(), text.substr(0, written));
            Follower follower(path(), {});
            Recording last = follower.open().recording;
            while (written < text.size()) {
                const std::string piece = text.substr(written, 1 + log.below(seed % 2 == 0 ? 3000 : 300));
                append(piece);
                written += piece.size();
                last = next(follower).opened.recording;
            }
            QCOMPARE(qt(traceText(last)), qt(traceText(parseTrace(text))));
        }
    }

    void aBadLineIsReportedOnceAndAMendedFileOpens() {
        writeFile(path(), rowsFrom(0, 200));
        Follower follower(path(), {});
        follower.open();
        append("200,1\n");
        VERIFY_CONTAINS(errorFrom([&] { follower.read(); }), "log.csv: line 202: the row has 2 cells");
        QVERIFY(!follower.isDue());
        writeFile(path(), rowsFrom(0, 202));
        QCOMPARE(next(follower).opened.recording.frameCount, 202);
    }

    void aPipeIsFollowedWhileItIsOpen() {
        QCOMPARE(::mkfifo(path().c_str(), 0600), 0);
        std::atomic<int> shown = 0;
        const std::jthread game([&](const std::stop_token& stop) {
            std::ofstream pipe(path(), std::ios::binary);
            for (int frame = 0; frame < 400 && !stop.stop_requested(); frame += 20) {
                pipe << rowsFrom(frame, 20) << std::flush;
                while (shown < frame + 20 && !stop.stop_requested())
                    std::this_thread::yield();
            }
            pipe << "400,400.25,follow";
        });
        Follower follower(path(), {});
        Recording last = follower.open().recording;
        for (shown = last.frameCount; follower.isDue(); shown = last.frameCount) {
            if (auto update = follower.read())
                last = std::move(update->opened.recording);
        }
        QCOMPARE(qt(traceText(last)), qt(rowsFrom(0, 401)));

        follower.remap(parseMapping(R"({"rename": {"mode": "state"}})"));
        QVERIFY(next(follower).opened.recording.findColumn("state") != nullptr && !follower.isDue());
    }
};

QTEST_GUILESS_MAIN(FollowerTest)
#include "follower_test.moc"
