#pragma once

#include <QList>

class QAction;
class QMainWindow;
class QMenu;

namespace camscope {

class Document;
class LayerMenu;

/// Every action of the window, each in a menu with its shortcut. Whoever does an action's work connects to
/// it.
struct Actions {
    /// Fills the window's menu bar and tool bar.
    explicit Actions(QMainWindow& window);

    /// Keeps each action enabled only while it makes sense for `document`. Nothing else enables one.
    void enableFor(Document& document) const;

    QAction* open = nullptr;
    QAction* addSource = nullptr;
    QAction* compareWith = nullptr;
    QAction* addLevel = nullptr;
    QAction* placeLevel = nullptr;
    QAction* mapColumns = nullptr;
    QAction* runProgram = nullptr;
    QAction* emulate = nullptr;
    QAction* attach = nullptr;
    QAction* save = nullptr;
    QAction* saveAs = nullptr;
    QAction* savePicture = nullptr;
    QAction* copyWorld = nullptr;
    QAction* copyLens = nullptr;
    QAction* exportTrace = nullptr;
    QAction* exportRange = nullptr;
    QAction* close = nullptr;
    QAction* quit = nullptr;
    QMenu* recent = nullptr;
    QMenu* demos = nullptr;
    QMenu* game = nullptr;

    QAction* undo = nullptr;
    QAction* redo = nullptr;
    QMenu* presets = nullptr;
    QAction* revertAll = nullptr;
    QAction* addSlot = nullptr;
    QAction* findField = nullptr;
    QAction* findFrames = nullptr;
    QAction* deselect = nullptr;
    QList<QAction*> scopes; ///< By EditScope::Kind.

    QMenu* variants = nullptr;
    QMenu* compareVariant = nullptr;
    QAction* newVariant = nullptr;
    QAction* nextVariant = nullptr;
    QAction* renameVariant = nullptr;
    QAction* deleteVariant = nullptr;
    QAction* copyArguments = nullptr;
    QAction* pasteEdits = nullptr;
    QAction* showEdits = nullptr;
    QAction* showScorecard = nullptr;
    QAction* fit = nullptr;
    QMenu* stagePresets = nullptr;
    QAction* scoreReplays = nullptr;
    QAction* exportForGame = nullptr;

    QAction* frameSelection = nullptr;
    QAction* frameAll = nullptr;
    QAction* obliqueView = nullptr;
    QAction* frontView = nullptr;
    QAction* topView = nullptr;
    QAction* follow = nullptr;
    QAction* hex = nullptr;
    QAction* showSource = nullptr;
    QAction* showInspector = nullptr;
    QAction* showBottomTabs = nullptr;
    QAction* nextPanel = nullptr;
    QAction* nextBottomTab = nullptr;
    QAction* showLegend = nullptr;
    QAction* resetLayout = nullptr;
    QAction* maximise = nullptr;
    LayerMenu* layers = nullptr;
    QMenu* panels = nullptr;
    QList<QAction*> layouts;   ///< By Workspace::Layout.
    QList<QAction*> lensModes; ///< By LensPair::Mode.
    QList<QAction*> themes;    ///< By theme::Choice.

    QAction* play = nullptr;
    QAction* first = nullptr;
    QAction* previous = nullptr;
    QAction* next = nullptr;
    QAction* last = nullptr;
    QAction* secondBack = nullptr;
    QAction* secondOn = nullptr;
    QAction* goToFrame = nullptr;
    QAction* previousDifference = nullptr;
    QAction* nextDifference = nullptr;
    QAction* previousEvent = nullptr;
    QAction* nextEvent = nullptr;
    QAction* addBookmark = nullptr;
    QAction* previousBookmark = nullptr;
    QAction* nextBookmark = nullptr;
    QAction* slower = nullptr;
    QAction* faster = nullptr;
    QAction* loop = nullptr;
    QAction* rangeStart = nullptr;
    QAction* rangeEnd = nullptr;
    QAction* clearRange = nullptr;
    QAction* zoomIn = nullptr;
    QAction* zoomOut = nullptr;
    QAction* zoomAll = nullptr;

    QAction* drive = nullptr;
    QAction* leaveDriven = nullptr;
    QAction* followLive = nullptr;
    QAction* allowWrites = nullptr;
    QAction* detach = nullptr;

    QAction* manual = nullptr;
    QAction* shortcuts = nullptr;
    QAction* about = nullptr;

private:
    void enable(Document& document) const;
    void fillFileMenu(QMenu& menu);
    void fillEditMenu(QMenu& menu);
    void fillTuneMenu(QMenu& menu);
    void fillViewMenu(QMenu& menu);
    void fillLayoutMenus(QMenu& menu);
    void fillPlayMenu(QMenu& menu);

    /// Adds an action that needs an open recording.
    QAction* add(QMenu& menu, const QString& text, const char* keys, const char* icon = nullptr);
    QAction* addSwitch(QMenu& menu, const QString& text, const char* keys, const char* icon = nullptr);

    QList<QAction*> m_needRecording;
    QList<QAction*> m_workWhileDriving;
};

} // namespace camscope
