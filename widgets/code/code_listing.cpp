#include "widgets/code/code_listing.h"

#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QEvent>
#include <QFontDatabase>
#include <QHeaderView>

namespace camscope {
namespace {

enum ListingColumn : std::uint8_t { RunsColumn, AddressColumn, TextColumn, NoteColumn };

} // namespace

CodeListing::CodeListing(QWidget* parent) : QTreeWidget(parent) {
    setAccessibleName(tr("Instructions"));
    setToolTip(tr(
        "Bright instructions ran on this frame, as many times as the number says. Click one to go there."));
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(8.5);
    setFont(fixed);
    setColumnCount(4);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    header()->setMinimumSectionSize(0);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (const QVariant pc = item != nullptr ? item->data(RunsColumn, Qt::UserRole) : QVariant();
            pc.isValid())
            Q_EMIT instructionChosen(pc.toUInt());
    });
}

void CodeListing::showInstruction(const std::shared_ptr<const guest::FrameTrace>& trace, Address pc) {
    const QSignalBlocker quiet(this);
    const Address start = trace ? trace->functionAt(pc)->first : 0;
    const bool isNew = trace != m_trace || start != m_start;
    m_trace = trace;
    m_start = start;
    m_pc = pc;
    if (isNew)
        fill();
    if (const auto row = m_rows.find(pc); row != m_rows.end()) {
        const bool isInView = !isNew && viewport()->rect().contains(visualItemRect(row->second).center());
        setCurrentItem(row->second);
        if (!isInView)
            scrollToItem(row->second, PositionAtCenter);
    }
}

void CodeListing::fill() {
    clear();
    m_rows.clear();
    if (!m_trace)
        return;
    const auto end = m_trace->instructions.upper_bound(m_trace->functions.at(m_start).end - 1);
    for (auto entry = m_trace->instructions.lower_bound(m_start); entry != end; ++entry) {
        const auto& [pc, instruction] = *entry;
        if (const auto& line = instruction.source) {
            auto* item = new QTreeWidgetItem(
                this, {QString("%1:%2  %3")
                           .arg(toQt(line->file), QString::number(line->number), toQt(line->text))});
            item->setFirstColumnSpanned(true);
            item->setFlags(Qt::ItemIsEnabled);
            item->setForeground(RunsColumn, theme::accent);
        }
        const bool hasRun = instruction.runs > 0;
        auto* item = m_rows[pc] =
            new QTreeWidgetItem(this, {hasRun ? QString::number(instruction.runs) + QChar(0xD7) : QString(),
                                       hexOf(pc), toQt(instruction.text), toQt(instruction.note)});
        item->setData(RunsColumn, Qt::UserRole, pc);
        item->setToolTip(NoteColumn, theme::plainToolTip(toQt(instruction.note)));
        for (const ListingColumn column : {RunsColumn, AddressColumn, TextColumn, NoteColumn})
            item->setForeground(column, !hasRun                ? theme::translucent(theme::dim, 150)
                                        : column == TextColumn ? theme::ink
                                                               : theme::dim);
    }
    const int digit = fontMetrics().horizontalAdvance('0');
    setColumnWidth(RunsColumn, 5 * digit);
    setColumnWidth(AddressColumn, 10 * digit);
    resizeColumnToContents(TextColumn);
}

void CodeListing::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && m_trace)
        showInstruction(std::exchange(m_trace, nullptr), m_pc);
    QTreeWidget::changeEvent(event);
}

} // namespace camscope
