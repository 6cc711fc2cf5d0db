#include "core/formats/demo.h"

#include "camscope/base/error.h"
#include "core/formats/follow_demo.h"
#include "core/formats/open_file.h"
#include "core/formats/profile/profile.h"
#include "core/model/level/level.h"
#include "core/model/scene/solids.h"
#include "core/rigs/registry.h"
#include "resources/embedded.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr std::string_view demoFolder = "demos/";
constexpr std::string_view extension = ".json";

std::string locationOf(const EmbeddedFile& file) {
    const std::size_t length = file.path.size() - demoFolder.size() - extension.size();
    return std::string(demoPrefix).append(file.path.substr(demoFolder.size(), length));
}

Value valueFor(const Field& field, double number) {
    const Value value = Value::nearest(field.type, number);
    field.require(value);
    return value;
}

/// The value of a track's `lane` on `frame`. A key is a frame followed by one value for each lane.
double sample(const OrderedJson& keys, std::size_t lane, std::string_view between, FrameIndex frame) {
    const auto next =
        std::ranges::find_if(keys, [&](const OrderedJson& key) { return key[0].get<FrameIndex>() > frame; });
    if (next == keys.begin())
        return next->at(lane + 1);
    const OrderedJson& last = *std::prev(next);
    if (next == keys.end() || between == "hold")
        return last.at(lane + 1);

    double share = (frame - last[0].get<double>()) / ((*next)[0].get<double>() - last[0].get<double>());
    if (between == "smooth")
        share = share * share * (3 - 2 * share);
    return std::lerp(last.at(lane + 1).get<double>(), next->at(lane + 1).get<double>(), share);
}

template <class NumberAt>
void addColumn(Recording& recording, const std::string& name, NumberAt numberAt) {
    const Field& field = recording.schema().require(name);
    std::vector<std::uint32_t> cells;
    cells.reserve(static_cast<std::size_t>(recording.frameCount));
    for (FrameIndex frame = 0; frame < recording.frameCount; ++frame)
        cells.push_back(valueFor(field, numberAt(frame)).bits());
    recording.columns.emplace_back(field.columnName(), field.type, std::move(cells));
}

void addTrack(Recording& recording, const OrderedJson& track) {
    const OrderedJson& fields = track.at("fields");
    for (std::size_t lane = 0; lane < fields.size(); ++lane) {
        if (track.contains("copy")) {
            const Column* from = recording.findColumn(track["copy"].at(lane).get<std::string>());
            if (from == nullptr)
                throw Error("a track copies a column that no earlier track makes");
            const double plus = track.at("plus").at(lane);
            addColumn(recording, fields[lane],
                      [&](FrameIndex frame) { return (*from)[frame].number() + plus; });
        } else {
            const std::string between = track.value("between", "hold");
            addColumn(recording, fields[lane],
                      [&](FrameIndex frame) { return sample(track.at("keys"), lane, between, frame); });
        }
    }
}

void addActor(Recording& recording, const OrderedJson& entry) {
    const Group* group = recording.schema().findGroup(entry.at("group").get<std::string>());
    if (group == nullptr)
        throw Error("the cast names a group that the rig does not have");
    const auto figure = entry.value("item", false) ? Actor::Figure::Item : Actor::Figure::Character;
    recording.source.cast.push_back({group->id, {}, entry.at("name"), figure});
}

template <class T, class NameOf>
T findNamed(const std::vector<T>& all, NameOf nameOf, const std::string& name) {
    const auto found = std::ranges::find(all, name, nameOf);
    if (found == all.end())
        throw Error("the rig has no layer or legend entry named " + name);
    return *found;
}

void addScenery(Recording& recording, const OrderedJson& piece) {
    std::vector<Point> outline;
    for (const OrderedJson& corner : piece.at("outline"))
        outline.push_back({corner.at(0), corner.at(1), 0});

    Shapes& scenery = recording.source.scenery;
    if (piece.contains("half_depth")) {
        scenery.solids.push_back(
            {{common::stageLayer, common::stage}, solids::slab(outline, piece["half_depth"])});
        return;
    }
    const Style style{findNamed(recording.rig->layers(), &Layer::name, piece.at("layer")),
                      findNamed(
                          recording.rig->legend(),
                          [](const LegendEntry& entry) { return entry.label.text(); }, piece.at("meaning"))};
    scenery.addLoop(style, outline);
    scenery.labels.push_back({style, outline.front(), piece.at("label"), Label::Side::InsideCorner});
}

std::optional<Suggestion> suggestionIn(const OrderedJson& script) {
    if (!script.contains("try"))
        return std::nullopt;
    const OrderedJson& entry = script["try"];
    return Suggestion{entry.at("text"), entry.value("edits", std::vector<std::string>()), entry.at("frame"),
                      entry.value("field", "")};
}

OrderedJson scriptAt(std::string_view location) {
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.path.starts_with(demoFolder) && locationOf(file) == location)
            return OrderedJson::parse(file.text);
    }
    std::string names;
    for (const DemoInfo& demo : allDemos())
        names += (names.empty() ? "" : ", ") + demo.location;
    throw Error("there is no such demo; the demos are: " + names);
}

Recording play(const OrderedJson& script) { // NOLINT(misc-no-recursion): the scripts are our own.
    Recording recording;
    if (script.contains("inputs")) {
        recording = play(scriptAt(script["inputs"].get<std::string>()));
    } else if (script.contains("log")) {
        InputFile log = InputFile::ofBytes(followDemoLog());
        recording = readFile(log, {}, {}).recording;
        recording.source.properties.push_back({"Camera", "Made up for this demo, not recorded from a game"});
    } else {
        recording.rig = &requireRig(script.at("rig").get<std::string>());
        recording.frameCount = script.at("frames");
        recording.source.properties.push_back({"Inputs", "Scripted for this demo, not recorded from play"});
    }
    recording.source.summary = script.at("watch");

    const OrderedJson settings = script.value("set", OrderedJson::object());
    for (const auto& [name, number] : settings.items()) {
        const Field& field = recording.schema().require(name);
        recording.set(field.id, valueFor(field, number));
    }
    for (const OrderedJson& track : script.value("tracks", OrderedJson::array()))
        addTrack(recording, track);
    for (const OrderedJson& entry : script.value("cast", OrderedJson::array()))
        addActor(recording, entry);
    for (const OrderedJson& piece : script.value("scenery", OrderedJson::array()))
        addScenery(recording, piece);
    return recording;
}

} // namespace

std::vector<DemoInfo> allDemos() {
    std::vector<DemoInfo> demos;
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.path.starts_with(demoFolder)) {
            const OrderedJson script = OrderedJson::parse(file.text);
            demos.push_back({locationOf(file), script.at("title"), script.at("watch"),
                             script.contains("profile"), suggestionIn(script), script.contains("log")});
        }
    }
    std::ranges::sort(demos, {}, [](const DemoInfo& demo) { return std::tie(demo.hasGuest, demo.location); });
    return demos;
}

Recording loadDemo(std::string_view location) {
    Recording recording = play(scriptAt(location));
    recording.source.name = location;
    return recording;
}

Levels demoLevels(std::string_view location) {
    const OrderedJson script = scriptAt(location);
    if (!script.contains("level"))
        return {};
    const auto pointOf = [](const OrderedJson& json) { return Point{json.at(0), json.at(1), json.at(2)}; };
    Mesh mesh;
    for (const OrderedJson& box : script["level"])
        mesh.addBox(box.at("name"), pointOf(box.at("low")), pointOf(box.at("high")));
    return {std::make_shared<const Level>("Courtyard", std::move(mesh))};
}

ProfilePtr demoGuest(std::string_view location) {
    const OrderedJson script = scriptAt(location);
    if (!script.contains("profile"))
        return nullptr;
    return openProfile(std::string(profilePrefix) + script["profile"].get<std::string>());
}

} // namespace camscope
