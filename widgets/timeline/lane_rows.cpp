#include "widgets/timeline/lane_rows.h"

#include "core/model/run/run.h"
#include "widgets/common/field_text.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/time_axis.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

constexpr int laneHeight = 14;
constexpr int laneHeightOverStrips = 9;
constexpr int stripHeight = 4;
constexpr int rowPadding = 3;

int heightOf(const LaneRow& row, const Lane& lane) {
    if (lane.isStrip)
        return stripHeight;
    return row.lanes.size() > 1 ? laneHeightOverStrips : laneHeight;
}

std::vector<LaneSpan>::const_iterator firstSpanFrom(const Lane& lane, FrameIndex frame) {
    return std::ranges::lower_bound(lane.spans, frame, {},
                                    [](const LaneSpan& span) { return span.frames.last; });
}

void paintLane(QPainter& painter, const Lane& lane, const TimeAxis& axis, int top, int height) {
    const int right = axis.left() + axis.width();
    int paintedTo = axis.left();
    for (auto span = firstSpanFrom(lane, axis.frameAt(axis.left()));
         span != lane.spans.end() && paintedTo < right; ++span) {
        // Every span gets a pixel, however short, unless an earlier short one has just taken it.
        const auto pixel = [&](FrameIndex frame) {
            return static_cast<int>(std::clamp<double>(axis.xOf(frame), axis.left(), right));
        };
        const int from = std::max(pixel(span->frames.first), paintedTo);
        const int to = std::max(pixel(span->frames.last + 1), pixel(span->frames.first) + 1);
        if (to <= from || from >= right)
            continue;
        paintedTo = to;
        QRect bar(from, top, to - from, height);
        if (span->mark.number && bar.width() > 3)
            bar.adjust(0, 0, -1, 0);
        painter.fillRect(bar, theme::brushOf(*span->mark.legendEntry));

        const QString number = span->mark.number ? QString::number(*span->mark.number) : QString();
        if (painter.fontMetrics().horizontalAdvance(number) + 5 <= bar.width()) {
            painter.setPen(span->mark.legendEntry->dashed ||
                                   theme::colourOf(*span->mark.legendEntry).lightness() < 110
                               ? Qt::white
                               : Qt::black);
            painter.drawText(bar.adjusted(3, -2, 0, 2), Qt::AlignVCenter, number);
        }
    }
}

} // namespace

std::vector<LaneRow> makeLaneRows(const Run& run) {
    const Recording& recording = *run.recording();
    std::vector<LaneRow> rows;
    for (const std::vector<Lane>* lanes : {&run.lanes(), &recording.source.lanes}) {
        for (const Lane& lane : *lanes) {
            const auto host = std::ranges::find(rows, lane.owner, &LaneRow::owner);
            if (lane.isStrip && host != rows.end())
                host->lanes.push_back(lane);
            else
                rows.push_back({toQt(lane.title), lane.owner, {lane}});
        }
    }
    return rows;
}

void stackLaneRows(std::vector<LaneRow>& rows) {
    int top = 0;
    for (LaneRow& row : rows) {
        row.top = top;
        row.height = 2 * rowPadding - 1;
        for (const Lane& lane : row.lanes)
            row.height += heightOf(row, lane) + 1;
        top += row.height;
    }
}

void paintLaneRow(QPainter& painter, const LaneRow& row, const TimeAxis& axis) {
    int top = row.top + rowPadding;
    for (const Lane& lane : row.lanes) {
        paintLane(painter, lane, axis, top, heightOf(row, lane));
        top += heightOf(row, lane) + 1;
    }
}

QString describeLaneRow(const Recording& recording, const LaneRow& row, FrameIndex frame) {
    QStringList lines;
    for (const Lane& lane : row.lanes) {
        const auto span = firstSpanFrom(lane, frame);
        if (span == lane.spans.end() || !span->frames.contains(frame))
            continue;
        const QString number = span->mark.number ? QString(" (%1)").arg(*span->mark.number) : QString();
        lines << toQt(span->mark.legendEntry->label) + number + ' ' + framesText(recording, span->frames);
    }
    return lines.join('\n');
}

} // namespace camscope
