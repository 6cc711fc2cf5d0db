#pragma once

#include "core/base/input_file.h"

#include <Eigen/Geometry>

#include <tiny_gltf.h>
#include <vector>

/// What reading a camera and reading a level from glTF have in common. Failures are thrown as Errors.
namespace camscope::gltf {

/// Reads the rest of `file`, which is glTF or GLB and lies at `path`. It loads no image, and refuses a buffer
/// that is a URL or lies outside the file's folder. Each node of the result has at most one parent, and none
/// is its own ancestor.
tinygltf::Model load(InputFile& file, const std::filesystem::path& path);

[[noreturn]] void failOnIndex(int index, std::string_view noun);

/// An item by the index that the file gives, which is not trusted.
template <class Item>
const Item& itemAt(const std::vector<Item>& items, int index, std::string_view noun) {
    if (index < 0 || index >= std::ssize(items))
        failOnIndex(index, noun);
    return items[index];
}

/// All numbers of an accessor whose elements must have `width` each. Normalised integers become fractions.
std::vector<double> numbersOf(const tinygltf::Model& model, int accessor, int width);

/// Each node's parent, or -1.
std::vector<int> parentsOf(const tinygltf::Model& model);

/// A node's place in its parent, as glTF animates it.
struct NodePose {
    Eigen::Vector3d translation = Eigen::Vector3d::Zero();
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
    Eigen::Vector3d scale = Eigen::Vector3d::Ones();

    explicit NodePose(const tinygltf::Node& node);

    Eigen::Affine3d transform() const;
};

/// From the node's axes to its parent's, at rest.
Eigen::Affine3d transformOf(const tinygltf::Node& node);

} // namespace camscope::gltf
