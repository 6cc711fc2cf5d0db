#pragma once

#include "app/document/session_store.h"
#include "app/window/actions.h"

#include <QMainWindow>

class QStackedWidget;

namespace camscope {

class Banner;
class Workspace;

/// Owns a document, lays out the widgets, and makes the controllers that stand between the two.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();

    Document& document() { return m_document; }
    SessionStore& store() { return m_store; }

    /// Whether it was closed by File → Close, so that an empty window should take its place.
    bool wantsAnother() const { return m_wantsAnother; }

    /// For the program's start and for tests. No controller uses another.
    template <class Controller>
    Controller& controller() const {
        return *m_controllers.findChild<Controller*>();
    }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    template <class Controller, class... Widgets>
    void addController(Widgets&... widgets) {
        (new Controller(m_document, m_actions, widgets...))->setParent(&m_controllers);
    }

    void addMeleeControllers();
    void makeCentre();
    void connectBanners(Banner* problem, Banner* fault);
    void connectActions();
    void showOpened();
    void openDropped(const QStringList& paths);
    void saveLayout() const;

    Document m_document;
    SessionStore m_store;
    Actions m_actions;
    Workspace* m_workspace;
    QStackedWidget* m_pages;
    bool m_mayClose = false;
    bool m_wantsAnother = false;
    QObject m_controllers; ///< Their parent, so that they go before the document does.
};

} // namespace camscope
