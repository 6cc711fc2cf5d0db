#pragma once

#include "camscope/model/frames.h"
#include "camscope/model/shapes.h"
#include "core/model/level/contacts.h"

#include <memory>
#include <set>

namespace camscope {

class EyePath;

/// What both views show.
struct Scene {
    std::shared_ptr<const Shapes> shapes = std::make_shared<const Shapes>();
    Lens lens;
    Axes axes;
    std::optional<GroupId> selection;
    std::set<Layer> hidden;
    bool worldFollows = false; ///< As in CameraInfo.
    std::optional<Style>
        highlight{}; ///< The shapes to highlight: those of its layer, narrowed to its owner if it has one.
    std::shared_ptr<const EyePath> path{};
    FrameIndex frame = 0;

    bool shows(const Layer& layer) const { return !hidden.contains(layer); }
    bool shows(const Style& style) const { return shows(style.layer); }
    Levels shownLevels() const { return shows(contacts::levelLayer) ? shapes->levels : Levels(); }
    bool isSelected(const Style& style) const { return selection && style.owner == selection; }

    /// While something is highlighted, everything else is dimmed.
    bool isDimmed(const Style& style) const {
        return highlight &&
               (style.layer != highlight->layer || (highlight->owner && style.owner != highlight->owner));
    }
    bool standsOut(const Style& style) const { return highlight ? !isDimmed(style) : isSelected(style); }
};

} // namespace camscope
