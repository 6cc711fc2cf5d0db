#pragma once

#include "core/analysis/score/run_summary.h"

#include <QWidget>

#include <array>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace camscope {

/// The scorecard of a run, or of two side by side with the change from one to the other.
class ScorecardPanel : public QWidget {
    Q_OBJECT

public:
    struct Entry {
        QString title;
        RunSummaryPtr summary;
    };

    explicit ScorecardPanel(QWidget* parent = nullptr);

    /// Both are runs of one recording. Without a summary in `before` there is one column, and without one in
    /// `after` there is none.
    void setSummaries(Entry after, Entry before = {});

    /// Nothing is the whole recording.
    void setRange(std::optional<FrameRange> range);

    /// What Copy puts on the clipboard.
    QString text() const;

Q_SIGNALS:
    void frameChosen(camscope::FrameIndex frame);

protected:
    void changeEvent(QEvent* event) override;

private:
    QTreeWidget* makeTable(const char* name, const QString& toolTip);
    void refresh();
    QString describeRange(FrameRange frames) const;

    std::vector<Entry> m_entries; ///< In the order of the columns.
    std::optional<FrameRange> m_range;
    QLabel* m_rangeLabel;
    QPushButton* m_copy;
    std::array<QTreeWidget*, 2> m_tables; ///< Times, and the eye's motion.
};

} // namespace camscope
