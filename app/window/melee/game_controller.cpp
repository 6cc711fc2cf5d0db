#include "app/window/melee/game_controller.h"

#include "app/sources/file_source.h"
#include "app/sources/game_setting.h"
#include "app/window/actions.h"
#include "app/window/files/recent_files.h"
#include "app/window/melee/document_tuning.h"
#include "core/formats/melee/open_melee.h"
#include "core/formats/slippi/packed_replays.h"
#include "widgets/common/qt_text.h"

#include <QFileDialog>
#include <QMenu>

namespace camscope {
namespace {

using melee::PathKind;

QString gameFileName(const std::string& path) {
    return QFileInfo(QDir::cleanPath(toQt(path))).fileName();
}

bool showsReplay(const Document& document) {
    const auto* file = document.isOpen() ? qobject_cast<FileSource*>(document.contents().a.source) : nullptr;
    return file != nullptr && file->reading().isReplay;
}

} // namespace

GameController::GameController(Document& document, const Actions& actions, QWidget& window)
    : m_document(document), m_window(window) {
    connect(actions.game, &QMenu::aboutToShow, this, [this, &actions] { fillGameMenu(*actions.game); });
    connect(actions.stagePresets, &QMenu::aboutToShow, this,
            [this, &actions] { fillPresetMenu(*actions.stagePresets); });
}

bool GameController::takeOpened(const QString& path) {
    const PathKind kind = melee::kindOfPath(path.toStdString());
    if (kind != PathKind::Disc && kind != PathKind::FighterFile)
        return false;
    use(path, nullptr);
    return true;
}

QStringList GameController::takeDropped(QStringList paths) {
    const bool hasReplay = std::ranges::any_of(
        paths, [](const QString& path) { return slippi::mayHoldReplays(path.toStdString()); });
    const melee::StageEntry* played = hasReplay ? nullptr : playedStage();
    paths.removeIf([&](const QString& path) {
        if (!(hasReplay || showsReplay(m_document)) ||
            melee::kindOfPath(path.toStdString()) != PathKind::StageFile)
            return takeOpened(path);
        const melee::StageEntry* named = melee::stageOfFile(gameFileName(path.toStdString()).toStdString());
        if (named != nullptr && played != nullptr && named != played)
            return false;
        use(path, played);
        return true;
    });
    return paths;
}

const melee::StageEntry* GameController::playedStage() const {
    return showsReplay(m_document) ? melee::stageOf(m_document.recording()) : nullptr;
}

void GameController::use(const QString& path, const melee::StageEntry* stage) {
    if (path.isEmpty())
        return;
    const bool isDisc = melee::kindOfPath(path.toStdString()) == PathKind::Disc;
    try {
        GameSetting::instance().use(path.toStdString(), stage);
    } catch (const Error& error) {
        Q_EMIT m_document.problemReported(toQt(error.what()));
        return;
    }
    Q_EMIT m_document.problemReported({});
    Q_EMIT m_document.noted(
        (isDisc ? tr("Replays now take their numbers from %1. File → Your Melee opens its stages.")
                : tr("Until camscope closes, replays take their numbers from %1."))
            .arg(gameFileName(path.toStdString())));
}

void GameController::fillGameMenu(QMenu& menu) {
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    const std::vector<std::string> paths = GameSetting::instance().paths();
    for (const std::string& path : paths)
        menu.addAction(tr("In use: %1").arg(gameFileName(path).replace('&', "&&")))->setEnabled(false);
    menu.addSeparator();
    menu.addAction(tr("Choose a &Disc, Stage or Fighter File…"), this,
                   [this] { use(recent_files::browseForGame(&m_window), playedStage()); });
    menu.addAction(tr("Choose an &Extracted Folder…"), this, [this] {
        use(QFileDialog::getExistingDirectory(&m_window, tr("Choose an Extracted Disc"),
                                              recent_files::lastFolder()),
            nullptr);
    });
    if (paths.empty())
        return;
    fillStageMenu(*menu.addMenu(tr("Open a &Stage")));
    menu.addAction(tr("&Forget, and Use the Built-in Numbers"), &GameSetting::instance(),
                   &GameSetting::forget);
}

void GameController::fillStageMenu(QMenu& menu) {
    std::map<std::string_view, std::string> locations;
    for (const std::string& path : GameSetting::instance().paths()) {
        for (auto& [stage, location] : melee::stagesAt(path))
            locations[stage->name] = std::move(location);
    }
    for (const auto& [name, location] : locations)
        menu.addAction(toQt(name), this, [this, path = toQt(location)] { Q_EMIT openRequested(path); });
    if (locations.empty())
        menu.addAction(tr("None can be read"))->setEnabled(false);
}

void GameController::fillPresetMenu(QMenu& menu) {
    menu.clear();
    if (!m_document.isOpen())
        return;
    int number = 0;
    for (const melee::TourStop& stop : melee::stopsIn(m_document.recording()))
        menu.addAction(QString("&%1 %2").arg(++number).arg(toQt(stop.name)), this,
                       [this, stop] { showPreset(stop); });
}

void GameController::showPreset(const melee::TourStop& preset) {
    // A subject that the user has dragged would stay where it was put.
    const Schema& schema = m_document.recording().schema();
    const auto movesSubject = [&](const ListedEdit& listed) {
        const Edit& edit = listed.edit;
        return listed.isOn && edit.frames.contains(preset.frames.last) &&
               schema[edit.field].name.starts_with("in.subject.");
    };
    if (std::ranges::any_of(m_document.tuning().current().edits, movesSubject)) {
        m_document.changeTuning(toQt(preset.name), [&](Tuning& tuning) {
            for (ListedEdit& listed : tuning.current().edits)
                listed.isOn = listed.isOn && !movesSubject(listed);
        });
    }
    m_document.view().setCursor(preset.frames.last);
}

} // namespace camscope
