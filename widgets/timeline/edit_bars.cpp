#include "widgets/timeline/edit_bars.h"

#include "core/model/edit/edit_scope.h"
#include "widgets/common/field_text.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/time_axis.h"

#include <QObject>
#include <QPainter>

#include <algorithm>

namespace camscope {
namespace {

constexpr int barPadding = 2;
constexpr int fullLevelHeight = 15;
constexpr int minLevelHeight = 5;
constexpr int usualHeight = 2 * fullLevelHeight;
constexpr int minWidth = 3;
constexpr int minWidthForText = 60;
constexpr int gripReach = 4;

} // namespace

void EditBars::set(const Schema& schema, const std::vector<ListedEdit>& edits, FrameIndex frameCount,
                   bool keepsLevels) {
    m_lastFrame = frameCount - 1;
    const bool mustStack = !keepsLevels || edits.size() != m_bars.size();
    m_bars.resize(edits.size());
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const auto& [edit, isOn] = edits[i];
        const Field& field = schema[edit.field];
        m_bars[i] = {edit.frames,
                     toQt(field.name) + (holdsState(schema, edit) ? QObject::tr(" held at ") : " = ") +
                         valueText(field, edit.value),
                     isOn, m_bars[i].level};
    }
    if (mustStack)
        stack();
}

void EditBars::stack() {
    std::vector<Bar*> inOrder;
    inOrder.reserve(m_bars.size());
    for (Bar& bar : m_bars)
        inOrder.push_back(&bar);
    std::ranges::stable_sort(inOrder, {}, [](const Bar* bar) { return bar->frames.first; });

    std::vector<FrameIndex> takenThrough;
    for (Bar* bar : inOrder) {
        auto level =
            std::ranges::find_if(takenThrough, [&](FrameIndex last) { return last < bar->frames.first; });
        if (level == takenThrough.end())
            level = takenThrough.emplace(level);
        *level = bar->frames.last;
        bar->level = static_cast<int>(level - takenThrough.begin());
    }
    m_levelCount = static_cast<int>(takenThrough.size());
}

int EditBars::levelHeight() const {
    return std::clamp(usualHeight / std::max(m_levelCount, 1), minLevelHeight, fullLevelHeight);
}

int EditBars::height() const {
    return m_levelCount > 1 ? reservedHeight() : fullLevelHeight + 2 * barPadding;
}

int EditBars::reservedHeight() const {
    return std::max(usualHeight, m_levelCount * levelHeight()) + 2 * barPadding;
}

QRect EditBars::rectOf(std::size_t edit, const TimeAxis& axis) const {
    const Bar& bar = m_bars.at(edit);
    // Clamped to just outside the axis, so that it cannot overflow.
    const auto pixel = [&](FrameIndex frame) {
        return static_cast<int>(std::clamp<double>(axis.xOf(frame), axis.left() - 4 * gripReach,
                                                   axis.left() + axis.width() + 4 * gripReach));
    };
    const int left = pixel(bar.frames.first);
    const int right = pixel(std::min(bar.frames.last, m_lastFrame) + 1);
    return {left, barPadding + bar.level * levelHeight(), std::max(right - left, minWidth),
            levelHeight() - 1};
}

void EditBars::paint(QPainter& painter, const TimeAxis& axis, std::optional<std::size_t> chosen) const {
    const QRect inView(axis.left(), 0, axis.width(), height());
    for (std::size_t i = 0; i < m_bars.size(); ++i) {
        const QRect rect = rectOf(i, axis) & inView;
        if (rect.isEmpty())
            continue;
        const Bar& bar = m_bars[i];
        const QColor edge = chosen == i ? theme::ink : bar.isOn ? theme::edited : theme::dim;
        painter.fillRect(rect, bar.isOn ? QBrush(theme::translucent(theme::edited, 80))
                                        : QBrush(theme::translucent(theme::dim, 120), Qt::BDiagPattern));
        painter.setPen(edge);
        painter.drawRect(rect.adjusted(0, 0, -1, -1));
        if (levelHeight() < fullLevelHeight || rect.width() < minWidthForText)
            continue;
        painter.setPen(bar.isOn ? theme::ink : theme::dim);
        painter.drawText(rect.adjusted(5, -2, 0, 1), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(bar.text, Qt::ElideRight, rect.width() - 8));
    }
}

std::optional<EditBars::Hit> EditBars::hitAt(QPoint point, const TimeAxis& axis) const {
    std::optional<Hit> nearby;
    for (std::size_t i = 0; i < m_bars.size(); ++i) {
        const QRect rect = rectOf(i, axis);
        if (!rect.adjusted(-gripReach, 0, gripReach, 1).contains(point))
            continue;
        // A short bar is too small to resize from inside, so its ends are gripped from outside.
        const int inset = rect.width() > 3 * gripReach ? gripReach : 0;
        const Part part = point.x() < rect.left() + inset    ? Part::Start
                          : point.x() > rect.right() - inset ? Part::End
                                                             : Part::Body;
        nearby = Hit{i, part};
        if (rect.contains(point))
            break;
    }
    return nearby;
}

FrameRange EditBars::dragged(FrameRange frames, Part part, FrameIndex moved) const {
    if (moved == 0)
        return frames;
    const FrameIndex first = std::min(frames.first, m_lastFrame);
    const FrameIndex last = std::min(frames.last, m_lastFrame);
    if (part == Part::End) {
        const FrameIndex end = std::max(first, last + moved);
        return {first, end >= m_lastFrame ? FrameRange::open : end};
    }
    // An open-ended range stays open-ended.
    if (part == Part::Start || frames.last == FrameRange::open)
        return {std::clamp(first + moved, 0, last), frames.last};
    moved = std::clamp(moved, -first, m_lastFrame - last);
    return {first + moved, last + moved};
}

} // namespace camscope
