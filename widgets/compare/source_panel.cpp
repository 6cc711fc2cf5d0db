#include "widgets/compare/source_panel.h"

#include "camscope/model/rig.h"
#include "widgets/common/rich_text.h"

#include <QScrollBar>

namespace camscope {
namespace {

QString rowOf(const Property& property) {
    const QString detail =
        property.detail.empty() ? QString() : "<br>" + rich::dimmed(rich::escaped(property.detail));
    return rich::propertyRow(rich::escaped(property.label), rich::escaped(property.text) + detail);
}

QString rowsOf(const QString& title, const Recording& recording, bool showsFigures) {
    const SourceInfo& source = recording.source;
    QString rows;
    for (const std::string& warning : source.warnings)
        rows += rich::propertyRow(SourcePanel::tr("Warning"), rich::escaped(warning), theme::warning);
    rows += rich::propertyRow(
        title, QString("<b>%1</b>. %2")
                   .arg(rich::escaped(nameOf(source.provenance)), rich::escaped(source.summary)));
    if (const auto& evidence = source.evidence; evidence && (showsFigures || evidence->detail.empty()))
        rows += rowOf(*evidence);
    else if (evidence)
        rows += rich::propertyRow(rich::escaped(evidence->label),
                                  QString("%1. <a href='figures'>%2</a>")
                                      .arg(rich::escaped(evidence->text), SourcePanel::tr("Figures")));
    if (!source.estimates.empty())
        rows += rich::propertyRow(
            SourcePanel::tr("Estimates"),
            SourcePanel::tr(
                "Numbers marked ≈ in the inspector are estimates, and so is all that follows from them."));
    for (const Property& property : source.properties)
        rows += rowOf(property);
    rows += rich::propertyRow(SourcePanel::tr("Rig"), rich::escaped(recording.camera().info().title));
    return rows;
}

} // namespace

SourcePanel::SourcePanel(QWidget* parent) : QTextBrowser(parent) {
    setFocusPolicy(Qt::NoFocus);
    document()->setDocumentMargin(8);
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, [this] {
        m_showsFigures = true;
        refresh();
    });
}

void SourcePanel::setRecordings(RecordingPtr first, RecordingPtr second) {
    m_first = std::move(first);
    m_second = std::move(second);
    refresh();
}

void SourcePanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && m_first)
        refresh();
    QTextBrowser::changeEvent(event);
}

void SourcePanel::refresh() {
    const QString rows = m_second ? rowsOf(tr("Camera A"), *m_first, m_showsFigures) +
                                        "<tr><td colspan=2><hr></td></tr>" +
                                        rowsOf(tr("Camera B"), *m_second, m_showsFigures)
                                  : rowsOf(tr("Camera"), *m_first, m_showsFigures);
    if (rows == std::exchange(m_html, rows))
        return;
    const int scrolled = verticalScrollBar()->value();
    setHtml("<table cellspacing='3'>" + rows + "</table>");
    verticalScrollBar()->setValue(scrolled);
}

} // namespace camscope
