#pragma once

#include "scenes/scene_runs.h"
#include "widgets/common/legend_bar.h"

namespace camscope {

/// Makes the legend's items. It learns from the shapes that are drawn which layers each colour is on.
class SceneLegend {
public:
    void learnFrom(const Shapes& shapes);

    std::vector<LegendBar::Item> itemsFor(const Recording& recording, const OverlayRuns& overlays,
                                          const std::set<Layer>& hidden) const;

private:
    std::map<std::string, std::set<Layer>, std::less<>> m_layers; ///< By the entry's label.
};

} // namespace camscope
