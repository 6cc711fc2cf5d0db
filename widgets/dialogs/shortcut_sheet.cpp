#include "widgets/dialogs/shortcut_sheet.h"

#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMenuBar>
#include <QScreen>
#include <QTextBrowser>

namespace camscope {
namespace {

using Rows = QList<std::pair<QString, QString>>;

QString tr(const char* text) {
    return QDialog::tr(text);
}

Rows shortcutsOf(const QMenu& menu) {
    Rows rows;
    const auto add = [&](const QAction& action, const QString& prefix) {
        if (!action.shortcut().isEmpty() && action.isVisible())
            rows.append({action.shortcut().toString(QKeySequence::NativeText),
                         QString(prefix + action.text()).remove('&').remove(u'…')});
    };
    for (const QAction* action : menu.actions()) {
        add(*action, {});
        for (const QAction* inner : action->menu() != nullptr ? action->menu()->actions() : QList<QAction*>())
            add(*inner, action->text() + ": ");
    }
    return rows;
}

Rows mouseRows() {
    return {{tr("Drag"), tr("Orbit the world view; move a handle; scrub")},
            {tr("Right-drag"), tr("Pan the world view; select frames")},
            {tr("Wheel"), tr("Zoom the view or the timeline")},
            {tr("Click"), tr("Select a shape; go to a place on the path")},
            {tr("Double-click"), tr("Maximise a view or a tab, or restore it")},
            {tr("Right-click"), tr("Show what applies there")},
            {tr("Drag a value"), tr("Change it; Shift is finer, Ctrl coarser")},
            {tr("Esc"), tr("Cancel a drag")}};
}

QString sectionOf(const QString& title, const Rows& rows) {
    QString html = QString("<h4>%1</h4><table>").arg(title.toHtmlEscaped());
    for (const auto& [keys, does] : rows)
        html += QString("<tr><td width=100 style='color:%1'>%2</td><td>%3</td></tr>")
                    .arg(theme::accent.name(), keys.toHtmlEscaped(), does.toHtmlEscaped());
    return html + "</table>";
}

} // namespace

void showShortcutSheet(const QMenuBar& menus, QWidget* parent) {
    QList<std::pair<QString, Rows>> sections{{tr("Mouse"), mouseRows()}};
    for (const QAction* title : menus.actions())
        sections.append({title->text().remove('&'), shortcutsOf(*title->menu())});

    // The longest first, each into the column that is shortest so far.
    std::ranges::stable_sort(sections, std::greater(),
                             [](const auto& section) { return section.second.size(); });
    std::array<QString, 3> columns;
    std::array<qsizetype, 3> lengths{};
    for (const auto& [title, rows] : sections) {
        const auto column = std::ranges::min_element(lengths) - lengths.begin();
        columns[column] += sectionOf(title, rows);
        lengths[column] += rows.size() + 2;
    }
    auto* text = new QTextBrowser;
    text->setHtml(
        QString("<table cellpadding=10 width=100%><tr><td>%1</td><td>%2</td><td>%3</td></tr></table>")
            .arg(columns[0], columns[1], columns[2]));

    auto* sheet = new QDialog(parent);
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    sheet->setWindowTitle(tr("Keyboard and Mouse"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, sheet, &QDialog::close);
    auto* column = new QVBoxLayout(sheet);
    column->addWidget(text);
    column->addWidget(buttons);
    sheet->resize(QSize(1060, 780).boundedTo(sheet->screen()->availableSize() - QSize(40, 60)));
    sheet->show();
}

} // namespace camscope
