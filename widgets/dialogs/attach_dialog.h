#pragma once

#include "core/live/discovery.h"
#include "core/live/sampler.h"

#include <QDialog>

#include <thread>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QStackedWidget;
class QTreeWidget;

namespace camscope {

/// Asks which emulator to attach to, and with which profile. While it is shown it keeps looking in `places`,
/// on a thread of its own. It can be accepted only with a target and a profile that can be read.
class AttachDialog : public QDialog {
    Q_OBJECT

public:
    explicit AttachDialog(live::Places places, QWidget* parent = nullptr);

    /// Offers the profile at `location` and chooses it, or else shows why it cannot be read.
    void addProfile(const QString& location);

    /// Starts an emulator, which the list then finds as it does any other, or else shows why it cannot.
    void launch(const QString& program);

    void setDiscovery(const live::Discovery& discovery);

    /// What was chosen, with no session file. Only for a dialog that was accepted.
    live::SamplerOptions options() const;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeList();
    QLayout* makeForm();
    void offer(const ProfilePtr& profile);
    void scan();
    ProfilePtr profile() const;
    RoleFiles files() const;
    const live::Emulator* emulatorNamed(const QString& target) const;
    void adoptCurrentEmulator();
    void askForFiles();
    void checkSymbols();
    QString obstacle() const;
    QString caution() const;
    void refresh();

    live::Places m_places;
    std::vector<ProfilePtr> m_profiles; ///< In the order of their box.
    std::vector<live::Emulator> m_emulators;
    std::map<std::string, QLineEdit*> m_files; ///< By role.
    QString m_symbolProblem;
    bool m_isProfileUsers = false; ///< The user has chosen it, so no match replaces it.

    QStackedWidget* m_pages = nullptr;
    QTreeWidget* m_list = nullptr;
    QLabel* m_nothing = nullptr;
    QFormLayout* m_form = nullptr;
    QLineEdit* m_target = nullptr;
    QComboBox* m_profile = nullptr;
    QLabel* m_about = nullptr;
    QLabel* m_problem = nullptr;
    QPushButton* m_attach = nullptr;
    std::jthread m_scanner;
};

} // namespace camscope
