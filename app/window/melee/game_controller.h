#pragma once

#include "app/document/document.h"
#include "core/formats/melee/stage_tour.h"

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

    /// The same for each of `paths`, and also for a stage file that comes with a replay or lands on one of
    /// its stage. It gives those that are left.
    QStringList takeDropped(QStringList paths);

Q_SIGNALS:
    void openRequested(const QString& location);

private:
    void use(const QString& path, const melee::StageEntry* stage);
    const melee::StageEntry* playedStage() const;
    void fillGameMenu(QMenu& menu);
    void fillStageMenu(QMenu& menu);
    void fillPresetMenu(QMenu& menu);
    void showPreset(const melee::TourStop& preset);

    Document& m_document;
    QWidget& m_window;
};

} // namespace camscope
