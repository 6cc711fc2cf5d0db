#include "app/window/files/picture_controller.h"

#include "app/window/actions.h"
#include "app/window/files/picture_dialog.h"
#include "app/window/workspace.h"
#include "scenes/world_view.h"
#include "widgets/common/qt_text.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMessageBox>

namespace camscope {
namespace {

QString nameOf(const std::filesystem::path& path) {
    return toQt(path.filename().string());
}

bool wouldReplaceNumbered(const PictureRequest& request, const Recording& recording) {
    // The folder is searched, since the range may be millions of frames.
    const QFileInfo file(toQt(request.path.string()));
    const auto first = nameOf(numberedPath(request.path, recording, request.frames.first));
    const auto last = nameOf(
        numberedPath(request.path, recording, std::min(request.frames.last, recording.frameCount - 1)));
    return std::ranges::any_of(file.dir().entryList(QDir::Files),
                               [&](const QString& name) { return first <= name && name <= last; });
}

} // namespace

PictureController::PictureController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_world(workspace.world()), m_job(document.jobs()) {
    connect(actions.savePicture, &QAction::triggered, this, &PictureController::ask);
    connect(actions.copyWorld, &QAction::triggered, this, [this] { copy(ViewKind::World); });
    connect(actions.copyLens, &QAction::triggered, this, [this] { copy(ViewKind::Lens); });
}

void PictureController::ask() {
    if (m_dialog == nullptr) {
        m_dialog = new PictureDialog(m_document, m_world.window());
        connect(m_dialog, &QDialog::accepted, this, [this] { askWhere(m_dialog->request()); });
    }
    m_dialog->open();
}

void PictureController::askWhere(PictureRequest request) {
    const bool isVideo = request.form == PictureForm::Video;
    const RecordingPtr recording = m_document.run().recording();
    const QString source = QFileInfo(toQt(recording->source.name).replace(':', '-')).completeBaseName();
    auto* dialog =
        new QFileDialog(m_world.window(), m_dialog->windowTitle(), m_folder,
                        isVideo ? tr("Videos (*.mp4 *.webm *.mkv *.mov *.gif)") : tr("Pictures (*.png)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite, request.form == PictureForm::NumberedPngs);
    dialog->setDefaultSuffix(isVideo ? "mp4" : "png");
    dialog->selectFile(source +
                       (request.view == ViewKind::World  ? "-world."
                        : request.view == ViewKind::Lens ? "-lens."
                                                         : "-pair.") +
                       dialog->defaultSuffix());
    connect(dialog, &QDialog::accepted, this, [this, dialog, request, recording]() mutable {
        const QString path = dialog->selectedFiles().value(0);
        m_folder = QFileInfo(path).path();
        request.path = path.toStdString();
        if (request.form != PictureForm::NumberedPngs || !wouldReplaceNumbered(request, *recording) ||
            QMessageBox::question(m_world.window(), m_dialog->windowTitle(),
                                  tr("Some of these numbered pictures exist already. Replace them?")) ==
                QMessageBox::Yes)
            save(request);
    });
    dialog->open();
}

void PictureController::save(const PictureRequest& request) {
    if (m_job.isBusy()) {
        Q_EMIT m_document.problemReported(
            tr("Other pictures are still being saved. Wait for them, or cancel them."));
        return;
    }
    const SceneRuns shown{m_document.run(), m_document.analysis().overlays()};
    m_job.start(tr("Saving %1").arg(nameOf(request.path)), [this, request, shown,
                                                            viewer = m_world.viewer()](const Job& job) {
        if (formOf(request.path, request.form != PictureForm::Png) != request.form)
            throw Error(request.path.string() + ": this ending is for another kind of file");
        // The file may have been read again, and be shorter, since the frames were chosen.
        if (request.frames.first >= shown.run.recording()->frameCount)
            throw Error(request.path.string() + ": the recording no longer has these frames");
        SceneRuns runs = shown;
        if (!runs.overlays.unedited)
            runs.overlays.unedited = SceneRuns::of(runs.run.recording(), runs.run.edits()).overlays.unedited;
        savePictures(runs, viewer, request, job.progress);

        const QString note =
            request.form == PictureForm::NumberedPngs
                ? tr("Wrote %1 and on")
                      .arg(nameOf(numberedPath(request.path, *runs.run.recording(), request.frames.first)))
                : tr("Wrote %1").arg(nameOf(request.path));
        return [this, note] { Q_EMIT m_document.noted(note); };
    });
}

void PictureController::copy(ViewKind view) {
    const Scene& scene = m_world.scene();
    // The world is copied just as it is framed, so it has the view's own size.
    const bool isWorld = view == ViewKind::World;
    const qreal scale = isWorld ? m_world.devicePixelRatio() : 1;
    const QSize size = isWorld ? m_world.size() * scale : OffscreenRenderer::usualSize(view, scene.lens);
    WorldViewer viewer = m_world.viewer();
    viewer.settle();
    QApplication::clipboard()->setImage(
        OffscreenRenderer(view, std::move(viewer), size, scale)
            .take(scene, pictureCaption(*m_document.snapshot(), !m_document.run().edits().empty())));
    Q_EMIT m_document.noted(isWorld ? tr("Copied the world view") : tr("Copied the lens view"));
}

} // namespace camscope
