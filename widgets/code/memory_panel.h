#pragma once

#include "core/emulator/inspection.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace camscope {

class HexView;

/// An emulated guest's memory at the cursor's frame, with a box for an address to go to.
class MemoryPanel : public QWidget {
    Q_OBJECT

public:
    explicit MemoryPanel(QWidget* parent = nullptr);

    HexView& view() { return *m_view; }

    /// An empty page stands for no guest.
    void setPage(guest::MemoryPage page);

    /// Why the address that was entered leads nowhere. It goes once the box is edited.
    void showProblem(const QString& problem);

Q_SIGNALS:
    void addressEntered(const QString& text);

private:
    QLineEdit* m_address;
    QLabel* m_problem;
    HexView* m_view;
    QLabel* m_legend;
};

} // namespace camscope
