#include "tests/app/document/desk.h"
#include "tests/support/replay_builder.h"

#include <QSignalSpy>

#include <fstream>
#include <ranges>

using namespace camscope;
using namespace camscope::test;

/// The document with no widget, and above all the ways in which work could be lost.
class DocumentTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Folder> m_folder;

    std::string sessionPath() const { return m_folder->path("work.camscope"); }
    std::string matchFile(int frames = 20) const {
        return m_folder->write("a.csv", inputsText("match", frames));
    }
    std::string logFile() const { return m_folder->write("log.csv", cameraLogText(20)); }

    void verifySurvivesSaving(Desk& desk) const {
        QVERIFY(desk.save(sessionPath()));
        const Desk reopened(sessionPath());
        QCOMPARE(reopened.everything(), desk.everything());
        QVERIFY(!reopened.document.isModified());
    }

private Q_SLOTS:
    void init() { m_folder = std::make_unique<Folder>(); }

    void aReplayALogAGuestAndADriveAreOpenTogether() {
        ReplayBuilder replay;
        for (std::int32_t number = -123; number < -100; ++number)
            replay.postFrame({.frame = number});
        Desk desk(m_folder->write("game.slp", replay.gameEnd().bytes()));
        QStringList history{desk.everything()};
        const auto note = [&] { history << desk.everything(); };
        desk.edit("0..:stage.fov=40");
        note();
        QVERIFY(desk.emulate());
        note();
        desk.compareWith(logFile());
        note();
        desk.drive(5);
        note();
        desk.edit("2..:stage.fov=20");
        note();
        QCOMPARE(desk.contents().sources.size(), 4U);
        verifySurvivesSaving(desk);

        for (const QString& earlier : history | std::views::reverse) {
            QCOMPARE(desk.everything(), earlier);
            desk.document.undoStack().undo();
        }
        desk.document.undoStack().setIndex(desk.document.undoStack().count());
        QCOMPARE(desk.everything(), history.back());

        for (const TrackId a : desk.contents().trackIds()) {
            for (const TrackId b : desk.contents().trackIds()) {
                desk.document.chooseTracks(a, b);
                const QString verdict = desk.verdict();
                QVERIFY2(desk.document.analysis().result().comparison, qPrintable(verdict));
                QCOMPARE(desk.document.analysis().result().b.value_or(CameraTrack()).recording,
                         b.source->track(b.observed).recording);
            }
        }
    }

    void aDriveFromBeforeAnEditKeepsThatEdit() {
        Desk desk("demo:boss");
        desk.edit("300..:transfer.z=400");
        desk.drive(10);
        QCOMPARE(desk.sources(),
                 (QStringList{"demo:boss 900 [Main: 300..:transfer.z=400]", "demo:boss (driven) 11"}));
        QCOMPARE(desk.document.view().cursor(), 10);

        const auto autosaves = [] { return QDir(Autosave::folder()).entryInfoList({"*.camscope"}); };
        QTRY_VERIFY_WITH_TIMEOUT(!autosaves().isEmpty(), Desk::patience);
        QCOMPARE(Desk(autosaves().front().filePath().toStdString()).everything(), desk.everything());
        verifySurvivesSaving(desk);
    }

    void undoGoesBackThroughADriveWhichSaysThatItWasDriven() {
        Desk desk("demo:boss");
        desk.edit("0..:transfer.z=400");
        desk.drive(10);
        const auto& properties = desk.document.recording().source.properties;
        QCOMPARE(std::ranges::count(properties, "Inputs", &Property::label), 1);
        QCOMPARE(qt(properties.back().text), "Driven by hand after frame 0");
        QCOMPARE(desk.contents().a.source->origin(), desk.source(0));

        desk.show(0);
        QCOMPARE(desk.document.run().edits().size(), 1U);
        QCOMPARE(desk.document.undoStack().count(), 3);
        desk.document.undoStack().setIndex(0);
        QCOMPARE(desk.sources(), QStringList{"demo:boss 900"});
        QVERIFY(!desk.document.isModified());
    }

    void aDriveOfAnotherRigKeepsTheFirstOnesEdits() {
        Desk desk(matchFile());
        desk.edit("0..:stage.fov=40");
        desk.compareWith("demo:boss");
        desk.show(1);
        desk.drive(3);
        desk.show(0);
        QCOMPARE(desk.document.run().edits(), parseEdits(desk.document.recording(), {"0..:stage.fov=40"}));
        verifySurvivesSaving(desk);
    }

    void addingToASessionKeepsAllOfItsRecordings() {
        Desk first(matchFile());
        first.compareWith("demo:room");
        first.drive(3);
        QVERIFY(first.save(sessionPath()));

        Desk desk(sessionPath());
        desk.compareWith(logFile());
        QVERIFY(desk.document.isModified());
        QVERIFY(desk.emulate());
        QCOMPARE(desk.sources().mid(0, 3), first.sources());
        QCOMPARE(desk.sources().size(), 5);
        verifySurvivesSaving(desk);
    }

    void aGuestOutlastsAComparisonAndAComparisonAnotherGuest() {
        Desk desk(matchFile());
        QVERIFY(desk.emulate());
        desk.edit("0..:stage.fov=40");
        desk.compareWith(logFile());
        VERIFY_CONTAINS(desk.verdict(), "Against log.csv");

        auto& guest = dynamic_cast<EmulatedSource&>(*desk.source(1));
        std::optional<GuestAnswer> answer;
        connect(&guest, &EmulatedSource::inspected, this, [&](const GuestAnswer& given) { answer = given; });
        guest.inspect({.frame = 5, .field = "eye.z", .pageSize = 64, .jump = ""});
        QTRY_VERIFY(answer);
        QVERIFY(answer && answer->write && answer->write->author == guest::Author::Guest);

        desk.document.change("Tolerance", [](Contents& contents) { contents.comparison.tolerance = "2"; });
        QVERIFY(desk.emulate());
        VERIFY_CONTAINS(desk.verdict(), "Against log.csv");
        QCOMPARE(desk.contents().comparison.tolerance, "2");
        QCOMPARE(desk.document.run().edits().size(), 1U);

        desk.document.chooseTracks({desk.source(0)}, TrackId{desk.source(3), true});
        VERIFY_CONTAINS(desk.verdict(), "emulated: matches");
    }

    void aGuestKeepsTheEditsOfInputsThatAreClosed() {
        Desk desk(matchFile());
        desk.edit("0..:stage.fov=40");
        QVERIFY(desk.emulate());
        desk.document.close(desk.source(0));
        QCOMPARE(desk.sources().size(), 1);
        VERIFY_CONTAINS(desk.sources().front(), "[Main: 0..:stage.fov=40]");
        verifySurvivesSaving(desk);
    }

    void aBookmarkOutlastsAFileThatShrinks() {
        Desk desk(matchFile(600));
        desk.bookmark(500, "here");
        desk.edit("400..:stage.fov=40");
        matchFile(100);
        QTRY_COMPARE(desk.sources(), QStringList{"a.csv 100 [Main: 400..:stage.fov=40]"});
        VERIFY_CONTAINS(desk.everything(), "500: here");
        verifySurvivesSaving(desk);
    }

    void editsOutlastAFileThatLosesItsRig() {
        Desk desk(matchFile());
        const QSignalSpy problems(&desk.document, &Document::problemReported);
        desk.edit("5..:stage.fov=40");
        m_folder->write("a.csv", cameraLogText(7));
        QTRY_COMPARE(desk.sources(), (QStringList{"a.csv 7", "a.csv (earlier) 20 [Main: 5..:stage.fov=40]"}));
        VERIFY_CONTAINS(problems.back().front().toString(), "kept with a.csv (earlier)");
        verifySurvivesSaving(desk);

        matchFile(30);
        QTRY_COMPARE(desk.sources(), QStringList{"a.csv 30 [Main: 5..:stage.fov=40]"});
    }

    void aFileThatChangesUnderADriveWaitsForIt() {
        Desk desk(matchFile());
        const auto drive = DriveSource::addTo(desk.document, std::make_shared<Driver>(desk.document.run(), 0),
                                              desk.sourceOfA());
        m_folder->write("a.csv", inputsText("boss", 9));
        QTRY_COMPARE(desk.sources(), QStringList{"a.csv 9"});
        drive->advance({});
        QCOMPARE(&desk.document.snapshot()->camera(), &desk.document.run().camera());
        desk.document.flush();
        QCOMPARE(desk.sources(), (QStringList{"a.csv 9", "a.csv (driven) 2"}));
    }

    void aVariantOfAnotherSourceIsB() {
        Desk desk(matchFile());
        desk.document.changeTuning("Variant", [](Tuning& tuning) { tuning = {{{}, {"wide"}}, 1}; });
        desk.edit("7..:stage.fov=40");
        addFile(desk.document, FileReading::of(m_folder->write("b.csv", inputsText("match", 20))));
        desk.document.chooseTracks({desk.source(1)}, TrackId{desk.source(0), false, 1});
        VERIFY_CONTAINS(desk.verdict(), "Against wide: differs from frame 7");
        verifySurvivesSaving(desk);
    }

    void theChosenTakeAndTheComparisonsSwitchesAreSaved() {
        Desk desk(m_folder->write("takes.csv", cameraLogText(9) + "3,7,2,3,0,0,0\n"));
        desk.compareWith(logFile());
        QCOMPARE(desk.document.recording().frameCount, 4);
        desk.document.showTake({.take = 0});
        QCOMPARE(desk.document.recording().frameCount, 9);
        desk.document.change(
            "Overlap", [](Contents& all) { all.comparison = {.overlap = true, .shownTakesOnly = true}; });
        VERIFY_CONTAINS(desk.verdict(), "matches");
        verifySurvivesSaving(desk);
        QCOMPARE(Desk(sessionPath()).verdict(), desk.verdict());
    }

    void aGrowingBIsDrawnBeforeItIsAnalysedAgain() {
        Desk desk(m_folder->write("long.csv", cameraLogText(400)));
        const std::string other = m_folder->write("log.csv", cameraLogText(200));
        desk.compareWith(other);
        VERIFY_CONTAINS(desk.verdict(), "incomplete");
        std::optional<bool> wasDrawn;
        connect(desk.source(1), &Source::recordingChanged, this,
                [&] { wasDrawn = desk.document.analysis().overlays().secondAt(399) != nullptr; });
        std::ofstream(other, std::ios::app) << cameraLogText(400).substr(cameraLogText(200).size());
        QTRY_COMPARE(wasDrawn, true);
        VERIFY_CONTAINS(desk.verdict(), "matches");
        QVERIFY(!desk.document.isModified());
    }

    void looseFilesAreModifiedOnlyByWork() {
        Desk desk(matchFile());
        desk.compareWith(logFile());
        QVERIFY(desk.emulate());
        QVERIFY(!desk.document.isModified());
        desk.drive(1);
        QVERIFY(desk.document.isModified());
    }

    void workWhoseFileIsRemovedIsUnsavedAgain() {
        Desk desk(matchFile());
        desk.bookmark(1, "here");
        QVERIFY(desk.save(sessionPath()) && !desk.document.isModified());
        std::filesystem::remove(sessionPath());
        QTRY_VERIFY(desk.document.isModified());
    }

    void noMoreIsAddedThanASessionHolds() {
        Desk desk(matchFile());
        const QSignalSpy problems(&desk.document, &Document::problemReported);
        for (int i = 0; i < 16; ++i)
            addFile(desk.document, FileReading::of(logFile()));
        QCOMPARE(desk.sources().size(), 16);
        QCOMPARE(problems.count(), 1);
        verifySurvivesSaving(desk);
    }

    void theFirstVersionOfASessionOpensWhole() {
        const std::string path = sourcePath("tests/data/session-v1.camscope");
        const Session stored = *openSource(path).session;
        Desk desk(path);
        const Session again = desk.document.toSession();
        QCOMPARE(again.recordings.size(), stored.recordings.size());
        QVERIFY(stored.tuning != Tuning() && again.tuning == stored.tuning &&
                again.bookmarks == stored.bookmarks);
        QVERIFY(again.comparison == stored.comparison && again.cursor == stored.cursor);
        QVERIFY(again.range == stored.range && again.selection == stored.selection);
    }
};

QTEST_GUILESS_MAIN(DocumentTest)
#include "document_test.moc"
