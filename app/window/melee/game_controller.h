#pragma once

#include "app/document/document.h"

class QMenu;

namespace camscope {

struct Actions;

/// Lets the user choose their disc and their own stage and fighter files, and go through a stage's presets.
class GameController : public QObject {
    Q_OBJECT

public:
    GameController(Document& document, const Actions& actions, QWidget& window);

    /// Takes a disc or a fighter's file into use, and gives false for anything else.
    bool takeOpened(const QString& path);

    /// The same, and also a stage file that is dropped on a replay of that stage.
    bool takeDropped(const QString& path);

Q_SIGNALS:
    void openRequested(const QString& location);

private:
    void use(const QString& path);
    void fillGameMenu(QMenu& menu);
    void fillStageMenu(QMenu& menu);
    void fillPresetMenu(QMenu& menu);
    void showPreset(const LaneSpan& preset);

    Document& m_document;
    QWidget& m_window;
};

} // namespace camscope
