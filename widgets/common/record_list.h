#pragma once

#include <QTreeWidget>

namespace camscope {

/// A short list whose cells can be typed into and whose rows can be removed. It only reports what the user
/// asks for: its rows change through setRows() alone. Its actions() are added to its context menu.
class RecordList : public QTreeWidget {
    Q_OBJECT

public:
    struct Column {
        QString toolTip;
        bool isEditable = false;
        bool stretches = false;
        bool isDim = false;
    };

    struct Row {
        QStringList cells;
        std::optional<bool> isOn{}; ///< With it, the row has a switch.

        friend bool operator==(const Row&, const Row&) = default;
    };

    /// `whenEmpty` is shown while there are no rows.
    RecordList(std::vector<Column> columns, QString whenEmpty, QWidget* parent = nullptr);

    void setRows(std::vector<Row> rows);
    void choose(std::size_t row);
    void typeInto(std::size_t row, int column);

    QSize minimumSizeHint() const override { return {0, 2 * fontMetrics().height()}; }

Q_SIGNALS:
    void chosen(std::size_t row);
    void switched(std::size_t row, bool isOn);
    void typed(std::size_t row, int column, const QString& text);
    void removalRequested(std::size_t row);

protected:
    void changeEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void fill();
    int firstEditableColumn() const;
    void reportChange(const QTreeWidgetItem* item, int column);

    std::vector<Column> m_columns;
    std::vector<Row> m_rows;
    QString m_whenEmpty;
    QIcon m_removeIcon;
};

} // namespace camscope
