#pragma once

#include "core/formats/profile/profile.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace camscope {

/// Asks for a profile, the files that it wants and the inputs. It can be accepted only when all are there.
class EmulateDialog : public QDialog {
    Q_OBJECT

public:
    /// `openName` is what the window has open, which may serve as the inputs; empty if there is nothing.
    explicit EmulateDialog(const QString& openName, QWidget* parent = nullptr);

    /// Chooses a file or "profile:NAME", and fills in those of `files` that it wants.
    void chooseProfile(const QString& location, const RoleFiles& files = {});

    /// With the user's symbols, and with no checksums if the program is modded.
    ProfilePtr profile() const;
    RoleFiles files() const;

    /// A file or "demo:NAME"; empty for what the window has open.
    QString inputs() const;

private:
    QLayout* fileRow(QLineEdit* box, const QString& title) const;
    void loadProfile();
    QString problem() const;
    void refresh();

    bool m_hasOpenFile;
    ProfilePtr m_profile;
    QString m_profileProblem;
    QFormLayout* m_form;
    QComboBox* m_profiles;
    QLabel* m_about;
    std::vector<std::pair<const ProfileFile*, QLineEdit*>> m_roles;
    QLineEdit* m_inputs;
    QLineEdit* m_symbols;
    QCheckBox* m_isModded;
    QLabel* m_problem;
    QPushButton* m_run = nullptr;
};

} // namespace camscope
