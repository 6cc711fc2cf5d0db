#include "app/window/file_menu.h"

#include "app/document/background_task.h"
#include "app/document/document.h"
#include "app/document/files.h"
#include "app/window/actions.h"
#include "app/window/recent_files.h"
#include "camscope/model/simulate.h"
#include "core/formats/demo.h"
#include "core/formats/log/trace_writer.h"
#include "core/formats/overwrite.h"
#include "core/model/run/excerpt.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/mapping_dialog.h"

#include <QFileDialog>
#include <QMenu>

namespace camscope {
namespace {

QString lastFolder() {
    const QStringList recent = recent_files::list();
    return recent.isEmpty() ? QDir::currentPath() : QFileInfo(recent.front()).path();
}

Recording toExport(const Run& run, const std::vector<OpenFile>& files, std::optional<FrameRange> range) {
    if (range)
        return excerpt(*run.recording(), run.edits(), *range);
    for (const OpenFile& file : files) {
        if (const Side& side = file.sides.front(); side.isObserved() && side.runnable == run.recording())
            return *side.source;
    }
    return recordRun(*run.recording(), run.edits());
}

} // namespace

FileMenu::FileMenu(QWidget& window, const Actions& actions, Document& document, Files& files,
                   BackgroundTask& task)
    : m_window(window), m_actions(actions), m_document(document), m_files(files), m_task(task) {
    for (const DemoInfo& demo : allDemos()) {
        actions.demos->addAction(toQt(demo.title), this, [this, demo] { open(toQt(demo.location)); })
            ->setToolTip(theme::plainToolTip(toQt(demo.watch)));
    }
    connect(actions.open, &QAction::triggered, this, &FileMenu::browse);
    connect(actions.recent, &QMenu::aboutToShow, this, &FileMenu::fillRecentMenu);
    connect(actions.compareWith, &QAction::triggered, this, [this] {
        if (const QString path = askForFile(tr("Compare With")); !path.isEmpty())
            m_files.openSecond(toPath(path));
    });
    connect(&files, &Files::mappingNeeded, this, &FileMenu::askForMapping);
    connect(actions.mapColumns, &QAction::triggered, this,
            [this] { askForMapping(m_files.list().front().log ? 0 : m_files.list().size() - 1); });
    connect(actions.exportTrace, &QAction::triggered, this, [this] { askWhereToExport(std::nullopt); });
    connect(actions.exportRange, &QAction::triggered, this, [this] {
        if (m_document.range())
            askWhereToExport(m_document.range());
        else
            Q_EMIT refused(tr("Select a range first: Shift-drag on the timeline, or press I and O."));
    });
    connect(actions.quit, &QAction::triggered, &window, &QWidget::close);
}

void FileMenu::open(const QString& location, const QString& other) {
    FileArguments arguments;
    arguments.file = toPath(location);
    m_files.open(arguments, toPath(other));
}

void FileMenu::browse() {
    if (const QString path = askForFile(tr("Open")); !path.isEmpty())
        open(path);
}

void FileMenu::exportTrace(const std::string& path, std::optional<FrameRange> range) {
    m_task.start(tr("Exporting"), [this, path, range, files = m_files.list(),
                                   run = m_document.run()](const Progress& progress) {
        for (const OpenFile& file : files)
            requireOtherFile(path, file.location);
        saveTrace(within(path + " was not written", [&] { return toExport(run, files, range); }), path,
                  progress);
        return [this, path] { Q_EMIT exported(tr("Wrote %1").arg(QFileInfo(toQt(path)).fileName())); };
    });
}

QString FileMenu::askForFile(const QString& title) {
    return QFileDialog::getOpenFileName(&m_window, title, lastFolder(),
                                        tr("Replays, sessions, traces and logs (*.slp *.camscope *.csv *.tsv "
                                           "*.jsonl *.txt *.log);;All files (*)"));
}

void FileMenu::askWhereToExport(std::optional<FrameRange> range) {
    const QString name =
        QFileInfo(toQt(m_document.recording().source.name).replace(':', '-')).completeBaseName();
    const QString path = QFileDialog::getSaveFileName(
        &m_window, range ? tr("Export Range") : tr("Export Trace"),
        QDir(lastFolder()).filePath(name + (range ? "-range.csv" : "-run.csv")), tr("Traces (*.csv)"));
    if (!path.isEmpty())
        exportTrace(toPath(path), range);
}

void FileMenu::askForMapping(std::size_t file) {
    const OpenFile& chosen = m_files.list().at(file);
    if (!chosen.log) {
        Q_EMIT refused(tr("Only a log that names no rig has columns to map."));
        return;
    }
    auto* dialog = new MappingDialog(toQt(chosen.sides.front().source->source.name), *chosen.log, &m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this,
            [this, file, dialog] { m_files.remap(file, dialog->mapping()); });
    dialog->open();
}

void FileMenu::fillRecentMenu() {
    QMenu& menu = *m_actions.recent;
    menu.clear();
    const QStringList paths = recent_files::list();
    for (const QString& path : paths)
        menu.addAction(QString(path).replace('&', "&&"), this, [this, path] { open(path); });
    menu.addSeparator();
    menu.addAction(tr("Clear This List"), &recent_files::clear)->setEnabled(!paths.isEmpty());
}

} // namespace camscope
