#include "core/model/camera/logged_camera.h"

#include "core/model/camera/pose.h"
#include "core/model/camera/tunables.h"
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

/// The labels of each column of codes, as its field has them. They point into the layout.
using ChoicesByColumn = std::map<std::string, std::vector<Choice>>;

/// The fields of a camera, in order: its tunables, and then its other columns.
std::vector<Tunable> fieldsOf(const Recording& recording) {
    std::vector<Tunable> fields;
    std::set<std::string> taken;
    if (recording.tunables) {
        std::ranges::copy_if(*recording.tunables, std::back_inserter(fields), isEditable);
        std::ranges::transform(fields, std::inserter(taken, taken.end()), columnNameOf);
    }
    for (const Column& column : recording.columns) {
        if (!taken.contains(column.name()))
            fields.push_back({column.name(), FieldKind::State, {column.type(), 0}});
    }
    return fields;
}

std::string groupOf(const Tunable& field, const CameraLayout& layout) {
    if (field.kind == FieldKind::Parameter)
        return "Parameters";
    for (const auto& [part, names] : layout.columns) {
        if (part != CameraPart::Subject && part != CameraPart::Time &&
            std::ranges::count(names, field.name) > 0)
            return "Camera";
    }
    const std::size_t dot = field.name.rfind('.');
    const bool isLoose = dot == std::string::npos ||
                         (field.kind == FieldKind::Input && field.name.starts_with("in.") && dot == 2);
    return !isLoose ? field.name.substr(0, dot) : field.kind == FieldKind::Input ? "Inputs" : "Other columns";
}

/// A change in a tunable that is just visible.
double stepOf(const Tunable& field) {
    if (field.defaultValue.type() != ValueType::Float)
        return 1;
    const Domain range = field.pinned.value_or(field.domain);
    const double size = std::isfinite(range.high - range.low) ? range.high - range.low
                                                              : std::abs(field.defaultValue.number());
    return size > 0 ? std::pow(10, std::floor(std::log10(size)) - 2) : 0.01;
}

/// What a LoggedCamera's schema refers to, and so must be made before it.
struct Reading {
    PoseReader reader;
    ChoicesByColumn choices;
    std::vector<Tunable> fields;
    Tunables tunables;

    Reading(CameraLayout layout, const Recording& recording)
        : reader(std::move(layout)), fields(fieldsOf(recording)), tunables(recording.tunables) {
        for (const auto& [column, labels] : reader.layout().labels) {
            for (const auto& [value, label] : labels)
                choices[column].push_back({value, label});
        }
    }

    Schema schema() const {
        const auto count = [&](FieldKind kind) {
            return static_cast<std::size_t>(std::ranges::count(fields, kind, &Tunable::kind));
        };
        SchemaBuilder builder{
            FrameData(count(FieldKind::Parameter), count(FieldKind::Input), count(FieldKind::State) + 1)};
        builder.group("Camera");
        std::ptrdiff_t editable = tunables ? std::ranges::count_if(*tunables, isEditable) : 0;
        for (const Tunable& each : fields) {
            builder.group(groupOf(each, reader.layout()));
            Declared field = builder.add(each.name, each.kind, each.defaultValue,
                                         tunables ? std::string_view(each.help) : "As the log has it");
            if (const auto found = choices.find(each.name);
                found != choices.end() && each.defaultValue.type() == ValueType::Integer)
                field.choices(found->second);
            if (editable-- > 0)
                describe(field, each);
            else if (tunables)
                field.derived().step(0.01);
        }
        return std::move(builder).finish();
    }

    static void describe(Declared& field, const Tunable& tunable) {
        const Domain domain = tunable.defaultValue.type() == ValueType::Flag ? Domain{0, 1} : tunable.domain;
        field.range(domain.low, domain.high).step(stepOf(tunable));
        if (tunable.kind == FieldKind::Parameter)
            field.perFrame();
        if (tunable.pinned)
            field.pinned(*tunable.pinned);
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
            .knowsEye = layout.has(CameraPart::Eye),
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
        : CameraModel(cameraInfoOf(reading->reader.layout()), reading->schema()),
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
        const auto isSame = [](const Tunable& a, const Tunable& b) {
            return a.name == b.name && a.defaultValue == b.defaultValue;
        };
        return m_reading->tunables == recording.tunables && layout() == wanted &&
               std::ranges::equal(m_reading->fields, fieldsOf(recording), isSame);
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
            const auto isGap = [&](const Field* field) {
                const Column* column = snapshot.recording->findColumn(field->name);
                // A frame that is being driven is past the columns.
                return column == nullptr || column->isGap(std::min(snapshot.frame, column->size() - 1)) ||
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
    recording.ownCamera = known != nullptr && known->suits(recording, layout)
                              ? earlier
                              : std::make_shared<const LoggedCamera>(
                                    recording, std::make_unique<const Reading>(layout, recording));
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
