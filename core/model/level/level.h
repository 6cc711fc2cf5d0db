#pragma once

#include "camscope/model/shapes.h"

#include <span>

namespace camscope {

constexpr std::size_t maxLevelTriangles = 5'000'000;
constexpr std::size_t maxLevelCount = 16;

/// Throws an Error that names the limit.
void requireLevelSize(std::size_t triangles, std::size_t vertices);

/// Triangles as a file gives them.
struct Mesh {
    struct Face {
        std::array<std::uint32_t, 3> corners{};
        std::uint32_t part = 0;
    };

    std::vector<Point> vertices;
    std::vector<Face> faces;
    std::vector<std::string> parts; ///< The names of its objects, which may be empty.

    /// Adds the box between two opposite corners, as a part.
    void addBox(std::string name, Point low, Point high);
};

/// Still geometry in the game's world, with a tree of boxes for rays. It is shared as const.
class Level {
public:
    using Corners = std::array<std::uint32_t, 3>;

    /// Relative to the origin.
    struct Box {
        Vec3f low;
        Vec3f high;
    };

    /// Neighbouring triangles that are drawn or culled together.
    struct Chunk {
        Box box;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    struct Crossing {
        std::uint32_t triangle = 0;
        double share = 0; ///< Of the way along the segment.
    };

    /// Throws an Error if `mesh` is empty or past the limit, or has an index out of range or a corner that is
    /// not finite.
    Level(std::string name, Mesh mesh);

    const std::string& name() const { return m_name; }

    /// Vertices are floats relative to this, which keeps their digits in a level far from zero.
    Point origin() const { return m_origin; }
    std::span<const Vec3f> vertices() const { return m_vertices; }
    std::span<const Corners> triangles() const { return m_triangles; }
    const Box& bounds() const { return m_nodes.front().box; }

    /// There are at most 256, whatever the level's size.
    std::span<const Chunk> chunks() const { return m_chunks; }

    Triangle triangleAt(std::uint32_t triangle) const;
    const std::string& partOf(std::uint32_t triangle) const { return m_partNames[m_parts[triangle]]; }

    Mesh toMesh() const;

    /// The first triangle that the segment goes through, from either side.
    std::optional<Crossing> firstCrossing(Point from, Point to) const;

    /// Whether the box of some triangle is within `reach` of `point` along each axis.
    bool comesNear(Point point, double reach) const;

private:
    /// A leaf has `count` triangles from `first`. Any other node's children are the next node and `first`.
    struct Node {
        Box box;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    class Builder;

    /// Calls `visit` with each triangle under the boxes that `enters` accepts.
    template <class Enters, class Visit>
    void descend(Enters enters, Visit visit) const;

    Box boxOf(const Corners& corners) const;

    std::string m_name;
    Point m_origin;
    std::vector<Vec3f> m_vertices;
    std::vector<Corners> m_triangles; ///< In the order of the leaves.
    std::vector<std::uint32_t> m_parts;
    std::vector<std::string> m_partNames;
    std::vector<Node> m_nodes;
    std::vector<Chunk> m_chunks;
};

/// Adds `level`, in the place of any of the same name. Throws an Error if there would be too many.
void addLevel(Levels& levels, LevelPtr level);

/// Where a segment meets a level.
struct LevelHit {
    Point from;
    Point to;
    Point at;
    Triangle triangle;
    std::string part; ///< The object's name, or else the level's.
};

std::optional<LevelHit> firstHit(const Levels& levels, Point from, Point to);

} // namespace camscope
