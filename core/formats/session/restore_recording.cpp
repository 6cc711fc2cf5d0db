#include "camscope/formats/mapping.h"
#include "camscope/model/simulate.h"
#include "core/formats/session/describe.h"
#include "core/formats/session/entries.h"
#include "core/formats/session/restore.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/tunables.h"
#include "core/rigs/match/display/legend.h"
#include "core/rigs/registry.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace camscope::session {
namespace {

constexpr std::size_t maxLaneCount = 1024;

template <class Enum>
Enum enumIn(const Json& json, std::initializer_list<Enum> values) {
    std::vector<std::string_view> names;
    for (const Enum value : values)
        names.push_back(nameOf(value));
    return std::data(values)[choiceIn(json, names)];
}

/// An entry that no rig has, from the appearance that the file gives it.
LegendEntry ownLegendEntry(const ShortText& label, const Json& look) {
    const Json::array_t& parts = listIn(memberOf(look, "colour"), 3);
    const auto part = [&](std::size_t i) { return static_cast<std::uint8_t>(integerIn(parts[i], 0, 255)); };
    return {label, {part(0), part(1), part(2)}, flagIn(memberOf(look, "dashed"))};
}

Property propertyIn(const Json& json) {
    return {textIn(memberOf(json, "label")), textIn(memberOf(json, "text")),
            textIn(memberOf(json, "detail"))};
}

float opacityIn(const Json& json) {
    return static_cast<float>(numberIn(memberOf(json, "opacity"), 0, 1));
}

/// Reads a source's lanes and scenery, which name their layers and legend entries.
class Drawings {
public:
    Drawings(const Recording& recording, const Json& looks)
        : m_schema(recording.schema()), m_frameCount(recording.frameCount), m_looks(looks),
          m_layers(recording.camera().layers()), m_legendEntries(recording.camera().legend()) {
        m_layers.push_back(common::stageLayer);
        m_legendEntries.insert(m_legendEntries.end(), {common::stage, common::floor, common::ghost,
                                                       common::secondCamera, match::legend::offScreenInGame});
    }

    std::vector<Lane> lanes(const Entries& entries) const {
        std::vector<Lane> lanes;
        std::size_t index = 0;
        entries.readEach("lanes", [&](const Json& json) {
            const std::string spans = fmt::format("spans.{}", index++);
            if (lanes.size() == maxLaneCount)
                throw Error(fmt::format("it is past the limit of {} lanes", maxLaneCount));
            Lane lane{textIn(memberOf(json, "title")), groupIn(memberOf(json, "owner"), m_schema),
                      flagIn(memberOf(json, "strip")), wordIn(memberOf(json, "topic")),
                      wordIn(memberOf(json, "slot"))};
            entries.readEach(spans, [&](const Json& span) { addSpan(lane, listIn(span, 3)); });
            lanes.push_back(std::move(lane));
        });
        return lanes;
    }

    Shapes scenery(const Entries& entries) const {
        Shapes shapes;
        entries.readEach("solids", [&](const Json& json) { shapes.solids.push_back(solidIn(json)); });
        entries.readEach("lines", [&](const Json& json) { shapes.lines.push_back(lineIn(json)); });
        entries.readEach("labels", [&](const Json& json) { shapes.labels.push_back(labelIn(json)); });
        entries.readEach("markers", [&](const Json& json) {
            shapes.markers.push_back(
                {styleIn(json), pointIn(memberOf(json, "at")),
                 static_cast<Marker::Form>(choiceIn(memberOf(json, "form"), formNames))});
        });
        entries.readEach("off_screen", [&](const Json& json) {
            shapes.offScreen.push_back(
                {styleIn(json), pointIn(memberOf(json, "at")), textIn(memberOf(json, "text"))});
        });
        return shapes;
    }

    std::vector<MovingSolid> movingScenery(const Entries& entries) const {
        std::vector<MovingSolid> all;
        entries.readEach("moving_solids", [&](const Json& json) {
            MovingSolid moving{solidIn(json), {}};
            for (const Json& move : listIn(memberOf(json, "moves"))) {
                const FrameIndex earliest = moving.moves.empty() ? 0 : moving.moves.back().frame;
                const Json::array_t& parts = listIn(move, 2);
                moving.moves.push_back({static_cast<FrameIndex>(integerIn(parts[0], earliest, maxFrameCount)),
                                        pointIn(parts[1])});
            }
            all.push_back(std::move(moving));
        });
        return all;
    }

private:
    void addSpan(Lane& lane, const Json::array_t& span) const {
        const auto frames = framesWithin(span[0], m_frameCount);
        if (!frames)
            return;
        if (!lane.spans.empty() && frames->first <= lane.spans.back().frames.last)
            throw Error("it does not come after the one before it");
        const auto number = span[2].is_null() ? std::nullopt : std::optional(wordIn(span[2]));
        lane.spans.push_back({*frames, {legendEntryIn(span[1]), number}});
    }

    LegendEntry legendEntryIn(const Json& json) const {
        const std::string& label = textIn(json);
        const auto known = std::ranges::find(m_legendEntries, ShortText(label), &LegendEntry::label);
        return known != m_legendEntries.end() ? *known
                                              : ownLegendEntry(ShortText(label), memberOf(m_looks, label));
    }

    Style styleIn(const Json& json) const {
        const std::string& name = textIn(memberOf(json, "layer"));
        const auto layer = std::ranges::find(m_layers, name, &Layer::name);
        if (layer == m_layers.end())
            throw Error("the rig has no layer " + inQuotes(name));
        return {*layer, legendEntryIn(memberOf(json, "meaning")), groupIn(memberOf(json, "owner"), m_schema)};
    }

    Solid solidIn(const Json& json) const {
        Solid solid{styleIn(json), {}, opacityIn(json)};
        for (const Json& triangle : listIn(memberOf(json, "triangles"))) {
            const Json::array_t& corners = listIn(triangle, 3);
            solid.triangles.push_back({pointIn(corners[0]), pointIn(corners[1]), pointIn(corners[2])});
        }
        return solid;
    }

    Polyline lineIn(const Json& json) const {
        Polyline line{styleIn(json),
                      {},
                      {static_cast<float>(numberIn(memberOf(json, "width"), 0, 100)), opacityIn(json),
                       flagIn(memberOf(json, "dashed")), flagIn(memberOf(json, "fades_in"))}};
        std::ranges::transform(listIn(memberOf(json, "points")), std::back_inserter(line.points), pointIn);
        if (line.points.size() < 2)
            throw Error("a line needs two points");
        return line;
    }

    Label labelIn(const Json& json) const {
        const Json& within = memberOf(json, "within");
        return {styleIn(json), pointIn(memberOf(json, "at")), textIn(memberOf(json, "text")),
                static_cast<Label::Side>(choiceIn(memberOf(json, "side"), sideNames)),
                within.is_null() ? std::nullopt : std::optional(pointIn(within))};
    }

    const Schema& m_schema;
    FrameIndex m_frameCount;
    const Json& m_looks;
    std::vector<Layer> m_layers;
    std::vector<LegendEntry> m_legendEntries;
};

Actor actorIn(const Json& json, const Schema& schema) {
    const auto group = groupIn(memberOf(json, "group"), schema);
    if (!group)
        throw Error("it names no group");
    return {*group, framesIn(memberOf(json, "frames")), textIn(memberOf(json, "name")),
            static_cast<Actor::Figure>(choiceIn(memberOf(json, "figure"), figureNames)),
            static_cast<float>(coordinateIn(memberOf(json, "centre_height")))};
}

Domain domainIn(const Json& json) {
    constexpr double largest = std::numeric_limits<double>::max();
    const Json::array_t& limits = listIn(json, 2);
    Domain domain;
    domain.low = limits[0].is_null() ? domain.low : numberIn(limits[0], -largest, largest);
    domain.high = limits[1].is_null() ? domain.high : numberIn(limits[1], domain.low, largest);
    return domain;
}

Tunable tunableIn(const Json& json) {
    using enum ValueType;
    const ValueType type = enumIn(memberOf(json, "type"), {Float, Integer, Flag, Text});
    const auto value = type == Text ? Value(Text, 0) : parseValue(textIn(memberOf(json, "default")), type);
    if (!value)
        throw Error("a parameter's default is not of its type");
    const Json& pinned = memberOf(json, "pinned");
    return {textIn(memberOf(json, "name")),
            enumIn(memberOf(json, "kind"), {FieldKind::Parameter, FieldKind::Input, FieldKind::State}),
            *value,
            domainIn(memberOf(json, "limits")),
            pinned.is_null() ? std::nullopt : std::optional(domainIn(pinned)),
            textIn(memberOf(json, "help"))};
}

Tunables tunablesIn(const Json& json) {
    if (json.is_null())
        return nullptr;
    std::vector<Tunable> tunables;
    std::ranges::transform(listIn(json), std::back_inserter(tunables), tunableIn);
    requireSound(tunables);
    return std::make_shared<const std::vector<Tunable>>(std::move(tunables));
}

void readSource(const Entries& entries, Recording& recording) {
    const Schema& schema = recording.schema();
    SourceInfo& source = recording.source;
    entries.read("name", [&](const Json& json) { source.name = textIn(json); });
    entries.read("standing", [&](const Json& json) {
        using enum Provenance;
        if (canSimulate(recording))
            recording.setProvenance(enumIn(json, {Recorded, Simulated, Reconstructed, Emulated}));
        else
            source.provenance = enumIn(json, {Recorded, Simulated, Emulated});
    });
    entries.read("program", [&](const Json& json) {
        source.program = {textIn(memberOf(json, "command")), textIn(memberOf(json, "folder"))};
    });
    entries.read("summary", [&](const Json& json) { source.summary = textIn(json); });
    entries.read("evidence", [&](const Json& json) { source.evidence = propertyIn(json); });
    entries.read("own_frame_offset", [&](const Json& json) {
        source.ownFrameOffset = static_cast<std::int32_t>(
            integerIn(json, INT32_MIN, INT32_MAX - recording.frameCount * recording.frameStep));
    });
    entries.read("frame_numbers", [&](const Json& json) { source.hasFrameNumbers = flagIn(json); });
    entries.read("joined_lines", [&](const Json& json) { source.hasJoinedLines = flagIn(json); });
    entries.readEach("facts", [&](const Json& json) { source.properties.push_back(propertyIn(json)); });
    entries.readEach("warnings", [&](const Json& json) { source.warnings.push_back(textIn(json)); });
    entries.readEach("estimates", [&](const Json& json) {
        source.estimates.push_back({fieldIn(memberOf(json, "field"), schema).id,
                                    framesIn(memberOf(json, "frames")), textIn(memberOf(json, "reason"))});
    });
    entries.readEach("cast", [&](const Json& json) { source.cast.push_back(actorIn(json, schema)); });
}

/// `order` if it has each of `count` places once, and otherwise those places as they come.
std::vector<std::size_t> orderIn(const Json& order, std::size_t count) {
    std::vector<std::size_t> plain(count);
    std::iota(plain.begin(), plain.end(), 0);
    std::vector<std::size_t> given;
    for (const Json& place : order)
        given.push_back(place.is_number_unsigned() ? place.get<std::size_t>() : count);
    std::vector<std::size_t> sorted = given;
    std::ranges::sort(sorted);
    return sorted == plain ? given : plain;
}

} // namespace

Description::Description() : m_json(std::make_shared<Json>(Json::object())) {}

void Description::revise(std::string_view text) {
    Json changes = parseObject(text);
    const std::int64_t revision = integerIn(memberOf(changes, "revision"), 0, INT32_MAX);
    if (revision <= m_revision)
        return;
    const bool isInFull = memberOf(changes, "set").contains("columns");
    const bool hasHole = !isInFull && (m_hasHole || revision != m_revision + 1);

    for (const auto& [key, value] : changes["set"].items())
        (*m_json)[key] = std::move(value);
    for (const auto& [key, change] : changes["extend"].items()) {
        const auto keep = static_cast<std::size_t>(integerIn(memberOf(change, "keep"), 0, INT32_MAX));
        const Json::array_t& added = listIn(memberOf(change, "add"));
        Json& list = (*m_json)[key];
        // After a missing revision, items would land at the wrong indices, and a column would get the wrong
        // name.
        if (!list.is_array() || keep > list.size())
            continue;
        auto& items = list.get_ref<Json::array_t&>();
        items.resize(keep);
        items.insert(items.end(), added.begin(), added.end());
    }
    m_revision = revision;
    m_hasHole = hasHole;
}

Layout Description::layout() const {
    const Json& json = *m_json;
    if (!json.contains("columns"))
        throw Error("no copy of its description is whole");
    Layout layout;
    if (const Json& rig = memberOf(json, "rig"); !rig.is_null()) {
        layout.rig = &requireRig(textIn(rig));
    } else if (const Json& camera = memberOf(json, "layout"); !camera.is_null()) {
        layout.camera = parseMapping(camera.dump()).layout;
        layout.isCameraWhole = true;
        layout.tunables = tunablesIn(memberOf(json, "tunables"));
    } else {
        layout.camera.up = static_cast<UpAxis>(choiceIn(memberOf(json, "up"), upAxisNames));
        layout.camera.handedness =
            static_cast<Handedness>(choiceIn(memberOf(json, "handedness"), handednessNames));
    }
    const Json::array_t& columns = listIn(memberOf(json, "columns"));
    const Json& takes = memberOf(json, "takes");
    if (columns.size() > logged::maxFieldCount + (takes.is_null() ? 0 : 1))
        throw Error(fmt::format("it is past the limit of {} columns", logged::maxFieldCount));
    for (const Json& column : columns) {
        using enum ValueType;
        layout.columns.push_back(
            {textIn(memberOf(column, "name")),
             enumIn(memberOf(column, "type"), {Float, Integer, Flag, Double, Int64, UInt64, Text})});
    }
    const auto countIn = [](const Json& count, std::int64_t most) {
        return static_cast<std::size_t>(integerIn(count, 0, most));
    };
    if (!takes.is_null()) {
        if (layout.columns.empty() || layout.columns.back().type != ValueType::Int64)
            throw Error("its takes have no frame numbers");
        layout.takes = {textIn(memberOf(takes, "camera_column")),
                        {countIn(memberOf(takes, "camera"), maxFrameCount),
                         countIn(memberOf(takes, "take"), maxFrameCount)}};
    }
    if (const Json& notes = memberOf(json, "notes"); !notes.is_null() && layout.rig != nullptr)
        layout.noteCount = countIn(notes, std::ssize(columns) - (layout.takes ? 1 : 0));
    if (const Json& step = memberOf(json, "frame_step"); !step.is_null())
        layout.frameStep = integerIn(step, 1, INT32_MAX);
    layout.hasWork = memberOf(json, "has_work") == true;
    layout.order = orderIn(memberOf(json, "order"), columns.size());
    if (const Json& frames = memberOf(json, "frames"); !frames.is_null()) {
        layout.frameCount = static_cast<FrameIndex>(
            within("its frames", [&] { return integerIn(frames, 1, maxFrameCount); }));
    }
    return layout;
}

void Description::furnish(Recording& recording, const std::string& place, Damage& damage) const {
    const Schema& schema = recording.schema();
    const Entries entries(*m_json, place, damage);
    entries.read("first_number", [&](const Json& json) {
        if (!recording.takes)
            recording.firstNumber = integerIn(json, -maxFrameNumber, maxFrameNumber);
    });
    entries.read("tolerance", [&](const Json& json) {
        recording.tolerance = numberIn(json, 0, std::numeric_limits<double>::max());
    });
    entries.readEach("settings", [&](const Json& json) {
        const Setting setting = settingIn(json, schema);
        recording.set(setting.field, setting.value);
    });
    entries.readEach("script", [&](const Json& json) { recording.script.push_back(editIn(json, schema)); });
    readSource(entries, recording);

    const Drawings drawings(recording, memberOf(*m_json, "meanings"));
    recording.source.lanes = drawings.lanes(entries);
    recording.source.scenery = drawings.scenery(entries);
    recording.source.movingScenery = drawings.movingScenery(entries);
}

} // namespace camscope::session
