#pragma once

#include "camscope/model/legend.h"

#include <QWidget>

#include <vector>

namespace camscope {

/// What each colour means, in as many rows as the width needs.
class LegendBar : public QWidget {
    Q_OBJECT

public:
    explicit LegendBar(QWidget* parent = nullptr) : QWidget(parent) {}

    void setEntries(std::vector<LegendEntry> legendEntries);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    std::vector<LegendEntry> m_legendEntries;
    std::vector<QRect> m_places;
};

} // namespace camscope
