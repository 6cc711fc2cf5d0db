#pragma once

#include "camscope/model/legend.h"

#include <QWidget>

#include <vector>

namespace camscope {

/// What each colour of the views means. It is folded to one row until the user asks for the rest.
class LegendBar : public QWidget {
    Q_OBJECT

public:
    struct Item {
        LegendEntry entry;
        std::vector<Layer> layers{}; ///< Those that draw in this colour.
        bool isHidden = false;       ///< All of them are switched off.
        std::vector<Colour> ramp{};  ///< For a colour that stands for an amount: from little to much.

        friend bool operator==(const Item&, const Item&) = default;
    };

    explicit LegendBar(QWidget* parent = nullptr);

    void setItems(std::vector<Item> items);

    /// Null if it is folded away, or there is none with that label.
    QRect itemRect(std::string_view label) const;

    /// Where a click folds or unfolds it. Null if all fits in one row.
    QRect foldRect() const { return m_fold; }

Q_SIGNALS:
    void switched(const std::vector<camscope::Layer>& layers, bool isShown);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void arrange();
    const Item* switchAt(QPoint point) const;

    std::vector<Item> m_items;
    std::vector<QRect> m_places; ///< Of the items that are not folded away.
    QRect m_fold;
    bool m_isFolded;
};

} // namespace camscope
