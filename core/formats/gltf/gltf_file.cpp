#include "core/formats/gltf/gltf_file.h"

#include "camscope/base/error.h"
#include "core/base/size_limits.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace camscope::gltf {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxBytes = std::size_t{1} << 30U;
constexpr std::size_t maxNumbers = std::size_t{1} << 26U;

std::string_view allOf(InputFile& file) {
    const std::string_view bytes = file.size() > maxBytes ? std::string_view() : file.peek(maxBytes + 1);
    if (std::max<std::uint64_t>(file.size(), bytes.size()) > maxBytes)
        throw Error("larger than the limit of 1 GiB a glTF file");
    return bytes;
}

/// The only files that tinygltf may read.
struct Folder {
    fs::path path;
    std::size_t bytesRead = 0;

    std::string read(const std::string& uri) {
        const fs::path file = fs::weakly_canonical(path / fs::path(std::u8string(uri.begin(), uri.end())));
        if (uri.find(':') != std::string::npos)
            throw Error("it is a URL or a drive's path, and camscope reads only the file's own folder");
        if (std::ranges::mismatch(path, file).in1 != path.end())
            throw Error("it lies outside the file's own folder; put it beside the file, or export a .glb");
        if (!fs::is_regular_file(file))
            throw Error("there is no such file beside it");
        bytesRead += fs::file_size(file);
        if (bytesRead > maxBytes)
            throw Error("the files that it names are past the limit of 1 GiB");
        InputFile input(file);
        return std::string(allOf(input));
    }
};

bool readBeside(std::vector<unsigned char>* bytes, std::string* cause, const std::string& uri, void* folder) {
    try {
        const std::string text = static_cast<Folder*>(folder)->read(uri);
        bytes->assign(text.begin(), text.end());
        return true;
    } catch (const std::runtime_error& error) {
        *cause = error.what();
        return false;
    }
}

void requireTree(const tinygltf::Model& model) {
    const std::vector<int> parents = parentsOf(model);
    std::vector<int> firstWalk(parents.size(), -1);
    for (int start = 0; start < std::ssize(parents); ++start) {
        int node = start;
        for (; node >= 0 && firstWalk[node] < 0; node = parents[node])
            firstWalk[node] = start;
        if (node >= 0 && firstWalk[node] == start)
            throw Error(fmt::format("node {} is its own ancestor", node));
    }
}

template <class Number>
double componentAt(const unsigned char* bytes, bool isNormalised) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    const auto plain = static_cast<double>(number);
    return isNormalised && std::is_integral_v<Number>
               ? std::max(plain / std::numeric_limits<Number>::max(), -1.0)
               : plain;
}

/// Elements that lie in a buffer view.
struct Elements {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int componentType = 0;
    bool isNormalised = false;
};

auto componentReaderFor(int type) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return componentAt<std::int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return componentAt<std::uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return componentAt<std::int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return componentAt<std::uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return componentAt<std::uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return componentAt<float>;
    default:
        throw Error(fmt::format("{} is no component type", type));
    }
}

std::vector<double> numbersIn(const tinygltf::Model& model, const Elements& elements) {
    const tinygltf::BufferView& view = itemAt(model.bufferViews, elements.view, "buffer view");
    const std::vector<unsigned char>& bytes = itemAt(model.buffers, view.buffer, "buffer").data;
    const auto read = componentReaderFor(elements.componentType);
    const auto size = static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(elements.componentType));
    const std::size_t stride = view.byteStride != 0 ? view.byteStride : size * elements.width;
    if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset)
        throw Error(fmt::format("buffer view {} reaches past the end of its buffer", elements.view));
    if (elements.count > 0 &&
        (elements.offset > view.byteLength || stride > view.byteLength + size * elements.width ||
         (elements.count - 1) * stride + size * elements.width > view.byteLength - elements.offset))
        throw Error(fmt::format("it reaches past the end of buffer view {}", elements.view));

    std::vector<double> numbers;
    numbers.reserve(elements.count * elements.width);
    for (std::size_t i = 0; i < elements.count; ++i) {
        const std::size_t start = view.byteOffset + elements.offset + i * stride;
        for (std::size_t k = 0; k < elements.width; ++k)
            numbers.push_back(read(&bytes[start + k * size], elements.isNormalised));
    }
    return numbers;
}

/// A sparse accessor lists the elements in which it differs from its view.
void applySparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor, Elements elements,
                 std::vector<double>& numbers) {
    const auto& sparse = accessor.sparse;
    elements.view = sparse.values.bufferView;
    elements.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    elements.count = std::min(static_cast<std::size_t>(sparse.count), accessor.count);
    const std::vector<double> values = numbersIn(model, elements);
    const std::vector<double> places =
        numbersIn(model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                          elements.count, 1, sparse.indices.componentType});
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (std::isnan(places[i]) || places[i] < 0 || places[i] >= static_cast<double>(accessor.count))
            throw Error("a sparse index is out of range");
        std::copy_n(&values[i * elements.width], elements.width,
                    &numbers[static_cast<std::size_t>(places[i]) * elements.width]);
    }
}

} // namespace

tinygltf::Model load(InputFile& file, const fs::path& path) {
    constexpr std::size_t glbHeaderBytes = 20;
    const std::string_view bytes = allOf(file);
    if (bytes.empty())
        throw Error("the file is empty");
    const bool isBinary = bytes.starts_with("glTF");
    const std::string_view json = bytes.substr(isBinary ? std::min(glbHeaderBytes, bytes.size()) : 0);
    // JSON has no zero byte, and the next chunk's header does.
    requireShallow(json.substr(0, json.find('\0')));

    Folder folder{fs::weakly_canonical(fs::absolute(path).parent_path())};
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader([](auto...) { return true; }, nullptr);
    loader.SetFsCallbacks({[](const std::string&, void*) { return true; },
                           [](const std::string& uri, void*) { return uri; }, readBeside, nullptr, &folder});
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    try {
        const auto* const start = reinterpret_cast<const unsigned char*>(&bytes.front());
        const bool isRead =
            isBinary ? loader.LoadBinaryFromMemory(&model, &error, &warning, start, size)
                     : loader.LoadASCIIFromString(&model, &error, &warning, &bytes.front(), size, "");
        if (!isRead)
            throw Error("not a glTF file that can be read: " +
                        printable(error.substr(0, std::min<std::size_t>(error.find('\n'), 400))));
    } catch (const std::logic_error&) {
        throw Error("not a glTF file that can be read: a size or an index in it is out of range");
    }
    requireTree(model);
    return model;
}

void failOnIndex(int index, std::string_view noun) {
    throw Error(fmt::format("there is no {} {}", noun, index));
}

std::vector<double> numbersOf(const tinygltf::Model& model, int accessor, int width) {
    const tinygltf::Accessor& own = itemAt(model.accessors, accessor, "accessor");
    return within(fmt::format("accessor {}", accessor), [&] {
        if (tinygltf::GetNumComponentsInType(own.type) != width)
            throw Error(fmt::format("its elements must have {} numbers each", width));
        if (own.count > maxNumbers / width)
            throw Error(fmt::format("it is past the limit of {} numbers", maxNumbers));
        const Elements elements{own.bufferView,    own.byteOffset, own.count, static_cast<std::size_t>(width),
                                own.componentType, own.normalized};
        if (own.bufferView < 0 && !own.sparse.isSparse)
            throw Error("it has no numbers of its own; export the file without compression");
        std::vector<double> numbers =
            own.bufferView < 0 ? std::vector<double>(own.count * width) : numbersIn(model, elements);
        if (own.sparse.isSparse)
            applySparse(model, own, elements, numbers);
        return numbers;
    });
}

std::vector<int> parentsOf(const tinygltf::Model& model) {
    std::vector<int> parents(model.nodes.size(), -1);
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
        for (const int child : model.nodes[node].children) {
            itemAt(model.nodes, child, "node");
            if (std::exchange(parents[child], node) >= 0)
                throw Error(fmt::format("node {} has two parents", child));
        }
    }
    return parents;
}

NodePose::NodePose(const tinygltf::Node& node) {
    if (node.translation.size() == 3)
        translation = Eigen::Vector3d(node.translation.data());
    if (node.rotation.size() == 4)
        rotation = Eigen::Quaterniond(node.rotation.data());
    if (node.scale.size() == 3)
        scale = Eigen::Vector3d(node.scale.data());
}

Eigen::Affine3d NodePose::transform() const {
    return Eigen::Affine3d().fromPositionOrientationScale(translation, rotation.normalized(), scale);
}

Eigen::Affine3d transformOf(const tinygltf::Node& node) {
    return node.matrix.size() == 16 ? Eigen::Affine3d(Eigen::Matrix4d(node.matrix.data()))
                                    : NodePose(node).transform();
}

} // namespace camscope::gltf
