#pragma once

#include "core/formats/session/comparison_settings.h"

#include <QWidget>

#include <optional>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace camscope {

/// Chooses the two cameras of a comparison and its tolerances, and shows the report.
class ComparePanel : public QWidget {
    Q_OBJECT

public:
    /// `actions` become buttons beside the report.
    explicit ComparePanel(const QList<QAction*>& actions, QWidget* parent = nullptr);

    /// `first` and `second` are indices into `titles`. B's list continues with `onlySecond`.
    void setSides(const QStringList& titles, const QStringList& onlySecond, int first,
                  std::optional<int> second);

    /// Only a change is shown, so that a box is not emptied while the user types in it.
    void setSettings(const ComparisonSettings& settings);

    /// The box that keeps the verdict to the take on show is offered only where there are others.
    void setHasTakes(bool hasTakes);

    void setReport(const QString& report);

Q_SIGNALS:
    void sidesChosen(int first, std::optional<int> second);
    void settingsEntered(const camscope::ComparisonSettings& settings);

private:
    QLineEdit* makeBox(const char* name, const QString& placeholder, const QString& toolTip) const;
    QComboBox* makeChoice(const char* name, const QString& toolTip,
                          const QList<std::pair<QString, QString>>& items) const;
    void reportSettings();

    ComparisonSettings m_settings;
    QComboBox* m_first;
    QComboBox* m_second;
    QLineEdit* m_offset;
    QLineEdit* m_tolerance;
    QLineEdit* m_ignore;
    QComboBox* m_by;
    QComboBox* m_align;
    QCheckBox* m_overlap;
    QCheckBox* m_shownTakeOnly;
    QPlainTextEdit* m_report;
};

} // namespace camscope
