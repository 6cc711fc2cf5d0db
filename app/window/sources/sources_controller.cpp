#include "app/window/sources/sources_controller.h"

#include "app/window/actions.h"
#include "app/window/files/recent_files.h"
#include "core/base/text.h"
#include "widgets/common/qt_text.h"
#include "widgets/compare/source_list.h"
#include "widgets/dialogs/convention_dialog.h"
#include "widgets/dialogs/mapping_dialog.h"

#include <QAction>

namespace camscope {
namespace {

/// A's file first, and then B's.
std::vector<FileSource*> filesOf(const Contents& contents) {
    std::vector<FileSource*> files;
    for (const SourceEntry& entry : contents.sources) {
        if (auto* file = qobject_cast<FileSource*>(entry.source.get()))
            files.push_back(file);
    }
    std::ranges::stable_sort(files, {}, [&](const Source* file) {
        return file == contents.a.source ? 0 : contents.b && file == contents.b->source ? 1 : 2;
    });
    return files;
}

} // namespace

SourcesController::SourcesController(Document& document, const Actions& actions, SourceList& list)
    : m_document(document), m_list(list) {
    connect(&document, &Document::changed, this, &SourcesController::showContents);
    connect(&document, &Document::opened, this, [this] { m_readings.clear(); });
    connect(&list, &SourceList::aChosen, this, &SourcesController::chooseA);
    connect(&list, &SourceList::bChosen, this, &SourcesController::chooseB);
    connect(&list, &SourceList::closeRequested, this,
            [this](int row) { m_document.close(m_document.contents().trackIds().at(row).source); });
    connect(actions.addSource, &QAction::triggered, this, [this, &actions] {
        actions.showInspector->setChecked(true);
        add(recent_files::browse(m_list.window(), tr("Add Source")));
    });
    connect(actions.compareWith, &QAction::triggered, this,
            [this] { compareWith(recent_files::browse(m_list.window(), tr("Compare With"))); });
    connect(actions.mapColumns, &QAction::triggered, this, [this] {
        const std::vector<FileSource*> files = filesOf(m_document.contents());
        const auto log =
            std::ranges::find_if(files, [](auto* file) { return file->reading().log.has_value(); });
        if (log != files.end())
            askForMapping(**log, true);
        else
            Q_EMIT m_document.problemReported(tr("Only a log that names no rig has columns to map."));
    });
}

void SourcesController::add(const QString& location) {
    read(location, [this](const FileReading& file) { addFile(m_document, file); });
}

void SourcesController::compareWith(const QString& location) {
    read(location, [this](const FileReading& file) { compareWithFile(m_document, file); });
}

void SourcesController::read(const QString& location, const std::function<void(const FileReading&)>& then) {
    if (location.isEmpty())
        return;
    const std::vector<FileSource*> files = filesOf(m_document.contents());
    const auto mapping = files.empty() ? MappingChoice() : files.front()->reading().givenMapping;
    m_readings.remove_if([](const JobSlot& slot) { return !slot.isBusy(); });
    m_readings.emplace_back(m_document.jobs()).start(tr("Opening"), [=](const Job& job) {
        return [=, file = FileReading::of(location.toStdString(), mapping, job.progress)] {
            recent_files::add(location);
            then(file);
        };
    });
}

void SourcesController::showContents() {
    m_list.setEnabled(!m_document.isDriving());
    if (!m_document.isOpen())
        return;
    const Contents& contents = m_document.contents();
    const std::vector<TrackId> ids = contents.trackIds();
    std::vector<SourceList::Row> rows;
    for (const TrackId id : ids) {
        const SourceInfo& info = id.source->track(id.observed).recording->source;
        const std::size_t edits = Contents::takesEdits(id) || id.source->tracks().size() == 1
                                      ? contents.tuningOf(id.source).current().active().size()
                                      : 0;
        const bool isFirst = rows.empty() || ids[rows.size() - 1].source != id.source;
        QString kind = id.observed && id.source->isAttached() ? tr("live") : toQt(nameOf(info.provenance));
        if (edits > 0)
            kind += ", " + toQt(counted(edits, "edit"));
        const std::string& place = id.source->location().empty() ? info.name : id.source->location();
        rows.push_back(
            {isFirst ? toQt(info.name) : QString(), kind, toQt(place + '\n' + info.summary), edits > 0});
    }
    const auto rowOf = [&](TrackId id) {
        return static_cast<int>(std::ranges::find(ids, Contents::exact({id.source, id.observed})) -
                                ids.begin());
    };
    m_list.setRows(std::move(rows), rowOf(contents.a),
                   contents.b ? std::optional(rowOf(*contents.b)) : std::nullopt);
    askForNeededMapping();
}

void SourcesController::chooseA(int row) {
    const Contents& contents = m_document.contents();
    const TrackId chosen = contents.trackIds().at(row);
    const bool swaps = contents.b && Contents::exact(*contents.b) == chosen;
    if (chosen != Contents::exact(contents.a))
        m_document.chooseTracks(chosen, swaps ? contents.a : contents.b);
}

void SourcesController::chooseB(int row) {
    const Contents& contents = m_document.contents();
    const TrackId chosen = contents.trackIds().at(row);
    const bool isB = contents.b && Contents::exact({contents.b->source, contents.b->observed}) == chosen;
    m_document.chooseTracks(contents.a, isB ? std::nullopt : std::optional(chosen));
}

void SourcesController::askForNeededMapping() {
    for (FileSource* file : filesOf(m_document.contents())) {
        if (!m_isAsking && file->takeMappingRequest())
            askForMapping(*file, false);
    }
}

void SourcesController::askForMapping(const FileSource& file, bool wantsColumns) {
    const auto& log = file.reading().log;
    if (!log)
        return;
    m_isAsking = true;
    MappingQuestion* dialog = nullptr;
    if (wantsColumns || log->needsColumns)
        dialog = new MappingDialog(toQt(file.recording()->source.name), *log, m_list.window());
    else
        dialog = new ConventionDialog(*file.recording(), *log, m_list.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::finished, this, [this, dialog, header = log->key](int result) {
        for (FileSource* each : filesOf(m_document.contents())) {
            const auto& other = each->reading().log;
            if (result == QDialog::Accepted && other && other->key == header) {
                each->takeMappingRequest();
                each->remap(dialog->mapping());
            }
        }
        m_isAsking = false;
        askForNeededMapping();
    });
    dialog->open();
}

} // namespace camscope
