#include "core/model/level/level.h"

#include "camscope/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

constexpr std::size_t leafTriangles = 4;
constexpr std::size_t minChunkTriangles = 2048;
constexpr std::size_t maxChunkCount = 256;
constexpr double maxCoordinate = 1e15;

constexpr std::array<float Vec3f::*, 3> floatAxes{&Vec3f::x, &Vec3f::y, &Vec3f::z};

template <class T>
Vec3<T> lowerOf(Vec3<T> a, Vec3<T> b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

template <class T>
Vec3<T> higherOf(Vec3<T> a, Vec3<T> b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

Level::Box joined(const Level::Box& a, const Level::Box& b) {
    return {lowerOf(a.low, b.low), higherOf(a.high, b.high)};
}

void requireSound(const Mesh& mesh) {
    if (mesh.faces.empty())
        throw Error("it has no triangles");
    requireLevelSize(mesh.faces.size(), mesh.vertices.size());
    for (const Point& vertex : mesh.vertices) {
        if (!(std::abs(vertex.x) + std::abs(vertex.y) + std::abs(vertex.z) < maxCoordinate))
            throw Error(fmt::format("vertex {} is at ({}, {}, {}), which is no place",
                                    &vertex - mesh.vertices.data(), vertex.x, vertex.y, vertex.z));
    }
    for (const Mesh::Face& face : mesh.faces) {
        if (std::ranges::max(face.corners) >= mesh.vertices.size() || face.part >= mesh.parts.size())
            throw Error(fmt::format("triangle {} has an index out of range", &face - mesh.faces.data()));
    }
}

/// A vertex among the others. A box's middle would be pulled away by one far-off backdrop.
Point typicalVertexOf(const Mesh& mesh) {
    std::vector<Point> some;
    for (std::size_t i = 0; i < mesh.vertices.size(); i += mesh.vertices.size() / 256 + 1)
        some.push_back(mesh.vertices[i]);
    Point middle;
    for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
        std::ranges::sort(some, {}, axis);
        middle.*axis = some[some.size() / 2].*axis;
    }
    return middle;
}

/// Möller and Trumbore's test. Edges count as inside, so that nothing slips between two triangles.
std::optional<double> shareToTriangle(Point start, Point span, Point a, Point b, Point c) {
    constexpr double edge = 1e-9;
    const Point across = cross(span, c - a);
    const double inverse = 1 / dot(b - a, across);
    const Point offset = start - a;
    const double u = dot(offset, across) * inverse;
    if (std::isnan(u) || u < -edge || u > 1 + edge)
        return std::nullopt;
    const Point along = cross(offset, b - a);
    const double v = dot(span, along) * inverse;
    const double share = dot(c - a, along) * inverse;
    return v >= -edge && u + v <= 1 + edge && share > 0 && share <= 1 ? std::optional(share) : std::nullopt;
}

} // namespace

/// Halves the triangles along their longest axis, again and again, so the tree is balanced.
class Level::Builder {
public:
    Builder(Level& level, const std::vector<Mesh::Face>& faces)
        : m_level(level), m_faces(faces),
          m_chunkTriangles(std::max(minChunkTriangles, faces.size() / maxChunkCount + 1)) {
        m_items.reserve(faces.size());
        for (const Mesh::Face& face : faces) {
            const Box box = level.boxOf(face.corners);
            m_items.push_back({box.low + box.high, static_cast<std::uint32_t>(m_items.size())});
        }
        level.m_triangles.reserve(faces.size());
        level.m_parts.reserve(faces.size());
    }

    void build() { add(m_items, false); }

private:
    struct Item {
        Vec3f place;
        std::uint32_t face = 0;
    };

    static void splitInHalves(std::span<Item> items) {
        Box spread{items.front().place, items.front().place};
        for (const Item& item : items)
            spread = joined(spread, {item.place, item.place});
        const Vec3f size = spread.high - spread.low;
        const auto axis = std::ranges::max(floatAxes, {}, [&](auto each) { return size.*each; });
        std::nth_element(items.begin(), items.begin() + std::ssize(items) / 2, items.end(),
                         [axis](const Item& a, const Item& b) { return a.place.*axis < b.place.*axis; });
    }

    Box add(std::span<Item> items, bool isInChunk) { // NOLINT(misc-no-recursion): at most 22 deep.
        const std::size_t index = m_level.m_nodes.size();
        const auto first = static_cast<std::uint32_t>(m_level.m_triangles.size());
        const auto count = static_cast<std::uint32_t>(items.size());
        const bool fitsChunk = items.size() <= m_chunkTriangles;
        m_level.m_nodes.emplace_back();
        Node node{m_level.boxOf(m_faces[items.front().face].corners), first, count};
        if (items.size() <= leafTriangles) {
            for (const Item& item : items) {
                const Mesh::Face& face = m_faces[item.face];
                node.box = joined(node.box, m_level.boxOf(face.corners));
                m_level.m_triangles.push_back(face.corners);
                m_level.m_parts.push_back(face.part);
            }
        } else {
            splitInHalves(items);
            const Box box = add(items.first(items.size() / 2), fitsChunk);
            node = {.box = box, .first = static_cast<std::uint32_t>(m_level.m_nodes.size())};
            node.box = joined(box, add(items.subspan(items.size() / 2), fitsChunk));
        }
        if (fitsChunk && !isInChunk)
            m_level.m_chunks.push_back({node.box, first, count});
        m_level.m_nodes[index] = node;
        return node.box;
    }

    Level& m_level;
    const std::vector<Mesh::Face>& m_faces;
    std::size_t m_chunkTriangles;
    std::vector<Item> m_items;
};

void Mesh::addBox(std::string name, Point low, Point high) {
    const auto base = static_cast<std::uint32_t>(vertices.size());
    const auto part = static_cast<std::uint32_t>(parts.size());
    parts.push_back(std::move(name));
    // A corner's number has a bit for each axis on which it is high.
    for (unsigned corner = 0; corner < 8; ++corner)
        vertices.push_back({(corner & 1U) != 0 ? high.x : low.x, (corner & 2U) != 0 ? high.y : low.y,
                            (corner & 4U) != 0 ? high.z : low.z});
    for (const auto [across, u, v] : {Level::Corners{1, 2, 4}, {2, 4, 1}, {4, 1, 2}}) {
        for (const std::uint32_t first : {base, base + across}) {
            faces.push_back({{first, first + u, first + u + v}, part});
            faces.push_back({{first, first + u + v, first + v}, part});
        }
    }
}

void requireLevelSize(std::size_t triangles, std::size_t vertices) {
    if (triangles > maxLevelTriangles)
        throw Error("it is past the limit of 5,000,000 triangles a level");
    if (vertices > 3 * maxLevelTriangles)
        throw Error("it is past the limit of 15,000,000 vertices a level");
}

Level::Level(std::string name, Mesh mesh) : m_name(std::move(name)) {
    requireSound(mesh);
    m_origin = typicalVertexOf(mesh);
    m_vertices.reserve(mesh.vertices.size());
    for (const Point& vertex : mesh.vertices) {
        const auto [x, y, z] = vertex - m_origin;
        m_vertices.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
    }
    m_partNames = std::move(mesh.parts);
    Builder(*this, mesh.faces).build();
}

Level::Box Level::boxOf(const Corners& corners) const {
    const Vec3f a = m_vertices[corners[0]];
    const Vec3f b = m_vertices[corners[1]];
    const Vec3f c = m_vertices[corners[2]];
    return {lowerOf(a, lowerOf(b, c)), higherOf(a, higherOf(b, c))};
}

Triangle Level::triangleAt(std::uint32_t triangle) const {
    const auto [a, b, c] = m_triangles[triangle];
    return {m_origin + m_vertices[a], m_origin + m_vertices[b], m_origin + m_vertices[c]};
}

Mesh Level::toMesh() const {
    Mesh mesh{{}, {}, m_partNames};
    mesh.vertices.reserve(m_vertices.size());
    for (const Vec3f& vertex : m_vertices)
        mesh.vertices.push_back(m_origin + vertex);
    mesh.faces.reserve(m_triangles.size());
    for (std::size_t i = 0; i < m_triangles.size(); ++i)
        mesh.faces.push_back({m_triangles[i], m_parts[i]});
    return mesh;
}

template <class Enters, class Visit>
void Level::descend(Enters enters, Visit visit) const {
    std::array<std::uint32_t, 32> waiting{};
    for (std::size_t count = 1; count > 0;) {
        const std::uint32_t index = waiting[--count];
        const Node& node = m_nodes[index];
        if (!enters(node.box))
            continue;
        if (node.count == 0) {
            waiting[count++] = node.first;
            waiting[count++] = index + 1;
        }
        for (std::uint32_t i = 0; i < node.count; ++i)
            visit(node.first + i);
    }
}

std::optional<Level::Crossing> Level::firstCrossing(Point from, Point to) const {
    const Point start = from - m_origin;
    const Point span = to - from;
    if (!std::isnormal(dot(span, span)))
        return std::nullopt;
    const Point inverse{1 / span.x, 1 / span.y, 1 / span.z};
    std::optional<Crossing> first;
    const auto enters = [&](const Box& box) {
        double enter = 0;
        double leave = first ? first->share : 1;
        // A segment in the plane of a side gives NaN, which these comparisons pass over.
        const auto narrow = [&](double low, double high, double rate) {
            enter = std::max(enter, (rate < 0 ? high : low) * rate);
            leave = std::min(leave, (rate < 0 ? low : high) * rate);
        };
        narrow(box.low.x - start.x, box.high.x - start.x, inverse.x);
        narrow(box.low.y - start.y, box.high.y - start.y, inverse.y);
        narrow(box.low.z - start.z, box.high.z - start.z, inverse.z);
        return enter <= leave + 1e-9;
    };
    descend(enters, [&](std::uint32_t triangle) {
        const auto [a, b, c] = m_triangles[triangle];
        const auto share = shareToTriangle(start, span, m_vertices[a], m_vertices[b], m_vertices[c]);
        if (share && (!first || *share < first->share))
            first = {triangle, *share};
    });
    return first;
}

bool Level::comesNear(Point point, double reach) const {
    const Point place = point - m_origin;
    bool isFound = false;
    const auto isNear = [&](const Box& box) {
        const Point gap = higherOf(Point(box.low) - place, place - Point(box.high));
        return !isFound && std::max({gap.x, gap.y, gap.z}) <= reach;
    };
    descend(isNear,
            [&](std::uint32_t triangle) { isFound = isFound || isNear(boxOf(m_triangles[triangle])); });
    return isFound;
}

void addLevel(Levels& levels, LevelPtr level) {
    if (const auto namesake = std::ranges::find(levels, level->name(), &Level::name);
        namesake != levels.end())
        *namesake = std::move(level);
    else if (levels.size() < maxLevelCount)
        levels.push_back(std::move(level));
    else
        throw Error(fmt::format("there may be at most {} levels at once", maxLevelCount));
}

std::optional<LevelHit> firstHit(const Levels& levels, Point from, Point to) {
    std::optional<LevelHit> hit;
    for (const LevelPtr& level : levels) {
        const Point end = hit ? hit->at : to;
        if (const auto crossing = level->firstCrossing(from, end)) {
            const std::string& part = level->partOf(crossing->triangle);
            hit = {from, to, from + (end - from) * crossing->share, level->triangleAt(crossing->triangle),
                   part.empty() ? level->name() : part};
        }
    }
    return hit;
}

} // namespace camscope
