#include "app/window/status_line.h"

#include "app/document/background_task.h"
#include "app/document/document.h"
#include "widgets/common/theme.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace camscope {

StatusLine::StatusLine(const Document& document, QWidget* parent)
    : QStatusBar(parent), m_document(document), m_provenance(theme::plainLabel({}, "badge")),
      m_source(theme::plainLabel()), m_edits(theme::plainLabel()), m_note(theme::plainLabel({}, "dim")),
      m_progress(new QProgressBar), m_cancel(new QToolButton), m_warnings(new QToolButton) {
    setSizeGripEnabled(false);
    setContentsMargins(6, 0, 6, 0);
    setFixedHeight(fontMetrics().height() + 14);
    m_provenance->setObjectName("standing");
    m_source->setObjectName("source");
    m_source->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_edits->setStyleSheet("color: " + theme::edited.name());
    m_edits->setToolTip(tr("E lists the edits, and S shows what they did to the score"));
    m_progress->setFixedWidth(120);
    m_progress->setTextVisible(false);
    m_cancel->setText(tr("Cancel"));
    m_cancel->setToolTip(tr("Stop this work"));
    m_warnings->setIcon(theme::icon("warning"));
    m_warnings->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    // Permanent, since a menu's empty status tip would hide the others.
    addPermanentWidget(m_provenance);
    addPermanentWidget(m_source, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_note, m_progress, m_cancel, m_edits, m_warnings})
        addPermanentWidget(widget);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_provenance, m_progress, m_cancel, m_warnings})
        widget->hide();

    connect(&document, &Document::opened, this, &StatusLine::showSource);
    connect(&document, &Document::extended, this, &StatusLine::showSource);
    connect(&document, &Document::workChanged, this, &StatusLine::showWork);
    connect(&document, &Document::runAdvanced, this, &StatusLine::showRun);
    connect(m_cancel, &QToolButton::clicked, this, [this] { m_taskOnShow->cancel(); });
    connect(m_warnings, &QToolButton::clicked, this, &StatusLine::warningsRequested);
}

void StatusLine::watch(BackgroundTask& task) {
    connect(&task, &BackgroundTask::progressed, this, [this, &task](const QString& title, double share) {
        m_taskOnShow = &task;
        m_cancel->show();
        showProgress(title, share);
    });
    connect(&task, &BackgroundTask::ended, this, [this, &task] {
        if (m_taskOnShow != &task)
            return;
        m_cancel->hide();
        showNote({});
    });
}

void StatusLine::showNote(const QString& note) {
    m_note->setText(note);
    m_progress->hide();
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
    m_warnings->setText(warnings.size() == 1 ? tr("1 warning") : tr("%1 warnings").arg(warnings.size()));
    m_warnings->setToolTip(theme::plainToolTip(warnings.join('\n')));
    m_warnings->setVisible(!warnings.isEmpty());
}

void StatusLine::setVerdict(const QString& verdict) {
    m_verdict = verdict;
    showSummary();
}

void StatusLine::showSummary() {
    const SourceInfo& source = m_document.recording().source;
    QString finding = m_verdict;
    if (const auto& evidence = source.evidence; evidence && finding.isEmpty()) {
        finding = QString("%1%2: %3")
                      .arg(toQt(evidence->label), m_document.run().edits().empty() ? "" : tr(" before edits"),
                           toQt(evidence->text));
    }
    m_source->setText(toQt(source.name) + (finding.isEmpty() ? "" : "   ·   " + finding));
}

void StatusLine::showWork() {
    const Tuning& tuning = m_document.work().tuning;
    const std::size_t edits = m_document.run().edits().size();
    const bool hasVariants = tuning.variants.size() > 1;
    m_edits->setText((hasVariants
                          ? fontMetrics().elidedText(toQt(tuning.current().name), Qt::ElideRight, 160) + ": "
                          : QString()) +
                     (edits == 1 ? tr("1 edit") : tr("%1 edits").arg(edits)));
    m_edits->setVisible(edits > 0 || hasVariants);
    if (m_cancel->isHidden())
        showNote({});
}

void StatusLine::showRun() {
    const Run& run = m_document.run();
    showSummary();
    if (!m_cancel->isHidden())
        return;
    if (run.finished() && !m_progress->isHidden())
        showNote({});
    else if (!run.finished())
        showProgress(tr("Running the rig"),
                     static_cast<double>(run.computed()) / run.recording()->frameCount);
}

void StatusLine::showProgress(const QString& title, double share) {
    m_note->setText(title);
    m_progress->setValue(static_cast<int>(100 * share));
    m_progress->show();
}

} // namespace camscope
