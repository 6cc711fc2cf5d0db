#include "app/render/pair_renderer.h"

#include "app/render/picture_files.h"
#include "camscope/base/error.h"
#include "core/analysis/effect/edit_effect.h"
#include "core/model/run/replaced_values.h"
#include "widgets/common/field_text.h"
#include "widgets/common/qt_text.h"

#include <QObject>
#include <QPainter>

namespace camscope {
namespace {

constexpr int pairGap = 2;

QSize halfOf(QSize size) {
    return {(size.width() - pairGap) / 2, size.height()};
}

/// A caption's rows for the edits that `run` has and `other` lacks.
QStringList changesOf(const Run& run, const Run& other) {
    constexpr std::size_t maxRows = 6;
    const bool isSameRig = haveSameFields(*run.recording(), *other.recording());
    const EditList all = newEdits(isSameRig ? other.edits() : EditList(), run.edits());
    const EditList edits(all.begin(),
                         all.begin() + static_cast<std::ptrdiff_t>(std::min(all.size(), maxRows)));
    const auto olds =
        isSameRig ? valuesReplacedBy(edits, other) : std::vector<std::optional<Value>>(edits.size());
    QStringList rows;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const Field& field = run.camera().schema()[edits[i].field];
        const std::optional<Value>& old = olds[i];
        rows << toQt(field.name) + '\t' + (old ? valueText(field, *old) + " → " : QString()) +
                    valueText(field, edits[i].value) +
                    (edits[i].frames == FrameRange() ? QString()
                                                     : ' ' + framesText(*run.recording(), edits[i].frames));
    }
    if (all.size() > maxRows)
        rows << QObject::tr("and %1 more").arg(all.size() - maxRows);
    return rows;
}

} // namespace

PairRenderer::PairRenderer(SceneRuns runs, QSize size)
    : m_overlays(runs.overlays), m_size(size),
      m_renderer(ViewKind::Lens, {}, halfOf(size), OffscreenRenderer::scaleFor(size)),
      m_isEdited(!runs.run.edits().empty()) {
    const Run* other = m_overlays.second ? m_overlays.second.get() : m_overlays.unedited.get();
    if (other == nullptr)
        throw Error("a pair needs a camera B or an edit, to have two cameras to show");
    if (!other->edits().empty())
        runs.run.advanceThrough(FrameRange::open);
    m_ownChanges = changesOf(runs.run, *other);
    m_otherChanges = changesOf(*other, runs.run);
}

QImage PairRenderer::take(Scene scene, const FrameSnapshot& snapshot) {
    constexpr int minCaptionedHalf = 240;
    const bool hasB = m_overlays.second != nullptr;
    const auto captionOf = [&](const FrameSnapshot& frame, bool isEdited, const QString& side,
                               const QStringList& changes) {
        return halfOf(m_size).width() < minCaptionedHalf
                   ? QStringList()
                   : QStringList{side} + pictureCaption(frame, isEdited && hasB) + changes;
    };
    QImage whole(m_size, QImage::Format_RGB32);
    whole.fill(QColor(letterboxColour));
    QPainter painter(&whole);
    const int right = m_size.width() - halfOf(m_size).width();
    scene.hidden.insert({common::secondCameraLayer, common::ghostLayer});
    painter.drawImage(hasB ? 0 : right, 0,
                      m_renderer.take(scene, captionOf(snapshot, m_isEdited,
                                                       hasB ? "A" : QObject::tr("Edited"), m_ownChanges)));
    if (const auto other = m_overlays.otherAt(snapshot.frame))
        painter.drawImage(hasB ? right : 0, 0,
                          m_renderer.take(seenThrough(scene, snapshot, *other),
                                          captionOf(*other, hasB && !m_overlays.second->edits().empty(),
                                                    hasB ? "B" : QObject::tr("Unedited"), m_otherChanges)));
    painter.end();
    return whole;
}

} // namespace camscope
