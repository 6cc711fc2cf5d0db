#pragma once

#include "camscope/model/rig.h"

#include <QListWidget>

namespace camscope {

/// The rules that acted on the cursor's frame.
class ExplanationPanel : public QListWidget {
    Q_OBJECT

public:
    explicit ExplanationPanel(QWidget* parent = nullptr);

    void setMoment(std::shared_ptr<const Moment> moment);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    std::shared_ptr<const Moment> m_moment;
};

} // namespace camscope
