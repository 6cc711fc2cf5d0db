#include "app/window/pictures.h"

#include "app/document/document.h"
#include "app/window/picture_dialog.h"
#include "scenes/world_view.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QMessageBox>
#include <QProgressDialog>

namespace camscope {
namespace {

QString nameOf(const std::filesystem::path& path) {
    return QFile::decodeName(path.filename().c_str());
}

bool wouldReplaceNumbered(const PictureOrder& order, const Recording& recording) {
    // The folder is searched, since the range may be millions of frames.
    const QFileInfo file(QFile::decodeName(order.path.c_str()));
    const auto first = nameOf(numberedPath(order.path, recording, order.frames.first));
    const auto last =
        nameOf(numberedPath(order.path, recording, std::min(order.frames.last, recording.frameCount - 1)));
    return std::ranges::any_of(file.dir().entryList(QDir::Files),
                               [&](const QString& name) { return first <= name && name <= last; });
}

} // namespace

Pictures::Pictures(QWidget& window, const Document& document, const WorldView& world,
                   std::function<Companions()> companions)
    : m_window(window), m_document(document), m_world(world), m_companions(std::move(companions)) {
    connect(&m_task, &BackgroundTask::failed, this, &Pictures::failed);
    connect(&m_task, &BackgroundTask::progressed, this, &Pictures::showProgress);
    connect(&m_task, &BackgroundTask::ended, this, [this] {
        m_isSaving = false;
        m_progress->reset();
    });
}

void Pictures::ask() {
    if (m_dialog == nullptr) {
        m_dialog = new PictureDialog(m_document, &m_window);
        connect(m_dialog, &QDialog::accepted, this, [this] { askWhere(m_dialog->order()); });
    }
    m_dialog->open();
}

void Pictures::askWhere(PictureOrder order) {
    const bool isVideo = order.form == PictureForm::Video;
    const RecordingPtr recording = m_document.run().recording();
    const QString source = QFileInfo(toQt(recording->source.name).replace(':', '-')).completeBaseName();
    auto* dialog =
        new QFileDialog(&m_window, m_dialog->windowTitle(), m_folder,
                        isVideo ? tr("Videos (*.mp4 *.webm *.mkv *.mov)") : tr("Pictures (*.png)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite, order.form == PictureForm::NumberedPngs);
    dialog->setDefaultSuffix(isVideo ? "mp4" : "png");
    dialog->selectFile(source + (order.view == ViewKind::World ? "-world." : "-lens.") +
                       dialog->defaultSuffix());
    connect(dialog, &QDialog::accepted, this, [this, dialog, order, recording]() mutable {
        const QString path = dialog->selectedFiles().value(0);
        m_folder = QFileInfo(path).path();
        order.path = toPath(path);
        if (order.form != PictureForm::NumberedPngs || !wouldReplaceNumbered(order, *recording) ||
            QMessageBox::question(&m_window, m_dialog->windowTitle(),
                                  tr("Some of these numbered pictures exist already. Replace them?")) ==
                QMessageBox::Yes)
            save(order);
    });
    dialog->open();
}

void Pictures::save(const PictureOrder& order) {
    if (std::exchange(m_isSaving, true)) {
        Q_EMIT failed(tr("Other pictures are still being saved. Wait for them, or cancel them."));
        return;
    }
    const Stage shown{m_document.run(), m_companions()};
    m_task.start(tr("Saving %1").arg(nameOf(order.path)), [this, order, shown, viewer = m_world.viewer()](
                                                              const Progress& progress) {
        if (formOf(order.path, order.form != PictureForm::Png) != order.form)
            throw Error(order.path.string() + ": this ending is for another kind of file");
        // The file may have been read again, and be shorter, since the frames were chosen.
        if (order.frames.first >= shown.run.recording()->frameCount)
            throw Error(order.path.string() + ": the recording no longer has these frames");
        Stage stage = shown;
        if (!stage.companions.unedited)
            stage.companions.unedited =
                Stage::of(stage.run.recording(), stage.run.edits()).companions.unedited;
        savePictures(stage, viewer, order, progress);

        const QString note =
            order.form == PictureForm::NumberedPngs
                ? tr("Wrote %1 and on")
                      .arg(nameOf(numberedPath(order.path, *stage.run.recording(), order.frames.first)))
                : tr("Wrote %1").arg(nameOf(order.path));
        return [this, note] { Q_EMIT finished(note); };
    });
}

void Pictures::showProgress(const QString& title, double share) {
    if (m_progress == nullptr) {
        m_progress = new QProgressDialog(&m_window);
        m_progress->setWindowTitle(tr("Saving"));
        m_progress->setLabel(theme::plainLabel());
        m_progress->setMinimumWidth(320);
        m_progress->setMinimumDuration(400);
        m_progress->setAutoReset(false); // After the last frame, ffmpeg has still to finish.
        connect(m_progress, &QProgressDialog::canceled, &m_task, &BackgroundTask::cancel);
    }
    m_progress->setLabelText(title);
    m_progress->setValue(static_cast<int>(100 * share));
}

void Pictures::copy(ViewKind view) {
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
    Q_EMIT finished(isWorld ? tr("Copied the world view") : tr("Copied the lens view"));
}

} // namespace camscope
