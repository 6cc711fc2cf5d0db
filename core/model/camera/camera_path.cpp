#include "core/model/camera/camera_path.h"

#include "camscope/model/stepper.h"

#include <algorithm>

namespace camscope {
namespace {

/// Those of a log's columns without which something has no place. A rig fills in what a trace lacks.
class NeededColumns {
public:
    NeededColumns(const Recording& recording, std::span<const std::string> names) {
        for (const std::string& name : names) {
            if (const Column* column = recording.findColumn(name);
                column != nullptr && recording.rig == nullptr)
                m_columns.push_back(column);
        }
    }

    bool lack(FrameIndex row) const {
        return std::ranges::any_of(m_columns, [&](const Column* column) {
            return column->isGap(row) || !std::isfinite((*column)[row].number());
        });
    }

private:
    std::vector<const Column*> m_columns;
};

} // namespace

CameraPath pathOf(const Recording& recording, const EditList& edits) {
    constexpr Point nowhere{NAN, NAN, NAN};
    const CameraModel& camera = recording.camera();
    const CameraInfo& info = camera.info();
    const NeededColumns pose(recording, info.poseColumns);
    const NeededColumns subject(recording,
                                std::array{info.subject + ".x", info.subject + ".y", info.subject + ".z"});

    CameraPath path{info.axes, Timebase(recording), {}, {}, info.knowsDirection, info.knowsFov};
    path.lenses.reserve(static_cast<std::size_t>(recording.frameCount));
    for (Stepper stepper(recording, edits); !stepper.atEnd() && !stepper.step();) {
        const FrameIndex row = path.size();
        path.lenses.push_back(camera.lens(stepper.data()));
        if (pose.lack(row) || (info.knowsDirection && !path.lenses.back().isSound))
            path.lenses.back().eye = nowhere;
        if (const std::optional<Point> place = camera.subject(stepper.data()))
            path.subjects.push_back(subject.lack(row) ? nowhere : *place);
    }
    return path;
}

} // namespace camscope
