#include "widgets/dialogs/attach_dialog.h"

#include "core/emulator/field_map.h"
#include "core/live/launch.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/dialog_parts.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QTreeWidget>

namespace camscope {
namespace {

constexpr auto scanInterval = std::chrono::milliseconds(1500);

/// The target, the profile and what it is about. The profile's files follow.
constexpr int fixedRows = 3;

/// Why the profile's addresses cannot be worked out with `files`; empty if they can.
QString symbolProblem(const ProfilePtr& profile, const RoleFiles& files) {
    try {
        const guest::FieldMap map(profile, guest::symbolsForAttaching(*profile, files));
        return {};
    } catch (const Error& error) {
        return toQt(error.what());
    }
}

QStringList cellsOf(const live::Emulator& emulator) {
    const QString game = toQt(emulator.game.id + ' ' + emulator.game.title).trimmed();
    if (!emulator.problem.empty())
        return {toQt(emulator.name), AttachDialog::tr("Not ready"), {}};
    return {toQt(emulator.name), game.isEmpty() ? AttachDialog::tr("No id") : game,
            emulator.profile ? toQt(emulator.profile->name) : AttachDialog::tr("None matches")};
}

QLabel* wrappingLabel(const char* role) {
    QLabel* label = theme::plainLabel({}, role);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    return label;
}

} // namespace

AttachDialog::AttachDialog(live::Places places, QWidget* parent)
    : QDialog(parent), m_places(std::move(places)), m_problem(makeProblemLabel()) {
    setWindowTitle(tr("Attach to an emulator"));
    m_problem->setMinimumHeight(2 * fontMetrics().lineSpacing());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Cancel)->setToolTip(tr("Close without attaching"));
    m_attach = buttons->addButton(tr("&Attach"), QDialogButtonBox::AcceptRole);
    m_attach->setObjectName("attach");
    m_attach->setToolTip(tr("Start recording. Nothing is written to the game until you allow it"));
    m_attach->setDefault(true);
    QPushButton* launching = buttons->addButton(tr("&Start an Emulator…"), QDialogButtonBox::ResetRole);
    launching->setAutoDefault(false);
    launching->setToolTip(tr("Some systems let camscope read only a program that it has started"));
    connect(launching, &QPushButton::clicked, this, [this] {
        if (const QString path = QFileDialog::getOpenFileName(this, tr("Start an Emulator")); !path.isEmpty())
            launch(path);
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(theme::plainLabel(tr("Emulators on this machine"), "heading"));
    layout->addWidget(makeList(), 1);
    layout->addLayout(makeForm());
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    resize(720, 480);

    for (const std::string& name : builtInProfileNames())
        offer(openProfile("profile:" + name));
    refresh();
}

QWidget* AttachDialog::makeList() {
    m_list = new QTreeWidget;
    m_list->setHeaderLabels({tr("Emulator"), tr("Game"), tr("Profile")});
    m_list->setAccessibleName(tr("Emulators"));
    m_list->setToolTip(tr("The emulators that are running"));
    m_list->setRootIsDecorated(false);
    m_list->setAllColumnsShowFocus(true);
    m_list->setColumnWidth(0, 270);
    m_list->setColumnWidth(1, 170);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &AttachDialog::adoptCurrentEmulator);
    connect(m_list, &QTreeWidget::itemClicked, this, &AttachDialog::adoptCurrentEmulator);
    connect(m_list, &QTreeWidget::itemDoubleClicked, m_attach, &QPushButton::click);

    m_nothing = wrappingLabel("dim");
    m_nothing->setObjectName("nothing");
    m_nothing->setText(tr("Looking…"));
    m_nothing->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_pages = new QStackedWidget;
    m_pages->addWidget(m_nothing);
    m_pages->addWidget(m_list);
    return m_pages;
}

QLayout* AttachDialog::makeForm() {
    m_target = new QLineEdit;
    m_target->setObjectName("target");
    m_target->setPlaceholderText("pid:N, gdb:HOST:PORT, gdb:SOCKET, pine[:SLOT], retroarch[:PORT] or auto");
    m_target->setToolTip(tr("What to attach to. A GDB server halts the game on each frame, which is exact"));
    connect(m_target, &QLineEdit::textChanged, this, &AttachDialog::refresh);

    m_profile = new QComboBox;
    m_profile->setObjectName("profile");
    m_profile->setPlaceholderText(tr("Choose a profile"));
    m_profile->setToolTip(tr("A profile says where a game keeps its camera"));
    m_profile->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_profile, &QComboBox::currentIndexChanged, this, &AttachDialog::askForFiles);
    connect(m_profile, &QComboBox::activated, this, [this] { m_isProfileUsers = true; });
    auto* profileLabel = new QLabel(tr("&Profile"));
    profileLabel->setBuddy(m_profile);
    m_about = wrappingLabel("dim");
    m_about->setMinimumHeight(2 * fontMetrics().lineSpacing());

    m_form = new QFormLayout;
    m_form->addRow(tr("&Target"), m_target);
    m_form->addRow(profileLabel, withBrowseButton(m_profile,
                                                  {tr("From &file…"), tr("Open a profile"),
                                                   tr("Profiles (*.json);;All files (*)")},
                                                  [this](const QString& path) { addProfile(path); }));
    m_form->addRow(QString(), m_about);
    return m_form;
}

void AttachDialog::addProfile(const QString& location) {
    try {
        const ProfilePtr opened = openProfile(location.toStdString());
        offer(opened);
        m_profile->setCurrentIndex(m_profile->count() - 1);
        m_isProfileUsers = true;
    } catch (const Error& error) {
        m_problem->setText(toQt(error.what()));
        return;
    }
    if (isVisible())
        scan();
}

void AttachDialog::launch(const QString& program) {
    try {
        live::launchEmulator(program.toStdString());
        refresh();
    } catch (const Error& error) {
        m_problem->setText(toQt(error.what()));
    }
}

void AttachDialog::offer(const ProfilePtr& profile) {
    m_profiles.push_back(profile);
    m_profile->addItem(toQt(profile->name));
    m_profile->setItemData(m_profile->count() - 1, theme::plainToolTip(toQt(profile->location)),
                           Qt::ToolTipRole);
}

void AttachDialog::setDiscovery(const live::Discovery& discovery) {
    QString text = tr("None was found. Start a game, and it will appear here. These were tried:");
    for (const std::string& line : discovery.tried)
        text += "\n\n" + toQt(line) + '.';
    m_nothing->setText(text);
    m_pages->setCurrentIndex(discovery.emulators.empty() ? 0 : 1);

    const auto isSame = [](const live::Emulator& a, const live::Emulator& b) {
        return a.target == b.target && a.problem == b.problem && cellsOf(a) == cellsOf(b);
    };
    if (std::ranges::equal(m_emulators, discovery.emulators, isSame))
        return;
    {
        const QSignalBlocker quiet(m_list);
        m_emulators = discovery.emulators;
        m_list->clear();
        for (const live::Emulator& emulator : m_emulators)
            m_list->addTopLevelItem(new QTreeWidgetItem(cellsOf(emulator)));
    }
    // What the user has typed stays.
    const live::Emulator* named = emulatorNamed(m_target->text());
    if (named != nullptr || !m_target->isModified())
        m_list->setCurrentItem(
            m_list->topLevelItem(named != nullptr ? static_cast<int>(named - m_emulators.data()) : 0));
    refresh();
}

live::SamplerOptions AttachDialog::options() const {
    return {.profile = profile(),
            .files = files(),
            .target = live::parseTarget(m_target->text().trimmed().toStdString()),
            .places = m_places};
}

void AttachDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    scan();
}

void AttachDialog::hideEvent(QHideEvent* event) {
    // Stop scanning: PCSX2 serves one client at a time, and the sampler is about to connect.
    m_scanner = {};
    QDialog::hideEvent(event);
}

void AttachDialog::scan() {
    m_scanner = {};
    // The user's own profiles come first.
    m_scanner = std::jthread(
        [this, profiles = std::vector(m_profiles.rbegin(), m_profiles.rend())](const std::stop_token& stop) {
            try {
                while (true) {
                    live::Discovery discovery = live::discover(m_places, profiles, stop);
                    if (stop.stop_requested())
                        return;
                    QMetaObject::invokeMethod(
                        this, [this, discovery = std::move(discovery)] { setDiscovery(discovery); },
                        Qt::QueuedConnection);
                    live::rest(scanInterval, stop);
                }
            } catch (const live::Stopped&) {
                return;
            }
        });
}

ProfilePtr AttachDialog::profile() const {
    return m_profile->currentIndex() < 0 ? nullptr : m_profiles[m_profile->currentIndex()];
}

RoleFiles AttachDialog::files() const {
    RoleFiles given;
    for (const auto& [role, edit] : m_files) {
        if (!edit->text().isEmpty())
            given[role] = edit->text().toStdString();
    }
    return given;
}

const live::Emulator* AttachDialog::emulatorNamed(const QString& target) const {
    const auto found = std::ranges::find_if(m_emulators, [&](const live::Emulator& emulator) {
        return toQt(live::toText(emulator.target)) == target.trimmed();
    });
    return found == m_emulators.end() ? nullptr : &*found;
}

void AttachDialog::adoptCurrentEmulator() {
    if (m_list->currentItem() == nullptr)
        return;
    const live::Emulator& emulator = m_emulators[m_list->indexOfTopLevelItem(m_list->currentItem())];
    m_target->setText(toQt(live::toText(emulator.target)));
    const auto match = std::ranges::find(m_profiles, emulator.profile);
    if (!m_isProfileUsers)
        m_profile->setCurrentIndex(match == m_profiles.end() ? -1
                                                             : static_cast<int>(match - m_profiles.begin()));
}

void AttachDialog::askForFiles() {
    m_files.clear();
    while (m_form->rowCount() > fixedRows)
        m_form->removeRow(fixedRows);
    const ProfilePtr chosen = profile();
    m_about->setText(chosen ? toQt(chosen->about) : QString());
    if (chosen && !chosen->verification.empty())
        m_about->setText(
            tr("%1 Verification: %2").arg(m_about->text(), toQt(chosen->verification)).trimmed());
    checkSymbols();
    // Most profiles need their programs only to be emulated.
    if (m_symbolProblem.isEmpty())
        return;
    for (const ProfileFile* file : chosen->roles()) {
        auto* edit = m_files[file->role] = new QLineEdit;
        edit->setPlaceholderText(toQt(file->about));
        edit->setToolTip(theme::plainToolTip(tr("For its symbols: %1").arg(toQt(file->about))));
        connect(edit, &QLineEdit::editingFinished, this, &AttachDialog::checkSymbols);
        m_form->addRow(theme::plainLabel(toQt(file->role)),
                       withBrowseButton(edit, {tr("Browse…"), tr("Choose the game's file")},
                                        [this, edit](const QString& path) {
                                            edit->setText(path);
                                            checkSymbols();
                                        }));
    }
}

void AttachDialog::checkSymbols() {
    m_symbolProblem = profile() ? symbolProblem(profile(), files()) : QString();
    refresh();
}

QString AttachDialog::obstacle() const {
    if (m_target->text().trimmed().isEmpty())
        return tr("Choose an emulator, or type a target.");
    try {
        live::parseTarget(m_target->text().trimmed().toStdString());
    } catch (const Error& error) {
        return toQt(error.what());
    }
    if (!profile())
        return tr("Choose the game's profile, or open one from a file.");
    return m_symbolProblem;
}

QString AttachDialog::caution() const {
    const live::Emulator* emulator = emulatorNamed(m_target->text());
    if (emulator == nullptr || !emulator->problem.empty())
        return emulator != nullptr ? toQt(emulator->problem) : QString();
    const ProfilePtr chosen = profile();
    if (chosen && emulator->console.value_or(chosen->console) != chosen->console)
        return tr("This profile is for another console.");
    if (chosen && emulator->profile != chosen && !chosen->identity.isEmpty())
        return tr(
            "The game was not recognised as this profile's. Unless it is, nothing can be written to it.");
    return {};
}

void AttachDialog::refresh() {
    const QString stops = obstacle();
    const QString warns = caution();
    m_attach->setEnabled(stops.isEmpty());
    m_problem->setText(warns.isEmpty() || stops.isEmpty() ? stops + warns : warns + '\n' + stops);
}

} // namespace camscope
