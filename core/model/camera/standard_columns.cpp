#include "core/model/camera/standard_columns.h"

#include "core/model/camera/computed_column.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/pose.h"
#include "core/model/camera/tunables.h"
#include "core/model/data/notation.h"
#include "core/model/data/takes.h"

#include <algorithm>

namespace camscope {
namespace {

void putColumn(std::vector<Column>& columns, Column column) {
    const auto old = std::ranges::find(columns, column.name(), &Column::name);
    if (old == columns.end())
        columns.push_back(std::move(column));
    else
        *old = std::move(column);
}

Column secondsIn(const Column& clock, double secondsPerTick) {
    if (secondsPerTick == 1)
        return clock.renamed("time");
    // Dividing by 1,000 is exact where multiplying by 0.001 is not.
    const double perSecond = 1 / secondsPerTick;
    const double divisor =
        std::abs(perSecond - std::round(perSecond)) < 1e-6 * perSecond ? std::round(perSecond) : perSecond;
    ComputedColumn seconds("time");
    for (FrameIndex row = 0; row < clock.size(); ++row)
        seconds.append(writtenNumber(clock[row], clock.notationAt(row)) / divisor, clock.isGap(row));
    return seconds.finish();
}

/// Returns the layout of the new columns.
CameraLayout standardise(std::vector<Column>& columns, const CameraLayout& layout) {
    using enum CameraPart;
    const PoseColumns poses(layout, columns);
    const FrameIndex count = columns.front().size();
    CameraLayout standard = layout;
    if (layout.has(Time)) {
        putColumn(columns, secondsIn(*findColumn(columns, layout.columns.at(Time).front()),
                                     layout.secondsPerTick.value_or(1)));
        useOwnNames(standard, Time);
        standard.secondsPerTick = 1;
    }
    if (directionOf(layout) == Forward || knowsRoll(layout)) {
        ComputedVector forward(Forward);
        ComputedVector up(Up);
        for (FrameIndex row = 0; row < count; ++row) {
            const Pose pose = poses.at(row);
            forward.append(pose.forward, poses.isGap(row));
            up.append(pose.up, poses.isGap(row));
        }
        for (const ComputedVector* vector : {&forward, &up}) {
            for (const ComputedColumn& column : vector->axes)
                putColumn(columns, column.finish());
        }
        useOwnNames(standard, Forward);
        useOwnNames(standard, Up);
    }
    const bool isFovStandard =
        fovAxisOf(layout) == FovAxis::Vertical && angleUnitOf(layout, Fov) == AngleUnit::Degrees;
    // Which side a field of view spans is not known until the convention is.
    if ((layout.has(Fov) ? !isFovStandard : layout.fov.has_value()) && !awaitsConvention(layout)) {
        const Column* own = layout.has(Fov) ? findColumn(columns, layout.columns.at(Fov).front()) : nullptr;
        ComputedColumn fov("fov");
        for (FrameIndex row = 0; row < count; ++row)
            fov.append(poses.at(row).fov, own != nullptr && own->isGap(row));
        putColumn(columns, fov.finish());
        useOwnNames(standard, Fov);
        standard.angleUnits[Fov] = AngleUnit::Degrees;
        standard.fovAxis = FovAxis::Vertical;
        standard.fov.reset();
    }
    return standard;
}

} // namespace

Recording withStandardColumns(Recording recording) {
    recording = withScriptAsColumns(std::move(recording));
    const CameraLayout layout = logged::layoutOf(recording);
    if (recording.rig != nullptr || !layout.has(CameraPart::Eye))
        return recording;
    if (recording.takes) {
        std::vector<Column> all = recording.takes->table().columns;
        standardise(all, layout);
        recording.takes = std::make_shared<const Takes>(recording.takes->withColumns(std::move(all), {}));
    }
    logged::attachCamera(recording, standardise(recording.columns, layout));
    return recording;
}

} // namespace camscope
