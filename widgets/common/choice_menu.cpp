#include "widgets/common/choice_menu.h"

#include "widgets/common/field_text.h"

#include <QAbstractItemView>
#include <QMenu>

namespace camscope {

void showChoiceMenu(QAbstractItemView& view, const QModelIndex& cell, const Field& field, Value current,
                    const std::function<void(Value)>& choose) {
    auto* menu = new QMenu(&view);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Choice& choice : field.choices) {
        const Value value = Value::ofInteger(choice.value);
        QAction* action = menu->addAction(valueText(field, value), &view, [choose, value] { choose(value); });
        action->setCheckable(true);
        action->setChecked(value == current);
        if (value == current)
            menu->setActiveAction(action);
    }
    menu->addSeparator();
    menu->addAction(QObject::tr("Another number…"), &view,
                    [&view, kept = QPersistentModelIndex(cell)] { view.edit(kept); });
    menu->popup(view.viewport()->mapToGlobal(view.visualRect(cell).bottomLeft()));
}

} // namespace camscope
