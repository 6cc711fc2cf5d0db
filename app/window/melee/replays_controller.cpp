#include "app/window/melee/replays_controller.h"

#include "app/sources/game_setting.h"
#include "app/window/actions.h"
#include "app/window/files/recent_files.h"
#include "core/base/text.h"
#include "core/formats/melee/open_melee.h"
#include "core/formats/overwrite.h"
#include "core/formats/slippi/packed_replays.h"
#include "widgets/common/qt_text.h"
#include "widgets/melee/replays_window.h"

#include <QAction>
#include <QFileDialog>

namespace camscope {
namespace {

QString fullPathOf(const std::string& location) {
    return QFileInfo(toQt(location)).absoluteFilePath();
}

bool actAlike(const melee::GameTuning& a, const melee::GameTuning& b) {
    return std::ranges::all_of(melee::allStages(), [&](const melee::StageEntry& stage) {
        return a.editsFor(&stage) == b.editsFor(&stage);
    });
}

QString describeTuning(const melee::GameTuning& tuning) {
    const auto count = [](std::size_t n) { return toQt(counted(n, "edit")); };
    QStringList used;
    std::size_t unused = tuning.leftOut.size();
    for (const melee::StageTuning& stage : tuning.stages) {
        if (stage.entry == nullptr)
            unused += stage.changes.size();
        else if (!stage.changes.empty())
            used << QObject::tr("%1 on %2").arg(count(stage.changes.size()), toQt(stage.entry->name));
    }
    if (!tuning.constants.empty())
        used << QObject::tr("%1 on every stage").arg(count(tuning.constants.size()));
    QString text = used.isEmpty()
                       ? QObject::tr("No tuning yet. Open a moment and drag a bound, and the table follows.")
                       : QObject::tr("The tuning: %1.").arg(used.join(", "));
    if (unused > 0)
        text += QObject::tr(" Not tried: %1 for part of a match, a subject or an unknown stage.")
                    .arg(count(unused));
    return text;
}

/// Has `tuning` show `edits`, without losing any of its own.
void adoptEdits(Tuning& tuning, const Recording& recording, const EditList& edits) {
    if (melee::GameTuning::of(recording, tuning.current().active()).editsFor(melee::stageOf(recording)) ==
        edits)
        return;
    Variant variant = Tuning::of(edits).current();
    if (tuning == Tuning()) {
        tuning.current() = variant;
        return;
    }
    variant.name = QObject::tr("From the table %1").arg(tuning.variants.size() + 1).toStdString();
    tuning.chosen = tuning.variants.size();
    tuning.variants.push_back(variant);
}

} // namespace

ReplaysController::ReplaysController(Document& document, const Actions& actions, QWidget& window)
    : m_document(document), m_window(window), m_scoring(document.jobs()), m_opening(document.jobs()) {
    m_settling.setSingleShot(true);
    m_settling.setInterval(400);
    connect(&m_settling, &QTimer::timeout, this, &ReplaysController::followTuning);
    connect(&document, &Document::changed, this, [this] {
        if (m_table != nullptr && m_table->isVisible())
            m_settling.start();
    });
    connect(&GameSetting::instance(), &GameSetting::changed, this, [this] {
        if (m_table != nullptr && m_table->isVisible())
            score();
    });
    connect(actions.scoreReplays, &QAction::triggered, this, [this] {
        if (m_paths.empty())
            browse();
        else
            score();
    });
}

bool ReplaysController::take(const QStringList& paths) {
    const auto holdsReplays = [](const QString& path) {
        return melee::kindOfPath(path.toStdString()) == melee::PathKind::Replays;
    };
    const auto isReplay = [](const QString& path) { return slippi::mayHoldReplays(path.toStdString()); };
    const bool areManyReplays = paths.size() > 2 && std::ranges::any_of(paths, isReplay);
    if (!areManyReplays && std::ranges::none_of(paths, holdsReplays))
        return false;
    show(paths);
    return true;
}

void ReplaysController::show(const QStringList& paths) {
    m_paths.clear();
    std::ranges::transform(paths, std::back_inserter(m_paths), &QString::toStdString);
    makeTable();
    m_table->setPlaces(paths);
    score();
}

void ReplaysController::makeTable() {
    if (m_table != nullptr)
        return;
    m_table = new ReplaysWindow(&m_window);
    connect(m_table, &ReplaysWindow::browseRequested, this, &ReplaysController::browse);
    connect(m_table, &ReplaysWindow::scoreRequested, this, &ReplaysController::score);
    connect(m_table, &ReplaysWindow::saveRequested, this, &ReplaysController::askWhere);
    connect(m_table, &ReplaysWindow::momentChosen, this, &ReplaysController::visit);
    connect(m_table, &ReplaysWindow::cancelRequested, &m_scoring, &JobSlot::cancelForUser);
    connect(m_table, &QDialog::finished, &m_scoring, &JobSlot::cancel);
    connect(&m_scoring, &JobSlot::progressed, m_table, &ReplaysWindow::showProgress);
    connect(&m_scoring, &JobSlot::cancelledByUser, m_table,
            [this] { m_table->showStopped(tr("Scoring was cancelled.")); });
}

void ReplaysController::browse() {
    const QString folder = QFileDialog::getExistingDirectory(&m_window, tr("Choose a Folder of Replays"),
                                                             recent_files::lastFolder());
    if (!folder.isEmpty())
        show({folder});
}

void ReplaysController::followTuning() {
    if (!m_document.isDriving() && !actAlike(m_tuning, gameTuningOf(m_document)))
        score();
}

void ReplaysController::score() {
    m_tuning = gameTuningOf(m_document);
    m_table->show();
    m_table->showProgress(0);
    const auto work = [this, paths = m_paths, tuning = m_tuning](const Job& job) {
        const auto editsFor = [&](const melee::StageEntry* stage) { return tuning.editsFor(stage); };
        const auto rows = std::make_shared<std::vector<ReplayRow>>(
            scoreReplays({paths, GameSetting::instance().open(), editsFor}, job.progress));
        return [this, rows] { m_table->setRows(std::move(*rows), describeTuning(m_tuning)); };
    };
    m_scoring.start(tr("Scoring"), work, [this](const QString& message) { m_table->showStopped(message); });
}

void ReplaysController::askWhere() {
    const QString path = QFileDialog::getSaveFileName(
        m_table, tr("Save the Table"), QDir(recent_files::lastFolder()).filePath("scorecard.csv"),
        tr("Tables (*.csv)"));
    if (!path.isEmpty())
        saveTable(path);
}

void ReplaysController::saveTable(const QString& path) {
    const std::vector<ReplayRow> rows = m_table->shownRows();
    try {
        for (const SourceEntry& entry : m_document.contents().sources)
            requireOtherFile(path.toStdString(), entry.source->location());
        saveReplayTable(rows, m_table->hasTuning(), path.toStdString());
        Q_EMIT m_document.noted(tr("Wrote %1").arg(QFileInfo(path).fileName()));
    } catch (const Error& error) {
        m_table->showProblem(toQt(error.what()));
    }
}

void ReplaysController::visit(const QString& location, FrameIndex frame) {
    if (m_document.isDriving())
        return;
    m_opening.start(tr("Opening"), [=, this](const Job& job) {
        return [=, this, reading = FileReading::of(location.toStdString(), {}, job.progress)] {
            showMoment(reading, frame);
        };
    });
}

void ReplaysController::showMoment(const FileReading& reading, FrameIndex frame) {
    const Recording& recording = *reading.data.recording;
    if (!melee::isMatchRecording(recording) || m_document.isDriving())
        return;
    const EditList edits = gameTuningOf(m_document).editsFor(melee::stageOf(recording));
    const QString label = tr("Show %1").arg(toQt(recording.source.name));
    const auto makeA = [&](Source* source, Contents& contents) {
        contents.a = {source, false};
        contents.b.reset();
        adoptEdits(contents.tuningOf(source), recording, edits);
    };
    for (const SourceEntry& entry : m_document.contents().sources) {
        if (fullPathOf(entry.source->location()) == fullPathOf(reading.location)) {
            m_document.change(
                label, [&, source = entry.source.get()](Contents& contents) { makeA(source, contents); });
            m_document.view().setCursor(frame);
            return;
        }
    }
    const auto source = std::make_shared<FileSource>(m_document.jobs(), reading);
    const auto replaceLast = [&](Contents& contents) {
        makeA(source.get(), contents);
        // Looking through the table would otherwise pile up sources. One that the user has worked on stays.
        const SourcePtr last = m_visited.lock();
        if (last && contents.has(last.get()) && contents.tuningOf(last.get()) == m_visitedTuning &&
            (m_visitedTuning == Tuning() || contents.sources.size() > 2))
            contents.remove(last.get());
        m_visitedTuning = contents.tuningOf(source.get());
    };
    m_document.add({source, label, replaceLast, frame});
    m_visited = source;
}

} // namespace camscope
