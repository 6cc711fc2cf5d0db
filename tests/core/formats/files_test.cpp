#include "camscope/formats/open.h"
#include "core/base/output_file.h"

#include "tests/support/replay_builder.h"
#include "tests/support/support.h"

#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;
namespace fs = std::filesystem;

class FilesTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_temporary;
    fs::path m_folder;

    QString errorOpening(const char* name, std::string_view contents) const {
        writeFile(m_folder / name, contents);
        return errorFrom([&] { openFrames(m_folder / name); });
    }

private Q_SLOTS:
    void init() { m_folder = m_temporary.emplace().path().toStdString(); }

    void anErrorNamesTheFile() {
        VERIFY_CONTAINS(errorOpening("a.csv", ""), "/a.csv: the file is empty");
        VERIFY_CONTAINS(errorOpening("a.png", std::string("\x89PNG\0\0", 6)),
                        "/a.png: offset 4: binary data");
        VERIFY_CONTAINS(errorOpening("a.slp", "# rig: match\n"), "/a.slp: offset 0: not a Slippi replay");
        VERIFY_CONTAINS(errorOpening("b.slp", ReplayBuilder().bytes()),
                        "/b.slp: the replay ends before its first whole frame");
        VERIFY_CONTAINS(errorFrom([&] { openSource(m_folder / "none"); }),
                        "/none: cannot be read: No such file");
        VERIFY_CONTAINS(errorFrom([&] { openSource(m_folder); }), "cannot be read: Is a directory");
        VERIFY_CONTAINS(errorFrom([] { openSource("demo:x"); }),
                        "demo:x: there is no such demo; the demos are: demo:");
    }

    void aReplayIsKnownByItsContent() {
        writeFile(m_folder / "match.txt", ReplayBuilder().postFrame({}).gameEnd().bytes());
        QVERIFY(openSource(m_folder / "match.txt").replay != nullptr);
    }

    void linesCrossBlocksAndProgressCanStopTheWork() {
        std::string text = "# rig: match\nframe\n";
        for (int frame = 0; frame < 200'000; ++frame)
            text += std::to_string(frame) + '\n';
        writeFile(m_folder / "long.csv", text);
        QCOMPARE(openSource(m_folder / "long.csv").recording.frameCount, 200'000);

        const auto stopHalfWay = [](double share) {
            if (share > 0.5)
                throw Error("stopped");
        };
        VERIFY_CONTAINS(errorFrom([&] { openSource(m_folder / "long.csv", stopHalfWay); }), "stopped");
    }

    void outputAppearsWholeOrNotAtAll() {
        const fs::path path = m_folder / "out.csv";
        writeFile(path, "old");
        OutputFile(path).write("abandoned");
        QCOMPARE(qt(contentsOf(path)), "old");
        QCOMPARE(std::distance(fs::directory_iterator(m_folder), {}), 1);

        OutputFile file(path);
        file.write("new");
        QCOMPARE(qt(contentsOf(path)), "old");
        file.commit();
        QCOMPARE(qt(contentsOf(path)), "new");
    }

    void outputFollowsALink() {
        writeFile(m_folder / "real", "old");
        fs::create_symlink("real", m_folder / "link");
        OutputFile file(m_folder / "link");
        file.write("new");
        file.commit();
        QCOMPARE(qt(contentsOf(m_folder / "real")), "new");
    }

    void outputSaysWhyItCannotBeWritten() {
        VERIFY_CONTAINS(errorFrom([&] { OutputFile(m_folder / "no/such.csv").commit(); }),
                        "No such file or directory");
        VERIFY_CONTAINS(errorFrom([] { OutputFile("/dev/full").write("x"); }), "No space left");
    }
};

QTEST_APPLESS_MAIN(FilesTest)
#include "files_test.moc"
