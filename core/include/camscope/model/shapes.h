#pragma once

#include "camscope/math/vec3.h"
#include "camscope/model/field.h"
#include "camscope/model/legend.h"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace camscope {

/// A place or a direction in the game's own axes and units. In floats, a camera far from the origin would
/// shake.
using Point = Vec3<double>;

/// Which of the game's directions a viewer in front of the scene sees as right, up and toward them.
struct Axes {
    Point right{1, 0, 0};
    Point up{0, 1, 0};
    Point back{0, 0, 1};
};

/// The game's view on one frame. A point P is at (dot(right, d), dot(up, d)) / dot(forward, d), with
/// d = P - eye, and the picture ends at `halfWidth` and `halfHeight`.
struct Lens {
    Point eye;
    Point lookAt;
    Point right;
    Point up;
    Point forward;
    float halfWidth = 1;
    float halfHeight = 1;
    float pictureAspect = 1; ///< Width over height as the picture is shown.
    float nearPlane = 0;     ///< How far ahead of the eye the picture starts; 0 if that is not known.
    bool hasLookAt = true;   ///< Without it, `lookAt` only says how far to draw the frustum.
    bool isSound = true;     ///< False if the source's numbers make no view, so that a plain one stands in.
};

/// A shape's layer and colour, and the group that a click on it selects.
struct Style {
    Layer layer;
    LegendEntry legendEntry;
    std::optional<GroupId> owner{};
};

struct Stroke {
    float width = 1.5F; ///< In pixels.
    float opacity = 1;
    bool dashed = false;  ///< Dashed even if the legend entry is not.
    bool fadesIn = false; ///< Starts clear and reaches `opacity` at the last point.
};

struct Polyline {
    Style style;
    std::vector<Point> points;
    Stroke stroke{};
};

using Triangle = std::array<Point, 3>;

/// Shaded triangles. With an opacity below 1 it is a tint that hides nothing and takes no clicks.
struct Solid {
    Style style;
    std::vector<Triangle> triangles;
    float opacity = 1;
};

/// A point, drawn at a fixed size on screen.
struct Marker {
    enum class Form : std::uint8_t { Dot, Ring, Cross, Diamond };

    Style style;
    Point at;
    Form form = Form::Dot;
};

/// Plain text beside a point.
struct Label {
    enum class Side : std::uint8_t { Above, Below, InsideCorner };

    Style style;
    Point at;
    std::string text;
    Side side = Side::Above;
    std::optional<Point> within{}; ///< While this is in a view, so is the label, even if `at` is not.
};

/// Something outside the game's picture. The lens view points to it from the picture's edge.
struct OffScreenMark {
    Style style;
    Point at;
    std::string text;
};

class Level;
using LevelPtr = std::shared_ptr<const Level>;
using Levels = std::vector<LevelPtr>;

/// What to draw for one frame.
struct Shapes {
    Levels levels;
    std::optional<Point> subject; ///< No level may hide it in the world view.
    std::vector<Solid> solids;
    std::vector<Polyline> lines;
    std::vector<Marker> markers;
    std::vector<Label> labels;
    std::vector<OffScreenMark> offScreen;

    void append(const Shapes& other);

    void addLine(Style style, Point from, Point to, Stroke stroke = {});
    void addLoop(Style style, std::vector<Point> corners, Stroke stroke = {});

    /// The edges of the axis-aligned box between two opposite corners.
    void addBoxEdges(Style style, Point low, Point high, Stroke stroke = {});

    /// A see-through fill of a convex polygon.
    void addTint(Style style, const std::vector<Point>& corners, float opacity);
};

/// The corners of a rectangle on the plane z = 0, clockwise from the top left.
std::vector<Point> rectangle(double left, double right, double top, double bottom);

} // namespace camscope
