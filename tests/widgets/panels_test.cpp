#include "widgets/common/theme.h"
#include "widgets/plots/event_panel.h"
#include "widgets/plots/name_picker.h"
#include "widgets/plots/plot_panel.h"

#include "tests/support/path_log.h"
#include "tests/support/support.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTableView>
#include <QToolButton>

#include <cmath>

using namespace camscope;
using namespace camscope::test;

namespace {

constexpr int margin = 132;
constexpr int plotWidth = 600;
constexpr QColor orange{hue::orange.red, hue::orange.green, hue::orange.blue};

template <class ValueAt>
RecordingPtr logOf(FrameIndex count, ValueAt xAt) {
    return std::make_shared<const Recording>(pathLog(count, xAt));
}

RecordingPtr spikeAt(FrameIndex count, FrameIndex frame) {
    return logOf(count, [=](FrameIndex f) { return f == frame ? 9.0 : 0.0; });
}

/// A panel on screen that plots eye.x over all of a log.
struct Plots {
    explicit Plots(const RecordingPtr& first, const RecordingPtr& second = {}, FrameIndex offset = 0) {
        axis.reset(first->frameCount);
        axis.setPixels(margin, plotWidth);
        panel.resize(margin + plotWidth + 10, 70);
        panel.setPlotNames({"eye.x"});
        panel.setRecordings(first, second, offset);
        panel.setAxis(axis);
        panel.show();
    }

    QPoint at(FrameIndex frame) const { return {static_cast<int>(axis.xOf(frame + 0.5)), 30}; }

    /// The box round the pixels of `colour` that lie in `area`.
    QRect boundsOf(QColor colour, QRect area) {
        const QImage image = panel.viewport()->grab().toImage();
        QRect bounds;
        for (int y = area.top(); y <= area.bottom(); ++y) {
            for (int x = area.left(); x <= area.right(); ++x) {
                if (image.pixel(x, y) == colour.rgb())
                    bounds |= QRect(x, y, 1, 1);
            }
        }
        return bounds;
    }

    QRect peakOf(QColor colour) { return boundsOf(colour, {margin, 0, plotWidth, 20}); }
    QRect inkOver(FrameIndex frame) { return boundsOf(theme::ink, {at(frame).x(), 0, 1, 70}); }

    TimeAxis axis;
    PlotPanel panel;
};

/// A panel on screen with a snap on every tenth frame, but for a pop on frame 20.
struct Events {
    explicit Events(int count) {
        EventList events;
        for (int i = 0; i < count; ++i)
            events.push_back(
                {i == 2 ? EventKind::Pop : EventKind::Snap, {10 * i, 10 * i + 2}, "<b>text", GroupId{3}});
        panel.resize(300, 150);
        panel.setRecording(spikeAt(100, 42));
        panel.setEvents(std::move(events));
        panel.show();
        QObject::connect(&panel, &EventPanel::chosen, [this](FrameIndex frame, std::optional<GroupId> group) {
            frames.append(frame);
            owner = group;
        });
    }

    QRect cell(int row) const { return table->visualRect(table->model()->index(row, 2)); }
    QRgb backgroundOf(int row) const {
        return table->viewport()->grab().toImage().pixel(cell(row).topRight());
    }

    EventPanel panel;
    QTableView* table = panel.findChild<QTableView*>();
    QLineEdit* search = panel.findChild<QLineEdit*>();
    QList<FrameIndex> frames;
    std::optional<GroupId> owner;
};

} // namespace

class PanelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { theme::apply(); }

    void aSpikeShowsInAnHourAtEveryZoom() {
        constexpr FrameIndex spike = 123'457;
        Plots plots(spikeAt(anHour, spike));
        for (int step = 0; step < 7; ++step) {
            const QRect peak = plots.peakOf(theme::ink);
            QVERIFY(!peak.isEmpty());
            QVERIFY(std::abs(peak.left() - plots.axis.xOf(spike)) <= 1.5);
            QVERIFY(std::abs(peak.right() - plots.axis.xOf(spike + 1)) <= 1.5);
            plots.axis.zoom(6, plots.axis.xOf(spike + 0.5));
            plots.panel.setAxis(plots.axis);
        }
        QVERIFY2(plots.inkOver(spike).height() > 2, "a single frame has a dot");
    }

    void theSecondSideIsShiftedByItsOffset() {
        Plots plots(spikeAt(100, 20), spikeAt(100, 65), 5);
        QVERIFY(std::abs(plots.peakOf(theme::ink).center().x() - plots.at(20).x()) <= 1);
        QVERIFY(std::abs(plots.peakOf(orange).center().x() - plots.at(60).x()) <= 1);

        QTest::mouseMove(plots.panel.windowHandle(), plots.at(60));
        QCOMPARE(plots.panel.readout("eye.x"), QStringList({"60", "0", "9"}));
        QTest::mouseMove(plots.panel.windowHandle(), plots.at(97));
        QCOMPARE(plots.panel.readout("eye.x"), QStringList({"97", "0", "no value"}));
    }

    void gapsAndNaNBreakTheCurve() {
        Plots plots(logOf(100, [](FrameIndex f) {
            return f == 30 ? std::nullopt : std::optional<double>(f == 70 ? std::nan("") : f);
        }));
        QVERIFY(!plots.inkOver(29).isEmpty());
        QVERIFY(plots.inkOver(30).isEmpty());
        QVERIFY(plots.inkOver(70).isEmpty());
        const QRect mark = plots.peakOf(theme::colourOf({{}, hue::vermilion}));
        QVERIFY(std::abs(mark.center().x() - plots.at(70).x()) <= 1);
    }

    void theCursorIsDrawnWhereItIs() {
        Plots plots(spikeAt(100, 20));
        const auto brightness = [&] {
            return plots.panel.grab().toImage().pixelColor(plots.at(55)).lightness();
        };
        const int without = brightness();
        plots.panel.setFrame(55);
        QVERIFY(brightness() > without + 50);
    }

    void aDragScrubsAndTheWheelZooms() {
        Plots plots(spikeAt(100, 20));
        QWidget* viewport = plots.panel.viewport();
        const QSignalSpy scrubs(&plots.panel, &PlotPanel::scrubbed);
        QTest::mousePress(viewport, Qt::LeftButton, {}, plots.at(10));
        plots.panel.setFrame(10);
        QTest::mouseMove(viewport, plots.at(40));
        QTest::mouseRelease(viewport, Qt::LeftButton, {}, plots.at(40));
        QTest::mouseMove(plots.panel.windowHandle(), plots.at(50));
        QCOMPARE(scrubs.first().first().toInt(), 10);
        QCOMPARE(scrubs.last().first().toInt(), 40);

        const QSignalSpy zooms(&plots.panel, &PlotPanel::zoomRequested);
        QWheelEvent wheel({300, 30}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(viewport, &wheel);
        QCOMPARE(zooms.size(), 1);
        QVERIFY(zooms[0][0].toDouble() > 1);
        QCOMPARE(zooms[0][1].toDouble(), 300);
    }

    void plotsAreAddedAndRemoved() {
        QCOMPARE(PlotPanel().plotNames(), QStringList{"eye_speed"});
        Plots plots(spikeAt(100, 20));
        const QSignalSpy changes(&plots.panel, &PlotPanel::plotsChanged);
        QTest::mouseClick(plots.panel.findChild<QToolButton*>(), Qt::LeftButton);
        auto* filter = plots.panel.findChild<NamePicker*>()->findChild<QLineEdit*>();
        QTest::keyClicks(filter, "EYE_");
        QTest::keyClick(filter, Qt::Key_Down);
        QTest::keyClick(filter, Qt::Key_Return);
        plots.panel.addPlot("eye.x");
        QCOMPARE(plots.panel.plotNames(), QStringList({"eye.x", "eye_acceleration"}));
        QVERIFY(!plots.boundsOf(theme::ink, plots.panel.plotRect("eye_acceleration")).isEmpty());

        QTest::mouseClick(plots.panel.viewport(), Qt::LeftButton, {}, {margin - 12, 8});
        QCOMPARE(plots.panel.plotNames(), QStringList{"eye_acceleration"});
        QCOMPARE(changes.size(), 2);
    }

    void aClickOrEnterChoosesAnEvent() {
        Events events(5);
        QTest::mouseClick(events.table->viewport(), Qt::LeftButton, {}, events.cell(1).center());
        events.panel.setFrame(10);
        QTest::keyClick(events.table, Qt::Key_Down);
        QTest::keyClick(events.table, Qt::Key_Return);
        QCOMPARE(events.frames, QList({10, 20}));
        QCOMPARE(events.owner, GroupId{3});
        VERIFY_CONTAINS(events.table->model()->index(0, 2).data(Qt::ToolTipRole).toString(), "&lt;b&gt;");
    }

    void theRowAtTheCursorIsMarkedAndInView() {
        Events events(100'000);
        events.panel.setFrame(765'431);
        QVERIFY(events.table->viewport()->rect().contains(events.cell(76'543)));
        QVERIFY(events.backgroundOf(76'543) != events.backgroundOf(76'542));
        events.panel.setFrame(765'435);
        QCOMPARE(events.backgroundOf(76'543), events.backgroundOf(76'542));
    }

    void theKindFilterOutlastsNewEvents() {
        Events events(5);
        auto* kinds = events.panel.findChild<QComboBox*>();
        QTest::keyClick(kinds, Qt::Key_End);
        QCOMPARE(kinds->currentText(), "Pop (1)");
        QCOMPARE(events.table->model()->rowCount(), 1);
        QCOMPARE(events.table->model()->index(0, 0).data().toString(), "20");
        events.panel.resize(600, 300);
        QTRY_COMPARE(events.table->model()->index(0, 0).data().toString(), "20–22");
        events.panel.setEvents({{EventKind::Snap, {1, 1}, "snap"}});
        QCOMPARE(events.table->model()->rowCount(), 0);
    }

    void aSearchListsItsMatchesOrItsError() {
        Events events(5);
        QTest::keyClicks(events.search, "eye.x > 1 || frame == 70");
        for (int press = 0; press < 3; ++press) {
            QTest::keyClick(events.search, Qt::Key_Return);
            events.panel.setFrame(events.frames.value(press));
        }
        QCOMPARE(events.frames, QList({42, 70, 42}));

        QTest::keyClicks(events.search, " || '<i>'");
        const auto* message = events.panel.findChild<QLabel*>();
        QTRY_VERIFY(message->text().startsWith("position 29: unknown name '<i>'"));
        QVERIFY(message->isVisible());
        QCOMPARE(message->textFormat(), Qt::PlainText);
        QCOMPARE(events.table->model()->rowCount(), 0);

        events.search->clear();
        QTRY_COMPARE(events.table->model()->rowCount(), 5);
    }
};

QTEST_MAIN(PanelsTest)
#include "panels_test.moc"
