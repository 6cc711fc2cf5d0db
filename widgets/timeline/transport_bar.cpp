#include "widgets/timeline/transport_bar.h"

#include "camscope/model/rig.h"
#include "widgets/common/field_text.h"
#include "widgets/common/pane.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/take_chooser.h"
#include "widgets/timeline/time_axis.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolBar>

#include <algorithm>

namespace camscope {

TransportBar::TransportBar(const QList<QAction*>& playActions, const QList<QAction*>& zoomActions,
                           QWidget* parent)
    : QWidget(parent), m_frame(makeFrameBox("frame", tr("The frame, from 0. Type one to go there (Ctrl+G)"))),
      m_ownFrame(makeFrameBox("ownFrame", tr("The file's own number for this frame. Type one to go there"))),
      m_last(theme::plainLabel({}, "dim")), m_title(theme::plainLabel({}, "dim")),
      m_ownTitle(theme::plainLabel({}, "dim")), m_time(theme::plainLabel({}, "dim")),
      m_range(theme::plainLabel({}, "dim")), m_speed(new QComboBox), m_takes(new TakeChooser) {
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0})
        m_speed->addItem(QString("%1×").arg(speed), speed);
    m_speed->setCurrentIndex(m_speed->findData(1.0));
    m_speed->setToolTip(tr("Playback speed ([ and ])"));
    m_speed->setFocusPolicy(Qt::TabFocus);
    // With a fixed size, a new time on each frame does not lay the whole window out again.
    m_time->setFixedSize(fontMetrics().horizontalAdvance("000:00.00"), fontMetrics().height());
    m_range->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 1, 0, 1);
    row->addWidget(makeButtonRow(playActions));
    row->addWidget(m_speed);
    row->addSpacing(10);
    row->addWidget(m_takes);
    row->addWidget(m_title);
    row->addWidget(m_frame);
    row->addWidget(m_last);
    row->addSpacing(6);
    row->addWidget(m_ownTitle);
    row->addWidget(m_ownFrame);
    row->addSpacing(6);
    row->addWidget(m_time);
    row->addWidget(m_range, 1);
    row->addWidget(makeButtonRow(zoomActions));

    connect(m_takes, &TakeChooser::chosen, this, &TransportBar::takeChosen);
    connect(m_frame, &QSpinBox::valueChanged, this, &TransportBar::frameEntered);
    connect(m_ownFrame, &QSpinBox::valueChanged, this, [this](int own) {
        Q_EMIT frameEntered(static_cast<FrameIndex>((std::int64_t{own} - m_ownOffset) / m_ownStep));
    });
    connect(m_speed, &QComboBox::currentIndexChanged, this,
            [this] { Q_EMIT speedChosen(m_speed->currentData().toDouble()); });
}

QSpinBox* TransportBar::makeFrameBox(const char* name, const QString& toolTip) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setToolTip(toolTip);
    box->setButtonSymbols(QSpinBox::NoButtons);
    box->setAlignment(Qt::AlignRight);
    box->setKeyboardTracking(false);
    box->setMinimumWidth(58);
    // Giving up the focus lets Space and the arrows work again at once.
    connect(
        box->findChild<QLineEdit*>(), &QLineEdit::returnPressed, this, [this] { setFocus(); },
        Qt::QueuedConnection);
    return box;
}

void TransportBar::setRecording(const Recording& recording) {
    const QSignalBlocker quietFrame(m_frame);
    const QSignalBlocker quietOwnFrame(m_ownFrame);
    const FrameIndex last = recording.frameCount - 1;
    m_timebase = Timebase(recording);
    m_time->setToolTip(m_timebase.isKnown()
                           ? QString()
                           : tr("The source has no clock and no rate, so it plays at 60 frames a second"));
    m_ownOffset = recording.source.ownFrameOffset.value_or(0);
    m_ownStep = recording.source.ownFrameOffset ? static_cast<int>(recording.frameStep) : 1;
    const auto [title, ownTitle] = frameTitles(recording);
    m_takes->setRecording(recording);
    m_title->setText(title);
    m_ownTitle->setText(ownTitle);
    m_frame->setRange(0, last);
    m_last->setText(QString("/ %1").arg(last));
    m_ownFrame->setRange(m_ownOffset, static_cast<int>(std::int64_t{last} * m_ownStep + m_ownOffset));
    m_ownFrame->setSingleStep(m_ownStep);
    m_ownFrame->setVisible(recording.source.ownFrameOffset.has_value());
    m_ownTitle->setVisible(recording.source.ownFrameOffset.has_value());
}

void TransportBar::setFrame(FrameIndex frame) {
    const QSignalBlocker quietFrame(m_frame);
    const QSignalBlocker quietOwnFrame(m_ownFrame);
    m_frame->setValue(frame);
    m_ownFrame->setValue(static_cast<int>(std::int64_t{frame} * m_ownStep + m_ownOffset));
    m_time->setText((m_timebase.isKnown() ? "" : "≈") + clockText(m_timebase.secondsAt(frame), 2));
}

void TransportBar::setDrivenFrame(FrameIndex frame) {
    const QSignalBlocker quiet(this);
    m_frame->setMaximum(maxFrameCount);
    m_ownFrame->setMaximum(std::numeric_limits<int>::max());
    m_last->setText(tr("recording"));
    setFrame(frame);
}

void TransportBar::setRange(std::optional<FrameRange> range) {
    m_range->setText(range ? tr("Range %1 to %2").arg(range->first).arg(range->last) : QString());
}

void TransportBar::stepSpeed(int steps) {
    m_speed->setCurrentIndex(std::clamp(m_speed->currentIndex() + steps, 0, m_speed->count() - 1));
}

void TransportBar::askForFrame() {
    m_frame->setFocus();
    m_frame->selectAll();
}

} // namespace camscope
