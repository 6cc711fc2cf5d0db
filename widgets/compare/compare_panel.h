#pragma once

#include "camscope/analysis/tolerance.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace camscope {

/// As it stands in the box for the tolerance.
QString toleranceText(std::optional<double> tolerance);

/// Chooses the two cameras of a comparison and how strictly they are held together, and shows the report.
class ComparePanel : public QWidget {
    Q_OBJECT

public:
    struct Choices {
        std::vector<ToleranceRule> rules;
        std::optional<std::int64_t> offset; ///< B's frame number less A's.
        bool findOffset = false;
    };

    /// What stands in the boxes.
    struct Typed {
        QString tolerance;
        QString ignore;
        QString offset;
    };

    /// `actions` become buttons beside the report.
    explicit ComparePanel(const QList<QAction*>& actions, QWidget* parent = nullptr);

    /// `first` and `second` are places in `titles`, which for B go on with `onlySecond`.
    void setSides(const QStringList& titles, const QStringList& onlySecond, int first,
                  std::optional<int> second);

    /// While `title` is not empty, A is that camera and cannot be chosen. It lasts until setSides().
    void fixFirst(const QString& title);

    Typed typed() const;
    void setTyped(const Typed& typed);

    /// Goes back to no offset and nothing ignored, with `tolerance` for every float if there is one.
    void resetChoices(std::optional<double> tolerance);

    /// Throws an Error for text that cannot be read.
    Choices choices() const;

    void setReport(const QString& report);

Q_SIGNALS:
    void sidesChosen(int first, std::optional<int> second);
    void choicesChanged();

private:
    QLineEdit* makeBox(const char* name, const QString& placeholder, const QString& toolTip) const;

    QComboBox* m_first;
    QComboBox* m_second;
    QLineEdit* m_offset;
    QLineEdit* m_tolerance;
    QLineEdit* m_ignore;
    QPlainTextEdit* m_report;
};

} // namespace camscope
