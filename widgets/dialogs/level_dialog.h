#pragma once

#include "core/model/level/placement.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace camscope {

/// Asks how to turn and scale one of the levels, or whether to remove it.
class LevelDialog : public QDialog {
    Q_OBJECT

public:
    LevelDialog(Levels levels, QWidget* parent);

    void accept() override;

Q_SIGNALS:
    void placed(const camscope::LevelPtr& level, const camscope::LevelPlacement& placement);
    void removed(const camscope::LevelPtr& level);

private:
    const LevelPtr& level() const;

    Levels m_levels;
    QComboBox* m_level;
    QComboBox* m_axes;
    QComboBox* m_scale;
    QLabel* m_problem;
};

} // namespace camscope
