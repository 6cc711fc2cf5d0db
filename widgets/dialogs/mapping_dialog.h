#pragma once

#include "camscope/formats/mapping.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QTableWidget;

namespace camscope {

/// Asks which of a log's columns are its camera. It can be accepted only with a mapping that fits.
class MappingDialog : public QDialog {
    Q_OBJECT

public:
    MappingDialog(const QString& fileName, LogPreview preview, QWidget* parent = nullptr);

    Mapping mapping() const;

private:
    struct Chooser {
        QString role;
        QComboBox* box = nullptr;
    };

    QTableWidget* makeTable();
    QLayout* makeForm();
    QComboBox* addChooser(const QString& role, const std::string& chosen, const QString& noneText);
    QLayout* addTriple(const QString& role, const Mapping::Triple& chosen);
    void suggestRest(std::size_t xChooser);
    QString problem() const;
    void refresh();
    void saveAs();

    LogPreview m_preview;
    std::vector<Chooser> m_choosers; ///< The eye's three, the look-at's three, the fov and the frame.
    QTableWidget* m_table = nullptr;
    QComboBox* m_up = nullptr;
    QComboBox* m_handedness = nullptr;
    QDoubleSpinBox* m_scale = nullptr;
    QLabel* m_problem = nullptr;
    QPushButton* m_open = nullptr;
    QPushButton* m_save = nullptr;
};

} // namespace camscope
