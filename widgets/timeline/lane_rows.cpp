#include "widgets/timeline/lane_rows.h"

#include "core/base/text.h"
#include "core/model/camera/tunables.h"
#include "core/model/data/growing_column.h"
#include "core/model/data/stock_lane.h"
#include "core/model/run/run.h"
#include "widgets/common/field_text.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/time_axis.h"

#include <QObject>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

constexpr int laneHeight = 14;
constexpr int laneHeightOverStrips = 7;
constexpr int stripHeight = 4;
constexpr int rowPadding = 2;

/// Neighbouring texts take these in turn. They mean nothing else.
constexpr std::array<LegendEntry, 2> textShades{{{"Text", hue::slate}, {"Text", {0x3C, 0x46, 0x58}}}};

/// Past this, a log is all text, and the inspector is the place to read it.
constexpr std::size_t maxTextLanes = 32;

LaneRow textRowOf(const Column& column, FrameIndex frameCount) {
    Lane lane;
    std::size_t shade = 0;
    for (FrameIndex frame = 0; frame < frameCount; ++frame) {
        shade += frame > 0 && column[frame] != column[frame - 1] &&
                         column.textAt(frame) != column.textAt(frame - 1)
                     ? 1
                     : 0;
        if (!column.isGap(frame))
            lane.extend(frame, {textShades.at(shade % 2)});
    }
    return {toQt(column.name()), std::nullopt, {std::move(lane)}, column};
}

/// A column of codes as the labels that a map gives them.
Column labelsOf(const Column& codes, const Field& field) {
    GrowingColumn texts(codes.name(), ValueType::Text);
    for (FrameIndex row = 0; row < codes.size(); ++row) {
        const std::string_view label = field.labelOf(codes[row]);
        if (codes.isGap(row))
            texts.appendGap();
        else
            texts.appendText(label.empty() ? toText(codes[row]) : label);
    }
    return texts.snapshot();
}

QString textOf(const LaneRow& row, const LaneSpan& span) {
    constexpr std::size_t maxBytes = 200;
    if (row.texts)
        return toQt(printable(row.texts->textAt(span.frames.first).substr(0, maxBytes)));
    if (span.mark.legendEntry == stocks::knockedOut)
        return QObject::tr("KO");
    return span.mark.number && span.mark.legendEntry != stocks::entering ? QString::number(*span.mark.number)
                                                                         : QString();
}

int heightOf(const LaneRow& row, const Lane& lane) {
    if (lane.isStrip)
        return stripHeight;
    return row.lanes.size() > 1 ? laneHeightOverStrips : laneHeight;
}

std::vector<LaneSpan>::const_iterator firstSpanFrom(const Lane& lane, FrameIndex frame) {
    return std::ranges::lower_bound(lane.spans, frame, {},
                                    [](const LaneSpan& span) { return span.frames.last; });
}

void paintLane(QPainter& painter, const LaneRow& row, const Lane& lane, const TimeAxis& axis, int top,
               int height) {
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
        if (span->mark.legendEntry.isUsual)
            bar = {from, top + height / 2, to - from, 1};
        if (&lane == &row.outOfPlay)
            painter.eraseRect(bar);
        painter.fillRect(bar, theme::brushOf(span->mark.legendEntry));

        QString label = bar.width() > 5 ? textOf(row, *span) : QString();
        if (row.texts)
            label = painter.fontMetrics().elidedText(label, Qt::ElideRight, bar.width() - 5);
        if (painter.fontMetrics().horizontalAdvance(label) + 5 <= bar.width()) {
            const bool isDark = qGray(theme::colourOf(span->mark.legendEntry).rgb()) < 125;
            painter.setPen(span->mark.legendEntry.dashed ? theme::ink
                                                         : QColor(isDark ? Qt::white : Qt::black));
            painter.drawText(bar.adjusted(3, -2, 0, 2), Qt::AlignVCenter, label);
        }
    }
}

void addLanes(std::vector<LaneRow>& rows, const std::vector<Lane>& lanes) {
    for (const Lane& lane : lanes) {
        const auto host = std::ranges::find(rows, lane.owner, &LaneRow::owner);
        if (host != rows.end() && stocks::isStockLane(lane))
            host->outOfPlay = lane;
        else if (host != rows.end() && lane.isStrip)
            host->lanes.push_back(lane);
        else
            rows.push_back({toQt(lane.title), lane.owner, {lane}});
    }
}

} // namespace

std::vector<LaneRow> makeLaneRows(const std::vector<Lane>& lanes) {
    std::vector<LaneRow> rows;
    addLanes(rows, lanes);
    return rows;
}

std::vector<LaneRow> makeLaneRows(const Run& run) {
    const Recording& recording = *run.recording();
    std::vector<LaneRow> rows = makeLaneRows(run.lanes());
    addLanes(rows, recording.source.lanes);
    const std::size_t laneCount = rows.size();
    for (const std::vector<Column>* columns : {&recording.columns, &recording.notes}) {
        for (const Column& column : *columns) {
            const Field* field = recording.rig == nullptr ? recording.schema().find(column.name()) : nullptr;
            const bool hasLabels = field != nullptr && !field->choices.empty();
            const bool isText = column.type() == ValueType::Text && column.name() != whyColumn;
            if ((hasLabels || isText) && rows.size() < laneCount + maxTextLanes)
                rows.push_back(
                    textRowOf(hasLabels ? labelsOf(column, *field) : column, recording.frameCount));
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
        paintLane(painter, row, lane, axis, top, heightOf(row, lane));
        top += heightOf(row, lane) + 1;
    }
    paintLane(painter, row, row.outOfPlay, axis, row.top + rowPadding, row.height - 2 * rowPadding);
}

QString describeLaneRow(const Recording& recording, const LaneRow& row, FrameIndex frame) {
    if (const auto span = firstSpanFrom(row.outOfPlay, frame);
        span != row.outOfPlay.spans.end() && span->frames.contains(frame))
        return toQt(span->mark.legendEntry.label.text()) + ' ' + framesText(recording, span->frames);
    QStringList lines;
    for (const Lane& lane : row.lanes) {
        const auto span = firstSpanFrom(lane, frame);
        if (span == lane.spans.end() || !span->frames.contains(frame))
            continue;
        const QString number = span->mark.number ? QString(" (%1)").arg(*span->mark.number) : QString();
        lines << (row.texts ? textOf(row, *span) : toQt(span->mark.legendEntry.label.text()) + number) + ' ' +
                     framesText(recording, span->frames);
    }
    return lines.join('\n');
}

} // namespace camscope
