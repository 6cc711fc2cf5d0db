#include "core/model/camera/logged_camera.h"

#include "core/model/camera/pose.h"
#include "core/model/schema/schema_builder.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace camscope::logged {
namespace {

constexpr LegendEntry pointEntry{"Logged point", hue::green};
constexpr LegendEntry gapEntry{"No camera in the log", hue::grey, true};
constexpr Layer pointsLayer{"Points", "Each further x, y and z of the log"};
constexpr std::array ownLayers{pointsLayer};
constexpr std::array ownLegend{pointEntry, gapEntry};

constexpr std::string_view gapLaneTitle = "Gaps";

struct Nothing {};

/// The labels of each column of codes, as its field has them. They point into the layout.
using ChoicesByColumn = std::map<std::string, std::vector<Choice>>;

template <std::size_t Capacity>
Schema makeSchemaOf(std::span<const Column> columns, const CameraLayout& layout,
                    const ChoicesByColumn& choices) {
    std::set<std::string> ofCamera;
    for (const auto& [part, names] : layout.columns) {
        if (part != CameraPart::Subject && part != CameraPart::Time)
            ofCamera.insert(names.begin(), names.end());
    }
    using Frame = FrameOf<Nothing, Nothing, std::array<std::uint64_t, Capacity>>;
    SchemaBuilder builder{FrameData(Frame{})};
    builder.group("Camera");
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::string& name = columns[i].name();
        const std::size_t dot = name.rfind('.');
        builder.group(ofCamera.contains(name)    ? "Camera"
                      : dot == std::string::npos ? "Other columns"
                                                 : name.substr(0, dot));
        Declared field =
            builder.add(name, builder.defaults<Frame>().state.at(i), columns[i].type(), "As the log has it");
        if (const auto found = choices.find(name);
            found != choices.end() && columns[i].type() == ValueType::Integer)
            field.choices(found->second);
    }
    return std::move(builder).finish();
}

/// What a LoggedCamera's schema refers to, and so must be made before it.
struct Reading {
    PoseReader reader;
    ChoicesByColumn choices;

    explicit Reading(CameraLayout layout) : reader(std::move(layout)) {
        for (const auto& [column, labels] : reader.layout().labels) {
            for (const auto& [value, label] : labels)
                choices[column].push_back({value, label});
        }
    }

    /// Every checkpoint copies the whole frame, so a narrow log gets a small one.
    Schema schemaFor(std::span<const Column> columns) const {
        const auto make = columns.size() <= 64    ? makeSchemaOf<64>
                          : columns.size() <= 512 ? makeSchemaOf<512>
                                                  : makeSchemaOf<maxFieldCount>;
        return make(columns, reader.layout(), choices);
    }
};

CameraInfo cameraInfoOf(const CameraLayout& layout) {
    const auto firstColumn = [&](CameraPart part) {
        return layout.has(part) ? layout.columns.at(part).front() : std::string();
    };
    const std::string subject = firstColumn(CameraPart::Subject);
    return {.name = {},
            .title = "A log with no rig",
            .framesPerSecond = layout.rate.value_or(0),
            .axes = axesOf(layout.orientation()),
            .layers = ownLayers,
            .legendEntries = ownLegend,
            .worldFollows = true,
            .subject = subject.substr(0, subject.rfind('.')),
            .poseColumns = poseColumnsOf(layout),
            .clock = firstColumn(CameraPart::Time),
            .secondsPerTick = layout.secondsPerTick.value_or(1),
            .knowsDirection = directionOf(layout).has_value(),
            .knowsFov = layout.has(CameraPart::Fov) || layout.fov};
}

/// How far to draw a view that has nothing to look at, so that it shows beside the whole path.
double reachFor(const Recording& recording, const CameraLayout& layout) {
    constexpr FrameIndex samples = 256;
    const PoseColumns poses(layout, recording.columns);
    std::optional<Point> first;
    double farthest = 0;
    for (FrameIndex row = 0; row < recording.frameCount; row += recording.frameCount / samples + 1) {
        if (const Point eye = poses.at(row).eye; isFinite(eye)) {
            first = first.value_or(eye);
            farthest = std::max(farthest, std::min(lengthOf(eye - *first), 1e15));
        }
    }
    const std::optional<double> metres = metresPerUnitOf(layout);
    return std::max(farthest / 8, metres ? 1 / *metres : 1);
}

class LoggedCamera final : public CameraModel {
public:
    LoggedCamera(const Recording& recording, std::unique_ptr<const Reading> reading)
        : CameraModel(cameraInfoOf(reading->reader.layout()), reading->schemaFor(recording.columns)),
          m_reading(std::move(reading)), m_reach(reachFor(recording, layout())) {
        for (const std::string& name : m_reading->reader.inputs())
            m_inputs.push_back(schema().find(name));
        for (const Group& group : schema().groups()) {
            if (const auto triple = tripleNamed(group.title); triple && (*triple)[0]->group == group.id)
                m_points.push_back(*triple);
        }
    }

    const CameraLayout& layout() const { return m_reading->reader.layout(); }

    bool suits(const Recording& recording, const CameraLayout& wanted) const {
        const auto isField = [](const Field& field, const Column& column) {
            return field.name == column.name() && field.type == column.type();
        };
        return std::ranges::equal(schema().fields(), recording.columns, isField) && layout() == wanted;
    }

    Lens lens(const FrameData& frame) const override {
        PoseReader::Numbers numbers{};
        for (std::size_t i = 0; i < m_inputs.size(); ++i)
            numbers[i] = frame.get(*m_inputs[i]).number();
        return m_reading->reader.lensOf(m_reading->reader.read(numbers), m_reach);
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

    static Point pointOf(const Triple& triple, const FrameData& frame) {
        const auto held = [&](const Field* field) {
            return std::clamp(frame.get(*field).number(), -1e15, 1e15);
        };
        return {held(triple[0]), held(triple[1]), held(triple[2])};
    }

    std::unique_ptr<const Reading> m_reading;
    double m_reach;
    std::vector<const Field*> m_inputs;
    std::vector<Triple> m_points;
};

Lane gapLane(const Recording& recording) {
    std::vector<const Column*> gapped;
    for (const std::string& name : poseColumnsOf(layoutOf(recording))) {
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

CameraLayout withOwnColumns(CameraLayout layout) {
    for (const CameraPart part : {CameraPart::Eye, CameraPart::LookAt, CameraPart::Fov})
        useOwnNames(layout, part);
    return layout;
}

} // namespace

bool isCameraColumn(std::string_view name) {
    return name == "fov" || std::ranges::count(cameraColumns, name) > 0;
}

void attachCamera(Recording& recording, CameraLayout layout,
                  const std::shared_ptr<const CameraModel>& earlier) {
    layout = fittedTo(layout.columns.empty() ? withOwnColumns(layout) : layout, recording.columns);
    const auto* known = dynamic_cast<const LoggedCamera*>(earlier.get());
    recording.rig = nullptr;
    recording.ownCamera =
        known != nullptr && known->suits(recording, layout)
            ? earlier
            : std::make_shared<const LoggedCamera>(recording, std::make_unique<const Reading>(layout));
    recording.setMode(RunMode::PlayBack);
    markGaps(recording);
}

void markGaps(Recording& recording) {
    std::erase_if(recording.source.lanes, [](const Lane& lane) { return lane.title == gapLaneTitle; });
    if (Lane lane = gapLane(recording); !lane.spans.empty())
        recording.source.lanes.push_back(std::move(lane));
}

CameraLayout layoutOf(const Recording& recording) {
    if (const auto* own = dynamic_cast<const LoggedCamera*>(recording.ownCamera.get()))
        return own->layout();
    CameraLayout layout;
    if (recording.rig != nullptr) {
        const Orientation orientation = orientationOf(recording.rig->info().axes);
        layout = {.up = orientation.up,
                  .handedness = orientation.handedness,
                  .rate = recording.rig->info().framesPerSecond};
    }
    return fittedTo(withOwnColumns(layout), recording.columns);
}

bool hasCamera(const Recording& recording) {
    return layoutOf(recording).has(CameraPart::Eye);
}

} // namespace camscope::logged
