#include "core/rigs/boss/display/drawing.h"

#include "core/math/ps2_angles.h"
#include "core/model/scene/solids.h"
#include "core/rigs/boss/display/legend.h"
#include "core/rigs/boss/fields.h"
#include "core/rigs/boss/lens.h"
#include "core/rigs/boss/placement.h"
#include "core/rigs/boss/turn.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

namespace camscope::boss {
namespace {

constexpr float playerHeight = 160;
constexpr float bossHeight = 380;
constexpr float dialRadius = 600;

/// Lifts what lies on the ground clear of the grid.
constexpr Point clearance{0, 0, 2};

double radiansOf(int angle16) {
    return angle16 * (std::numbers::pi / 32768);
}

std::vector<Point> arc(Point centre, double from, double sweep) {
    constexpr int pieces = 24;
    std::vector<Point> points;
    for (int i = 0; i <= pieces; ++i)
        points.push_back(centre + facing(from + sweep * i / pieces) * dialRadius);
    return points;
}

bool isInPicture(const Lens& lens, Point point) {
    const Point offset = point - lens.eye;
    const double depth = dot(offset, lens.forward);
    return std::abs(dot(offset, lens.right)) <= lens.halfWidth * depth &&
           std::abs(dot(offset, lens.up)) <= lens.halfHeight * depth;
}

class Painter {
public:
    Painter(const FrameSnapshot& snapshot, Shapes& shapes)
        : m_snapshot(snapshot), m_frame(snapshot.after.as<Frame>()), m_state(m_frame.state), m_shapes(shapes),
          m_player(toPoint(m_state.player.pos)), m_boss(toPoint(m_frame.inputs.boss)) {}

    void draw() {
        drawFigure(playerGroup, legend::player, m_player, m_state.player.heading, playerHeight);
        drawFigure(bossGroup, legend::boss, m_boss, m_frame.inputs.bossHeading, bossHeight);
        m_shapes.addLine(styleOf(layer::bearing, legend::target, turnGroup), m_player + clearance,
                         m_boss + clearance);
        if (isRunning(m_frame.parameters, m_state) && !m_state.cam.lock) {
            drawTurn();
            drawRange();
        }
        if (m_state.shaken)
            drawQuake();
        for (const CameraSlot id : cameraIds)
            drawCamera(id);
    }

private:
    static constexpr std::array cameraIds{CameraSlot::Field, CameraSlot::Boss, CameraSlot::Event};

    GroupId idOf(std::string_view group) const { return groupOf(m_snapshot.camera().schema(), group); }

    Style styleOf(const Layer& layer, const LegendEntry& legendEntry, std::string_view group) const {
        return {layer, legendEntry, idOf(group)};
    }

    void drawFigure(std::string_view group, const LegendEntry& legendEntry, Point feet, Float heading,
                    float height) {
        const Style style = styleOf(layer::figures, legendEntry, group);
        const std::string name = m_snapshot.nameOf(idOf(group));
        m_shapes.solids.push_back({style, solids::figure(feet, axes.up, facing(toDouble(heading)), height)});
        m_shapes.labels.push_back({style, feet + axes.up * height, name});

        const Point middle = feet + axes.up * (height / 2);
        if (!isInPicture(lensOf(m_state.shown), middle))
            m_shapes.offScreen.push_back({style, middle, name});
    }

    void drawTurn() {
        const Chase& chase = m_state.cam.chase;
        const Style style = styleOf(layer::turn, legend::heading, turnGroup);
        const Point centre = m_player + clearance;
        const double heading = toDouble(chase.heading);
        m_shapes.addLine(style, centre, centre + facing(heading) * dialRadius, {.width = 2});

        const double limit = radiansOf(chase.turnLimit);
        std::vector<Point> wedge = arc(centre, heading - limit, 2 * limit);
        wedge.insert(wedge.begin(), centre);
        m_shapes.addTint(style, wedge, 0.18F);
        m_shapes.addLoop(style, wedge, {.width = 1, .opacity = 0.5F});

        if (chase.count == 0)
            return;
        const bool doubled = chase.count > patientFrames;
        const Style behind = styleOf(layer::turn, doubled ? legend::doubled : legend::heading, turnGroup);
        const std::vector<Point> left =
            arc(centre, heading,
                radiansOf(ps2::wrap16(chase.target16 - to16(m_frame.parameters.fpu()(chase.heading)))));
        m_shapes.lines.push_back({behind, left, {.width = 3}});
        m_shapes.labels.push_back({behind, left[left.size() / 2],
                                   fmt::format("count {}{}", chase.count, doubled ? ", doubled" : ""),
                                   Label::Side::Below});
    }

    Point eyeAt(Float zoom) const {
        BossCam cam = m_state.cam;
        cam.moveTransfer.y = zoom;
        return toPoint(place(m_frame.parameters, m_state.player.pos, cam).camera.eye);
    }

    void drawRange() {
        const Style style = styleOf(layer::range, legend::range, moveTransferGroup);
        const Float nearEnd = m_frame.parameters.nearEnd();
        const Float farEnd = m_frame.parameters.farEnd();
        const Float zoom = m_state.cam.moveTransfer.y;
        m_shapes.addLine(style, eyeAt(nearEnd), eyeAt(farEnd), {.width = 3});

        // The ends are labelled on the ground, clear of the labels at the eye.
        for (const auto& [name, end] : {std::pair("near", nearEnd), std::pair("far", farEnd)}) {
            const Point top = eyeAt(end);
            const Point foot{top.x, top.y, m_player.z};
            m_shapes.markers.push_back({style, top, Marker::Form::Diamond});
            m_shapes.addLine(style, top, foot, {.width = 1, .opacity = 0.5F});
            m_shapes.labels.push_back(
                {style, foot, fmt::format("{} {:g}", name, toDouble(end)), Label::Side::Below});
        }
        if (zoom < nearEnd || zoom > farEnd)
            m_shapes.addLine(style, eyeAt(zoom < nearEnd ? nearEnd : farEnd), eyeAt(zoom), {.dashed = true});
    }

    void drawQuake() {
        const Style style = styleOf(layer::quake, legend::quake, quakeGroup);
        for (const auto point : {&Camera::eye, &Camera::lookAt}) {
            const Point steady = toPoint(m_state.cam.steady.*point);
            m_shapes.addLine(style, steady, toPoint(m_state.camera(CameraSlot::Boss).*point), {.width = 3});
            m_shapes.markers.push_back({style, steady, Marker::Form::Dot});
        }
    }

    void drawCamera(CameraSlot id) {
        const auto number = static_cast<int>(id);
        const Style style = styleOf(layer::cameras, legendEntryOf(id), cameraGroups[number - 1]);
        const Lens lens = lensOf(m_state.camera(id));
        if (id == m_state.cameraId) {
            m_shapes.markers.push_back({style, lens.eye, Marker::Form::Ring});
            m_shapes.labels.push_back(
                {style, lens.eye, fmt::format("camera {}, active", number), Label::Side::Below});
            return;
        }
        drawIdleCamera(style, lens);

        // The cameras start as copies, and OffBossCamera copies them again, so one label may serve two.
        std::vector<int> here;
        for (const CameraSlot other : cameraIds) {
            if (toPoint(m_state.camera(other).eye) != lens.eye)
                continue;
            if (other == m_state.cameraId)
                return;
            here.push_back(static_cast<int>(other));
        }
        if (here.front() == number) {
            m_shapes.labels.push_back(
                {style, lens.eye,
                 fmt::format("camera{} {}", here.size() > 1 ? "s" : "", fmt::join(here, " and "))});
        }
    }

    void drawIdleCamera(Style style, const Lens& lens) {
        constexpr float depth = 120;
        constexpr Stroke stroke{.width = 1, .opacity = 0.8F};
        const Point centre = lens.eye + lens.forward * depth;
        const Point across = lens.right * (lens.halfWidth * depth);
        const Point above = lens.up * (lens.halfHeight * depth);
        const std::vector<Point> corners{centre - across + above, centre + across + above,
                                         centre + across - above, centre - across - above};
        m_shapes.addLoop(style, corners, stroke);
        for (const Point corner : corners)
            m_shapes.addLine(style, lens.eye, corner, stroke);
    }

    const FrameSnapshot& m_snapshot;
    const Frame& m_frame;
    const State& m_state;
    Shapes& m_shapes;
    Point m_player;
    Point m_boss;
};

} // namespace

void drawFrame(const FrameSnapshot& snapshot, Shapes& shapes) {
    Painter(snapshot, shapes).draw();
}

} // namespace camscope::boss
