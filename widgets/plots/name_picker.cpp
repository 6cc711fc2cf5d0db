#include "widgets/plots/name_picker.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QScreen>
#include <QSortFilterProxyModel>
#include <QStringListModel>

namespace camscope {

NamePicker::NamePicker(const QStringList& names, QWidget* parent)
    : QFrame(parent, Qt::Popup), m_filter(new QLineEdit), m_list(new QListView) {
    setAttribute(Qt::WA_DeleteOnClose);
    setFrameShape(StyledPanel);
    resize(260, 300);

    auto* filtered = new QSortFilterProxyModel(this);
    filtered->setSourceModel(new QStringListModel(names, this));
    filtered->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_list->setModel(filtered);
    m_list->setUniformItemSizes(true);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setCurrentIndex(filtered->index(0, 0));
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->installEventFilter(this);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 4);
    column->setSpacing(4);
    column->addWidget(m_filter);
    column->addWidget(m_list);

    connect(m_filter, &QLineEdit::textChanged, this, [this, filtered](const QString& text) {
        filtered->setFilterFixedString(text.trimmed());
        // A name typed in full wins over longer ones that contain it.
        const QModelIndex top = filtered->index(0, 0);
        m_list->setCurrentIndex(
            filtered->match(top, Qt::DisplayRole, text.trimmed(), 1, Qt::MatchFixedString).value(0, top));
    });
    connect(m_filter, &QLineEdit::returnPressed, this, [this] { choose(m_list->currentIndex()); });
    connect(m_list, &QListView::clicked, this, &NamePicker::choose);
}

void NamePicker::popUpAt(const QWidget& anchor) {
    const QPoint above = anchor.mapToGlobal(QPoint(0, -height()));
    const bool fits = above.y() >= anchor.screen()->availableGeometry().top();
    move(fits ? above : anchor.mapToGlobal(QPoint(0, anchor.height())));
    show();
    m_filter->setFocus();
}

bool NamePicker::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
            QCoreApplication::sendEvent(m_list, event);
            return true;
        }
    }
    return QFrame::eventFilter(watched, event);
}

void NamePicker::choose(const QModelIndex& index) {
    if (!index.isValid())
        return;
    Q_EMIT chosen(index.data().toString());
    close();
}

} // namespace camscope
