#pragma once

#include "camscope/model/camera_layout.h"
#include "camscope/model/rig.h"

#include <set>

namespace camscope {

/// How a log's columns make a camera, and how that is known.
struct FoundCamera {
    CameraLayout layout;
    std::set<CameraPart> byShape{};    ///< Their columns have no names, and were picked by their values.
    std::set<CameraPart> unitJudged{}; ///< Nothing but their values gave their unit.
};

/// Completes `stated` from the columns' names and values. An eye that has to be worked out from a view matrix
/// is added to `columns`. The columns of `unnamed` have only their places to go by.
FoundCamera findCamera(std::vector<Column>& columns, const CameraLayout& stated,
                       std::span<const std::string> unnamed = {});

/// Finds the camera of a recording whose columns keep their names, and attaches it.
void attachFoundCamera(Recording& recording, const CameraLayout& stated,
                       const std::shared_ptr<const CameraModel>& earlier = {});

/// `layout` as read under `convention`. OpenCV's worlds have z or -y up, which the poses then show.
CameraLayout underConvention(CameraLayout layout, Convention convention, std::span<const Column> columns);

} // namespace camscope
