#include "widgets/code/code_panel.h"

#include "widgets/code/code_listing.h"
#include "widgets/code/step_details.h"
#include "widgets/code/writer_label.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QSlider>
#include <QSplitter>
#include <QTextBrowser>
#include <QToolBar>
#include <QVBoxLayout>

#include <climits>

namespace camscope {

CodePanel::CodePanel(QWidget* parent)
    : QWidget(parent), m_writer(new WriterLabel), m_listing(new CodeListing), m_details(new QTextBrowser),
      m_slider(new QSlider(Qt::Horizontal)), m_place(theme::plainLabel({}, "dim")) {
    m_details->setAccessibleName(tr("This instruction"));
    m_details->setToolTip(tr("Click an arrow to go to the instruction that made that value"));
    m_details->setOpenLinks(false);
    m_slider->setAccessibleName(tr("Instruction"));
    m_slider->setToolTip(tr("Drag through the frame's instructions"));
    m_place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    for (QLabel* label : std::initializer_list<QLabel*>{m_writer, m_place})
        label->setContentsMargins(8, 2, 8, 2);

    auto* columns = new QSplitter;
    columns->addWidget(m_listing);
    columns->addWidget(m_details);
    columns->setSizes({3200, 1800});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_writer);
    layout->addWidget(makeToolBar());
    layout->addWidget(m_place);
    layout->addWidget(columns, 1);

    connect(m_writer, &WriterLabel::frameChosen, this, &CodePanel::frameChosen);
    connect(m_slider, &QSlider::valueChanged, this, [this](int step) { goTo(step); });
    connect(m_details, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { jumpTo(link.toString().toUInt()); });
    connect(m_listing, &CodeListing::instructionChosen, this,
            [this](Address pc) { goTo(m_trace->nearestRunOf(pc, m_step)); });
    offerStop(false);
}

QToolBar* CodePanel::makeToolBar() {
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    const auto add = [&](const QString& text, const char* keys, const char* icon,
                         const std::function<void()>& work) {
        QAction* action = bar->addAction(theme::icon(icon), text);
        action->setShortcut(QKeySequence(keys));
        action->setToolTip(
            QString("%1 (%2)").arg(text, action->shortcut().toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, [this, work] {
            if (m_trace)
                work();
        });
        return action;
    };
    const auto stepper = [this](bool forward, std::optional<int> deeper) {
        return [=, this] {
            goTo(m_trace->stepFrom(m_step, forward, deeper ? m_trace->depthAt(m_step) + *deeper : INT_MAX));
        };
    };
    add(tr("Step Back, Over Calls"), "Ctrl+F10", "first", stepper(false, 0));
    add(tr("Step Back"), "Ctrl+F11", "previous", stepper(false, {}));
    add(tr("Step"), "F11", "next", stepper(true, {}));
    add(tr("Step Over Calls"), "F10", "last", stepper(true, 0));
    m_return = add(tr("Return From the Link"), "Alt+Left", "undo", [this] {
        const StepIndex from = m_jumpedFrom.back();
        m_jumpedFrom.pop_back();
        goTo(from);
    });
    m_return->setEnabled(false);
    bar->addWidget(m_slider);
    m_stop = bar->addAction(tr("Where It Stopped"), this, &CodePanel::stopChosen);
    return bar;
}

void CodePanel::setTrace(std::shared_ptr<const guest::FrameTrace> trace,
                         const std::optional<guest::LastWrite>& write) {
    m_writer->setWrite(write);
    const Address shownPc = m_trace ? m_trace->steps[m_step].pc : 0;
    m_trace = trace && !trace->steps.empty() ? std::move(trace) : nullptr;
    m_jumpedFrom.clear();
    if (!m_trace) {
        m_listing->showInstruction(nullptr, 0);
        m_details->clear();
        m_place->clear();
        return;
    }
    const auto last = static_cast<StepIndex>(m_trace->steps.size() - 1);
    std::optional<StepIndex> step;
    if (write && write->frame == m_trace->frame && write->store < m_trace->stores.size())
        step = m_trace->stores[write->store].step;
    if (!step && !m_trace->ending.empty())
        step = last;
    goTo(step ? step : m_trace->nearestRunOf(shownPc, std::min(m_step, last)).value_or(0));
}

void CodePanel::offerStop(bool hasStopped) {
    m_stop->setVisible(hasStopped);
}

void CodePanel::jumpTo(std::optional<StepIndex> step) {
    m_jumpedFrom.push_back(m_step);
    goTo(step);
}

void CodePanel::goTo(std::optional<StepIndex> step) {
    if (!step || !m_trace)
        return;
    m_step = *step;
    const QSignalBlocker quiet(m_slider);
    const auto count = static_cast<int>(m_trace->steps.size());
    const Address pc = m_trace->steps[m_step].pc;
    m_slider->setRange(0, count - 1);
    m_slider->setValue(static_cast<int>(m_step));
    m_return->setEnabled(!m_jumpedFrom.empty());
    m_place->setText(tr("%1  ·  instruction %2 of %3 on frame %4")
                         .arg(toQt(m_trace->placeOf(pc)), QString::number(m_step + 1), QString::number(count),
                              QString::number(m_trace->frame)));
    m_listing->showInstruction(m_trace, pc);
    m_details->setHtml(describeStep(*m_trace, m_step));
}

void CodePanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    Q_EMIT shown();
}

} // namespace camscope
