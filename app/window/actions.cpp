#include "app/window/actions.h"

#include "app/document/document.h"
#include "camscope/model/simulate.h"
#include "core/formats/melee/patch/game_tuning.h"
#include "core/formats/melee/stage_tour.h"
#include "widgets/common/layer_menu.h"
#include "widgets/common/theme.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

namespace camscope {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("Actions", text);
}

/// `keys` holds any number of shortcuts, with "; " between them.
QAction* withKeys(QAction* action, const char* keys, const char* icon) {
    action->setShortcuts(QKeySequence::listFromString(keys));
    if (icon != nullptr)
        action->setIcon(theme::icon(icon));
    if (!action->shortcut().isEmpty())
        action->setToolTip(QString("%1 (%2)").arg(action->iconText(),
                                                  action->shortcut().toString(QKeySequence::NativeText)));
    return action;
}

/// Makes them exclusive switches, with the first one on.
QList<QAction*> oneOf(const QList<QAction*>& actions) {
    auto* group = new QActionGroup(actions.front()->parent());
    for (QAction* action : actions)
        group->addAction(action)->setCheckable(true);
    actions.front()->setChecked(true);
    return actions;
}

bool hasSecondLens(Document& document) {
    return document.contents().b || !document.run().edits().empty();
}

bool isDrivenFromAnother(const Contents& contents) {
    return !contents.a.source->reruns() && contents.has(contents.a.source->origin());
}

} // namespace

Actions::Actions(QMainWindow& window) {
    QMenuBar& bar = *window.menuBar();
    fillFileMenu(*bar.addMenu(tr("&File")));
    fillEditMenu(*bar.addMenu(tr("&Edit")));
    fillTuneMenu(*bar.addMenu(tr("&Tune")));
    fillViewMenu(*bar.addMenu(tr("&View")));
    fillPlayMenu(*bar.addMenu(tr("&Play")));
    m_workWhileDriving = {drive,  deselect, frameSelection,       frameAll, obliqueView, frontView, topView,
                          follow, hex,      layers->menuAction(), maximise};
    QMenu& help = *bar.addMenu(tr("&Help"));
    manual = withKeys(help.addAction(tr("&Manual")), "Shift+F1", nullptr);
    shortcuts = withKeys(help.addAction(tr("&Keyboard and Mouse")), "F1", nullptr);
    about = help.addAction(tr("&About camscope"));

    QToolBar& tools = *window.addToolBar(tr("Tools"));
    tools.setObjectName("tools");
    tools.setMovable(false);
    tools.setIconSize({18, 18});
    tools.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools.toggleViewAction()->setVisible(false);
    tools.addActions({open, demos->menuAction(), runProgram, emulate, attach, compareWith});
    tools.addSeparator();
    tools.addActions({save, exportTrace, savePicture});
    tools.addSeparator();
    tools.addActions({layers->menuAction(), presets->menuAction(), fit, drive});
    tools.addSeparator();
    tools.addActions({undo, redo});
    for (QToolButton* button : tools.findChildren<QToolButton*>())
        button->setPopupMode(QToolButton::InstantPopup);
}

void Actions::enableFor(Document& document) const {
    const QUndoStack* steps = &document.undoStack();
    QObject::connect(undo, &QAction::triggered, steps, &QUndoStack::undo);
    QObject::connect(redo, &QAction::triggered, steps, &QUndoStack::redo);
    QObject::connect(steps, &QUndoStack::indexChanged, undo, [this, &document] { enable(document); });
    QObject::connect(&document, &Document::changed, undo, [this, &document] { enable(document); });
    enable(document);
}

void Actions::enable(Document& document) const {
    const Contents& contents = document.contents();
    const bool isOpen = document.isOpen();
    const bool isDriving = document.isDriving();
    const bool isViewing = isOpen && !isDriving;
    const bool canAdd = !isDriving && contents.hasRoom();
    const bool canAddToOpen = isOpen && canAdd;
    const bool hasRig = isOpen && canSimulate(document.recording());
    const bool isEditable = isOpen && document.isEditable();
    const bool takesEdits = isViewing && document.takesEdits();
    const bool hasOtherLens = isViewing && hasSecondLens(document);
    const std::map<const QAction*, bool> special{
        {undo, document.canUndo()},
        {redo, !isDriving && document.undoStack().canRedo()},
        {addSource, canAddToOpen},
        {compareWith, canAddToOpen},
        {placeLevel, isViewing && !contents.levels.empty()},
        {emulate, canAdd},
        {attach, canAdd && !document.isAttached()},
        {runProgram, canAddToOpen},
        {drive, isDriving || (canAddToOpen && contents.a.source->canBeDriven())},
        {exportRange, isViewing && hasRig},
        {exportForGame, isViewing && melee::isMatchRecording(document.recording())},
        {stagePresets->menuAction(), isViewing && !melee::stopsIn(document.recording()).empty()},
        {addSlot, isEditable},
        {presets->menuAction(), isEditable},
        {revertAll, takesEdits},
        {pasteEdits, takesEdits},
        {lensModes[1], hasOtherLens},
        {lensModes[2], hasOtherLens},
        {lensModes[3], hasOtherLens},
        {newVariant, takesEdits},
        {nextVariant, takesEdits},
        {variants->menuAction(), takesEdits},
    };
    for (QAction* action : m_needRecording + QList{emulate, attach}) {
        const auto found = special.find(action);
        action->setEnabled(found != special.end()
                               ? found->second
                               : isViewing || (isDriving && m_workWhileDriving.contains(action)));
    }
    for (QAction* action : {followLive, allowWrites, detach})
        action->setVisible(document.isAttached());
    addSlot->setVisible(!isOpen || !document.run().camera().schema().pool().slots.empty());
    presets->menuAction()->setVisible(isOpen && !document.run().camera().info().presets.empty());
    leaveDriven->setVisible(isOpen && isDrivenFromAnother(contents));
    drive->setChecked(isDriving);
    undo->setText(tr("&Undo %1").arg(document.undoStack().undoText().replace('&', "&&")).trimmed());
    redo->setText(tr("&Redo %1").arg(document.undoStack().redoText().replace('&', "&&")).trimmed());
}

void Actions::fillFileMenu(QMenu& menu) {
    open = withKeys(menu.addAction(tr("&Open…")), "Ctrl+O", "open");
    open->setIconText(tr("Open"));
    recent = menu.addMenu(tr("Open &Recent"));
    demos = menu.addMenu(theme::icon("demo"), tr("&Demos"));
    demos->setToolTipsVisible(true);
    demos->menuAction()->setToolTip(tr("Open a built-in demo"));
    game = menu.addMenu(tr("&Your Melee"));
    emulate = withKeys(menu.addAction(tr("Em&ulate…")), "Ctrl+U", "emulate");
    emulate->setIconText(tr("Emulate"));
    attach = withKeys(menu.addAction(tr("A&ttach…")), "Ctrl+T", "attach");
    attach->setIconText(tr("Attach"));
    runProgram = add(menu, tr("Run a Program…"), "Ctrl+R", "program");
    runProgram->setIconText(tr("Program"));
    addSource = add(menu, tr("Add Source…"), "Ctrl+Alt+O", "add");
    compareWith = add(menu, tr("&Compare With…"), "Ctrl+Shift+O", "compare");
    compareWith->setIconText(tr("Compare"));
    addLevel = add(menu, tr("Add Le&vel…"), "Ctrl+Alt+L");
    placeLevel = add(menu, tr("Place or Remove a Level…"), "");
    mapColumns = add(menu, tr("&Map Columns…"), "Ctrl+M");
    menu.addSeparator();
    save = add(menu, tr("&Save Session"), "Ctrl+S", "save");
    save->setIconText(tr("Save"));
    saveAs = add(menu, tr("Save Session &As…"), "Ctrl+Shift+S");
    menu.addSeparator();
    exportTrace = add(menu, tr("&Export Trace…"), "Ctrl+E", "export");
    exportTrace->setIconText(tr("Export"));
    exportRange = add(menu, tr("Export Ran&ge…"), "Ctrl+Shift+E");
    savePicture = add(menu, tr("Save &Picture or Video…"), "Ctrl+P", "picture");
    savePicture->setIconText(tr("Picture"));
    copyWorld = add(menu, tr("Copy the &World View"), "Ctrl+Shift+W");
    copyLens = add(menu, tr("Copy the &Lens View"), "Ctrl+Shift+L");
    menu.addSeparator();
    close = add(menu, tr("Close"), "Ctrl+W");
    quit = withKeys(menu.addAction(tr("&Quit")), "Ctrl+Q", nullptr);
}

void Actions::fillEditMenu(QMenu& menu) {
    undo = add(menu, tr("&Undo"), "Ctrl+Z", "undo");
    undo->setIconText(tr("Undo"));
    redo = add(menu, tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", "redo");
    redo->setIconText(tr("Redo"));
    revertAll = add(menu, tr("Revert &All Edits"), "Ctrl+Shift+Del", "revert");
    menu.addSeparator();
    QMenu& scope = *menu.addMenu(tr("Edits Apply &To"));
    scopes = {add(scope, tr("The &Usual Frames"), "Ctrl+0"), add(scope, tr("This &Frame"), "Ctrl+1"),
              add(scope, tr("The Selected &Range"), "Ctrl+2"), add(scope, tr("From &Here On"), "Ctrl+3"),
              add(scope, tr("The &Whole Recording"), "Ctrl+4")};
    addSlot = add(menu, tr("Add"), "Ins", "add");
    presets = menu.addMenu(theme::icon("presets"), tr("&Presets"));
    presets->setToolTipsVisible(true);
    presets->menuAction()->setToolTip(tr("Apply a set of the game's values to the whole recording"));
    m_needRecording << presets->menuAction();
    menu.addSeparator();
    findField = add(menu, tr("&Filter Fields"), "Ctrl+F");
    findFrames = add(menu, tr("Find F&rames"), "Ctrl+Shift+F");
    deselect = add(menu, tr("&Deselect"), "Esc");
}

void Actions::fillTuneMenu(QMenu& menu) {
    showEdits = add(menu, tr("&Edit List"), "E");
    showScorecard = add(menu, tr("&Scorecard"), "S");
    copyArguments = add(menu, tr("&Copy Edits as Arguments"), "Ctrl+Shift+C", "copy");
    pasteEdits = add(menu, tr("&Paste Edits"), "Ctrl+Shift+V");
    menu.addSeparator();
    newVariant = add(menu, tr("&New Variant From This One…"), "Ctrl+N", "add");
    variants = menu.addMenu(theme::icon("variant"), tr("&Variant"));
    variants->menuAction()->setToolTip(tr("Compare, rename or delete this variant"));
    m_needRecording << variants->menuAction();
    compareVariant = variants->addMenu(tr("&Compare With"));
    nextVariant = add(*variants, tr("Show the &Next"), "V");
    renameVariant = add(*variants, tr("&Rename…"), "");
    deleteVariant = add(*variants, tr("&Delete"), "");
    menu.addSeparator();
    fit = add(menu, tr("&Fit Parameters…"), "Ctrl+K", "fit");
    fit->setIconText(tr("Fit"));
    menu.addSeparator();
    stagePresets = menu.addMenu(tr("S&tage Presets"));
    m_needRecording << stagePresets->menuAction();
    scoreReplays = menu.addAction(tr("Score &Many Replays…"));
    exportForGame = add(menu, tr("Export for the &Game…"), "", "export");
}

void Actions::fillViewMenu(QMenu& menu) {
    frameSelection = add(menu, tr("Frame &Selection"), "F", "views/frame");
    frameAll = add(menu, tr("Frame &All"), "A");
    follow = addSwitch(menu, tr("F&ollow the Look-at"), "Shift+F", "views/follow");
    menu.addSeparator();
    obliqueView = add(menu, tr("O&blique View"), "1", "views/oblique");
    frontView = add(menu, tr("&Front View"), "2", "views/front");
    topView = add(menu, tr("&Top View"), "3", "views/top");
    menu.addSeparator();
    QMenu& lens = *menu.addMenu(tr("L&ens"));
    lensModes = oneOf({addSwitch(lens, tr("Through &A"), "4", "views/lens-a"),
                       addSwitch(lens, tr("Through &B, or Unedited"), "5", "views/lens-b"),
                       addSwitch(lens, tr("Both, &Side by Side"), "6", "views/lens-pair"),
                       addSwitch(lens, tr("Both, With a &Wipe"), "7", "views/lens-wipe")});
    lensModes[2]->setObjectName("sideBySide");
    layers = new LayerMenu(&menu);
    m_needRecording << menu.addMenu(layers);
    showLegend = addSwitch(menu, tr("Le&gend"), "Ctrl+L");
    hex = addSwitch(menu, tr("Floats as &Hex"), "H");
    showSource = add(menu, tr("How This Camera Is &Known"), "");
    menu.addSeparator();
    fillLayoutMenus(menu);
}

void Actions::fillLayoutMenus(QMenu& menu) {
    maximise = add(menu, tr("&Maximise or Restore"), "M", "views/maximise");
    QMenu& layout = *menu.addMenu(tr("La&yout"));
    layouts = oneOf({add(layout, tr("&Watching"), "F5"), add(layout, tr("&Tuning"), "F6"),
                     add(layout, tr("&Comparing"), "F7"), add(layout, tr("&Debugging Code"), "F8")});
    layout.addSeparator();
    resetLayout = add(layout, tr("&Reset Layout"), "");
    panels = menu.addMenu(tr("&Panels"));
    m_needRecording << panels->menuAction();
    showInspector = addSwitch(*panels, tr("All at the &Right"), "Ctrl+I");
    showBottomTabs = addSwitch(*panels, tr("All Over the &Timeline"), "Ctrl+J");
    nextPanel = add(*panels, tr("Next Tab at the Lower Right"), "Ctrl+Tab");
    nextBottomTab = add(*panels, tr("Next Tab Over the Timeline"), "Ctrl+Shift+Tab; Ctrl+Shift+Backtab");
    panels->addSeparator();
    QMenu& look = *menu.addMenu(tr("Theme"));
    themes = oneOf(
        {look.addAction(tr("As the &Desktop")), look.addAction(tr("D&ark")), look.addAction(tr("&Light"))});
}

void Actions::fillPlayMenu(QMenu& menu) {
    play = add(menu, tr("&Play or Pause"), "Space", "play");
    play->setObjectName("play");
    slower = add(menu, tr("S&lower"), "[");
    faster = add(menu, tr("F&aster"), "]");
    menu.addSeparator();
    previous = add(menu, tr("P&revious Frame"), "Left", "previous");
    next = add(menu, tr("&Next Frame"), "Right", "next");
    secondBack = add(menu, tr("&Back a Second"), "Shift+Left");
    secondOn = add(menu, tr("On a Se&cond"), "Shift+Right");
    first = add(menu, tr("&First Frame"), "Home", "first");
    last = add(menu, tr("Las&t Frame"), "End", "last");
    goToFrame = add(menu, tr("&Go to Frame"), "Ctrl+G");
    previousDifference = add(menu, tr("Previous Difference"), "Shift+N", "previous");
    nextDifference = add(menu, tr("Next Difference"), "N", "next");
    previousEvent = add(menu, tr("Previous Event"), ",");
    nextEvent = add(menu, tr("Next Event"), ".");
    menu.addSeparator();
    addBookmark = add(menu, tr("Add a Book&mark"), "B", "bookmark");
    previousBookmark = add(menu, tr("Previous Bookmark"), "Ctrl+Left");
    nextBookmark = add(menu, tr("Next Bookmark"), "Ctrl+Right");
    menu.addSeparator();
    loop = addSwitch(menu, tr("L&oop the Range"), "L", "loop");
    rangeStart = add(menu, tr("&Start the Range Here"), "I");
    rangeEnd = add(menu, tr("&End the Range Here"), "O");
    clearRange = add(menu, tr("Clear the Range"), "X");
    menu.addSeparator();
    zoomIn = add(menu, tr("Zoom the Timeline &In"), "+; =", "zoom-in");
    zoomOut = add(menu, tr("Zoom the Timeline O&ut"), "-", "zoom-out");
    zoomAll = add(menu, tr("Show the &Whole Timeline"), "0", "zoom-all");
    menu.addSeparator();
    drive = addSwitch(menu, tr("&Drive From Here"), "Ctrl+D", "drive");
    drive->setIconText(tr("Drive"));
    leaveDriven = add(menu, tr("Back to Before the Drive"), "Ctrl+Shift+D");
    followLive = withKeys(menu.addAction(tr("Follow Live, or Not")), "Ctrl+Shift+Space", nullptr);
    allowWrites = withKeys(menu.addAction(tr("Allow Writes to the Game, or Not")), "Ctrl+Shift+A", nullptr);
    detach = withKeys(menu.addAction(tr("Detach")), "Ctrl+Shift+T", nullptr);
}

QAction* Actions::add(QMenu& menu, const QString& text, const char* keys, const char* icon) {
    m_needRecording << withKeys(menu.addAction(text), keys, icon);
    return m_needRecording.back();
}

QAction* Actions::addSwitch(QMenu& menu, const QString& text, const char* keys, const char* icon) {
    QAction* action = add(menu, text, keys, icon);
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    return action;
}

} // namespace camscope
