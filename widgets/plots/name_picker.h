#pragma once

#include <QFrame>

class QLineEdit;
class QListView;

namespace camscope {

/// A pop-up list of names under a filter box. It deletes itself when it closes.
class NamePicker : public QFrame {
    Q_OBJECT

public:
    NamePicker(const QStringList& names, QWidget* parent);

    /// Opens over `anchor`, or under it if the screen has no room there.
    void popUpAt(const QWidget& anchor);

    bool eventFilter(QObject* watched, QEvent* event) override;

Q_SIGNALS:
    void chosen(const QString& name);

private:
    void choose(const QModelIndex& index);

    QLineEdit* m_filter;
    QListView* m_list;
};

} // namespace camscope
