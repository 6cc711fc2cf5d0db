#include "core/formats/profile/tuning_keys.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace camscope::profiles {
namespace {

void markParameters(const Node& place, const std::string& glob, Domain range, Profile& profile) {
    if (profile.rig != nullptr)
        place.fail("the rig has parameters of its own, so only a profile with no rig may name any");
    bool isFound = false;
    for (ProfileField& field : profile.fields) {
        if (!matchesGlob(glob, field.name))
            continue;
        const bool hasTwin =
            std::ranges::count(profile.fields, "in." + field.name, &ProfileField::name) > 0 ||
            profile.unmappedInputs.contains("in." + field.name);
        if (field.kind == FieldKind::Input || hasTwin || field.readOnly || field.isPresence ||
            field.name == "time")
            place.fail(inQuotes(field.name) +
                       " cannot be a parameter: it is an input's name, or cannot be written");
        field.kind = FieldKind::Parameter;
        field.range = range;
        isFound = true;
    }
    if (!isFound)
        place.fail(R"(no entry of "fields" matches )" + inQuotes(glob));
}

Domain rangeIn(const Node& node) {
    node.allowOnly({"min", "max"});
    Domain range;
    range.low = node.find("min") ? node["min"].number() : range.low;
    range.high = node.find("max") ? node["max"].number() : range.high;
    if (range.low >= range.high)
        node.fail(R"("min" must be below "max")");
    return range;
}

} // namespace

void readParameters(const Layers& top, Profile& profile) {
    for (const Node& entry : top.joined("parameters")) {
        if (entry.isText()) {
            markParameters(entry, entry.text(), {}, profile);
            continue;
        }
        for (const auto& [name, limits] : entry.members())
            markParameters(limits, name, rangeIn(limits), profile);
    }
}

void readPad(const Layers& top, Reader& reader, Profile& profile) {
    // The sticks' axes, and then the buttons in the order of Control.
    constexpr std::array<std::string_view, 12> controls{
        "left.x", "left.y", "right.x", "right.y", "south", "east", "west", "north", "l1", "r1", "l2", "r2"};
    for (const Node& entry : top.joined("pad")) {
        entry.allowOnly({"control", "field", "scale", "rest", "adds", "mask"});
        const std::size_t control = entry["control"].choice(controls);
        PadBinding binding{static_cast<Control>(control < 4 ? control / 2 : control - 2), control % 2 == 1,
                           entry["field"].text()};
        const auto field = std::ranges::find(profile.fields, binding.field, &ProfileField::name);
        const bool isInput = field != profile.fields.end() ? field->kind == FieldKind::Input
                                                           : profile.unmappedInputs.contains(binding.field);
        if (profile.rig != nullptr || !isInput)
            entry["field"].fail("must be an input of a profile with no rig");
        binding.scale = entry.find("scale") ? entry["scale"].number() : 1;
        binding.rest = entry.find("rest") ? entry["rest"].number() : 0;
        binding.adds = entry.flagAt("adds");
        binding.mask = entry.find("mask") ? reader.constant(entry["mask"], 1) : 0;
        profile.pad.push_back(std::move(binding));
    }
}

} // namespace camscope::profiles
