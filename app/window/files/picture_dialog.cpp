#include "app/window/files/picture_dialog.h"

#include "app/document/document.h"
#include "app/render/video_file.h"
#include "core/model/data/frame_numbers.h"
#include "widgets/common/qt_text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QStandardItemModel>

namespace camscope {
namespace {

enum FramesChoice : std::uint8_t { ThisFrame, SelectedRange, WholeRecording };
enum FormChoice : std::uint8_t { AsPng, AsVideo };

/// A choice that is disabled gives way to the first.
void offer(QComboBox& box, int row, const QString& text, bool isEnabled) {
    box.setItemText(row, text);
    static_cast<QStandardItemModel*>(box.model())->item(row)->setEnabled(isEnabled);
    if (!isEnabled && box.currentIndex() == row)
        box.setCurrentIndex(0);
}

void describe(QWidget& widget, const char* name, const QString& tip) {
    widget.setObjectName(name);
    widget.setToolTip(tip);
}

} // namespace

PictureDialog::PictureDialog(const Document& document, QWidget* parent)
    : QDialog(parent), m_document(document), m_view(new QComboBox), m_width(new QSpinBox),
      m_height(new QSpinBox), m_frames(new QComboBox), m_form(new QComboBox) {
    setWindowTitle(tr("Save Picture or Video"));
    m_view->addItems({tr("World"), tr("Lens"), QString()});
    m_frames->addItems(QStringList(WholeRecording + 1));
    m_form->addItems(QStringList(AsVideo + 1));
    describe(*m_view, "view", tr("The world from where the view stands now, or the game's own picture"));
    describe(*m_width, "width", tr("The width in pixels. A video's must be even"));
    describe(*m_height, "height", tr("The height in pixels. A video's must be even"));
    describe(*m_frames, "frames", tr("To select a range, Shift-drag on the timeline"));
    describe(*m_form, "form", tr("A video plays at the game's own rate"));
    for (QSpinBox* side : {m_width, m_height}) {
        side->setRange(OffscreenRenderer::minSide, OffscreenRenderer::maxSide);
        side->setSingleStep(2);
    }

    auto* size = new QHBoxLayout;
    size->addWidget(m_width, 1);
    size->addWidget(new QLabel("×"));
    size->addWidget(m_height, 1);
    auto* sizeLabel = new QLabel(tr("Si&ze"));
    sizeLabel->setBuddy(m_width);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* save = buttons->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
    save->setToolTip(tr("Choose where to save"));
    save->setDefault(true);

    auto* form = new QFormLayout(this);
    form->addRow(tr("&View"), m_view);
    form->addRow(sizeLabel, size);
    form->addRow(tr("&Frames"), m_frames);
    form->addRow(tr("&As"), m_form);
    form->addRow(buttons);
    setMinimumWidth(380);

    connect(m_view, &QComboBox::currentIndexChanged, this, &PictureDialog::showUsualSize);
    connect(m_frames, &QComboBox::currentIndexChanged, this, &PictureDialog::showForms);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showUsualSize();
}

PictureRequest PictureDialog::request() const {
    PictureRequest wanted{static_cast<ViewKind>(m_view->currentIndex()),
                          {m_width->value(), m_height->value()},
                          {m_document.view().cursor(), m_document.view().cursor()},
                          PictureForm::Png,
                          {}};
    if (m_frames->currentIndex() == ThisFrame)
        return wanted;
    wanted.frames = m_frames->currentIndex() == SelectedRange
                        ? m_document.view().range().value_or(wanted.frames)
                        : FrameRange{};
    wanted.form = m_form->currentIndex() == AsVideo ? PictureForm::Video : PictureForm::NumberedPngs;
    return wanted;
}

void PictureDialog::showEvent(QShowEvent* event) {
    const Recording& recording = m_document.recording();
    const auto range = m_document.view().range();
    const bool hasB = m_document.contents().b.has_value();
    const bool hasPair = hasB || !m_document.run().edits().empty();
    offer(*m_view, static_cast<int>(ViewKind::Pair),
          hasB      ? tr("Two lenses: A and B")
          : hasPair ? tr("Two lenses: unedited and edited")
                    : tr("Two lenses (needs a B or an edit)"),
          hasPair);
    offer(*m_frames, ThisFrame, tr("This frame"), true);
    offer(*m_frames, SelectedRange,
          tr("The selected range (%1)").arg(range ? toQt(numbersOf(recording, *range)) : tr("none")),
          range.has_value());
    offer(*m_frames, WholeRecording,
          tr("The whole recording (%1)").arg(toQt(numbersOf(recording, {0, recording.frameCount - 1}))),
          true);
    showForms();
    QDialog::showEvent(event);
}

void PictureDialog::showUsualSize() {
    const FrameSnapshot& snapshot = *m_document.snapshot();
    const QSize size = OffscreenRenderer::usualSize(request().view, snapshot.camera().lens(snapshot.after));
    m_width->setValue(size.width());
    m_height->setValue(size.height());
}

void PictureDialog::showForms() {
    const bool isRange = m_frames->currentIndex() != ThisFrame;
    const bool hasFfmpeg = VideoFile::isFfmpegOnPath();
    offer(*m_form, AsPng, isRange ? tr("Numbered PNGs") : tr("PNG"), true);
    offer(*m_form, AsVideo,
          !hasFfmpeg ? tr("Video (needs ffmpeg on the PATH)")
          : isRange  ? tr("Video or GIF")
                     : tr("Video (needs more frames)"),
          isRange && hasFfmpeg);
}

} // namespace camscope
