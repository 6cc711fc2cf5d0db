#include "app/window/saver.h"

#include "tests/app/program.h"
#include "tests/core/formats/session_support.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QJsonArray>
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

/// A window whose work is a cursor.
struct Desk {
    QWidget window;
    Session work = sessionOf(parseTrace("# rig: match\nframe\n0\n1\n2\n3\n"));
    Saver saver{window, [this] { return work; }, 10ms};
    QSignalSpy failures{&saver, &Saver::failed};
    int goneOn = 0;

    void change() {
        ++work.cursor;
        saver.noteChange();
    }

    void leave() {
        saver.confirmThen([this] { ++goneOn; });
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
        const QSignalSpy modified(&desk.saver, &Saver::modifiedChanged);
        desk.change();
        desk.saver.saveTo(m_path);
        desk.change();
        QTRY_VERIFY(!desk.saver.isSaving());
        QCOMPARE(cursorIn(m_path), 1);
        QVERIFY(desk.saver.isModified());

        desk.saver.save();
        QTRY_VERIFY(!desk.saver.isModified());
        QCOMPARE(cursorIn(m_path), 2);
        QCOMPARE(modified.count(), 2);
        QTRY_COMPARE(autosaveFiles(), QStringList());
    }

    void aLateSaveIsNotCreditedToOtherWork() {
        Desk desk;
        desk.saver.saveTo(m_path);
        desk.saver.noteOpened("other.csv");
        QTRY_VERIFY(!desk.saver.isSaving());
        QCOMPARE(cursorIn(m_path), 0);
        QCOMPARE(desk.saver.path(), "");
    }

    void asksBeforeWorkIsLost() {
        Desk desk;
        desk.saver.noteOpened("work.camscope", m_path);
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
        Desk desk;
        desk.saver.noteOpened(m_folder->filePath("work.slp"));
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
        Desk desk;
        desk.saver.noteOpened("work", m_folder->filePath("gone/work.camscope"));
        desk.change();
        desk.leave();
        QVERIFY(desk.answer("Save"));
        QTRY_COMPARE(desk.failures.count(), 1);
        VERIFY_CONTAINS(desk.failures[0][0].toString(), "gone/work.camscope: cannot be written");
        QTRY_COMPARE(autosaveFiles("*.camscope").size(), 1);
        QVERIFY(desk.goneOn == 0 && desk.saver.isModified());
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
        auto first = std::make_unique<Desk>();
        first->saver.noteOpened("match.slp", m_path);
        first->change();
        QTRY_COMPARE(cursorIn(autosaveFiles("*.camscope").value(0)), 1);
        QVERIFY(Autosave::findAbandoned().empty());
        first.reset();

        Desk second;
        second.saver.offerAbandoned([&](AutosavePtr found) { second.saver.noteOpened(std::move(found)); });
        VERIFY_CONTAINS(second.shown<QMessageBox>()->text(), "match.slp");
        QVERIFY(second.answer("Restore"));
        QVERIFY(second.saver.isModified() && Autosave::findAbandoned().empty());
        QCOMPARE(autosaveFiles("*.camscope").size(), 1);
        QCOMPARE(second.saver.path(), m_path);
        second.saver.save();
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
            desk.saver.offerAbandoned([](const AutosavePtr&) { QFAIL("restored"); });
            QVERIFY(desk.answer(answer));
        }
        QCOMPARE(autosaveFiles(), QStringList());
    }
};

QTEST_MAIN(SavingTest)
#include "saving_test.moc"
