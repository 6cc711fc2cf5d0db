#pragma once

#include "camscope/model/recording.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSpinBox;

namespace camscope {

/// Chooses among a recording's cameras and takes. Each part shows only where there are several.
class TakeChooser : public QWidget {
    Q_OBJECT

public:
    explicit TakeChooser(QWidget* parent = nullptr);

    void setRecording(const Recording& recording);

Q_SIGNALS:
    void chosen(camscope::TakeIndex take);

private:
    std::shared_ptr<const Takes> m_takes;
    QLabel* m_cameraTitle;
    QComboBox* m_camera;
    QLabel* m_takeTitle;
    QSpinBox* m_take;
    QStringList m_cameraNames;
};

} // namespace camscope
