#include "camscope/widgets/source_panel.h"

#include "camscope/model/rig.h"
#include "camscope/widgets/theme.h"

#include <QScrollBar>

namespace camscope {
namespace {

QString escaped(std::string_view text) {
    return toQt(text).toHtmlEscaped();
}

QString row(const QString& label, const QString& html, QColor colour = theme::dim) {
    return QString("<tr><td style='color:%1; padding-right:10px; white-space:nowrap'>%2</td><td>%3</td></tr>")
        .arg(colour.name(), label, html);
}

QString factRow(const Fact& fact) {
    const QString detail =
        QString("<br><span style='color:%1'>%2</span>").arg(theme::dim.name(), escaped(fact.detail));
    return row(escaped(fact.label), escaped(fact.text) + (fact.detail.empty() ? QString() : detail));
}

QString rowsOf(const QString& title, const Recording& recording) {
    const Source& source = recording.source;
    QString rows;
    for (const std::string& warning : source.warnings)
        rows += row(SourcePanel::tr("Warning"), escaped(warning), theme::warning);
    rows +=
        row(title, QString("<b>%1</b>. %2").arg(escaped(nameOf(source.standing)), escaped(source.summary)));
    if (source.evidence)
        rows += factRow(*source.evidence);
    if (!source.estimates.empty())
        rows += row(
            SourcePanel::tr("Estimates"),
            SourcePanel::tr(
                "Numbers marked ≈ in the inspector are estimates, and so is all that follows from them."));
    for (const Fact& fact : source.facts)
        rows += factRow(fact);
    rows += row(SourcePanel::tr("Rig"), escaped(recording.rig->info().title));
    return rows;
}

} // namespace

SourcePanel::SourcePanel(QWidget* parent) : QTextBrowser(parent) {
    setFocusPolicy(Qt::NoFocus);
    document()->setDocumentMargin(8);
}

void SourcePanel::setRecordings(const Recording& first, const Recording* second) {
    const QString rows = second != nullptr
                             ? rowsOf(tr("Camera A"), first) + "<tr><td colspan=2><hr></td></tr>" +
                                   rowsOf(tr("Camera B"), *second)
                             : rowsOf(tr("Camera"), first);
    if (rows == std::exchange(m_html, rows))
        return;
    const int scrolled = verticalScrollBar()->value();
    setHtml("<table cellspacing='3'>" + rows + "</table>");
    verticalScrollBar()->setValue(scrolled);
}

} // namespace camscope
