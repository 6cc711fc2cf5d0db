#pragma once

#include "core/emulator/trace/frame_trace.h"

#include <QTreeWidget>

namespace camscope {

/// One whole function of a guest, with its source lines. Instructions that ran on the frame are bright, and
/// say how often.
class CodeListing : public QTreeWidget {
    Q_OBJECT

public:
    explicit CodeListing(QWidget* parent = nullptr);

    /// Lists the function that has `pc`, and marks that instruction. A null `trace` empties the listing.
    void showInstruction(const std::shared_ptr<const guest::FrameTrace>& trace, Address pc);

Q_SIGNALS:
    void instructionChosen(camscope::Address pc);

protected:
    void changeEvent(QEvent* event) override;

private:
    void fill();

    std::shared_ptr<const guest::FrameTrace> m_trace;
    Address m_start = 0;
    Address m_pc = 0;
    std::map<Address, QTreeWidgetItem*> m_rows;
};

} // namespace camscope
