#pragma once

#include "camscope/analysis/compare.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace camscope {

/// The tolerance as its text box shows it.
QString toleranceText(std::optional<double> tolerance);

/// Chooses the two cameras of a comparison and its tolerances, and shows the report.
class ComparePanel : public QWidget {
    Q_OBJECT

public:
    /// The text in the boxes.
    struct Typed {
        QString tolerance;
        QString ignore;
        QString offset;
    };

    /// `actions` become buttons beside the report.
    explicit ComparePanel(const QList<QAction*>& actions, QWidget* parent = nullptr);

    /// `first` and `second` are indices into `titles`. B's list continues with `onlySecond`.
    void setSides(const QStringList& titles, const QStringList& onlySecond, int first,
                  std::optional<int> second);

    /// While `title` is not empty, A is that camera and cannot be chosen. It lasts until setSides().
    void fixFirst(const QString& title);

    Typed typed() const;
    void setTyped(const Typed& typed);

    /// Goes back to no offset and nothing ignored, with `tolerance` for every float if there is one.
    void resetChoices(std::optional<double> tolerance);

    /// Throws an Error for text that cannot be read.
    CompareOptions choices() const;

    /// The box that keeps the verdict to the take on show is offered only where there are others.
    void setHasTakes(bool hasTakes);
    void setShownTakeOnly(bool isOnly);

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
    QCheckBox* m_overlap;
    QCheckBox* m_shownTakeOnly;
    QPlainTextEdit* m_report;
};

} // namespace camscope
