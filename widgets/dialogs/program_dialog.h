#pragma once

#include "camscope/model/recording.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace camscope {

/// Asks for the command of a program that is to be the rig, and for the folder to run it in.
class ProgramDialog : public QDialog {
    Q_OBJECT

public:
    explicit ProgramDialog(const ProgramCommand& offered, QWidget* parent = nullptr);

    ProgramCommand command() const;

private:
    void refresh();

    QLineEdit* m_command;
    QLineEdit* m_folder;
    QLabel* m_problem;
    QPushButton* m_run = nullptr;
};

} // namespace camscope
