#pragma once

#include "camscope/model/recording.h"
#include "widgets/dialogs/mapping_question.h"

class QButtonGroup;
class QComboBox;

namespace camscope {

/// Asks which engine wrote a log, and plays its camera as each would have it.
class ConventionDialog : public MappingQuestion {
    Q_OBJECT

public:
    ConventionDialog(Recording log, LogPreview preview, QWidget* parent = nullptr);

    Mapping mapping() const override;

private:
    CameraLayout withChosenUnit(CameraLayout layout) const;
    void showPreviews();

    Recording m_log;
    LogPreview m_preview;
    QButtonGroup* m_cards;
    QComboBox* m_turn;
};

} // namespace camscope
