#include "app/sources/attaching.h"

#include "app/document/files.h"
#include "app/window/actions.h"
#include "app/window/comparing.h"
#include "app/window/saver.h"
#include "camscope/base/error.h"
#include "camscope/model/simulate.h"
#include "widgets/common/live_bar.h"
#include "widgets/common/theme.h"
#include "widgets/compare/compare_panel.h"
#include "widgets/dialogs/attach_dialog.h"

#include <QAction>
#include <QFile>
#include <QScopedValueRollback>

namespace camscope {
namespace {

constexpr int tickMs = 33;

/// Frames that come so soon after a save do not count against it, or leaving through Save would never end.
constexpr int graceAfterSaveMs = 1000;

bool hasWildState(const Recording& recording, FrameIndex from) {
    return std::ranges::any_of(recording.columns, [&](const Column& column) {
        const Field& field = recording.rig->schema().require(column.name());
        return !column.isInput() &&
               !std::ranges::all_of(column.cells().subspan(from), [&](std::uint32_t bits) {
                   return field.accepts({column.type(), bits});
               });
    });
}

} // namespace

Attaching::Attaching(const WindowParts& parts, Saver& saver)
    : m_parts(parts), m_saver(saver), m_bar(new LiveBar) {
    m_bar->hide();
    m_timer.setInterval(tickMs);
    m_sinceSave.start();
    connect(&m_timer, &QTimer::timeout, this, &Attaching::tick);
    connect(parts.actions.attach, &QAction::triggered, this, &Attaching::ask);
    connect(&saver, &Saver::saved, this, [this] { m_sinceSave.start(); });
    connect(&parts.document, &Document::editsDiverted, this, &Attaching::poke);
    connect(&parts.files, &Files::opened, this, [this] {
        if (!m_isActing)
            abandon();
    });
    // The user may go on working while the game is waited for.
    connect(&parts.document, &Document::workChanged, this, [this] { m_leave = Leave::Needed; });
    connectBar();
}

Attaching::~Attaching() {
    const QSignalBlocker quiet(this);
    m_shown.reset();
    abandon();
}

void Attaching::connectBar() {
    connect(&m_parts.document, &Document::cursorMoved, this, [this] {
        if (!m_isActing && m_shown)
            m_bar->setFollowing(false);
    });
    connect(m_parts.actions.last, &QAction::triggered, this, [this] { m_bar->setFollowing(true); });
    connect(m_bar, &LiveBar::followingChanged, this, &Attaching::follow);
    connect(m_bar, &LiveBar::writesAllowedChanged, this, [this](bool allowed) {
        m_sampler->allowWrites(allowed);
        Q_EMIT refused({});
    });
    const Actions& actions = m_parts.actions;
    connect(actions.followLive, &QAction::triggered, this,
            [this] { m_bar->setFollowing(!m_bar->isFollowing()); });
    connect(actions.allowWrites, &QAction::triggered, this,
            [this] { Q_EMIT m_bar->writesAllowedChanged(!m_sampler->status().writesAllowed); });
    connect(actions.detach, &QAction::triggered, m_bar, &LiveBar::detachRequested);
    connect(this, &Attaching::attachedChanged, this, [this, &actions] {
        for (QAction* action : {actions.followLive, actions.allowWrites, actions.detach})
            action->setVisible(isAttached());
    });
    connect(m_bar, &LiveBar::releaseRequested, this, [this] { m_sampler->releaseHeld(); });
    connect(m_bar, &LiveBar::detachRequested, this, [this] { m_sampler->detach(); });
}

void Attaching::ask() {
    auto* dialog = new AttachDialog(m_places, &m_parts.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_parts.files.guarded([this, options = dialog->options()] { start(options); });
    });
    dialog->open();
}

void Attaching::start(live::SamplerOptions options) {
    abandon();
    try {
        m_file = Autosave::reserve(tr("%1 (live)").arg(toQt(options.profile->name)));
        options.sessionFile = toPath(m_file->path());
        m_sampler = std::make_unique<live::Sampler>(std::move(options));
    } catch (const Error& error) {
        m_file.reset();
        Q_EMIT refused(toQt(error.what()));
        return;
    }
    m_leave = Leave::Given;
    m_bar->setFollowing(true);
    m_bar->show();
    m_timer.start();
    tick();
    Q_EMIT attachedChanged();
}

void Attaching::tick() {
    // The status first, so that the snapshot of a sampler that has finished is its last.
    const live::Status status = m_sampler->status();
    m_bar->setStatus(status);
    if (const RecordingPtr snapshot = m_sampler->snapshot(); snapshot && snapshot != m_shown)
        show(snapshot);
    if (status.condition == live::Condition::Finished)
        finish();
}

void Attaching::show(const RecordingPtr& snapshot) {
    if (!m_shown && m_leave == Leave::Needed) {
        m_leave = Leave::Asked;
        m_parts.files.guarded([this] { m_leave = Leave::Given; });
    }
    if (!m_shown && m_leave != Leave::Given)
        return;
    const QScopedValueRollback acting(m_isActing, true);
    const std::vector<OpenFile> files{fileOf(snapshot)};
    if (std::exchange(m_shown, snapshot)) {
        m_parts.files.setList(files);
        m_parts.comparing.extend(files);
    } else {
        SavedComparison sides{{0, true}, {}, {}, {}, {}};
        if (canSimulate(*snapshot))
            sides.second = SideChoice{0, false};
        sides.tolerance = toleranceText(snapshot->tolerance).toStdString();
        m_parts.files.show(files, {.comparison = sides});
        m_parts.document.setEditRoute(Document::EditRoute::Game);
        m_saver.noteOpened(m_file->name());
        Q_EMIT attachedChanged();
    }
    m_hasUncountedFrames =
        m_saver.isSaving() || (!m_saver.path().isEmpty() && !m_sinceSave.hasExpired(graceAfterSaveMs));
    if (!m_hasUncountedFrames)
        m_saver.noteChangeKeptElsewhere();
    follow();
}

OpenFile Attaching::fileOf(const RecordingPtr& snapshot) {
    // Sifting all of the state for each snapshot is left until there is something to sift out.
    m_hasWildState = m_hasWildState || hasWildState(*snapshot, m_shown ? m_shown->frameCount : 0);
    OpenFile file;
    file.whole = snapshot;
    file.sides = {m_hasWildState ? observedSideOf(snapshot) : Side{snapshot, snapshot}};
    if (canSimulate(*snapshot))
        file.sides.push_back(rigSideOf(snapshot));
    return file;
}

void Attaching::follow() {
    const QScopedValueRollback acting(m_isActing, true);
    if (m_shown && m_bar->isFollowing())
        m_parts.document.setCursor(maxFrameCount);
}

void Attaching::poke(const EditList& edits) {
    if (!m_sampler->status().writesAllowed) {
        Q_EMIT refused(
            tr("Nothing was written: the game is attached read-only. Tick Allow writes to change it."));
        return;
    }
    for (const Edit& edit : edits)
        m_sampler->poke(m_parts.document.run().rig().schema()[edit.field].name, edit.value,
                        m_bar->pokeMode());
}

void Attaching::finish() {
    if (m_shown && m_hasUncountedFrames)
        m_saver.noteChangeKeptElsewhere();
    if (m_shown && m_saver.isModified())
        m_saver.takeOver(std::exchange(m_file, nullptr));
    // What was recorded but never shown is left to be offered at the next start.
    if (!m_shown)
        m_file.reset();
    abandon();
}

void Attaching::abandon() {
    if (!m_sampler)
        return;
    m_timer.stop();
    m_bar->hide();
    if (m_shown && m_parts.document.editRoute() == Document::EditRoute::Game)
        m_parts.document.setEditRoute(Document::EditRoute::Rig);
    Q_EMIT refused({});
    if (m_file)
        m_file->discard();
    m_leaving =
        std::jthread([file = std::move(m_file), sampler = std::move(m_sampler)] { sampler->finish(); });
    m_shown.reset();
    m_hasWildState = false;
    Q_EMIT attachedChanged();
}

} // namespace camscope
