#include "app/window/keeping.h"

#include "app/window/actions.h"
#include "app/window/analysis_panels.h"
#include "app/window/comparing.h"
#include "app/window/recent_files.h"
#include "app/window/workspace.h"
#include "widgets/common/theme.h"
#include "widgets/plots/plot_panel.h"

#include <QAction>
#include <QFileInfo>

namespace camscope {
namespace {

bool isPiped(const OpenFile& file) {
    return file.follower && file.follower->isPipe();
}

} // namespace

Keeping::Keeping(QWidget& window, const Actions& actions, Document& document, Files& files,
                 Workspace& workspace, AnalysisPanels& analysis)
    : m_window(window), m_document(document), m_files(files), m_workspace(workspace), m_analysis(analysis),
      m_saver(window, [this] { return capture(); }) {
    connect(&files, &Files::opened, this, &Keeping::open);
    connect(&document, &Document::workChanged, this, &Keeping::followWork);
    // Undo cannot take back frames that were recorded.
    connect(&document, &Document::extended, this, [this] {
        if (!m_files.list().front().follower)
            m_kept.reset();
    });
    const auto notePipedRows = [this] {
        if (std::ranges::any_of(m_files.list(), isPiped)) {
            m_kept.reset();
            m_saver.noteChange();
        }
    };
    connect(&files, &Files::grew, this, notePipedRows);
    connect(&files, &Files::reloaded, this, notePipedRows);
    connect(&document, &Document::opened, this, &Keeping::showTitle);
    connect(actions.save, &QAction::triggered, this, [this] { m_saver.save(); });
    connect(actions.saveAs, &QAction::triggered, this, [this] { m_saver.saveAs(); });
    connect(&m_saver, &Saver::modifiedChanged, this, &Keeping::showTitle);
    connect(&m_saver, &Saver::saved, this, [this](const QString& path) {
        recent_files::add(path);
        m_kept = m_saver.isModified() ? std::nullopt : std::optional(m_document.work());
        showTitle();
    });
}

void Keeping::offerAbandoned() {
    m_saver.offerAbandoned([this](const AutosavePtr& autosave) {
        m_restoring = autosave;
        FileArguments arguments;
        arguments.file = toPath(autosave->path());
        m_files.open(arguments);
    });
}

void Keeping::noteMadeHere(const QString& name) {
    m_kept.reset();
    m_saver.noteOpened(name);
    m_saver.noteChange();
}

std::function<void()> Keeping::wayBack() {
    return [this, recording = m_document.run().recording(), work = m_document.work(), kept = m_kept,
            cursor = m_document.cursor(), path = m_saver.path()] {
        m_seen = work;
        m_kept = kept;
        m_saver.noteOpened(toQt(recording->source.name), path);
        if (m_kept != work)
            m_saver.noteChange();
        m_document.open(recording, work, cursor);
    };
}

Session Keeping::capture() const {
    Session session;
    if (!m_document.isOpen())
        return session;
    m_analysis.comparing().store(session);
    session.tuning = m_document.work().tuning;
    session.bookmarks = m_document.work().bookmarks;
    session.cursor = m_document.cursor();
    session.range = m_document.range();
    session.selection = m_document.selection();
    for (std::size_t i = 0; i < session.recordings.size(); ++i) {
        if (const Tuning* tuning = m_document.putByFor(session.recordings[i]->rig))
            session.otherTunings[i] = *tuning;
    }
    SavedView& view = session.view.emplace(m_workspace.savedView());
    for (const QString& name : m_analysis.plots().plotNames())
        view.plots.push_back(name.toStdString());
    return session;
}

void Keeping::open(const Arrival& arrival) {
    m_seen = arrival.work;
    m_kept = arrival.work;
    if (m_files.list().front().location.empty())
        m_kept.reset();
    const AutosavePtr restored = std::exchange(m_restoring, nullptr);
    if (restored && restored->path() == arrival.sessionPath) {
        m_kept.reset();
        m_saver.noteOpened(restored);
    } else {
        m_saver.noteOpened(QFile::decodeName(m_files.list().front().location.c_str()), arrival.sessionPath);
    }
    m_analysis.comparing().open(m_files.list(), arrival.work, arrival.frame, arrival.comparison);
    if (arrival.isTakeChosen)
        m_analysis.comparing().keepToShownTake();
    // What came through a pipe is nowhere else.
    if (std::ranges::any_of(m_files.list(), isPiped))
        noteMadeHere(toQt(m_document.recording().source.name));
    if (arrival.session)
        restore(*arrival.session);
}

void Keeping::restore(const Session& session) {
    for (const auto& [recording, tuning] : session.otherTunings)
        m_document.putBy(*session.recordings[recording], tuning);
    m_document.setRange(session.range);
    if (session.selection && std::ranges::count(m_document.run().groups(), *session.selection) > 0)
        m_document.select(session.selection);
    if (!m_document.run().edits().empty())
        m_analysis.showScorecard();
    if (!session.view)
        return;
    m_workspace.restoreView(*session.view);
    QStringList plots;
    for (const std::string& name : session.view->plots)
        plots << toQt(name);
    m_analysis.plots().setPlotNames(plots);
}

void Keeping::followWork() {
    if (std::exchange(m_seen, m_document.work()) == m_seen)
        return;
    if (m_seen == m_kept && !m_document.hasPutBy())
        m_saver.noteUndone();
    else
        m_saver.noteChange();
}

void Keeping::showTitle() {
    if (!m_document.isOpen())
        return;
    QString name = m_saver.path().isEmpty() ? toQt(m_document.recording().source.name)
                                            : QFileInfo(m_saver.path()).fileName();
    m_window.setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – camscope");
    m_window.setWindowModified(m_saver.isModified());
}

} // namespace camscope
