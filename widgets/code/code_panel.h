#pragma once

#include "core/emulator/inspection.h"
#include "core/emulator/trace/frame_trace.h"

#include <QWidget>

class QLabel;

class QSlider;
class QTextBrowser;
class QToolBar;

namespace camscope {

class CodeListing;
class WriterLabel;

/// Steps back and forth through the instructions of one frame of an emulated guest.
class CodePanel : public QWidget {
    Q_OBJECT

public:
    using StepIndex = guest::FrameTrace::StepIndex;

    explicit CodePanel(QWidget* parent = nullptr);

    /// Goes to the store of `write` if `trace` has it, or else to where the guest stopped, or else to the
    /// instruction that is on show. Either may be empty.
    void setTrace(std::shared_ptr<const guest::FrameTrace> trace,
                  const std::optional<guest::LastWrite>& write);
    void offerStop(bool hasStopped);

    StepIndex step() const { return m_step; }

Q_SIGNALS:
    /// In the recording's own numbers.
    void frameChosen(qint64 number);
    void stopChosen();
    void shown();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QToolBar* makeToolBar();
    void goTo(std::optional<StepIndex> step);
    void jumpTo(std::optional<StepIndex> step);

    WriterLabel* m_writer;
    CodeListing* m_listing;
    QTextBrowser* m_details;
    QSlider* m_slider;
    QLabel* m_place;
    QAction* m_return = nullptr;
    QAction* m_stop = nullptr;
    std::shared_ptr<const guest::FrameTrace> m_trace; ///< Null unless it has a step.
    StepIndex m_step = 0;
    std::vector<StepIndex> m_jumpedFrom;
};

} // namespace camscope
