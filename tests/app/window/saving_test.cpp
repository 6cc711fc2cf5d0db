#include "app/window/actions.h"
#include "app/window/files/session_controller.h"
#include "core/formats/session/writer.h"

#include "tests/app/program.h"
#include "tests/core/formats/session_support.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QJsonArray>
#include <QLineEdit>
#include <QMainWindow>
#include <QMessageBox>
#include <QSignalSpy>

using namespace camscope;
using namespace camscope::test;
using namespace std::chrono_literals;

namespace {

Session tunedDemo() {
    Session session = sessionOf(openSource("demo:match").recording);
    const EditList edits =
        parseEdits(session.recordingA(), {"10..:tuning.eye_rate=0.5", "0..:stage.track_ratio=3"});
    session.tuning = {{Variant{}, {"Slow", {{edits[0], true}, {edits[1], false}}}}, 1};
    session.bookmarks = {{12, "look\nhere"}};
    return session;
}

FrameIndex cursorIn(const QString& path) {
    return QFile::exists(path) ? sessionIn(contentsOf(path.toStdString())).cursor : -1;
}

QStringList autosaveFiles(const QString& pattern = "*") {
    QStringList paths;
    for (const QFileInfo& file : QDir(Autosave::folder()).entryInfoList({pattern}, QDir::Files))
        paths << file.filePath();
    return paths;
}

/// A window with only a document, whose work is a bookmark at each step of the cursor.
struct Desk {
    QMainWindow window;
    Document document;
    SessionStore store{document, 10ms};
    Actions actions{window};
    SessionController session{document, actions, window, store};
    QStringList failures;
    int goneOn = 0;

    explicit Desk(const QString& location = "game.csv", const QString& sessionPath = {}) {
        QObject::connect(&document, &Document::problemReported, [this](const QString& problem) {
            if (!problem.isEmpty())
                failures << problem;
        });
        open(location, sessionPath);
    }

    void open(const QString& location, const QString& sessionPath = {}) {
        const SourcePtr source = std::make_shared<FileSource>(
            document.jobs(),
            FileReading(location.toStdString(), {}, {parseTrace("# rig: match\nframe\n0\n1\n2\n3\n")}));
        document.open({{{source}}, {source.get()}}, 0, {sessionPath});
    }

    void change(const std::string& note = {}) {
        document.view().setCursor(document.view().cursor() + 1);
        document.change("Bookmark", [&](Contents& contents) {
            contents.bookmarks.push_back({document.view().cursor(), note});
        });
    }

    void leave() {
        session.confirmThen([this] { ++goneOn; });
    }

    template <class Dialog>
    Dialog* shown() const {
        const auto dialogs = window.findChildren<Dialog*>();
        const auto found = std::ranges::find_if(dialogs, &QWidget::isVisible);
        return found == dialogs.end() ? nullptr : *found;
    }

    bool answer(const QString& text) const {
        const auto* box = shown<QMessageBox>();
        for (QAbstractButton* button : box != nullptr ? box->buttons() : QList<QAbstractButton*>()) {
            if (button->text().remove('&') == text) {
                button->click();
                return true;
            }
        }
        return false;
    }
};

} // namespace

/// Session files in the commands, and the saving that a window does, which needs no display.
class SavingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    QString m_path;

public:
    static void initMain() { qputenv("QT_QPA_PLATFORM", "offscreen"); }

private Q_SLOTS:
    void init() {
        m_folder = std::make_unique<QTemporaryDir>();
        m_path = m_folder->filePath("work.camscope");
        qputenv("XDG_STATE_HOME", m_folder->filePath("state").toUtf8());
        qputenv("XDG_CONFIG_HOME", m_folder->filePath("config").toUtf8());
    }

    void commandsSeeTheChosenVariant() {
        saveSession(tunedDemo(), m_path.toStdString());
        const QString trace = m_folder->filePath("run.csv");
        QCOMPARE(runProgram({"run", "demo:match", "--at", "10..:tuning.eye_rate=0.5", "-o", trace}).status,
                 0);
        QCOMPARE(runProgram({"diff", m_path, trace}).status, 0);
        QCOMPARE(runProgram({"diff", m_path, "demo:match"}).status, 1);
        QCOMPARE(runProgram({"explain", m_path, "--frame", "20", "--json"}).json(),
                 runProgram(
                     {"explain", "demo:match", "--at", "10..:tuning.eye_rate=0.5", "--frame", "20", "--json"})
                     .json());

        const QString run = m_folder->filePath("run.camscope");
        QCOMPARE(runProgram({"run", m_path, "-o", run}).status, 0);
        QVERIFY(isSession(contentsOf(run.toStdString())));
        QCOMPARE(runProgram({"check", run}).status, 0);
        QCOMPARE(runProgram({"diff", run, trace}).status, 0);
    }

    void infoTellsOfTheWorkAndConvertKeepsIt() {
        saveSession(tunedDemo(), m_path.toStdString());
        const QString copy = m_folder->filePath("copy.camscope");
        QCOMPARE(runProgram({"convert", m_path, "-o", copy}).status, 0);
        const QString text = runProgram({"info", copy}).out;
        VERIFY_CONTAINS(text, "Variant   Slow (chosen)\n          10..:tuning.eye_rate=0.5\n");
        VERIFY_CONTAINS(text, "Bookmark  frame 12: look\\x0ahere\n");
        const QJsonObject info = runProgram({"info", copy, "--json"}).json();
        QCOMPARE(info["variants"][1]["edits"][1]["on"], false);
        QCOMPARE(info["recordings"][0]["rig"], "match");
    }

    void savesInTheBackground() {
        Desk desk;
        const QSignalSpy modified(&desk.document, &Document::modifiedChanged);
        desk.change();
        desk.store.saveTo(m_path);
        desk.change();
        QTRY_VERIFY(!desk.store.isSaving());
        QCOMPARE(cursorIn(m_path), 1);
        QVERIFY(desk.document.isModified());

        desk.session.save();
        QTRY_VERIFY(!desk.document.isModified());
        QCOMPARE(cursorIn(m_path), 2);
        QCOMPARE(modified.count(), 2);
        QTRY_COMPARE(autosaveFiles(), QStringList());
    }

    void aLateSaveIsNotCreditedToOtherWork() {
        Desk desk;
        desk.store.saveTo(m_path);
        desk.open("other.csv");
        QTRY_VERIFY(!desk.store.isSaving());
        QCOMPARE(cursorIn(m_path), 0);
        QCOMPARE(desk.document.file().path, "");
    }

    void asksBeforeWorkIsLost() {
        Desk desk("work.camscope", m_path);
        desk.leave();
        QCOMPARE(desk.goneOn, 1);

        desk.change();
        desk.leave();
        QVERIFY(desk.answer("Cancel"));
        QTRY_COMPARE(autosaveFiles("*.camscope").size(), 1);
        QCOMPARE(desk.goneOn, 1);

        desk.leave();
        QVERIFY(desk.answer("Discard"));
        QCOMPARE(desk.goneOn, 2);
        QTRY_COMPARE(autosaveFiles(), QStringList());
        QCOMPARE(cursorIn(m_path), -1);

        desk.leave();
        QVERIFY(desk.answer("Save"));
        QCOMPARE(desk.goneOn, 2);
        QTRY_COMPARE(desk.goneOn, 3);
        QCOMPARE(cursorIn(m_path), 1);
    }

    void asksWhereToSaveNewWork() {
        Desk desk(m_folder->filePath("work.slp"));
        desk.change();
        desk.leave();
        QVERIFY(desk.answer("Save"));
        QDialog* dialog = desk.shown<QFileDialog>();
        QVERIFY(dialog != nullptr);
        dialog->accept();
        QTRY_COMPARE(desk.goneOn, 1);
        QCOMPARE(cursorIn(m_path), 1);
    }

    void aFailedSaveKeepsTheWork() {
        Desk desk("work", m_folder->filePath("gone/work.camscope"));
        desk.change();
        desk.leave();
        QVERIFY(desk.answer("Save"));
        QTRY_COMPARE(desk.failures.count(), 1);
        VERIFY_CONTAINS(desk.failures[0], "gone/work.camscope: cannot be written");
        QTRY_COMPARE(autosaveFiles("*.camscope").size(), 1);
        QVERIFY(desk.goneOn == 0 && desk.document.isModified());
    }

    void twoWindowsOnOneSessionNeverEraseEachOtherUnasked() {
        saveSession(sessionOf(openSource("demo:boss").recording), m_path.toStdString());
        const auto notesIn = [](const QString& path) {
            std::string notes;
            for (const Bookmark& bookmark : sessionIn(contentsOf(path.toStdString())).bookmarks)
                notes += bookmark.note;
            return qt(notes);
        };
        Desk first;
        Desk second;
        for (Desk* desk : {&first, &second})
            LoadedFiles({m_path.toStdString()}).openIn(desk->document);
        first.change("first");
        second.change("second");
        first.session.save();
        QTRY_VERIFY(!first.document.isModified());

        second.session.save();
        QVERIFY(second.answer("Cancel"));
        QVERIFY(second.document.isModified() && !second.store.isSaving());
        QCOMPARE(notesIn(m_path), "first");

        second.session.save();
        QVERIFY(second.answer("Replace"));
        QTRY_VERIFY(!second.document.isModified());
        QCOMPARE(notesIn(m_path), "second");

        // The first window's work is now in no file, and it says so.
        QTRY_VERIFY(first.document.isModified());
        first.leave();
        QVERIFY(first.answer("Save") && first.answer("Save As…"));
        const QString other = m_folder->filePath("other.camscope");
        first.shown<QFileDialog>()->selectFile(other);
        first.shown<QFileDialog>()->findChild<QLineEdit*>("fileNameEdit")->setText(other);
        static_cast<QDialog*>(first.shown<QFileDialog>())->accept();
        QTRY_COMPARE(first.goneOn, 1);
        QCOMPARE(notesIn(other) + ' ' + notesIn(m_path), "first second");
    }

    void saysOnceThatItCannotAutosave() {
        writeFile(m_folder->filePath("state").toStdString(), "not a folder");
        Desk desk;
        desk.change();
        QTRY_COMPARE(desk.failures.count(), 1);
        desk.change();
        QTest::qWait(50);
        QCOMPARE(desk.failures.count(), 1);
    }

    void offersBackOnlyWhatNoWindowHolds() {
        auto first = std::make_unique<Desk>("match.slp", m_path);
        first->change();
        QTRY_COMPARE(cursorIn(autosaveFiles("*.camscope").value(0)), 1);
        QVERIFY(Autosave::findAbandoned().empty());
        first.reset();

        Desk second;
        second.session.offerAbandoned();
        VERIFY_CONTAINS(second.shown<QMessageBox>()->text(), "work.camscope");
        QVERIFY(second.answer("Restore"));
        QTRY_VERIFY(second.document.isModified());
        QVERIFY(Autosave::findAbandoned().empty());
        QCOMPARE(autosaveFiles("*.camscope").size(), 1);
        QCOMPARE(second.document.file().path, m_path);
        second.session.save();
        QTRY_COMPARE(autosaveFiles("*.camscope"), QStringList());
    }

    void offersBackALiveRecordingWhoseProcessDied() {
        AutosavePtr place = Autosave::reserve("live");
        SessionAppender(place->path().toStdString()).append(tunedDemo().recordingA());
        // The lock as a killed process leaves it, with a number that no process has.
        const std::string lock = autosaveFiles("*.lock").at(0).toStdString();
        const std::string held = contentsOf(lock);
        place.reset();
        writeFile(lock, "2147483646" + held.substr(held.find('\n')));

        for (const char* answer : {"Later", "Discard"}) {
            Desk desk;
            desk.session.offerAbandoned();
            QVERIFY(desk.answer(answer));
            QVERIFY(desk.document.jobs().newestTitled() == nullptr);
        }
        QCOMPARE(autosaveFiles(), QStringList());
    }
};

QTEST_MAIN(SavingTest)
#include "saving_test.moc"
