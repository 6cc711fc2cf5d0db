#include "core/model/camera/logged_camera.h"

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
constexpr std::array ownLayers{pointsLayer};
constexpr std::array ownLegend{pointEntry, gapEntry};

constexpr std::string_view gapLaneTitle = "Gaps";
constexpr double radiansPerDegree = std::numbers::pi / 180;
constexpr double defaultFov = 45 * radiansPerDegree;
constexpr float aspect = 16.0F / 9;

struct Nothing {};

template <std::size_t Capacity>
Schema makeSchemaOf(std::span<const Column> columns) {
    using Frame = FrameOf<Nothing, Nothing, std::array<std::uint64_t, Capacity>>;
    SchemaBuilder builder{FrameData(Frame{})};
    builder.group("Camera");
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::string& name = columns[i].name();
        const bool isCamera = isCameraColumn(name);
        const std::size_t dot = name.rfind('.');
        builder.group(isCamera ? "Camera" : dot == std::string::npos ? "Other columns" : name.substr(0, dot));
        builder.add(name, builder.defaults<Frame>().state.at(i), columns[i].type(), "As the log has it");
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
bool isInRadians(const Recording& recording) {
    const Column* fov = recording.findColumn("fov");
    for (FrameIndex row = 0; fov != nullptr && row < fov->size(); ++row) {
        if ((*fov)[row].number() > std::numbers::pi)
            return false;
    }
    return fov != nullptr;
}

double radiansPerUnit(const Recording& recording) {
    return isInRadians(recording) ? 1 : radiansPerDegree;
}

class LoggedCamera final : public CameraModel {
public:
    LoggedCamera(const Recording& recording, Orientation orientation)
        : CameraModel({.name = {},
                       .title = "A log with no rig",
                       .axes = axesOf(orientation),
                       .layers = ownLayers,
                       .legendEntries = ownLegend,
                       .worldFollows = true},
                      makeSchema(recording.columns)),
          m_eye(tripleNamed("eye")), m_lookAt(tripleNamed("look_at")), m_fov(schema().find("fov")),
          m_mirror(orientation.handedness == Handedness::Right ? 1 : -1),
          m_radiansPerUnit(radiansPerUnit(recording)) {
        for (const Group& group : schema().groups()) {
            if (const auto triple = tripleNamed(group.title); triple && (*triple)[0]->group == group.id)
                m_points.push_back(*triple);
        }
    }

    bool suits(const Recording& recording, Orientation orientation) const {
        const auto isField = [](const Field& field, const Column& column) {
            return field.name == column.name() && field.type == column.type();
        };
        return std::ranges::equal(schema().fields(), recording.columns, isField) &&
               radiansPerUnit(recording) == m_radiansPerUnit && orientationOf(info().axes) == orientation;
    }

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

protected:
    void draw(const FrameSnapshot& snapshot, Shapes& shapes) const override {
        for (const Triple& triple : m_points) {
            // A field's id is its column's place.
            const auto isGap = [&](const Field* field) {
                return snapshot.recording->columns[static_cast<std::size_t>(field->id)].isGap(
                           snapshot.frame) ||
                       !std::isfinite(snapshot.after.get(*field).number());
            };
            if (std::ranges::any_of(triple, isGap))
                continue;
            const GroupId group = triple[0]->group;
            const Point at = pointOf(triple, snapshot.after);
            shapes.markers.push_back({{pointsLayer, pointEntry, group}, at, Marker::Form::Diamond});
            shapes.labels.push_back({{pointsLayer, pointEntry, group}, at, schema()[group].title});
        }
    }

private:
    using Triple = std::array<const Field*, 3>;

    std::optional<Triple> tripleNamed(const std::string& name) const {
        const Triple triple{schema().find(name + ".x"), schema().find(name + ".y"),
                            schema().find(name + ".z")};
        const auto isNumber = [](const Field* field) {
            return field != nullptr && field->type != ValueType::Text;
        };
        return std::ranges::all_of(triple, isNumber) ? std::optional(triple) : std::nullopt;
    }

    /// A faulty port logs NaN and infinity, which no view can place.
    static Point pointOf(const Triple& triple, const FrameData& frame) {
        const auto held = [&](const Field* field) {
            const double number = frame.get(*field).number();
            return std::isnan(number) ? 0 : std::clamp(number, -1e15, 1e15);
        };
        return {held(triple[0]), held(triple[1]), held(triple[2])};
    }

    std::optional<Triple> m_eye;
    std::optional<Triple> m_lookAt;
    const Field* m_fov;
    double m_mirror;
    double m_radiansPerUnit;
    std::vector<Triple> m_points;
};

Lane gapLane(const Recording& recording) {
    std::vector<const Column*> gapped;
    for (const std::string_view name : cameraColumns) {
        if (const Column* column = recording.findColumn(name); column != nullptr && column->hasGaps())
            gapped.push_back(column);
    }
    Lane lane{.title = std::string(gapLaneTitle)};
    for (FrameIndex frame = 0; !gapped.empty() && frame < recording.frameCount; ++frame) {
        if (std::ranges::any_of(gapped, [&](const Column* column) { return column->isGap(frame); }))
            lane.extend(frame, {gapEntry});
    }
    return lane;
}

} // namespace

bool isCameraColumn(std::string_view name) {
    return name == "fov" || std::ranges::count(cameraColumns, name) > 0;
}

void attachCamera(Recording& recording, Orientation orientation,
                  const std::shared_ptr<const CameraModel>& earlier) {
    const auto* known = dynamic_cast<const LoggedCamera*>(earlier.get());
    recording.ownCamera = known != nullptr && known->suits(recording, orientation)
                              ? earlier
                              : std::make_shared<const LoggedCamera>(recording, orientation);
    recording.setMode(RunMode::PlayBack);
    markGaps(recording);
}

void markGaps(Recording& recording) {
    std::erase_if(recording.source.lanes, [](const Lane& lane) { return lane.title == gapLaneTitle; });
    if (Lane lane = gapLane(recording); !lane.spans.empty())
        recording.source.lanes.push_back(std::move(lane));
}

bool hasCamera(const Recording& recording) {
    return std::ranges::all_of(cameraColumns,
                               [&](std::string_view name) { return recording.findColumn(name) != nullptr; });
}

} // namespace camscope::logged
