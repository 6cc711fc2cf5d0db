#pragma once

#include <QTreeWidget>

#include <optional>

namespace camscope {

/// Lists the cameras of everything that is open, with buttons that make one A or B and that close its source.
/// It only reports what the user asks for.
class SourceList : public QTreeWidget {
    Q_OBJECT

public:
    struct Row {
        QString name; ///< Of its source; empty if the row before has the same source.
        QString kind; ///< How the camera is known.
        QString toolTip;
        bool isEdited = false;

        friend bool operator==(const Row&, const Row&) = default;
    };

    explicit SourceList(QWidget* parent = nullptr);

    void setRows(std::vector<Row> rows, int a, std::optional<int> b);

Q_SIGNALS:
    void aChosen(int row);

    /// Also for the row that is B already.
    void bChosen(int row);
    void closeRequested(int row);

protected:
    void changeEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    int rowHeight() const { return fontMetrics().height() + 9; }
    void addRow();
    void colourRows();

    std::vector<Row> m_rows;
};

} // namespace camscope
