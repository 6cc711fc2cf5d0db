#include "widgets/code/writer_panel.h"

#include "widgets/common/rich_text.h"
#include "widgets/common/theme.h"

#include <QFontDatabase>
#include <QScrollBar>

namespace camscope {
namespace {

using guest::Author;
using guest::LastWrite;

QString placeOf(Address address, const std::string& symbol) {
    return symbol.empty() ? "0x" + hexOf(address)
                          : rich::escaped(symbol) + ' ' + rich::dimmed("0x" + hexOf(address));
}

QString valueOf(const LastWrite& write) {
    QString after = write.after ? toQt(toText(*write.after)) : QString();
    if (!write.before)
        return after;
    if (write.before == write.after)
        return after + ' ' + rich::dimmed(WriterPanel::tr("(as it was before)"));
    return toQt(toText(*write.before)) + " → " + after;
}

QString propertiesOf(const LastWrite& write) {
    QString rows;
    if (const auto store = std::ranges::find(write.listing, write.pc, &guest::ListedInstruction::address);
        store != write.listing.end())
        rows += rich::propertyRow(
            WriterPanel::tr("Instruction"),
            QString("<b style='color:%1'>%2</b>").arg(theme::accent.name(), rich::escaped(store->text)));
    if (write.frame) {
        rows += rich::propertyRow(WriterPanel::tr("Frame"),
                                  QString("<a href='%1' style='color:%2'>%1</a>")
                                      .arg(QString::number(*write.frame), theme::accent.name()));
    } else if (write.author != Author::Nobody) {
        rows +=
            rich::propertyRow(WriterPanel::tr("Frame"), WriterPanel::tr("In the set-up, before the first"));
    }
    rows += rich::propertyRow(WriterPanel::tr("Value"), valueOf(write));
    rows += rich::propertyRow(WriterPanel::tr("Address"), "0x" + hexOf(write.address.value_or(0)));
    if (write.author == Author::Guest || write.author == Author::HostStub) {
        rows += rich::propertyRow(
            WriterPanel::tr("Returns to"),
            write.caller == guest::returnSentinel
                ? WriterPanel::tr("camscope, from the profile's %1").arg(rich::escaped(write.key))
                : placeOf(write.caller, write.callerSymbol));
    }
    return "<table cellspacing='2'>" + rows + "</table>";
}

QString listingOf(const LastWrite& write) {
    QString lines;
    for (const guest::ListedInstruction& instruction : write.listing) {
        const QString text = hexOf(instruction.address) + "  " + rich::escaped(instruction.text);
        lines += instruction.address == write.pc
                     ? QString("<b style='color:%1'>&gt; %2</b>\n").arg(theme::accent.name(), text)
                     : rich::dimmed("  " + text) + '\n';
    }
    const QString family = QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
    return lines.isEmpty() ? QString()
                           : QString("<pre style=\"font-family:'%1'\">%2</pre>").arg(family, lines);
}

QString htmlOf(const LastWrite& write) {
    const QString name = "<b>" + rich::escaped(write.field) + "</b>";
    const QString note = write.note.empty() ? QString() : "<br>" + rich::dimmed(rich::escaped(write.note));
    if (!write.address)
        return name + note;
    return name + ": " + rich::escaped(describeAuthor(write)) + note + propertiesOf(write) + listingOf(write);
}

} // namespace

WriterPanel::WriterPanel(QWidget* parent) : QTextBrowser(parent) {
    setAccessibleName(tr("Last writer"));
    setToolTip(tr("The last store to the chosen field, up to the cursor's frame"));
    document()->setDocumentMargin(8);
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { Q_EMIT frameChosen(link.toString().toLongLong()); });
    setWrite(std::nullopt);
}

void WriterPanel::setWrite(const std::optional<guest::LastWrite>& write) {
    const QString html = write
                             ? htmlOf(*write)
                             : rich::dimmed(tr("Choose a field to see the instruction that last wrote it."));
    if (html == m_html)
        return;
    const int scrolled = verticalScrollBar()->value();
    setHtml(m_html = html);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace camscope
