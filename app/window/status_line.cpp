#include "app/window/status_line.h"

#include "app/window/actions.h"
#include "core/base/text.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QAction>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace camscope {

StatusLine::StatusLine(Document& document, const Actions& actions)
    : m_document(document), m_provenance(theme::plainLabel({}, "badge")), m_source(theme::plainLabel()),
      m_edits(theme::plainLabel({}, "edited")), m_note(theme::plainLabel({}, "dim")),
      m_progress(new QProgressBar), m_cancel(new QToolButton), m_warnings(new QToolButton) {
    setSizeGripEnabled(false);
    setContentsMargins(6, 0, 6, 0);
    setFixedHeight(fontMetrics().height() + 14);
    m_provenance->setObjectName("provenance");
    m_source->setObjectName("source");
    m_source->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_edits->setToolTip(tr("E lists the edits, and S shows what they did to the score"));
    m_note->setObjectName("note");
    m_progress->setFixedWidth(120);
    m_progress->setTextVisible(false);
    m_cancel->setObjectName("cancelJob");
    m_cancel->setText(tr("Cancel"));
    m_cancel->setToolTip(tr("Stop this work"));
    m_cancel->setFocusPolicy(Qt::NoFocus);
    m_warnings->setIcon(theme::icon("warning", theme::warning));
    m_warnings->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    // Permanent, since a menu's empty status tip would hide the others.
    addPermanentWidget(m_provenance);
    addPermanentWidget(m_source, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_note, m_progress, m_cancel, m_edits, m_warnings})
        addPermanentWidget(widget);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_provenance, m_progress, m_cancel, m_warnings})
        widget->hide();

    connect(m_warnings, &QToolButton::clicked, actions.showSource, &QAction::trigger);
    connect(m_cancel, &QToolButton::clicked, this, [this] {
        if (JobSlot* job = m_document.jobs().newestTitled()) {
            m_lastNote = tr("Cancelled: %1").arg(job->title());
            job->cancelForUser();
        }
    });
    m_progressDelay.setSingleShot(true);
    m_progressDelay.setInterval(150);
    connect(&m_progressDelay, &QTimer::timeout, this, &StatusLine::showProgress);
    connectDocument();
}

void StatusLine::connectDocument() {
    const auto followWork = [this] {
        if (!m_progress->isHidden())
            showProgress();
        else if (!m_progressDelay.isActive())
            m_progressDelay.start();
    };
    const auto setNote = [this](const QString& note) {
        m_lastNote = note;
        if (m_progress->isHidden())
            m_note->setText(note);
    };
    const ActiveRun* active = &m_document.active();
    connect(&m_document.jobs(), &JobRunner::statusChanged, this, followWork);
    connect(active, &ActiveRun::advanced, this, followWork);
    connect(active, &ActiveRun::advanced, this, &StatusLine::showSummary);
    connect(active, &ActiveRun::restarted, this, &StatusLine::showSource);
    connect(active, &ActiveRun::extended, this, &StatusLine::showSource);
    connect(&m_document.analysis(), &AnalysisScheduler::resultChanged, this, &StatusLine::showSummary);
    connect(&m_document, &Document::changed, this, &StatusLine::showEdits);
    connect(&m_document, &Document::noted, this, setNote);
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, this, [setNote] { setNote({}); });
}

void StatusLine::showSource() {
    const SourceInfo& source = m_document.recording().source;
    QString provenance = toQt(nameOf(source.provenance));
    provenance[0] = provenance[0].toUpper();
    m_provenance->setText(provenance);
    m_provenance->setToolTip(theme::plainToolTip(toQt(source.summary)));
    m_provenance->show();

    m_source->setToolTip(theme::plainToolTip(toQt(source.evidence.value_or(Property{}).detail)));

    QStringList warnings;
    for (const std::string& warning : source.warnings)
        warnings << toQt(warning);
    m_warnings->setText(toQt(counted(warnings.size(), "warning")));
    m_warnings->setToolTip(theme::plainToolTip(warnings.join('\n')));
    m_warnings->setVisible(!warnings.isEmpty());
}

void StatusLine::showSummary() {
    const SourceInfo& source = m_document.recording().source;
    QString finding = m_document.analysis().result().verdict();
    if (const auto& evidence = source.evidence; evidence && finding.isEmpty()) {
        finding = QString("%1%2: %3")
                      .arg(toQt(evidence->label), m_document.run().edits().empty() ? "" : tr(" before edits"),
                           toQt(evidence->text));
    }
    m_source->setText(toQt(source.name) + (finding.isEmpty() ? "" : "   ·   " + finding));
}

void StatusLine::showEdits() {
    if (!m_document.isOpen())
        return;
    const Tuning& tuning = m_document.tuning();
    const std::size_t edits = m_document.run().edits().size();
    const bool hasVariants = tuning.variants.size() > 1;
    m_edits->setText((hasVariants
                          ? fontMetrics().elidedText(toQt(tuning.current().name), Qt::ElideRight, 160) + ": "
                          : QString()) +
                     toQt(counted(edits, "edit")));
    m_edits->setVisible(edits > 0 || hasVariants);
}

void StatusLine::showProgress() {
    const JobSlot* job = m_document.jobs().newestTitled();
    const bool isRunning = m_document.isOpen() && !m_document.run().finished();
    m_cancel->setVisible(job != nullptr);
    m_progress->setVisible(job != nullptr || isRunning);
    m_note->setText(job != nullptr ? job->title() : isRunning ? tr("Running the rig") : m_lastNote);
    if (job != nullptr)
        m_progress->setValue(static_cast<int>(100 * job->share()));
    else if (isRunning)
        m_progress->setValue(
            static_cast<int>(100.0 * m_document.run().computed() / m_document.recording().frameCount));
}

} // namespace camscope
