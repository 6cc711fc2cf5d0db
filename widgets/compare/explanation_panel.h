#pragma once

#include "camscope/model/rig.h"

#include <QListWidget>

namespace camscope {

/// The rules that acted on the cursor's frame. With a second camera, those that acted on only one come first.
class ExplanationPanel : public QListWidget {
    Q_OBJECT

public:
    explicit ExplanationPanel(QWidget* parent = nullptr);

    /// `second` may be null.
    void setSnapshots(std::shared_ptr<const FrameSnapshot> first,
                      std::shared_ptr<const FrameSnapshot> second);

    /// Shown in place of the rules of a first camera that has no rig, unless it is empty.
    void setGuestCalls(Explanation calls);

Q_SIGNALS:
    /// Empty when the selection is cleared, as happens when the selected rule no longer acts.
    void ruleChosen(const std::optional<camscope::Rule>& rule);

protected:
    void changeEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    struct Line {
        Rule rule;
        QColor colour;
    };

    std::vector<Line> makeLines() const;
    void refresh();

    std::shared_ptr<const FrameSnapshot> m_first;
    std::shared_ptr<const FrameSnapshot> m_second;
    Explanation m_guestCalls;
    std::vector<Line> m_lines;
};

} // namespace camscope
