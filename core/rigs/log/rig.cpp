#include "core/rigs/log/rig.h"

#include "core/model/camera/camera_shapes.h"
#include "core/model/schema/schema_builder.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace camscope::logged {
namespace {

constexpr LegendEntry pointEntry{"Logged point", hue::green};
constexpr LegendEntry gapEntry{"No camera in the log", hue::grey, true};
constexpr Layer pointsLayer{"Points", "Each further x, y and z of the log"};
constexpr std::array ownLayers{&pointsLayer};
constexpr std::array ownLegend{&pointEntry, &gapEntry};

constexpr double radiansPerDegree = std::numbers::pi / 180;
constexpr double defaultFov = 45 * radiansPerDegree;
constexpr float aspect = 16.0F / 9;

/// Only declared through; FrameData reads and writes the bits.
union Word {
    float real;
    std::int32_t integer;
};

struct Nothing {};

template <std::size_t Capacity>
Schema makeSchemaOf(std::span<const Column> columns) {
    using Frame = FrameOf<Nothing, Nothing, std::array<Word, Capacity>>;
    SchemaBuilder builder{FrameData(Frame{})};
    builder.group("Camera");
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::string& name = columns[i].name();
        const bool isCamera = name == "fov" || std::ranges::count(cameraColumns, name) > 0;
        const std::size_t dot = name.rfind('.');
        builder.group(isCamera ? "Camera" : dot == std::string::npos ? "Other columns" : name.substr(0, dot));
        const Word& word = builder.defaults<Frame>().state.at(i);
        constexpr std::string_view help = "As the log has it";
        if (columns[i].type() == ValueType::Float)
            builder.add(name, word.real, help);
        else
            builder.add(name, word.integer, help);
    }
    return std::move(builder).finish();
}

/// Every checkpoint copies the whole frame, so a narrow log gets a small one.
Schema makeSchema(std::span<const Column> columns) {
    if (columns.size() <= 64)
        return makeSchemaOf<64>(columns);
    return columns.size() <= 512 ? makeSchemaOf<512>(columns) : makeSchemaOf<maxFieldCount>(columns);
}

/// No game's view is under 3.2 degrees throughout, so such a column is in radians.
bool isInRadians(const Column& fov) {
    return std::ranges::none_of(
        fov.cells(), [&](std::uint32_t bits) { return Value(fov.type(), bits).number() > std::numbers::pi; });
}

class LogRig final : public Rig {
public:
    LogRig(const Recording& recording, Orientation orientation)
        : Rig({.name = {},
               .title = "A log with no rig",
               .framesPerSecond = 60,
               .axes = axesOf(orientation),
               .layers = ownLayers,
               .legendEntries = ownLegend,
               .worldFollows = true},
              makeSchema(recording.columns)),
          m_eye(tripleNamed("eye")), m_lookAt(tripleNamed("look_at")), m_fov(schema().find("fov")),
          m_mirror(orientation.handedness == Handedness::Right ? 1 : -1) {
        if (const Column* fov = recording.findColumn("fov"); fov != nullptr && isInRadians(*fov))
            m_radiansPerUnit = 1;
        for (const Group& group : schema().groups()) {
            if (const auto triple = tripleNamed(group.title); triple && (*triple)[0]->group == group.id)
                m_points.push_back(*triple);
        }
    }

    /// The Stepper writes the recorded state over the frame.
    StepResult step(FrameData& /*frame*/) const override { return std::nullopt; }

    Lens lens(const FrameData& frame) const override {
        const Axes& axes = info().axes;
        const Point eye = m_eye ? pointOf(*m_eye, frame) : Point{};
        const Point lookAt = m_lookAt ? pointOf(*m_lookAt, frame) : Point{};
        const Point forward = unitOr(lookAt - eye, -axes.back);
        const Point right = unitOr(cross(forward, axes.up) * m_mirror, axes.right);
        const double logged = m_fov != nullptr ? frame.get(*m_fov).number() * m_radiansPerUnit : 0;
        const double fov = logged > 0 && logged < std::numbers::pi ? logged : defaultFov;
        const auto halfHeight = static_cast<float>(std::tan(fov / 2));
        return {.eye = eye,
                .lookAt = lookAt,
                .right = right,
                .up = cross(right, forward) * m_mirror,
                .forward = forward,
                .halfWidth = halfHeight * aspect,
                .halfHeight = halfHeight,
                .pictureAspect = aspect};
    }

    std::vector<Lane> lanes(std::span<const GroupId> /*groups*/) const override { return {}; }
    LaneMark mark(const Lane& /*lane*/, const FrameData& /*frame*/) const override { return {}; }

    void drive(const Controls& /*controls*/, std::optional<GroupId> /*chosen*/,
               FrameData& /*frame*/) const override {}

protected:
    Explanation rules(const FrameSnapshot& /*snapshot*/) const override {
        return {{"This log names no rig, so the rules that moved its camera are not known."}};
    }

    void draw(const FrameSnapshot& snapshot, Shapes& shapes) const override {
        for (const Triple& triple : m_points) {
            // A field's id is its column's place.
            const auto isGap = [&](const Field* field) {
                return snapshot.recording->columns[static_cast<std::size_t>(field->id)].isGap(snapshot.frame);
            };
            if (std::ranges::any_of(triple, isGap))
                continue;
            const GroupId group = triple[0]->group;
            const Point at = pointOf(triple, snapshot.after);
            shapes.markers.push_back({{&pointsLayer, &pointEntry, group}, at, Marker::Form::Diamond});
            shapes.labels.push_back({{&pointsLayer, &pointEntry, group}, at, schema()[group].title});
        }
    }

private:
    using Triple = std::array<const Field*, 3>;

    std::optional<Triple> tripleNamed(const std::string& name) const {
        const Triple triple{schema().find(name + ".x"), schema().find(name + ".y"),
                            schema().find(name + ".z")};
        return std::ranges::count(triple, nullptr) == 0 ? std::optional(triple) : std::nullopt;
    }

    /// A faulty port logs NaN and infinity, which no view can place.
    static Point pointOf(const Triple& triple, const FrameData& frame) {
        const auto held = [&](const Field* field) {
            const double number = frame.get(*field).number();
            return std::isnan(number) ? 0.0F : static_cast<float>(std::clamp(number, -4e9, 4e9));
        };
        return {held(triple[0]), held(triple[1]), held(triple[2])};
    }

    std::optional<Triple> m_eye;
    std::optional<Triple> m_lookAt;
    const Field* m_fov;
    float m_mirror;
    double m_radiansPerUnit = radiansPerDegree;
    std::vector<Triple> m_points;
};

Lane gapLane(const Recording& recording) {
    std::vector<const Column*> gapped;
    for (const std::string_view name : cameraColumns) {
        if (const Column* column = recording.findColumn(name); column != nullptr && column->hasGaps())
            gapped.push_back(column);
    }
    Lane lane{.title = "Gaps"};
    for (FrameIndex frame = 0; !gapped.empty() && frame < recording.frameCount; ++frame) {
        if (std::ranges::any_of(gapped, [&](const Column* column) { return column->isGap(frame); }))
            lane.extend(frame, {&gapEntry});
    }
    return lane;
}

} // namespace

void attachRig(Recording& recording, Orientation orientation) {
    recording.ownRig = std::make_shared<const LogRig>(recording, orientation);
    recording.rig = recording.ownRig.get();
    recording.source.provenance = Provenance::Recorded;
    if (Lane lane = gapLane(recording); !lane.spans.empty())
        recording.source.lanes.push_back(std::move(lane));
}

bool hasCamera(const Recording& recording) {
    return std::ranges::all_of(cameraColumns,
                               [&](std::string_view name) { return recording.findColumn(name) != nullptr; });
}

} // namespace camscope::logged
