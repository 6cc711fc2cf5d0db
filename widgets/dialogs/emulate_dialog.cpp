#include "widgets/dialogs/emulate_dialog.h"

#include "camscope/base/error.h"
#include "core/formats/demo.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/dialog_parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFile>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace camscope {
namespace {

/// The rows of the profile, its description, the inputs and the symbols. Those of the roles follow.
constexpr int fixedRowCount = 4;

QString describe(const Profile& profile) {
    QStringList lines;
    if (profile.isDemoGuest)
        lines << EmulateDialog::tr("A demo guest: a program written for camscope, not the game's code.");
    if (!profile.about.empty())
        lines << toQt(profile.about);
    if (!profile.verification.empty())
        lines << EmulateDialog::tr("Verification: %1").arg(toQt(profile.verification));
    return lines.join('\n');
}

} // namespace

EmulateDialog::EmulateDialog(const QString& openName, QWidget* parent)
    : QDialog(parent), m_hasOpenFile(!openName.isEmpty()), m_form(new QFormLayout), m_profiles(new QComboBox),
      m_about(theme::plainLabel({}, "dim")), m_inputs(new QLineEdit), m_symbols(new QLineEdit),
      m_isModded(new QCheckBox(tr("The program is &modded, so do not check its size and checksum"))),
      m_problem(makeProblemLabel()) {
    setWindowTitle(tr("Emulate"));
    for (const std::string& name : builtInProfileNames()) {
        if (const ProfilePtr profile = openProfile(std::string(profilePrefix) + name);
            profile->canBeEmulated())
            m_profiles->addItem(toQt(profile->name), toQt(profile->location));
    }
    m_profiles->setAccessibleName(tr("Profile"));
    m_profiles->setToolTip(tr("Says which code to run, and where it keeps its camera"));
    m_profiles->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QLayout* profileRow = withBrowseButton(
        m_profiles, {tr("From &file…"), tr("Open a profile"), tr("Profiles (*.json);;All files (*)")},
        [this](const QString& path) { chooseProfile(path); });

    m_about->setWordWrap(true);
    m_inputs->setObjectName("inputs");
    m_inputs->setPlaceholderText(m_hasOpenFile ? tr("What is open: %1").arg(openName)
                                               : tr("A trace, a replay or demo:NAME"));
    m_inputs->setToolTip(tr("The guest is run once for each of its frames"));
    m_form->addRow(tr("Profile"), profileRow);
    m_form->addRow(QString(), m_about);
    m_form->addRow(tr("Inputs"), fileRow(m_inputs, tr("Inputs")));
    m_symbols->setPlaceholderText(tr("Optional: a symbol list, linker map or ELF file"));
    m_form->addRow(tr("Symbols"), fileRow(m_symbols, tr("Symbols")));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_run = buttons->addButton(tr("&Run"), QDialogButtonBox::AcceptRole);
    m_run->setToolTip(tr("Run the guest's code in camscope's own emulator"));
    m_run->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_profiles, &QComboBox::currentIndexChanged, this, &EmulateDialog::loadProfile);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(theme::plainLabel(tr("Run a game's own camera code"), "heading"));
    layout->addLayout(m_form);
    layout->addWidget(m_isModded);
    layout->addStretch();
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    resize(680, 380);
    loadProfile();
}

QLayout* EmulateDialog::fileRow(QLineEdit* box, const QString& title) const {
    box->setAccessibleName(title);
    connect(box, &QLineEdit::textChanged, this, &EmulateDialog::refresh);
    return withBrowseButton(box, {tr("Browse…"), tr("Choose the file: %1").arg(title)},
                            [box](const QString& path) { box->setText(path); });
}

void EmulateDialog::chooseProfile(const QString& location, const RoleFiles& files) {
    {
        const QSignalBlocker quiet(m_profiles);
        if (m_profiles->findData(location) < 0)
            m_profiles->addItem(QFileInfo(location).fileName(), location);
        m_profiles->setCurrentIndex(m_profiles->findData(location));
    }
    loadProfile();
    for (const auto& [file, box] : m_roles) {
        if (const auto given = files.find(file->role); given != files.end())
            box->setText(toQt(given->second.string()));
    }
}

void EmulateDialog::loadProfile() {
    // Each demo guest has a demo of the same name, which gives the default inputs.
    const QString demo = m_profiles->currentData().toString().replace(toQt(profilePrefix), toQt(demoPrefix));
    if (!m_hasOpenFile && (m_inputs->text().isEmpty() || m_inputs->text().startsWith("demo:guest-")))
        m_inputs->setText(demo.startsWith("demo:guest-") ? demo : QString());
    m_roles.clear();
    while (m_form->rowCount() > fixedRowCount)
        m_form->removeRow(fixedRowCount);
    m_profile.reset();
    m_profileProblem = tr("Choose a profile.");
    try {
        if (m_profiles->count() > 0)
            m_profile = openProfile(m_profiles->currentData().toString().toStdString());
    } catch (const Error& error) {
        m_profileProblem = toQt(error.what());
    }
    m_isModded->setVisible(m_profile && std::ranges::any_of(m_profile->programs, [](const ProfileFile& file) {
                               return file.size || !file.sha1.empty();
                           }));
    m_about->setText(m_profile ? describe(*m_profile) : QString());

    for (const ProfileFile* file : m_profile ? m_profile->roles() : std::vector<const ProfileFile*>()) {
        auto* box = new QLineEdit;
        const QString about = file->about.empty() ? tr("A file of yours") : toQt(file->about);
        box->setPlaceholderText(file->optional ? tr("Optional: %1").arg(about) : about);
        box->setToolTip(theme::plainToolTip(about));
        box->setObjectName(toQt(file->role));
        m_form->addRow(theme::plainLabel(toQt(file->role)), fileRow(box, toQt(file->role)));
        m_roles.emplace_back(file, box);
    }
    refresh();
}

ProfilePtr EmulateDialog::profile() const {
    const std::vector<std::string> symbols(m_symbols->text().isEmpty() ? 0 : 1,
                                           m_symbols->text().toStdString());
    return m_profile
               ? withUsersChoices(*m_profile, symbols, m_isModded->isChecked() && !m_isModded->isHidden())
               : nullptr;
}

RoleFiles EmulateDialog::files() const {
    RoleFiles files;
    for (const auto& [file, box] : m_roles) {
        if (!box->text().isEmpty())
            files[file->role] = box->text().toStdString();
    }
    return files;
}

QString EmulateDialog::inputs() const {
    return m_inputs->text();
}

QString EmulateDialog::problem() const {
    if (!m_profile)
        return m_profileProblem;
    if (!m_profile->canBeEmulated())
        return tr(R"(This profile lacks "programs" or "frame", so it can be attached but not emulated.)");
    for (const auto& [file, box] : m_roles) {
        if (box->text().isEmpty() && !file->optional)
            return tr("Choose the file for \"%1\".").arg(toQt(file->role));
        if (!box->text().isEmpty() && !QFileInfo(box->text()).isFile())
            return tr("There is no file %1.").arg(box->text());
    }
    if (inputs().isEmpty())
        return m_hasOpenFile ? QString() : tr("Choose the inputs.");
    const bool isThere = inputs().startsWith(toQt(demoPrefix)) || QFileInfo(inputs()).isFile();
    return isThere ? QString() : tr("There is no file %1.").arg(inputs());
}

void EmulateDialog::refresh() {
    m_problem->setText(problem());
    m_run->setEnabled(m_problem->text().isEmpty());
}

} // namespace camscope
