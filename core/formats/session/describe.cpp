#include "core/formats/session/describe.h"

#include "camscope/formats/mapping.h"
#include "camscope/model/simulate.h"
#include "core/formats/session/entries.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/data/takes.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace camscope::session {
namespace {

std::string textOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Turns each type into JSON, with the names that one rig has for its fields and groups.
class Encoder {
public:
    explicit Encoder(const Recording& recording) : m_schema(recording.schema()) {}

    template <class T>
    Json of(const std::optional<T>& item) const {
        return item ? of(*item) : Json();
    }

    template <class T>
    Json of(const std::vector<T>& items) const {
        Json list = Json::array();
        for (const T& item : items)
            list.push_back(of(item));
        return list;
    }

    template <class Number>
    requires std::is_arithmetic_v<Number>
    static Json of(Number number) { return number; }

    static Json of(FrameRange frames) { return Json::array({frames.first, frames.last}); }
    static Json of(Point point) { return Json::array({point.x, point.y, point.z}); }
    static Json of(const Triangle& t) { return Json::array({of(t[0]), of(t[1]), of(t[2])}); }
    Json of(FieldId field) const { return m_schema[field].name; }
    Json of(GroupId group) const { return m_schema[group].title; }

    Json of(const Setting& setting) const {
        return {{"field", of(setting.field)}, {"value", toText(setting.value)}};
    }

    Json of(const Edit& edit) const {
        return with(of(Setting{edit.field, edit.value}), {{"frames", of(edit.frames)}});
    }

    static Json of(const Property& property) {
        return {{"label", property.label}, {"text", property.text}, {"detail", property.detail}};
    }

    Json of(const Estimate& estimate) const {
        return {{"field", of(estimate.field)}, {"frames", of(estimate.frames)}, {"reason", estimate.reason}};
    }

    Json of(const Actor& actor) const {
        return {{"group", of(actor.group)},
                {"frames", of(actor.frames)},
                {"name", actor.name},
                {"figure", figureNames.at(static_cast<std::size_t>(actor.figure))},
                {"centre_height", actor.centreHeight}};
    }

    Json of(const Lane& lane) const {
        return {{"title", lane.title},
                {"owner", of(lane.owner)},
                {"strip", lane.isStrip},
                {"topic", lane.topic},
                {"slot", lane.slot}};
    }

    Json of(const LaneSpan& span) const {
        return Json::array({of(span.frames), of(span.mark.legendEntry), of(span.mark.number)});
    }

    Json of(const LegendEntry& legendEntry) const {
        const Colour colour = legendEntry.colour;
        m_legendEntries[std::string(legendEntry.label.text())] = {
            {"colour", {colour.red, colour.green, colour.blue}}, {"dashed", legendEntry.dashed}};
        return legendEntry.label.text();
    }

    Json of(const Style& style) const {
        return {{"layer", style.layer.name}, {"meaning", of(style.legendEntry)}, {"owner", of(style.owner)}};
    }

    Json of(const Solid& solid) const {
        return with(of(solid.style), {{"triangles", of(solid.triangles)}, {"opacity", solid.opacity}});
    }

    static Json of(const MovingSolid::Move& move) { return Json::array({move.frame, of(move.shift)}); }
    Json of(const MovingSolid& moving) const { return with(of(moving.solid), {{"moves", of(moving.moves)}}); }

    Json of(const Polyline& line) const {
        return with(of(line.style), {{"points", of(line.points)},
                                     {"width", line.stroke.width},
                                     {"opacity", line.stroke.opacity},
                                     {"dashed", line.stroke.dashed},
                                     {"fades_in", line.stroke.fadesIn}});
    }

    Json of(const Marker& marker) const {
        return with(of(marker.style),
                    {{"at", of(marker.at)}, {"form", formNames.at(static_cast<std::size_t>(marker.form))}});
    }

    Json of(const Label& label) const {
        return with(of(label.style), {{"at", of(label.at)},
                                      {"text", label.text},
                                      {"side", sideNames.at(static_cast<std::size_t>(label.side))},
                                      {"within", of(label.within)}});
    }

    Json of(const OffScreenMark& mark) const {
        return with(of(mark.style), {{"at", of(mark.at)}, {"text", mark.text}});
    }

    /// JSON has no infinity, so a missing limit is written as null.
    static Json of(const Domain& domain) { return Json::array({domain.low, domain.high}); }

    Json of(const Tunable& tunable) const {
        return {{"name", tunable.name},
                {"kind", nameOf(tunable.kind)},
                {"type", nameOf(tunable.defaultValue.type())},
                {"default", toText(tunable.defaultValue)},
                {"limits", of(tunable.domain)},
                {"pinned", of(tunable.pinned)},
                {"help", tunable.help}};
    }

    Json of(const ListedEdit& listed) const { return with(of(listed.edit), {{"on", listed.isOn}}); }
    Json of(const Variant& variant) const { return {{"name", variant.name}, {"edits", of(variant.edits)}}; }
    static Json of(const Bookmark& bookmark) { return {{"frame", bookmark.frame}, {"note", bookmark.note}}; }

    Json of(const SideChoice& side) const {
        return {{"recording", side.recording}, {"observed", side.observed}, {"variant", of(side.variant)}};
    }

    Json of(const SavedComparison& comparison) const {
        return {{"a", of(comparison.first)},
                {"b", of(comparison.second)},
                {"tolerance", comparison.settings.tolerance},
                {"ignore", comparison.settings.ignore},
                {"offset", comparison.settings.offset},
                {"overlap", comparison.settings.overlap},
                {"shown_takes_only", comparison.settings.shownTakesOnly},
                {"by", comparison.settings.by},
                {"align", comparison.settings.align}};
    }

    static Json of(const Viewpoint& viewpoint) {
        return {{"pivot", of(viewpoint.pivot)},
                {"distance", viewpoint.distance},
                {"yaw", viewpoint.yaw},
                {"pitch", viewpoint.pitch},
                {"parallel", viewpoint.isParallel}};
    }

    Json of(const SavedView& view) const {
        return {{"world", of(view.world)},
                {"follows", view.follows},
                {"hidden_layers", view.hiddenLayers},
                {"plots", view.plots},
                {"timeline", of(view.timeline)}};
    }

    /// The appearance of each legend entry that has been named, for a reader whose rigs lack it.
    const Json& legendEntries() const { return m_legendEntries; }

private:
    static Json with(Json object, const Json& more) {
        object.update(more);
        return object;
    }

    const Schema& m_schema;
    mutable Json m_legendEntries = Json::object();
};

void addColumns(Json& description, const Recording& recording, std::span<const Column> stored) {
    std::map<std::string_view, std::size_t> places;
    Json& columns = description["columns"] = Json::array();
    for (const Column& column : stored) {
        places.emplace(column.name(), columns.size());
        columns.push_back({{"name", column.name()}, {"type", nameOf(column.type())}});
    }
    Json& order = description["order"] = Json::array();
    for (const Column& column : recording.columns)
        order.push_back(places.at(column.name()));
    for (const Column& note : recording.notes)
        order.push_back(places.at(note.name()));
    // Frame numbers come last.
    while (order.size() < stored.size())
        order.push_back(order.size());
    description["notes"] = recording.notes.size();
    if (recording.takes) {
        description["takes"] = {{"camera_column", recording.takes->table().cameraColumn},
                                {"camera", recording.take.camera},
                                {"take", recording.take.take}};
    }
}

/// Each list that may grow is a key of its own, since a revision replaces or extends whole keys.
Json describe(const Recording& recording) {
    const Encoder encoder(recording);
    const SourceInfo& source = recording.source;
    Json description{{"rig", canSimulate(recording) ? Json(recording.rig->info().name) : Json()},
                     {"first_number", recording.firstNumber},
                     {"frame_step", recording.frameStep},
                     {"joined_lines", source.hasJoinedLines},
                     {"frame_numbers", source.hasFrameNumbers},
                     {"tolerance", encoder.of(recording.tolerance)},
                     {"name", source.name},
                     {"standing", nameOf(source.provenance)},
                     {"summary", source.summary},
                     {"evidence", encoder.of(source.evidence)},
                     {"own_frame_offset", encoder.of(source.ownFrameOffset)}};
    if (!canSimulate(recording))
        description["layout"] = Json::parse(toText(Mapping{logged::layoutOf(recording)}));
    if (recording.tunables)
        description["tunables"] = encoder.of(*recording.tunables);
    if (const auto& program = source.program)
        description["program"] = {{"command", program->line}, {"folder", program->folder}};
    description["settings"] = encoder.of(recording.settings);
    description["script"] = encoder.of(recording.script);
    description["facts"] = encoder.of(source.properties);
    description["warnings"] = source.warnings;
    description["estimates"] = encoder.of(source.estimates);
    description["cast"] = encoder.of(source.cast);
    description["lanes"] = encoder.of(source.lanes);
    for (std::size_t i = 0; i < source.lanes.size(); ++i)
        description[fmt::format("spans.{}", i)] = encoder.of(source.lanes[i].spans);
    description["solids"] = encoder.of(source.scenery.solids);
    description["moving_solids"] = encoder.of(source.movingScenery);
    description["lines"] = encoder.of(source.scenery.lines);
    description["markers"] = encoder.of(source.scenery.markers);
    description["labels"] = encoder.of(source.scenery.labels);
    description["off_screen"] = encoder.of(source.scenery.offScreen);
    description["meanings"] = encoder.legendEntries();
    return description;
}

Json changesFrom(const Json& before, const Json& after) {
    Json changes = Json::object();
    for (const auto& [key, value] : after.items()) {
        const auto old = before.find(key);
        if (old != before.end() && *old == value)
            continue;
        if (old == before.end() || !value.is_array()) {
            changes["set"][key] = value;
        } else {
            const auto fresh = std::mismatch(value.begin(), value.end(), old->begin(), old->end()).first;
            changes["extend"][key] = {{"keep", fresh - value.begin()},
                                      {"add", Json::array_t(fresh, value.end())}};
        }
    }
    return changes;
}

} // namespace

FrameIndex storedRowCount(const Recording& recording) {
    return recording.takes ? static_cast<FrameIndex>(recording.takes->table().numbers.size())
                           : recording.frameCount;
}

std::optional<std::string> Describer::revise(const Recording& recording, std::span<const Column> stored,
                                             WriteState state) {
    Json description = describe(recording);
    addColumns(description, recording, stored);
    description["frames"] = state == WriteState::Growing ? Json() : Json(storedRowCount(recording));
    description["has_work"] = state == WriteState::Saved;

    Json changes = m_last ? changesFrom(*m_last, description) : changesFrom(Json::object(), description);
    if (changes.empty())
        return std::nullopt;
    changes["revision"] = m_revision++;
    m_last = std::make_shared<const Json>(std::move(description));
    return textOf(changes);
}

std::string describeWork(const Session& session) {
    Json others = Json::array();
    for (const auto& [recording, tuning] : session.otherTunings) {
        others.push_back({{"recording", recording},
                          {"variants", Encoder(*session.recordings.at(recording)).of(tuning.variants)},
                          {"chosen", tuning.chosen}});
    }
    const Encoder encoder(session.recordingA());
    return textOf({{"recordings", session.recordings.size()},
                   {"variants", encoder.of(session.tuning.variants)},
                   {"chosen", session.tuning.chosen},
                   {"other_rigs", others},
                   {"bookmarks", encoder.of(session.bookmarks)},
                   {"comparison", encoder.of(session.comparison)},
                   {"cursor", session.cursor},
                   {"range", encoder.of(session.range)},
                   {"selection", encoder.of(session.selection)},
                   {"view", encoder.of(session.view)}});
}

} // namespace camscope::session
