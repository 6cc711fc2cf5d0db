#include "tests/app/window_driver.h"

#include "app/window/files/session_controller.h"
#include "scenes/scene_view.h"
#include "widgets/common/banner.h"
#include "widgets/common/theme.h"
#include "widgets/inspector/field_model.h"
#include "widgets/inspector/field_tree.h"

#include "tests/app/queued_calls.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDropEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QWindow>

namespace camscope::test {

WindowDriver::WindowDriver() {
    showQueuedCallsToSanitizer();
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_folder.path());
    qputenv("XDG_STATE_HOME", m_folder.path().toLocal8Bit());
    QApplication::setOrganizationName("camscope");
    theme::apply();
    restart();
}

void WindowDriver::restart(const std::optional<std::string>& settings) {
    if (m_window && !m_window->close())
        answer("Discard");
    m_window.reset();
    if (settings)
        writeFile(QSettings().fileName().toStdString(), *settings);
    m_window = std::make_unique<MainWindow>();
    m_window->show();
    m_window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
}

void WindowDriver::crash() {
    m_window.reset();
    restart();
}

bool WindowDriver::open(const std::string& location, const std::string& other) {
    // A game that is attached keeps changing its recording, so it is the source that must go.
    const std::weak_ptr<Source> before =
        document().isOpen() ? document().contents().sources.front().source : nullptr;
    startOpening(qt(location), qt(other));
    if (question() != nullptr)
        answer("Discard");
    const bool isOpen = QTest::qWaitFor(
        [&] {
            return document().isOpen() && !document().contents().has(before.lock().get()) &&
                   document().run().finished();
        },
        30'000);
    QApplication::processEvents();
    return isOpen;
}

void WindowDriver::startOpening(const QString& location, const QString& other) const {
    controller<SessionController>().open({location.toStdString(), other.toStdString()});
}

double WindowDriver::value(std::string_view field) const {
    return document().snapshot()->after.get(document().run().camera().schema().require(field)).number();
}

QString WindowDriver::edits() const {
    QStringList texts;
    for (const Edit& edit : document().run().edits())
        texts << qt(toText(document().run().camera().schema(), edit));
    return texts.join(' ');
}

QString WindowDriver::messages() const {
    QString text;
    for (const Banner* banner : m_window->findChildren<Banner*>())
        text += banner->message();
    return text;
}

QMessageBox* WindowDriver::question() const {
    for (QMessageBox* box : m_window->findChildren<QMessageBox*>()) {
        if (box->isVisible())
            return box;
    }
    return nullptr;
}

void WindowDriver::answer(const QString& buttonText) const {
    QVERIFY(question() != nullptr);
    for (QAbstractButton* button : question()->buttons()) {
        if (button->text().remove('&') == buttonText) {
            button->click();
            QApplication::processEvents();
            refocus();
            return;
        }
    }
    QFAIL("the question has no such answer");
}

void WindowDriver::refocus() const {
    if (!m_window->isVisible() || QApplication::activeModalWidget() != nullptr)
        return;
    m_window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(m_window->windowHandle(), key, modifiers);
    QApplication::processEvents();
}

void WindowDriver::type(const QString& text) const {
    for (const QChar character : text)
        QTest::keyClick(m_window->windowHandle(), character.toLatin1());
}

void WindowDriver::goToFrame(FrameIndex frame) const {
    press(Qt::Key_G, Qt::ControlModifier);
    type(QString::number(frame));
    press(Qt::Key_Return);
}

void WindowDriver::trigger(const QString& actionText) const {
    for (QAction* action : m_window->findChildren<QAction*>()) {
        if (action->text().remove('&') == actionText) {
            action->trigger();
            return;
        }
    }
    throw std::logic_error("the window has no action " + actionText.toStdString());
}

QPoint WindowDriver::showField(std::string_view field) const {
    find<QLineEdit>("filter").setText(qt(field));
    const QModelIndex cell = find<FieldModel>().indexOf(document().run().camera().schema().require(field).id,
                                                        FieldModel::ValueColumn);
    find<FieldTree>().scrollTo(cell);
    return find<FieldTree>().visualRect(cell).center();
}

QWidget* WindowDriver::fieldViewport() const {
    return find<FieldTree>().viewport();
}

void WindowDriver::typeValue(std::string_view field, const QString& text) const {
    QTest::mouseClick(fieldViewport(), Qt::LeftButton, {}, showField(field));
    type(text);
    press(Qt::Key_Return);
}

void WindowDriver::drop(const std::filesystem::path& path, QPoint at) const {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(qt(path.string()))});
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent dropped(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window().windowHandle(), &enter);
    QCoreApplication::sendEvent(window().windowHandle(), &dropped);
}

void WindowDriver::choose(const QString& text) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu != nullptr);
    for (QAction* action : menu->actions()) {
        if (action->text().contains(text)) {
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
            QApplication::processEvents();
            return;
        }
    }
    QFAIL("the menu has no such entry");
}

void WindowDriver::drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers,
                        Qt::MouseButton button) {
    QTest::mousePress(widget, button, modifiers, from);
    QTest::mouseMove(widget, (from + to) / 2);
    QTest::mouseMove(widget, to);
    QTest::mouseRelease(widget, button, modifiers, to);
}

QImage WindowDriver::grab(const QWidget& widget) {
    const QPoint corner = widget.mapToGlobal(QPoint());
    return widget.screen()->grabWindow(0, corner.x(), corner.y(), widget.width(), widget.height()).toImage();
}

int WindowDriver::countHue(const QImage& image, Colour colour) {
    const QColor wanted(colour.red, colour.green, colour.blue);
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QColor seen = image.pixelColor(x, y);
            if (seen.value() > 80 && std::abs(seen.hsvHue() - wanted.hsvHue()) <= 6 &&
                std::abs(seen.hsvSaturation() - wanted.hsvSaturation()) <= 30)
                ++count;
        }
    }
    return count;
}

int WindowDriver::countHueAt(const SceneView& view, Point point, Colour colour, int reach) {
    const auto position = view.positionOf(point);
    const QPoint corner = position.value_or(QPointF(-100, -100)).toPoint() - QPoint(reach, reach);
    return countHue(grab(view).copy(QRect(corner, QSize(2 * reach + 1, 2 * reach + 1))), colour);
}

} // namespace camscope::test
