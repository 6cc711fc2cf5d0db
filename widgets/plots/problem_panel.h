#pragma once

#include "camscope/model/recording.h"
#include "core/model/run/event.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace camscope {

/// What is wrong with a camera, each with its remedy.
class ProblemPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProblemPanel(QWidget* parent = nullptr);

    /// Each of `problems` has a finding. `recording` numbers their frames, and is null until they are known.
    void setProblems(EventList problems, const Recording* recording, bool hasLevel);

    /// On levels that seem to be misplaced.
    void setHints(const std::vector<std::string>& hints);

Q_SIGNALS:
    void chosen(const camscope::Event& problem);
    void placementRequested();

private:
    void choose(int row);

    EventList m_problems;
    QStringList m_texts;
    QLabel* m_hint;
    QPushButton* m_place;
    QListWidget* m_list;
    QLabel* m_scope;
};

} // namespace camscope
