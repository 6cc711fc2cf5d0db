#include "core/formats/session/level_chunk.h"

#include "camscope/base/error.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace camscope::session {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(Vec3f) == 12 && sizeof(Mesh::Face) == 16);

template <class Items>
void appendList(std::string& content, const Items& items) {
    const auto count = static_cast<std::uint32_t>(items.size());
    content.append(reinterpret_cast<const char*>(&count), sizeof count);
    content.append(reinterpret_cast<const char*>(items.data()), std::span(items).size_bytes());
}

std::string_view takeBytes(std::string_view& content, std::size_t count) {
    if (count > content.size())
        throw Error("the level is cut short");
    const std::string_view taken = content.substr(0, count);
    content.remove_prefix(count);
    return taken;
}

template <class Items>
Items takeList(std::string_view& content) {
    std::uint32_t count = 0;
    std::memcpy(&count, takeBytes(content, sizeof count).data(), sizeof count);
    const std::string_view bytes = takeBytes(content, count * sizeof(typename Items::value_type));
    Items items;
    items.resize(count);
    std::ranges::copy(bytes, reinterpret_cast<char*>(items.data()));
    return items;
}

} // namespace

std::string packLevel(const Level& level) {
    const Mesh mesh = level.toMesh();
    std::string content;
    appendList(content, level.name());
    appendList(content, std::array{level.origin()});
    appendList(content, level.vertices());
    appendList(content, mesh.faces);
    for (const std::string& part : mesh.parts)
        appendList(content, part);
    return content;
}

LevelPtr unpackLevel(std::string_view content) {
    auto name = takeList<std::string>(content);
    const auto origin = takeList<std::vector<Point>>(content);
    if (origin.size() != 1)
        throw Error("the level has no origin");
    Mesh mesh;
    for (const Vec3f& vertex : takeList<std::vector<Vec3f>>(content))
        mesh.vertices.push_back(origin.front() + vertex);
    mesh.faces = takeList<std::vector<Mesh::Face>>(content);
    while (!content.empty() && mesh.parts.size() <= maxLevelTriangles)
        mesh.parts.push_back(takeList<std::string>(content));
    return std::make_shared<const Level>(std::move(name), std::move(mesh));
}

} // namespace camscope::session
