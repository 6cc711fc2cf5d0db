#pragma once

#include "widgets/dialogs/mapping_question.h"

class QBoxLayout;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QTableWidget;

namespace camscope {

/// Asks which of a log's columns are its camera. It can be accepted only with a mapping that fits.
class MappingDialog : public MappingQuestion {
    Q_OBJECT

public:
    MappingDialog(const QString& fileName, LogPreview preview, QWidget* parent = nullptr);

    Mapping mapping() const override;

private:
    /// The box for one column of a part, or with no part for the frame.
    struct Chooser {
        std::optional<CameraPart> part;
        QString role;
        QComboBox* box = nullptr;
    };

    QTableWidget* makeTable();
    QLayout* makeForm();
    QLayout* makeDirectionRow();
    QComboBox* addChooser(std::optional<CameraPart> part, const QString& role, const std::string& chosen,
                          const QString& noneText);
    void addPart(QBoxLayout& row, CameraPart part, const QString& role, const QString& noneText = {});
    void suggestRest(std::size_t first);

    /// False for the forms of direction that are not the chosen one.
    bool isInUse(const Chooser& chooser) const;
    QString problem() const;
    void refresh();
    void saveAs();

    LogPreview m_preview;
    std::vector<Chooser> m_choosers;
    QTableWidget* m_table = nullptr;
    QComboBox* m_direction = nullptr;
    QComboBox* m_convention = nullptr;
    QComboBox* m_up = nullptr;
    QComboBox* m_handedness = nullptr;
    QDoubleSpinBox* m_scale = nullptr;
    QLabel* m_problem = nullptr;
    QPushButton* m_open = nullptr;
    QPushButton* m_save = nullptr;
};

} // namespace camscope
