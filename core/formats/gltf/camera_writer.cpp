#include "camscope/model/stepper.h"
#include "core/base/output_file.h"
#include "core/formats/gltf/gltf_camera.h"
#include "core/formats/gltf/gltf_file.h"
#include "core/formats/overwrite.h"
#include "core/model/camera/camera_path.h"
#include "core/model/camera/conventions.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/pose.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace camscope::gltf {
namespace {

/// Something with a place on each frame; NaN where it has none.
struct Mover {
    std::string name;
    std::vector<Point> places;
};

/// The slots of a rig's pool that have a position, such as a match's fighters.
std::vector<Mover> poolMoversOf(const Recording& recording, const EditList& edits) {
    const Schema& schema = recording.schema();
    std::vector<Mover> movers;
    std::vector<std::array<const Field*, 3>> fields;
    for (const GroupId group : groupsInUse(recording, edits)) {
        for (const FieldId id : schema[group].fields) {
            const std::string& name = schema[id].name;
            if (!schema[group].slot || !name.starts_with("in.") || !name.ends_with(".pos.x"))
                continue;
            const std::string stem = name.substr(0, name.size() - 1);
            const auto actor = std::ranges::find(recording.source.cast, group, &Actor::group);
            movers.push_back({actor != recording.source.cast.end() ? actor->name : schema[group].title, {}});
            fields.push_back({&schema[id], &schema.require(stem + 'y'), &schema.require(stem + 'z')});
        }
    }
    for (Stepper stepper(recording, edits); !movers.empty() && !stepper.atEnd();) {
        stepper.skip();
        const auto numberOf = [&](const Field* field) { return stepper.data().get(*field).number(); };
        for (std::size_t i = 0; i < movers.size(); ++i)
            movers[i].places.push_back(
                {numberOf(fields[i][0]), numberOf(fields[i][1]), numberOf(fields[i][2])});
    }
    return movers;
}

/// Builds a scene in glTF's axes, with a key for each frame on which the source has a camera.
class SceneWriter {
public:
    SceneWriter(const CameraPath& path, double metresPerUnit) : m_path(path), m_scale(metresPerUnit) {
        for (FrameIndex frame = 0; frame < path.size(); ++frame) {
            const auto seconds = static_cast<float>(path.timebase.secondsAt(frame));
            if (path.has(frame) && (m_times.empty() || seconds > m_times.back())) {
                m_frames.push_back(frame);
                m_times.push_back(seconds);
            }
        }
        if (m_frames.empty())
            throw Error("the camera has no place and direction on any frame");
        m_model.asset.generator = "camscope";
        m_model.buffers.emplace_back();
        m_model.animations.emplace_back().name = "camscope";
        m_model.defaultScene = 0;
        m_model.scenes.emplace_back();
        m_timeAccessor = addAccessor(m_times, TINYGLTF_TYPE_SCALAR);
        m_model.accessors.back().minValues = {m_times.front()};
        m_model.accessors.back().maxValues = {m_times.back()};

        // Keys are floats, so a scene far from the origin hangs from a node that is there.
        constexpr double farAway = 16'384;
        if (const Eigen::Vector3d start = placeOf(path.lenses[m_frames.front()].eye);
            start.norm() > farAway) {
            m_origin = start;
            m_model.scenes[0].nodes.push_back(0);
            m_model.nodes.emplace_back().translation = {start.x(), start.y(), start.z()};
            m_model.nodes.back().name = "Origin";
        }
    }

    /// Returns whether the field of view changes.
    bool addCamera() {
        std::vector<Point> eyes(m_path.lenses.size());
        std::ranges::transform(m_path.lenses, eyes.begin(), &Lens::eye);
        const int node = addMover({"Camera", std::move(eyes)});
        std::vector<float> turns;
        std::vector<float> fovs;
        Eigen::Quaterniond last = Eigen::Quaterniond::Identity();
        for (const FrameIndex frame : m_frames) {
            const Lens& lens = m_path.lenses[frame];
            const Eigen::Vector3d back = -directionOf(lens.forward).normalized();
            const Eigen::Vector3d right = directionOf(lens.up).cross(back).normalized();
            const Eigen::Quaterniond turn((Eigen::Matrix3d() << right, back.cross(right), back).finished());
            last.coeffs() = turn.coeffs() * (turn.dot(last) < 0 ? -1 : 1);
            for (const double part : last.coeffs())
                turns.push_back(static_cast<float>(part));
            fovs.push_back(2 * std::atan(lens.halfHeight));
        }
        m_model.nodes[node].camera = 0;
        m_model.nodes[node].rotation.assign(turns.begin(), turns.begin() + 4);
        addChannel(node, "rotation", addAccessor(turns, TINYGLTF_TYPE_VEC4));

        const Lens& first = m_path.lenses[m_frames.front()];
        tinygltf::Camera& camera = m_model.cameras.emplace_back();
        camera.type = "perspective";
        camera.perspective.aspectRatio = first.halfWidth / first.halfHeight;
        camera.perspective.znear = first.nearPlane > 0 ? first.nearPlane * m_scale : 0.1;
        const bool zooms = std::ranges::adjacent_find(fovs, std::not_equal_to()) != fovs.end();
        if (zooms) {
            using Extra = tinygltf::Value;
            const Extra keys(
                Extra::Array{Extra(m_timeAccessor), Extra(addAccessor(fovs, TINYGLTF_TYPE_SCALAR))});
            camera.extras = Extra(Extra::Object{{fovKeysName, keys}});
        }
        std::ranges::sort(fovs);
        camera.perspective.yfov = fovs[fovs.size() / 2];
        return zooms;
    }

    int addMover(const Mover& mover) {
        std::vector<float> numbers;
        Eigen::Vector3d place = Eigen::Vector3d::Zero();
        for (const FrameIndex frame : m_frames) {
            if (isFinite(mover.places[frame]))
                place = placeOf(mover.places[frame]) - m_origin.value_or(Eigen::Vector3d::Zero());
            for (const double part : place)
                numbers.push_back(static_cast<float>(std::clamp(part, -1e30, 1e30)));
        }
        const auto node = static_cast<int>(m_model.nodes.size());
        m_model.nodes.emplace_back().name = mover.name;
        m_model.nodes.back().translation.assign(numbers.begin(), numbers.begin() + 3);
        (m_origin ? m_model.nodes[0].children : m_model.scenes[0].nodes).push_back(node);
        addChannel(node, "translation", addAccessor(numbers, TINYGLTF_TYPE_VEC3));
        return node;
    }

    std::string bytes() const {
        std::ostringstream stream;
        tinygltf::TinyGLTF().WriteGltfSceneToStream(&m_model, stream, false, true);
        return std::move(stream).str();
    }

private:
    Eigen::Vector3d directionOf(Point v) const {
        return {dot(v, m_path.axes.right), dot(v, m_path.axes.up), dot(v, m_path.axes.back)};
    }

    Eigen::Vector3d placeOf(Point place) const { return directionOf(place) * m_scale; }

    int addAccessor(const std::vector<float>& numbers, int type) {
        std::vector<unsigned char>& data = m_model.buffers[0].data;
        tinygltf::BufferView& view = m_model.bufferViews.emplace_back();
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = std::span(numbers).size_bytes();
        std::ranges::transform(std::as_bytes(std::span(numbers)), std::back_inserter(data),
                               std::to_integer<unsigned char>);

        tinygltf::Accessor& accessor = m_model.accessors.emplace_back();
        accessor.bufferView = static_cast<int>(m_model.bufferViews.size()) - 1;
        accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.type = type;
        accessor.count = m_times.size();
        return static_cast<int>(m_model.accessors.size()) - 1;
    }

    void addChannel(int node, const char* path, int values) {
        tinygltf::Animation& animation = m_model.animations[0];
        tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
        channel.sampler = static_cast<int>(animation.samplers.size());
        channel.target_node = node;
        channel.target_path = path;
        tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
        sampler.input = m_timeAccessor;
        sampler.output = values;
    }

    const CameraPath& m_path;
    double m_scale;
    std::vector<FrameIndex> m_frames;
    std::vector<float> m_times;
    std::optional<Eigen::Vector3d> m_origin;
    tinygltf::Model m_model;
    int m_timeAccessor = 0;
};

} // namespace

std::vector<std::string> saveCamera(const Recording& recording, const EditList& edits,
                                    const std::string& path) {
    const CameraLayout layout = logged::layoutOf(recording);
    if (!recording.camera().info().knowsDirection) {
        throw Error(awaitsConvention(layout)
                        ? "a glTF camera needs a direction; give --convention " + conventionNames()
                        : "a glTF camera needs a position and a direction, which this log lacks");
    }
    CameraPath cameraPath = pathOf(recording, edits);
    std::vector<std::string> warnings;
    if (cameraPath.size() < recording.frameCount)
        warnings.push_back(fmt::format("the rig stops at frame {}, and so does the camera",
                                       recording.numberOf(cameraPath.size())));
    SceneWriter scene(cameraPath, metresPerUnitOf(layout).value_or(1));
    if (scene.addCamera())
        warnings.emplace_back("glTF has one field of view for a camera, so other programs show the median; "
                              "camscope reads back each frame's");
    if (!cameraPath.knowsFov)
        warnings.emplace_back("the log has no field of view, so the camera is given 45 degrees");
    if (!cameraPath.subjects.empty())
        scene.addMover({"Subject", std::move(cameraPath.subjects)});
    for (const Mover& mover : poolMoversOf(recording, edits))
        scene.addMover(mover);

    requireSameKind(path);
    within(path, [&] {
        OutputFile file(path);
        file.write(scene.bytes());
        file.commit();
    });
    return warnings;
}

} // namespace camscope::gltf
