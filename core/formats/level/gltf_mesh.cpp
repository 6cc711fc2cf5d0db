#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/gltf/gltf_file.h"
#include "core/formats/level/level_file.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace camscope {
namespace {

/// A node that shows a mesh.
struct MeshInstance {
    const tinygltf::Node* node = nullptr;
    Eigen::Affine3d toWorld;
};

std::vector<MeshInstance> instancesIn(const tinygltf::Model& model) {
    const std::vector<int> parents = gltf::parentsOf(model);
    std::vector<int> roots(model.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    if (!model.scenes.empty())
        roots = gltf::itemAt(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
    std::ranges::sort(roots);
    roots.erase(std::ranges::unique(roots).begin(), roots.end());

    std::vector<MeshInstance> all;
    for (const int root : roots) {
        if (const tinygltf::Node& node = gltf::itemAt(model.nodes, root, "node"); parents[root] < 0)
            all.push_back({&node, gltf::transformOf(node)});
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (const int child : all[i].node->children)
            all.push_back({&model.nodes[child], all[i].toWorld * gltf::transformOf(model.nodes[child])});
    }
    std::erase_if(all, [](const MeshInstance& instance) { return instance.node->mesh < 0; });
    return all;
}

bool hasSurface(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.attributes.contains("POSITION");
}

/// From the counts alone, before any number is read.
void requireRoom(const tinygltf::Model& model, std::span<const MeshInstance> instances) {
    const auto countOf = [&](int accessor) {
        // Capped, so that the sums cannot wrap round.
        return std::min(gltf::itemAt(model.accessors, accessor, "accessor").count, 4 * maxLevelTriangles);
    };
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    for (const MeshInstance& instance : instances) {
        for (const auto& primitive : gltf::itemAt(model.meshes, instance.node->mesh, "mesh").primitives) {
            const std::size_t own = hasSurface(primitive) ? countOf(primitive.attributes.at("POSITION")) : 0;
            const std::size_t corners = own > 0 && primitive.indices >= 0 ? countOf(primitive.indices) : own;
            triangles += primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3
                                                                   : std::max<std::size_t>(corners, 2) - 2;
            vertices += std::max<std::size_t>(own, 1);
            requireLevelSize(triangles, vertices);
        }
    }
}

void addPrimitive(Mesh& mesh, const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                  const Eigen::Affine3d& toWorld) {
    const std::size_t base = mesh.vertices.size();
    const std::vector<double> numbers = gltf::numbersOf(model, primitive.attributes.at("POSITION"), 3);
    const std::size_t count = numbers.size() / 3;
    for (std::size_t i = 0; i < count; ++i) {
        const Eigen::Vector3d vertex = toWorld * Eigen::Vector3d(&numbers[3 * i]);
        if (!vertex.allFinite())
            throw Error(fmt::format("vertex {} is not a finite number", i));
        mesh.vertices.push_back({vertex.x(), vertex.y(), vertex.z()});
    }

    const bool isIndexed = primitive.indices >= 0 && count > 0;
    const std::vector<double> indices =
        isIndexed ? gltf::numbersOf(model, primitive.indices, 1) : std::vector<double>();
    const auto cornerAt = [&](std::size_t i) {
        const double index = isIndexed ? indices[i] : static_cast<double>(i);
        if (std::isnan(index) || index < 0 || index >= static_cast<double>(count))
            throw Error(fmt::format("the index {} is out of range; there are {} vertices", index, count));
        return static_cast<std::uint32_t>(base + static_cast<std::size_t>(index));
    };
    const auto part = static_cast<std::uint32_t>(mesh.parts.size() - 1);
    const std::size_t stride = primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
    for (std::size_t i = 2; i < (isIndexed ? indices.size() : count); i += stride) {
        const std::size_t first = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2;
        mesh.faces.push_back({{cornerAt(first), cornerAt(i - 1), cornerAt(i)}, part});
    }
}

} // namespace

Mesh readGltfMesh(InputFile& file, const std::filesystem::path& path) {
    const tinygltf::Model model = gltf::load(file, path);
    for (const std::string& needed : model.extensionsRequired) {
        if (needed.ends_with("_compression") || needed.ends_with("_instancing"))
            throw Error(fmt::format("it needs {}; export it without that", inQuotes(needed)));
    }
    const std::vector<MeshInstance> instances = instancesIn(model);
    requireRoom(model, instances);

    Mesh mesh;
    for (const auto& [node, toWorld] : instances) {
        const tinygltf::Mesh& own = model.meshes[node->mesh];
        mesh.parts.emplace_back(ShortText(node->name.empty() ? own.name : node->name).text());
        try {
            for (const tinygltf::Primitive& primitive : own.primitives) {
                if (hasSurface(primitive))
                    addPrimitive(mesh, model, primitive, toWorld);
            }
        } catch (const Error& error) {
            throw error.within(fmt::format("mesh {} ({})", node->mesh, inQuotes(mesh.parts.back())));
        }
    }
    return mesh;
}

} // namespace camscope
