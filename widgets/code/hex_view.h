#pragma once

#include "core/emulator/inspection.h"

#include <QAbstractScrollArea>

namespace camscope {

/// Rows of a guest's bytes, with their fields' names beside them. It scrolls over a whole region of memory,
/// and asks for a page whenever it has scrolled off the one that it has.
class HexView : public QAbstractScrollArea {
    Q_OBJECT

public:
    static constexpr std::uint32_t pageSize = 8192;

    explicit HexView(QWidget* parent = nullptr);

    void setPage(guest::MemoryPage page);
    void setChosenField(const std::string& field);

    /// Scrolls to an address of the page, unless it is in sight, and marks it.
    void reveal(Address address);

    /// Where a byte is drawn in the viewport.
    QRect rectOf(Address address) const;

    QSize sizeHint() const override;

Q_SIGNALS:
    void pageWanted(camscope::Address middle);
    void fieldChosen(const QString& field);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    using Label = guest::MemoryPage::Label;

    int charWidth() const;
    int rowHeight() const;
    int labelsLeft(std::uint32_t bytesPerRow) const;
    std::uint32_t bytesInSight() const;
    void scrollTo(Address top);
    void choose(const Label& label);
    std::vector<const Label*> labelsIn(Address start, std::uint32_t size) const;
    std::vector<const Label*> labelsAt(QPoint point) const;
    void paintRow(QPainter& painter, Address start) const;

    guest::MemoryPage m_page;
    std::string m_chosen;
    std::optional<Address> m_marked;
    Address m_top = 0;
    std::uint32_t m_bytesPerRow = 8;
};

} // namespace camscope
