#include "app/window/files/picture_controller.h"
#include "app/window/files/picture_dialog.h"
#include "core/formats/demo.h"
#include "core/formats/session/writer.h"
#include "core/rigs/match/display/legend.h"
#include "scenes/grid.h"
#include "scenes/lens_view.h"
#include "scenes/world_view.h"

#include "tests/app/program.h"
#include "tests/app/window_driver.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QImageReader>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QProgressBar>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QStatusBar>
#include <QToolButton>

using namespace camscope;
using namespace camscope::test;

namespace {

/// How many pixels plainly differ.
int differences(const QImage& a, const QImage& b) {
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x)
            count += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 40 ? 1 : 0;
    }
    return count;
}

} // namespace

class PicturesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;

    QString path(const QString& name) const { return m_folder->filePath(name); }
    QString files() const {
        return QDir(m_folder->path())
            .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)
            .join(' ');
    }

    /// With no display, as runProgram() has none.
    Outcome render(const QString& file, const QString& options, const QString& output) const {
        return runProgram(QStringList{"render", file, "-o", path(output)} +
                          options.split(' ', Qt::SkipEmptyParts));
    }

    QImage picture(const QString& file, const QString& options) const {
        const Outcome outcome = render(file, options + " --size 320x200", "one.png");
        if (outcome.status != 0 || !outcome.err.isEmpty())
            throw std::logic_error(outcome.err.toStdString());
        return QImage(path("one.png"));
    }

private Q_SLOTS:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void aPictureHasItsSizeAndItsFrame() {
        const QImage world = picture("demo:match", "--frame 700");
        QCOMPARE(world.size(), QSize(320, 200));
        QVERIFY(WindowDriver::countHue(world, match::legend::bounds.colour) > 50);
        const QImage lens = picture("demo:match", "--frame 700 --view lens");
        QVERIFY(WindowDriver::countHue(lens, match::legend::framed.colour) > 100);
        QCOMPARE(lens.pixelColor(10, 100), QColor(letterboxColour));
        QVERIFY(lens != picture("demo:match", "--frame 701 --view lens"));
        QVERIFY(differences(lens, picture("demo:match", "--frame 700 --view lens --at 600..:stage.fov=50")) >
                200);
        QCOMPARE(render("demo:room", "--frame 5 --size 3001x17", "wide.png").status, 0);
        QCOMPARE(QImage(path("wide.png")).size(), QSize(3001, 17));
    }

    void aRangeIsTheSameAsItsFrames() {
        QCOMPARE(render("demo:boss", "--range 897.. --view lens --size 320x200", "shot.png").status, 0);
        QCOMPARE(files(), "shot-0897.png shot-0898.png shot-0899.png");
        QCOMPARE(QImage(path("shot-0899.png")), picture("demo:boss", "--frame 899 --view lens"));
    }

    void aSessionGivesItsCursorViewAndEdits() {
        const auto recording = std::make_shared<const Recording>(loadDemo("demo:match"));
        Session session{.recordings = {recording},
                        .tuning = Tuning::of(parseEdits(*recording, {"0..:stage.bounds.right=60"})),
                        .cursor = 700};
        const auto drawn = [&] {
            saveSession(session, path("s.camscope").toStdString());
            return picture(path("s.camscope"), "");
        };
        const QImage plain = drawn();
        QCOMPARE(plain, picture("demo:match", "--frame 700 --set stage.bounds.right=60"));
        session.view.emplace().hiddenLayers = {"Scaled extents", "Ghost"};
        QVERIFY(drawn() != plain);
        session.view->hiddenLayers = {"Camera bounds"};
        QCOMPARE(WindowDriver::countHue(drawn(), match::legend::bounds.colour), 0);
        session.view->hiddenLayers.clear();
        session.view->world = Viewpoint{.pivot = {-165, 35, 0}, .distance = 100, .isParallel = true};
        QVERIFY(WindowDriver::countHue(drawn().copy(158, 0, 4, 200), match::legend::bounds.colour) > 150);
    }

    void aVideoHasEveryFrameAtTheRigsRate() {
        if (QStandardPaths::findExecutable("ffprobe").isEmpty())
            QSKIP("ffmpeg is not installed");
        const Outcome outcome = render("demo:boss", "--range 10..21 --size 162x120", "-a b:c%d.mp4");
        QCOMPARE(outcome.err, "");
        QCOMPARE(files(), "-a b:c%d.mp4");
        QProcess probe;
        probe.start("ffprobe", {"-v", "error", "-show_entries", "stream=width,height,r_frame_rate,nb_frames",
                                "-of", "csv=p=0", "file:" + path(files())});
        QVERIFY(probe.waitForFinished());
        QCOMPARE(probe.readAllStandardOutput().trimmed(), "162,120,30/1,12");
    }

    void aMissingOrFailingFfmpegLeavesTheOldFile() {
        const QTemporaryDir tools;
        const auto restore = qScopeGuard([old = qgetenv("PATH")] { qputenv("PATH", old); });
        qputenv("PATH", tools.path().toLocal8Bit());
        writeFile(path("v.mp4").toStdString(), "old");
        const auto problem = [&] { return render("demo:boss", "--range 0..9 --size 320x200", "v.mp4").err; };
        VERIFY_CONTAINS(problem(), "v.mp4: a video needs ffmpeg, which is not on the PATH");
        for (const auto& [script, said] :
             {std::pair("echo 'No encoder' >&2; exit 1", "ffmpeg made no video: No encoder\n"),
              {"exit 0", "it ended with status 0\n"}}) {
            writeFile(tools.filePath("ffmpeg").toStdString(), std::string("#!/bin/sh\n") + script);
            QFile::setPermissions(tools.filePath("ffmpeg"),
                                  QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
            VERIFY_CONTAINS(problem(), said);
        }
        QCOMPARE(files(), "v.mp4");
        QCOMPARE(contentsOf(path("v.mp4").toStdString()), "old");
    }

    void aPairHasTheUneditedLensBesideTheEdited() {
        const QString frame = " --frame 300 --size ";
        QCOMPARE(
            render("demo:match", "--view pair --set stage.fov=60" + frame + "400x160", "pair.png").status, 0);
        const QImage wide(path("pair.png"));
        QCOMPARE(render("demo:match", "--view lens" + frame + "199x160", "plain.png").status, 0);
        const QImage plain(path("plain.png"));
        QCOMPARE(differences(plain, wide.copy(0, 0, 199, 160)), 0);
        QVERIFY(differences(plain, wide.copy(201, 0, 199, 160)) > 500);
        VERIFY_CONTAINS(render("demo:match", "--view pair --frame 3", "none.png").err,
                        "needs a camera B or an edit");
    }

    void aGifPlaysAtARateThatBrowsersKeep() {
        if (QStandardPaths::findExecutable("ffmpeg").isEmpty())
            QSKIP("ffmpeg is not installed");
        QCOMPARE(render("demo:match", "--view pair --range 0..11 --size 161x65 --set stage.fov=60", "a.gif")
                     .status,
                 0);
        const QImageReader gif(path("a.gif"));
        QCOMPARE(gif.size(), QSize(161, 65));
        QCOMPARE(gif.imageCount(), 6);
    }

    void badUsageIsOneLine_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("message");
        QTest::newRow("no frame") << ""
                                  << "a.png"
                                  << "--frame N or --range";
        QTest::newRow("past the end") << "--frame 1380"
                                      << "a.png"
                                      << "past the last frame, 1379";
        QTest::newRow("view") << "--frame 0 --view top"
                              << "a.png"
                              << "expected world, lens or pair";
        QTest::newRow("size") << "--frame 0 --size 640"
                              << "a.png"
                              << "expected WIDTHxHEIGHT";
        QTest::newRow("huge") << "--frame 0 --size 99999x99999"
                              << "a.png"
                              << "from 16 to 8192";
        QTest::newRow("ending") << "--frame 0"
                                << "a.jpg"
                                << "must end in .png";
        QTest::newRow("still video") << "--frame 0"
                                     << "a.mp4"
                                     << "a video needs --range";
        QTest::newRow("folder") << "--range 0..1 --size 16x16"
                                << "no/a.png"
                                << "no/a.png: cannot be written";
        QTest::newRow("fault") << "--range 0..9 --at 5:in.subject.0.bone_pos.x=1e9"
                               << "a.png"
                               << "frame 5: in.subject.0";
    }

    void badUsageIsOneLine() {
        QFETCH(const QString, options);
        QFETCH(const QString, output);
        QFETCH(const QString, message);
        const Outcome outcome = render("demo:match", options, output);
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.err.count('\n'), 1);
        VERIFY_CONTAINS(outcome.err, message);
        QCOMPARE(files(), "");
    }

    /// This is what keeps the rasterizer and the shaders in step.
    void aPictureIsWhatOpenGlShows() {
        WindowDriver ui;
        for (const char* demo : {"demo:match", "demo:boss", "demo:room"}) {
            QVERIFY(ui.open(demo));
            ui.document().view().setCursor(300);
            auto& world = ui.find<WorldView>();
            auto& lens = ui.find<LensView>();
            Scene scene = world.scene();
            scene.hidden.insert({common::handlesLayer, common::labelsLayer});
            for (const auto& [view, kind] :
                 {std::pair<SceneView*, ViewKind>(&world, ViewKind::World), {&lens, ViewKind::Lens}}) {
                const QImage drawn = OffscreenRenderer(kind, world.viewer(), view->size(), 1).take(scene);
                QImage empty = drawn;
                empty.fill(QColor(backgroundColour));
                const int allowed = differences(drawn, empty) / 8;
                const auto seen = [&, view = view] {
                    view->setScene(scene);
                    QTest::qWait(50);
                    return WindowDriver::grab(*view);
                };
                QTRY_VERIFY2(
                    differences(drawn, seen()) < allowed,
                    qPrintable(
                        QString("%1: %2 of %3").arg(demo).arg(differences(drawn, seen())).arg(allowed)));
            }
        }
    }

    void labelsCoverNeitherEachOtherNorTheGridsCaption() {
        GlyphAtlas atlas;
        atlas.prepare(QFont(), 1);
        DrawList list;
        Canvas canvas(list, atlas, {400, 300}, 1);
        const QRectF caption = paintCellSize(canvas, 1);
        for (const auto& [demo, edit] : {std::pair("demo:match", "0..:stage.fov=31"),
                                         {"demo:boss", "0..:transfer.z=210"},
                                         {"demo:room", "0..:room.1.camera_byte=9"}}) {
            const auto recording = std::make_shared<const Recording>(loadDemo(demo));
            SceneRuns runs = SceneRuns::of(recording, parseEdits(*recording, {edit}));
            WorldViewer viewer;
            viewer.resize(canvas.bounds().size());
            viewer.setScene(sceneOf(runs, runs.snapshotAt(100), {}));
            viewer.reset();
            const std::vector<PlacedLabel> first = viewer.paint(canvas);
            QVERIFY(first.size() >= 3);
            for (const PlacedLabel& aimed : first) {
                WorldViewer moved = viewer;
                moved.pan(caption.center() - aimed.rect.center());
                std::vector<QRectF> taken{caption};
                for (const PlacedLabel& label : moved.paint(canvas)) {
                    for (const QRectF& other : taken)
                        QVERIFY2(!label.rect.intersects(other), qPrintable(label.text));
                    taken.push_back(label.rect);
                }
            }
        }
    }

    void theDialogSavesARange() {
        WindowDriver ui;
        QVERIFY(ui.open("demo:match"));
        ui.document().view().setRange(FrameRange{8, 10});
        QSignalSpy finished(&ui.document(), &Document::noted);
        ui.trigger("Save Picture or Video…");
        ui.find<QComboBox>("view").setCurrentText("Lens");
        ui.find<QComboBox>("frames").setCurrentText("The selected range (8..10)");
        QCOMPARE(ui.find<PictureDialog>().request().size, QSize(876, 720));
        ui.find<PictureDialog>().accept();
        auto& name = ui.find<QLineEdit>("fileNameEdit");
        QCOMPARE(name.text(), "demo-match-lens.png");
        name.setText(path("r"));
        QTest::keyClick(&name, Qt::Key_Return);
        QVERIFY(finished.wait(30'000));
        QCOMPARE(files(), "r-0008.png r-0009.png r-0010.png");

        ui.trigger("Copy the Lens View");
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(876, 720));
    }

    void onlyTheCancelButtonStopsARangeAndItLeavesNothing() {
        WindowDriver ui;
        QVERIFY(ui.open("demo:match"));
        ui.controller<PictureController>().save(
            {ViewKind::World, {320, 200}, {}, PictureForm::NumberedPngs, path("r.png").toStdString()});
        auto& progress = *ui.window().statusBar()->findChild<QProgressBar*>();
        QTRY_VERIFY_WITH_TIMEOUT(progress.isVisible() && progress.value() > 0, 60'000);
        QCOMPARE(QApplication::activeWindow(), &ui.window());
        const int reached = progress.value();
        for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Escape, Qt::Key_Space, Qt::Key_Space})
            ui.press(key);
        QTRY_VERIFY_WITH_TIMEOUT(progress.isVisible() && progress.value() > reached, 60'000);

        QTest::mouseClick(&ui.find<QToolButton>("cancelJob"), Qt::LeftButton);
        QTRY_COMPARE(files(), "");
        QVERIFY(!progress.isVisible());
        QCOMPARE(ui.find<QLabel>("note").text(), "Cancelled: Saving r.png");
    }
};

QTEST_MAIN(PicturesTest)
#include "pictures_test.moc"
