#include "app/window/files/export_controller.h"

#include "app/window/actions.h"
#include "app/window/files/recent_files.h"
#include "camscope/formats/save.h"
#include "camscope/model/simulate.h"
#include "core/formats/gltf/gltf_camera.h"
#include "core/formats/log/trace_writer.h"
#include "core/formats/overwrite.h"
#include "core/model/camera/standard_columns.h"
#include "core/model/run/excerpt.h"
#include "widgets/common/qt_text.h"

#include <QAction>
#include <QFileDialog>

namespace camscope {
namespace {

Recording toExport(const CameraTrack& track, std::optional<FrameRange> range) {
    if (range)
        return excerpt(*track.runnable, track.edits, *range);
    return track.isObserved ? withStandardColumns(*track.recording) : recordRun(*track.runnable, track.edits);
}

} // namespace

ExportController::ExportController(Document& document, const Actions& actions, QWidget& window)
    : m_document(document), m_window(window), m_job(document.jobs()) {
    connect(actions.exportTrace, &QAction::triggered, this, [this] { askWhere(std::nullopt); });
    connect(actions.exportRange, &QAction::triggered, this, [this] {
        if (const auto range = m_document.view().range())
            askWhere(range);
        else
            Q_EMIT m_document.problemReported(
                tr("Select a range first: Shift-drag on the timeline, or press I and O."));
    });
}

void ExportController::askWhere(std::optional<FrameRange> range) {
    const QString name =
        QFileInfo(toQt(m_document.recording().source.name).replace(':', '-')).completeBaseName();
    const QString cameras = tr("Animated glTF cameras, for Blender (*.glb)");
    QString filter;
    QString path = QFileDialog::getSaveFileName(
        &m_window, range ? tr("Export Range") : tr("Export"),
        QDir(recent_files::lastFolder()).filePath(name + (range ? "-range.csv" : "-run.csv")),
        tr("Traces (*.csv)") + ";;" + cameras, &filter);
    if (filter == cameras && QFileInfo(path).suffix().isEmpty() && !path.isEmpty())
        path += ".glb";
    if (!path.isEmpty())
        exportTrace(path.toStdString(), range);
}

void ExportController::exportTrace(const std::string& path, std::optional<FrameRange> range) {
    if (m_job.isBusy()) {
        Q_EMIT m_document.problemReported(
            tr("Another trace is still being written. Wait for it, or cancel it."));
        return;
    }
    std::vector<std::string> inputs;
    for (const SourceEntry& entry : m_document.contents().sources)
        inputs.push_back(entry.source->location());
    m_job.start(tr("Exporting"), [=, this, track = m_document.contents().trackA()](const Job& job) {
        for (const std::string& input : inputs)
            requireOtherFile(path, input);
        const auto exported = [&] {
            return within(path + " was not written", [&] { return toExport(track, range); });
        };
        std::vector<std::string> warnings;
        if (!namesGlb(path))
            saveTrace(exported(), path, job.progress);
        else
            warnings = range ? gltf::saveCamera(exported(), {}, path)
                             : gltf::saveCamera(*track.runnable, track.edits, path);
        const QString note = tr("Wrote %1").arg(QFileInfo(toQt(path)).fileName()) +
                             (warnings.empty() ? "" : ": " + toQt(warnings.front()));
        return [=, this] { Q_EMIT m_document.noted(note); };
    });
}

} // namespace camscope
