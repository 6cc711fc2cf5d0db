#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/gltf/gltf_camera.h"
#include "core/formats/gltf/key_track.h"
#include "core/formats/take_choice.h"
#include "core/model/camera/computed_column.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/scene/geometry.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace camscope::gltf {
namespace {

/// Rows times the nodes above the camera, over all cameras.
constexpr double maxNodeSteps = 2e7;

/// Keys that are further apart than this get rows between them, or their motion would be a jump.
constexpr double sparseKeySeconds = 1;
constexpr double fillingRate = 60;

/// By node and by what they move. Where several animations move the same thing, the first does.
using Channels = std::map<std::pair<int, std::string>, const tinygltf::AnimationSampler*>;

Channels channelsOf(const tinygltf::Model& model, bool& hasRivals) {
    Channels channels;
    for (const tinygltf::Animation& animation : model.animations) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const auto* sampler = &itemAt(animation.samplers, channel.sampler, "sampler");
            hasRivals = !channels.try_emplace({channel.target_node, channel.target_path}, sampler).second ||
                        hasRivals;
        }
    }
    return channels;
}

struct MovingNode {
    const tinygltf::Node* node = nullptr;
    std::array<std::optional<KeyTrack>, 3> tracks{}; ///< Of the translation, the rotation and the scale.

    Eigen::Affine3d at(double seconds) const {
        const auto& [translation, rotation, scale] = tracks;
        if (!translation && !rotation && !scale)
            return transformOf(*node);
        NodePose pose(*node);
        if (translation)
            pose.translation = translation->at(seconds).head<3>();
        if (rotation)
            pose.rotation = Eigen::Quaterniond(rotation->at(seconds));
        if (scale)
            pose.scale = scale->at(seconds).head<3>();
        return pose.transform();
    }
};

class MovingCamera {
public:
    MovingCamera(const tinygltf::Model& model, const Channels& channels, const std::vector<int>& parents,
                 int node)
        : m_lens(itemAt(model.cameras, model.nodes[node].camera, "camera")) {
        constexpr std::array paths{"translation", "rotation", "scale"};
        for (; node >= 0; node = parents[node]) {
            MovingNode& moving = m_chain.emplace_back(MovingNode{&model.nodes[node]});
            for (std::size_t i = 0; i < paths.size(); ++i) {
                if (const auto found = channels.find({node, paths.at(i)}); found != channels.end()) {
                    within(fmt::format("the {} of node {}", paths.at(i), node), [&] {
                        addTrack(moving.tracks.at(i).emplace(model, *found->second, i == 1 ? 4 : 3));
                    });
                }
            }
        }
        if (m_lens.extras.Has(fovKeysName) && m_lens.extras.Get(fovKeysName).ArrayLen() == 2) {
            tinygltf::AnimationSampler sampler;
            sampler.input = m_lens.extras.Get(fovKeysName).Get(0).GetNumberAsInt();
            sampler.output = m_lens.extras.Get(fovKeysName).Get(1).GetNumberAsInt();
            addTrack(m_fov.emplace(model, sampler, 1));
        }
    }

    bool isAnimated() const { return !m_keyTimes.empty(); }
    std::size_t depth() const { return m_chain.size(); }
    const tinygltf::PerspectiveCamera& perspective() const { return m_lens.perspective; }
    double fovAt(double seconds) const { return m_fov ? m_fov->at(seconds).x() : m_lens.perspective.yfov; }

    Eigen::Affine3d at(double seconds) const {
        Eigen::Affine3d transform = Eigen::Affine3d::Identity();
        for (const MovingNode& node : m_chain)
            transform = node.at(seconds) * transform;
        return transform;
    }

    std::vector<double> rowTimes(std::optional<double> rate) const {
        if (m_keyTimes.empty())
            return {0};
        std::vector<double> times{m_keyTimes.front()};
        for (const double key : rate ? std::span(m_keyTimes).last(1) : std::span(m_keyTimes).subspan(1)) {
            const double start = times.back();
            const double steps = rate || key - start > sparseKeySeconds
                                     ? std::ceil((key - start) * rate.value_or(fillingRate) - 1e-3)
                                     : 1;
            if (steps + static_cast<double>(times.size()) > maxFrameCount)
                throw Error(fmt::format("it is past the limit of {} frames", maxFrameCount));
            for (int step = 1; step < steps; ++step)
                times.push_back(start + step / rate.value_or(fillingRate));
            if (key > start)
                times.push_back(key);
        }
        return times;
    }

private:
    void addTrack(const KeyTrack& track) {
        std::vector<double> all;
        std::ranges::merge(m_keyTimes, track.times(), std::back_inserter(all));
        all.erase(std::ranges::unique(all).begin(), all.end());
        m_keyTimes = std::move(all);
    }

    const tinygltf::Camera& m_lens;
    std::vector<MovingNode> m_chain; ///< From the camera up.
    std::optional<KeyTrack> m_fov;
    std::vector<double> m_keyTimes;
};

/// The rows of all cameras, one camera after another.
class CameraRows {
public:
    void add(const std::string& name, const MovingCamera& camera, std::optional<double> rate) {
        const std::vector<double> times = camera.rowTimes(rate);
        m_nodeSteps += static_cast<double>(times.size() * camera.depth());
        if (m_nodeSteps > maxNodeSteps || m_table.numbers.size() + times.size() > maxFrameCount)
            throw Error("its cameras' keys, times the nodes above them, are past the limit of 20,000,000");
        const tinygltf::PerspectiveCamera& lens = camera.perspective();
        for (std::size_t row = 0; row < times.size(); ++row) {
            const Eigen::Affine3d transform = camera.at(times[row]);
            const auto pointOf = [](const Eigen::Vector3d& v) { return Point{v.x(), v.y(), v.z()}; };
            m_table.numbers.push_back(static_cast<std::int64_t>(row));
            m_names.appendText(name);
            m_time.append(times[row]);
            m_eye.append(pointOf(transform.translation()));
            m_forward.append(pointOf(-transform.linear().col(2).normalized()));
            m_up.append(pointOf(transform.linear().col(1).normalized()));
            m_fov.append(camera.fovAt(times[row]) * degreesPerRadian, lens.yfov == 0);
            m_aspect.append(lens.aspectRatio, lens.aspectRatio == 0);
            m_near.append(lens.znear, lens.znear == 0);
        }
    }

    RowTable finish(bool hasSeveral) && {
        m_table.columns.push_back(m_time.finish());
        for (const ComputedVector* vector : {&m_eye, &m_forward, &m_up})
            std::ranges::transform(vector->axes, std::back_inserter(m_table.columns),
                                   &ComputedColumn::finish);
        for (const ComputedColumn* optional : {&m_fov, &m_aspect, &m_near}) {
            const Column column = optional->finish();
            if (std::ranges::any_of(column.wideCells(), [](std::uint64_t bits) { return bits != 0; }))
                m_table.columns.push_back(column);
        }
        if (hasSeveral)
            m_table.cameraColumn = m_table.columns.emplace_back(m_names.snapshot()).name();
        return std::move(m_table);
    }

private:
    RowTable m_table;
    double m_nodeSteps = 0;
    GrowingColumn m_names{"camera", ValueType::Text};
    ComputedColumn m_time{"time"};
    ComputedVector m_eye{CameraPart::Eye};
    ComputedVector m_forward{CameraPart::Forward};
    ComputedVector m_up{CameraPart::Up};
    ComputedColumn m_fov{"fov"};
    ComputedColumn m_aspect{"aspect"};
    ComputedColumn m_near{"near"};
};

void describeFile(const tinygltf::Model& model, bool hasRivals, SourceInfo& source) {
    source.summary = "The camera is shown as the glTF file animates it, with its parents; no rig is run.";
    source.properties = {{"Engine", "glTF: y is up, right-handed, in metres"},
                         {"Time", "the animation's keys, in seconds"}};
    source.hasFrameNumbers = false;
    if (hasRivals)
        source.warnings.emplace_back("several animations move the same node, and only the first is read");
    if (std::ranges::count(model.extensionsUsed, "KHR_animation_pointer") > 0)
        source.warnings.emplace_back("what KHR_animation_pointer animates, such as a zoom, is not read");
}

} // namespace

bool isGltf(const std::filesystem::path& path, std::string_view start) {
    const std::string ending = path.extension().string();
    const bool hasItsKeys = start.find("\"asset\"") != std::string_view::npos &&
                            start.find("\"version\"") != std::string_view::npos;
    return start.starts_with(std::string_view("glTF\2\0", 6)) || equalIgnoringCase(ending, ".gltf") ||
           equalIgnoringCase(ending, ".glb") || (start.starts_with('{') && hasItsKeys);
}

Recording readCameras(InputFile& file, const std::filesystem::path& path, std::optional<double> rate) {
    constexpr int maxCameras = 256;
    const tinygltf::Model model = load(file, path);
    const std::vector<int> parents = parentsOf(model);
    bool hasRivals = false;
    const Channels channels = channelsOf(model, hasRivals);

    CameraRows rows;
    std::set<std::string> names;
    // One that moves comes first, since that is the one shown.
    for (const bool wantsAnimated : {true, false}) {
        for (int node = 0, seen = 0; node < std::ssize(model.nodes); ++node) {
            if (model.nodes[node].camera < 0)
                continue;
            if (++seen > maxCameras)
                throw Error(fmt::format("it is past the limit of {} cameras", maxCameras));
            const MovingCamera camera(model, channels, parents, node);
            std::string name = model.nodes[node].name;
            if (name.empty() || names.contains(name))
                name += fmt::format("{}node {}", name.empty() ? "" : ", ", node);
            if (camera.isAnimated() == wantsAnimated)
                rows.add(*names.insert(name).first, camera, rate);
        }
    }
    if (names.empty())
        throw Error(
            "it has no camera; export it with its cameras, or open a log and add this file with --level");

    Recording recording;
    showTake(recording, std::make_shared<const Takes>(std::move(rows).finish(names.size() > 1)), {});
    CameraLayout layout{.convention = Convention::OpenGl, .secondsPerTick = 1};
    using enum CameraPart;
    for (const CameraPart part : {Time, Eye, Forward, Up, Fov, Aspect, Near})
        useOwnNames(layout, part);
    logged::attachCamera(recording, layout);
    describeFile(model, hasRivals, recording.source);
    return recording;
}

} // namespace camscope::gltf
