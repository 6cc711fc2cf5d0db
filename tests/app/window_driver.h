#pragma once

#include "app/window/main_window.h"

#include "tests/support/support.h"

#include <QTemporaryDir>

class QMessageBox;

namespace camscope {
class SceneView;
}

namespace camscope::test {

/// A real window with fresh settings, worked through its widgets as a user would.
class WindowDriver {
public:
    WindowDriver();

    /// Closes the window and starts another, on the same settings or on a file with this text.
    void restart(const std::optional<std::string>& settings = {});

    /// The same, but the window goes without being asked, and leaves its autosave behind.
    void crash();

    /// Waits until `location` is open and its run has finished. Unsaved work is discarded.
    [[nodiscard]] bool open(const std::string& location, const std::string& other = {});

    /// As File → Open does, once the files are chosen.
    void startOpening(const QString& location, const QString& other = {}) const;

    template <class Controller>
    Controller& controller() const {
        return m_window->controller<Controller>();
    }

    MainWindow& window() const { return *m_window; }
    Document& document() const { return m_window->document(); }
    std::filesystem::path folder() const { return m_folder.path().toStdString(); }

    template <class Widget>
    Widget& find(const QString& name = {}) const {
        auto* widget = m_window->findChild<Widget*>(name);
        if (widget == nullptr)
            throw std::logic_error("the window has no such widget");
        return *widget;
    }

    /// A field's value at the cursor.
    double value(std::string_view field) const;

    /// The edits, as --at would take them, with spaces between.
    QString edits() const;

    /// What the banners say.
    QString messages() const;

    /// The message box that is up, or null.
    QMessageBox* question() const;
    void answer(const QString& buttonText) const;

    /// With no window manager, the keyboard does not come back by itself after a dialog.
    void refocus() const;

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void type(const QString& text) const;
    void goToFrame(FrameIndex frame) const;
    void trigger(const QString& actionText) const;

    /// Filters the inspector down to `field`, and gives the middle of its value in the tree's viewport.
    QPoint showField(std::string_view field) const;
    QWidget* fieldViewport() const;
    void typeValue(std::string_view field, const QString& text) const;

    /// Drops a file or a folder on the window, as a file manager does.
    void drop(const std::filesystem::path& path, QPoint at = {300, 200}) const;

    /// Clicks the entry with `text` in it, in the menu that is open.
    static void choose(const QString& text);
    static void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
                     Qt::MouseButton button = Qt::LeftButton);

    /// What the X screen really shows over `widget`.
    static QImage grab(const QWidget& widget);

    /// How many pixels of `image` have `colour`'s hue, however they are shaded.
    static int countHue(const QImage& image, Colour colour);

    /// The same, within `reach` pixels of where `view` draws `point`.
    static int countHueAt(const SceneView& view, Point point, Colour colour, int reach = 3);

private:
    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace camscope::test
