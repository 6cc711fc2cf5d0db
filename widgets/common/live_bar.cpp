#include "widgets/common/live_bar.h"

#include "core/base/text.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace camscope {

using live::Condition;

/// Plain text that wraps, since a message's last words are often what to do about it.
class LiveBar::Line : public QLabel {
public:
    explicit Line(const char* name) {
        setObjectName(name);
        setTextFormat(Qt::PlainText);
        setWordWrap(true);
    }

    void setLine(const QString& line, bool isWarning) {
        setText(line);
        if (std::exchange(m_isWarning, isWarning) != isWarning)
            theme::setRole(*this, isWarning ? "warning" : "");
    }

private:
    bool m_isWarning = false;
};

namespace {

/// The most urgent message.
QString headline(const live::Status& status) {
    if (!status.fileProblem.empty())
        return LiveBar::tr("Not being saved: %1").arg(toQt(status.fileProblem));
    if (status.condition != Condition::Sampling)
        return toQt(status.message);
    if (!status.mismatch.empty())
        return LiveBar::tr("Another game, so no writes: %1").arg(toQt(status.mismatch));
    return toQt(status.emulator + " · " + std::string(nameOf(status.method.value_or(live::Method::Timed))));
}

} // namespace

LiveBar::LiveBar(QWidget* parent)
    : QFrame(parent), m_badge(theme::plainLabel({}, "badge")), m_message(new Line("message")),
      m_counts(theme::plainLabel({}, "dim")), m_poke(new Line("poke")),
      m_follow(new QCheckBox(tr("Follow live"))), m_allow(new QCheckBox(tr("Allow writes"))),
      m_mode(new QComboBox), m_release(new QPushButton), m_detach(new QPushButton(tr("Detach"))) {
    setObjectName("liveBar");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_badge->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_counts->setObjectName("counts");
    m_counts->setToolTip(
        tr("Missed frames are gaps. Unsettled ones may have been read during the camera's update"));
    m_follow->setChecked(true);
    m_mode->addItems({tr("Once"), tr("Hold")});
    m_mode->setAccessibleName(tr("How edits are written"));

    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    row->addWidget(m_badge);
    row->addWidget(m_message, 1);
    row->addWidget(m_counts);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 2, 6, 2);
    column->setSpacing(2);
    column->addLayout(row);
    column->addWidget(m_poke);
    const auto add = [&](QWidget* control, const char* name, const QString& toolTip) {
        control->setObjectName(name);
        control->setToolTip(toolTip);
        // A click does not take the focus, so Space and the arrows still control the timeline.
        control->setFocusPolicy(Qt::TabFocus);
        row->addWidget(control);
    };
    add(m_follow, "follow", tr("Keep the cursor on the newest frame. Recording goes on either way"));
    add(m_allow, "allowWrites", tr("Write edits into the running game. That would desync netplay"));
    add(m_mode, "pokeMode", tr("Write an edit once, or again whenever the game changes it"));
    add(m_release, "release", {});
    add(m_detach, "detach", tr("Stop recording, and leave the game running"));

    connect(m_follow, &QCheckBox::clicked, this, &LiveBar::followingChanged);
    connect(m_allow, &QCheckBox::clicked, this, &LiveBar::writesAllowedChanged);
    connect(m_release, &QPushButton::clicked, this, &LiveBar::releaseRequested);
    connect(m_detach, &QPushButton::clicked, this, &LiveBar::detachRequested);
    setStatus({});
}

void LiveBar::setStatus(const live::Status& status) {
    const bool isAttached = status.condition != Condition::Finished;
    const bool isSampling = status.condition == Condition::Sampling;
    const bool isCalm =
        isSampling ? status.mismatch.empty() : !isAttached || status.condition == Condition::Connecting;
    m_badge->setText(isSampling ? tr("Live") : isAttached ? tr("Waiting") : tr("Detached"));
    m_message->setLine(headline(status), !isCalm || !status.fileProblem.empty());
    m_counts->setText(status.counts.frames > 0 ? toQt(status.counts.describe()) : QString());

    m_poke->setVisible(!status.pokes.empty());
    if (!status.pokes.empty()) {
        using Outcome = live::PokeReport::Outcome;
        const live::PokeReport& last = status.pokes.back();
        m_poke->setLine(toQt(last.describe()),
                        last.outcome == Outcome::Refused || last.outcome == Outcome::Overwritten);
    }

    const bool canWrite = isAttached && status.mismatch.empty();
    m_follow->setEnabled(isAttached);
    m_allow->setEnabled(canWrite || (isAttached && status.writesAllowed));
    m_allow->setChecked(status.writesAllowed);
    m_mode->setEnabled(canWrite && status.writesAllowed);
    m_release->setVisible(isAttached && !status.held.empty());
    m_release->setText(tr("Release %1").arg(status.held.size()));
    m_release->setToolTip(theme::plainToolTip(tr("Stop holding %1").arg(toQt(listOf(status.held)))));
    m_detach->setEnabled(isAttached);
}

void LiveBar::setFollowing(bool following) {
    m_follow->setChecked(following);
}

bool LiveBar::isFollowing() const {
    return m_follow->isChecked();
}

live::PokeMode LiveBar::pokeMode() const {
    return m_mode->currentIndex() == 0 ? live::PokeMode::Once : live::PokeMode::Hold;
}

} // namespace camscope
