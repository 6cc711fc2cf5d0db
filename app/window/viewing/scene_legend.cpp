#include "app/window/viewing/scene_legend.h"

#include "scenes/path_painter.h"

namespace camscope {

void SceneLegend::learnFrom(const Shapes& shapes) {
    const auto learn = [this](const auto& list) {
        for (const auto& shape : list) {
            const std::string_view label = shape.style.legendEntry.label.text();
            const auto known = m_layers.find(label);
            (known != m_layers.end() ? known->second : m_layers[std::string(label)])
                .insert(shape.style.layer);
        }
    };
    learn(shapes.solids);
    learn(shapes.lines);
    learn(shapes.markers);
}

std::vector<LegendBar::Item> SceneLegend::itemsFor(const Recording& recording, const OverlayRuns& overlays,
                                                   const std::set<Layer>& hidden) const {
    std::vector<LegendBar::Item> items;
    if (overlays.unedited)
        items.push_back({common::ghost, {common::ghostLayer}});
    if (overlays.second)
        items.push_back({common::secondCamera, {common::secondCameraLayer}});
    items.push_back(
        {{"Path, slow to fast", {}}, {common::pathLayer}, false, {paceColours.begin(), paceColours.end()}});
    const auto add = [&](const LegendEntry& entry) {
        if (std::ranges::count(items, entry, &LegendBar::Item::entry) > 0)
            return;
        LegendBar::Item& item = items.emplace_back(LegendBar::Item{entry});
        if (const auto known = m_layers.find(entry.label.text()); known != m_layers.end())
            item.layers.assign(known->second.begin(), known->second.end());
    };
    for (const LegendEntry& entry : recording.camera().legend())
        add(entry);
    if (!overlays.levels.empty()) {
        items.push_back({contacts::levelEntry, {contacts::levelLayer}});
        items.push_back({contacts::clippingEntry, {contacts::contactsLayer}});
        items.push_back({contacts::occlusionEntry, {contacts::contactsLayer}});
    }
    for (const Lane& lane : recording.source.lanes) {
        // A lane's first few spans have all of its kinds, or near enough.
        for (std::size_t i = 0; i < std::min<std::size_t>(lane.spans.size(), 4); ++i)
            add(lane.spans[i].mark.legendEntry);
    }
    for (LegendBar::Item& item : items)
        item.isHidden = !item.layers.empty() && std::ranges::all_of(item.layers, [&](const Layer& layer) {
            return hidden.contains(layer);
        });
    return items;
}

} // namespace camscope
