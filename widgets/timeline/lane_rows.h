#pragma once

#include "camscope/model/column.h"
#include "camscope/model/lane.h"

#include <QString>

class QPainter;

namespace camscope {

struct Recording;
class Run;
class TimeAxis;

/// A row of the timeline: a lane and the strips under it.
struct LaneRow {
    QString title;
    std::optional<GroupId> owner;
    std::vector<Lane> lanes;
    std::optional<Column> texts{}; ///< For a column of text, whose spans each show what it says there.
    Lane outOfPlay{};              ///< A fighter's KOs and respawns, which cover all else in the row.
    int top = 0;
    int height = 0;
};

std::vector<LaneRow> makeLaneRows(const std::vector<Lane>& lanes);

/// The rows for a run's lanes, its source's, and its columns of text.
std::vector<LaneRow> makeLaneRows(const Run& run);

/// Gives each row its height and its place, from y = 0.
void stackLaneRows(std::vector<LaneRow>& rows);

void paintLaneRow(QPainter& painter, const LaneRow& row, const TimeAxis& axis);

/// What the row shows on `frame`, a line for each lane that shows anything.
QString describeLaneRow(const Recording& recording, const LaneRow& row, FrameIndex frame);

} // namespace camscope
