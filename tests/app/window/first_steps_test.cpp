#include "app/window/workspace.h"
#include "core/formats/demo.h"
#include "core/model/camera/eye_path.h"
#include "core/model/data/stock_lane.h"
#include "core/rigs/match/display/legend.h"
#include "scenes/lens_pair.h"
#include "scenes/world_view.h"
#include "widgets/code/code_panel.h"
#include "widgets/common/layer_menu.h"
#include "widgets/common/legend_bar.h"
#include "widgets/common/record_list.h"
#include "widgets/compare/compare_panel.h"
#include "widgets/dialogs/manual_viewer.h"
#include "widgets/inspector/field_model.h"
#include "widgets/layout/hint_line.h"
#include "widgets/layout/panel_tabs.h"
#include "widgets/layout/welcome_page.h"
#include "widgets/plots/event_model.h"
#include "widgets/plots/event_panel.h"
#include "widgets/timeline/timeline.h"

#include "tests/app/window_driver.h"
#include "tests/support/replay_builder.h"

#include <QClipboard>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>

using namespace camscope;
using namespace camscope::test;

/// What someone who has read nothing does first, on a laptop's screen.
class FirstStepsTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 15'000;

    std::unique_ptr<WindowDriver> m_ui;

    Document& document() const { return m_ui->document(); }
    QString hint() const { return m_ui->find<HintLine>().text(); }
    int lensWidth() const { return m_ui->find<LensView>().pictureRect().width(); }
    bool isAnalysed() const { return document().analysis().isCurrent() && document().analysis().result().a; }

    void clickHint(const QString& text) const {
        const auto find = [&]() -> QPushButton* {
            for (QPushButton* button : m_ui->find<HintLine>().findChildren<QPushButton*>()) {
                if (button->isVisible() && button->text().startsWith(text))
                    return button;
            }
            return nullptr;
        };
        QTRY_VERIFY_WITH_TIMEOUT(find() != nullptr, patience);
        QTest::mouseClick(find(), Qt::LeftButton);
    }

    void chooseForTab(const QString& tabs, const QString& title, const QString& entry) const {
        QTabBar* bar = m_ui->find<PanelTabs>(tabs).tabBar();
        for (int tab = 0; tab < bar->count(); ++tab) {
            if (bar->tabText(tab) == title)
                Q_EMIT bar->customContextMenuRequested(bar->tabRect(tab).center());
        }
        WindowDriver::choose(entry);
    }

private Q_SLOTS:
    void init() {
        m_ui = std::make_unique<WindowDriver>();
        m_ui->window().resize(1366, 768);
    }

    void cleanup() { m_ui.reset(); }

    void eachDemoKeepsItsPromise_data() {
        QTest::addColumn<QString>("demo");
        QTest::addColumn<QString>("field");
        QTest::addColumn<double>("before");
        QTest::addColumn<double>("after");
        QTest::newRow("boss") << "demo:boss"
                              << "move_transfer.y" << 1000.0 << 1800.0;
        QTest::newRow("match") << "demo:match"
                               << "frame_box.count" << 4.0 << 3.0;
        QTest::newRow("room") << "demo:room"
                              << "snapped" << 0.0 << 1.0;
        QTest::newRow("room-snap") << "demo:room-snap"
                                   << "snapped" << 1.0 << 0.0;
        QTest::newRow("room-ease") << "demo:room-ease"
                                   << "snapped" << 0.0 << 1.0;
        QTest::newRow("guest-boss") << "demo:guest-boss"
                                    << "move_transfer.y" << 1000.0 << 1800.0;
        QTest::newRow("guest-match") << "demo:guest-match"
                                     << "frame_box.count" << 3.0 << 2.0;
        QTest::newRow("guest-room") << "demo:guest-room"
                                    << "snapped" << 0.0 << 1.0;
    }

    void eachDemoKeepsItsPromise() {
        QFETCH(const QString, demo);
        QFETCH(const QString, field);
        QFETCH(const double, before);
        QFETCH(const double, after);
        QVERIFY(m_ui->open(demo.toStdString()));
        QTRY_VERIFY_WITH_TIMEOUT(!demo.contains("guest") || document().contents().b, patience);
        clickHint("Do It");
        QCOMPARE(m_ui->value(field.toStdString()), after);
        QTRY_VERIFY_WITH_TIMEOUT(hint().contains("moves the eye"), patience);
        if (demo.contains("guest"))
            QTRY_VERIFY_WITH_TIMEOUT(document().contents().b && document().jobs().newestTitled() == nullptr &&
                                         isAnalysed() &&
                                         document().analysis().result().verdict().contains("matches"),
                                     patience);
        QVERIFY(lensWidth() >= 400);
        document().revert(document().run().edits().front().field, {});
        QCOMPARE(m_ui->value(field.toStdString()), before);
    }

    void theBugDemoLeadsToTheInstruction() {
        QVERIFY(m_ui->open("demo:guest-bug"));
        QTRY_VERIFY_WITH_TIMEOUT(document().analysis().result().comparison, patience);
        const int width = lensWidth();
        clickHint("Do It");
        const auto first = document().analysis().result().comparison->first;
        QVERIFY(first && first->frame == document().view().cursor());
        QVERIFY(m_ui->find<CodePanel>().isVisible());
        QCOMPARE(lensWidth(), width);
    }

    void everyDemoHasAPictureAndSomethingToTry() {
        QVERIFY(std::ranges::all_of(allDemos(),
                                    [](const DemoInfo& demo) { return demo.suggestion.has_value(); }));
        const QList<QPushButton*> cards = m_ui->find<WelcomePage>().findChildren<QPushButton*>("demoCard");
        QCOMPARE(cards.size(), std::ssize(allDemos()));
        QTRY_VERIFY_WITH_TIMEOUT(!cards.front()->findChild<QLabel*>()->pixmap().isNull(), patience);
        QTest::mouseClick(cards.front(), Qt::LeftButton);
        QTRY_VERIFY(document().isOpen());
    }

    void moveTransfersSliderLeavesTheEaseWorking() {
        QVERIFY(m_ui->open("demo:boss"));
        auto& slider = m_ui->find<QSlider>("pinned move_transfer.y");
        const QPoint handle(6 + (slider.width() - 12) * 800 / 3800, slider.height() / 2);
        WindowDriver::drag(&slider, handle, handle + QPoint(20, 0));
        QVERIFY(m_ui->edits().startsWith("0:move_transfer.y=1"));
        QCOMPARE(document().undoStack().count(), 1);
        m_ui->goToFrame(400);
        QCOMPARE(m_ui->value("mode"), 0.0);
        QCOMPARE(m_ui->value("move_transfer.y"), 2000.0);
        clickHint("Hold It");
        QVERIFY(m_ui->edits().startsWith("0..:move_transfer.y"));
        QCOMPARE(m_ui->find<RecordList>("edits").topLevelItem(0)->text(0), "move_transfer.y (held)");
    }

    void aLateEditIsMendedAtAClick() {
        QVERIFY(m_ui->open("demo:room"));
        m_ui->goToFrame(110);
        m_ui->press(Qt::Key_3, Qt::ControlModifier);
        m_ui->typeValue("room.2.min.y", "-4200");
        QTRY_VERIFY(hint().contains("had that value already"));
        document().addEdits({parseEdits(document().recording(), {"110..:room.2.camera_byte=7"}), {}});
        clickHint("Apply to the Whole");
        VERIFY_CONTAINS(m_ui->edits(), " 0..:room.2.camera_byte=7");
        clickHint("Most on Frame");
        QVERIFY(document().view().cursor() != 110);
    }

    void typingIntoStateOffersItsParameterAndEditsPaste() {
        QVERIFY(m_ui->open("demo:match"));
        m_ui->goToFrame(50);
        m_ui->typeValue("fov", "40");
        clickHint("Set stage.fov");
        QCOMPARE(m_ui->edits(), "0..:stage.fov=40");
        const QTreeWidgetItem* row = m_ui->find<RecordList>("edits").topLevelItem(0);
        QTRY_COMPARE(row->text(1) + row->text(2) + ' ' + row->text(3), "30 →40 all frames");

        m_ui->trigger("Copy Edits as Arguments");
        QVERIFY(m_ui->open("demo:room"));
        QCOMPARE(m_ui->find<QLineEdit>("filter").text(), "");
        m_ui->trigger("Paste Edits");
        VERIFY_CONTAINS(m_ui->messages(), "Nothing was changed");
        QVERIFY(m_ui->open("demo:match"));
        m_ui->trigger("Paste Edits");
        QCOMPARE(m_ui->edits(), "0..:stage.fov=40");
    }

    void spacePlaysFromTheEditList() {
        QVERIFY(m_ui->open("demo:match"));
        m_ui->typeValue("stage.fov", "41");
        m_ui->press(Qt::Key_E);
        m_ui->press(Qt::Key_Space);
        QTRY_VERIFY(document().view().cursor() > 0);
        QCOMPARE(m_ui->edits(), "0..:stage.fov=41");
    }

    void aDoubleClickMaximises() {
        QVERIFY(m_ui->open("demo:match"));
        const int usual = lensWidth();
        QTest::mouseDClick(&m_ui->find<LensView>(), Qt::LeftButton, {}, {30, 30});
        QTRY_VERIFY(lensWidth() > usual + 80);
        QVERIFY(!m_ui->find<WorldView>().isVisible() && m_ui->find<Timeline>().isVisible());
        m_ui->press(Qt::Key_M);
        QTRY_COMPARE(lensWidth(), usual);
        QVERIFY(m_ui->find<WorldView>().isVisible());
    }

    void panelsMoveCloseAndAreRemembered() {
        QVERIFY(m_ui->open("demo:match"));
        chooseForTab("notesTabs", "Events", "Move to the Left");
        chooseForTab("bottomTabs", "Compare", "Close");
        m_ui->restart();
        QVERIFY(m_ui->open("demo:boss"));
        QVERIFY(m_ui->find<PanelTabs>("leftTabs").isAncestorOf(&m_ui->find<EventPanel>()));
        QCOMPARE(m_ui->find<PanelTabs>("bottomTabs").indexOf(&m_ui->find<ComparePanel>()), -1);
        m_ui->trigger("Compare");
        QVERIFY(m_ui->find<ComparePanel>().isVisible());
        m_ui->trigger("Reset Layout");
        QVERIFY(!m_ui->find<PanelTabs>("leftTabs").isVisible());
    }

    void twoFilesLandOnTheComparison() {
        for (const char* name : {"game.csv", "port.csv"})
            writeFile(m_ui->folder() / name, std::string("frame,eye.x,eye.y,eye.z\n0,1,2,3\n1,1,2,") +
                                                 (*name == 'g' ? "3\n" : "4\n"));
        QVERIFY(m_ui->open(m_ui->folder() / "game.csv", m_ui->folder() / "port.csv"));
        QVERIFY(m_ui->find<ComparePanel>().isVisible());
        QTRY_COMPARE(m_ui->find<FieldModel>()
                         .headerData(FieldModel::SecondColumn, Qt::Horizontal, Qt::DisplayRole)
                         .toString(),
                     "B: port");
        QTRY_COMPARE(document().view().cursor(), 1);
        m_ui->trigger("Only What Differs From B");
        const auto& model = m_ui->find<FieldModel>();
        QCOMPARE(model.rowCount(model.index(0, 0)), 1);
        QCOMPARE(model.index(0, 0, model.index(0, 0)).data().toString(), "eye.z");
    }

    void theWipeShowsEachCameraOnItsSide() {
        QVERIFY(m_ui->open("demo:match"));
        m_ui->goToFrame(20);
        document().addEdits(
            {parseEdits(document().recording(), {"0..:in.subject.0.state=1", "0..:in.subject.1.state=1"}),
             {}});
        auto& lenses = m_ui->find<LensPair>();
        m_ui->press(Qt::Key_7);
        QTRY_VERIFY(lenses.second().isVisible());
        // P1 stands on the left, and is grey once it is inactive.
        const Point p1{-55, 7, 0};
        const Colour red = stocks::portOf("P1").value_or(LegendEntry()).colour;
        QTRY_VERIFY(WindowDriver::countHueAt(lenses.first(), p1, red, 8) > 20);
        auto& divider = m_ui->find<QWidget>("wipe");
        WindowDriver::drag(&divider, {7, 100}, {-400, 100});
        QTRY_COMPARE(WindowDriver::countHueAt(lenses.first(), p1, red, 8), 0);
        QTRY_VERIFY(WindowDriver::countHue(WindowDriver::grab(lenses), common::stage.colour) > 1000);

        m_ui->press(Qt::Key_6);
        QTRY_VERIFY(!lenses.first().geometry().intersects(lenses.second().geometry()));
        QVERIFY(lenses.first().scene().lens.eye != lenses.second().scene().lens.eye);
    }

    void thePathTheMarksAndTheKeysSeek() {
        QVERIFY(m_ui->open("demo:match"));
        auto& world = m_ui->find<WorldView>();
        QTRY_VERIFY(world.scene().path);
        const QPointF place = world.positionOf(world.scene().path->eyeAt(720)).value_or(QPointF());
        QTest::mouseClick(&world, Qt::LeftButton, {}, place.toPoint());
        QVERIFY(document().view().cursor() > 0);
        QVERIFY((world.positionOf(world.scene().lens.eye).value_or(QPointF()) - place).manhattanLength() < 9);

        const EventList events = document().analysis().result().events;
        const FrameIndex quake = std::ranges::find(events, EventKind::Quake, &Event::kind)->frames.first;
        auto& timeline = m_ui->find<Timeline>();
        QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {},
                          {qRound(timeline.axis().xOf(quake)) - 2, 26});
        QCOMPARE(document().view().cursor(), quake);

        m_ui->find<EventModel>().sort(EventModel::Length, Qt::DescendingOrder);
        m_ui->press(Qt::Key_Period);
        QCOMPARE(document().view().cursor(), std::ranges::find_if(events, [&](const Event& event) {
                                                 return event.frames.first > quake;
                                             })->frames.first);
        m_ui->press(Qt::Key_Comma);
        QCOMPARE(document().view().cursor(), quake);
    }

    void theLegendUnfoldsAndSwitchesALayer() {
        QVERIFY(m_ui->open("demo:match"));
        auto& legend = m_ui->find<LegendBar>();
        QVERIFY(legend.itemRect("Camera bounds").isNull());
        QTest::mouseClick(&legend, Qt::LeftButton, {}, legend.foldRect().center());
        QTest::mouseClick(&legend, Qt::LeftButton, {}, legend.itemRect("Camera bounds").center());
        QVERIFY(m_ui->find<LayerMenu>().hidden().contains(match::layer::bounds));
    }

    void aRightClickOffersWhatApplies() {
        QVERIFY(m_ui->open("demo:match"));
        auto& timeline = m_ui->find<Timeline>();
        QTest::mouseClick(timeline.viewport(), Qt::RightButton, {}, {qRound(timeline.axis().xOf(500)), 8});
        WindowDriver::choose("Start the Range");
        QVERIFY(std::abs(document().view().range().value_or(FrameRange()).first - 500) <= 2);
        QTest::mouseClick(&m_ui->find<WorldView>(), Qt::RightButton, {}, {30, 30});
        WindowDriver::choose("Top View");
        QVERIFY(m_ui->find<WorldView>().viewpoint().value_or(Viewpoint()).isParallel);
    }

    void aReplayOpensOnPlayWithNoOldFilter() {
        QVERIFY(m_ui->open("demo:match"));
        m_ui->press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        m_ui->type("frame < 0");
        ReplayBuilder builder;
        for (std::int32_t number = -123; number < 0; ++number)
            builder.postFrame({.frame = number});
        writeFile(m_ui->folder() / "a.slp", builder.gameEnd().bytes());
        QVERIFY(m_ui->open(m_ui->folder() / "a.slp"));
        QCOMPARE(m_ui->find<QSpinBox>("ownFrame").value(), -39);
        QTRY_VERIFY(m_ui->find<EventModel>().rowCount() > 0);
        QVERIFY(lensWidth() >= 400);
    }

    void theTimelineFollowsADrive() {
        QVERIFY(m_ui->open("demo:boss"));
        m_ui->press(Qt::Key_D, Qt::ControlModifier);
        QTRY_VERIFY(m_ui->find<QSpinBox>("frame").value() > 5);
        QVERIFY(m_ui->find<Timeline>().axis().span() != 900);
        m_ui->press(Qt::Key_Escape);
        QCOMPARE(m_ui->find<Timeline>().axis().span(),
                 static_cast<double>(document().recording().frameCount));
    }

    void theThemeSwitchesAtOnce() {
        QVERIFY(m_ui->open("demo:match"));
        const auto lightness = [&] {
            return WindowDriver::grab(*m_ui->find<Timeline>().viewport()).pixelColor(2, 45).lightness();
        };
        m_ui->trigger("Light");
        QTRY_VERIFY(lightness() > 200);
        m_ui->trigger("Dark");
        QTRY_VERIFY(lightness() < 60);
    }

    void theManualOpensAndCloseAsksFirst() {
        QVERIFY(m_ui->open("demo:match"));
        m_ui->typeValue("stage.fov", "41");
        m_ui->trigger("Manual");
        auto& manual = m_ui->find<ManualViewer>();
        Q_EMIT manual.anchorClicked(QUrl("qrc:/docs/guide/window.md"));
        Q_EMIT manual.anchorClicked(QUrl("tuning.md#variants"));
        VERIFY_CONTAINS(manual.toPlainText(), "Tuning a camera");
        manual.close();

        m_ui->trigger("Close");
        QVERIFY(!m_ui->window().wantsAnother());
        m_ui->answer("Discard");
        QTRY_VERIFY(m_ui->window().wantsAnother() && !m_ui->window().isVisible());
    }
};

QTEST_MAIN(FirstStepsTest)
#include "first_steps_test.moc"
