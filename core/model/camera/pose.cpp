#include "core/model/camera/pose.h"

#include "core/model/camera/conventions.h"

#include <algorithm>
#include <numbers>

namespace camscope {
namespace {

constexpr double oneDegree = std::numbers::pi / 180;

Point pointIn(std::span<const double> numbers) {
    return numbers.empty() ? Pose::unknown : Point{numbers[0], numbers[1], numbers[2]};
}

std::optional<Rotation> rotationOfQuaternion(std::span<const double> q) {
    const double squared = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    if (!(squared > 0) || !std::isfinite(squared))
        return std::nullopt;
    const double s = 2 / squared;
    const auto [x, y, z, w] = std::array{q[0], q[1], q[2], q[3]};
    return Rotation{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                     {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                     {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}};
}

Rotation rotationOfTurns(const Turns& turns, const std::array<double, 3>& radians) {
    Rotation rotation{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (const Turn& turn : turns) {
        const double angle = turn.sign * radians.at(turn.angle);
        const auto [cosine, sine] = std::pair(std::cos(angle), std::sin(angle));
        Point& next = rotation.at((turn.axis + 1) % 3);
        Point& last = rotation.at((turn.axis + 2) % 3);
        std::tie(next, last) = std::pair(next * cosine + last * sine, last * cosine - next * sine);
    }
    return rotation;
}

/// A faulty port logs NaN and infinity, which no view can place.
Point drawable(Point point) {
    const auto held = [](double number) { return std::isnan(number) ? 0 : std::clamp(number, -1e15, 1e15); };
    return {held(point.x), held(point.y), held(point.z)};
}

} // namespace

std::optional<Rotation> rotationOfMatrix(std::span<const double> numbers) {
    constexpr double mostSkew = 0.03; // Two decimals leave about half of this.
    Rotation rotation;
    for (std::size_t axis = 0; axis < rotation.size(); ++axis)
        rotation.at(axis) = normalised({numbers[axis], numbers[axis + 3], numbers[axis + 6]});
    const bool isRotation = lengthOf(cross(rotation[0], rotation[1]) - rotation[2]) < mostSkew &&
                            std::abs(dot(rotation[0], rotation[1])) < mostSkew;
    return isRotation ? std::optional(rotation) : std::nullopt;
}

PoseReader::PoseReader(CameraLayout layout)
    : m_layout(std::move(layout)), m_direction(directionOf(m_layout)), m_axes(axesOf(m_layout.orientation())),
      m_mirror(m_layout.orientation().handedness == Handedness::Right ? 1 : -1),
      m_knowsRoll(knowsRoll(m_layout)) {
    for (const PartInfo& info : allParts()) {
        Part& part = m_parts.at(static_cast<std::size_t>(info.id));
        part.radiansPerUnit =
            2 * std::numbers::pi / fullTurnOf(angleUnitOf(m_layout, info.id).value_or(AngleUnit::Degrees));
        if (!m_layout.has(info.id) || info.id == CameraPart::Time)
            continue;
        part.place = m_inputs.size();
        part.width = info.width;
        std::ranges::copy(m_layout.columns.at(info.id), std::back_inserter(m_inputs));
    }
}

std::span<const double> PoseReader::numbersOf(CameraPart part, const Numbers& numbers) const {
    const Part& own = m_parts.at(static_cast<std::size_t>(part));
    return std::span(numbers).subspan(own.place, own.width);
}

double PoseReader::radiansOf(CameraPart part, const Numbers& numbers, std::size_t index) const {
    const std::span<const double> own = numbersOf(part, numbers);
    return own.empty() ? 0 : own[index] * m_parts.at(static_cast<std::size_t>(part)).radiansPerUnit;
}

std::optional<Rotation> PoseReader::rotationIn(const Numbers& numbers) const {
    using enum CameraPart;
    if (m_direction == Quaternion)
        return rotationOfQuaternion(numbersOf(Quaternion, numbers));
    if (m_direction == Matrix)
        return rotationOfMatrix(numbersOf(Matrix, numbers));
    const ConventionInfo& convention = infoOf(m_layout.convention.value_or(Convention::OpenGl));
    if (m_direction == Angles && convention.listedTurns) {
        return rotationOfTurns(
            *convention.listedTurns,
            {radiansOf(Angles, numbers, 0), radiansOf(Angles, numbers, 1), radiansOf(Angles, numbers, 2)});
    }
    return rotationOfTurns(convention.namedTurns,
                           {radiansOf(Pitch, numbers), radiansOf(Yaw, numbers), radiansOf(Roll, numbers)});
}

void PoseReader::readDirection(const Numbers& numbers, Pose& pose) const {
    using enum CameraPart;
    const ConventionInfo& convention = infoOf(m_layout.convention.value_or(Convention::OpenGl));
    Point up = m_axes.up;
    double roll = 0;
    if (m_direction == LookAt || m_direction == Forward) {
        pose.forward =
            normalised(m_direction == LookAt ? pose.lookAt - pose.eye : pointIn(numbersOf(Forward, numbers)));
        if (const std::span<const double> logged = numbersOf(Up, numbers); !logged.empty())
            up = pointIn(logged);
        else if (m_knowsRoll)
            roll = convention.rollSign * radiansOf(Roll, numbers);
    } else if (const std::optional<Rotation> rotation = rotationIn(numbers)) {
        pose.forward = turned(*rotation, convention.forward);
        up = turned(*rotation, convention.up);
    }
    Point right = rightOf(pose.forward, up);
    // Straight up or down, no side is the level one.
    right =
        normalised(right == Point{} ? m_axes.right - pose.forward * dot(m_axes.right, pose.forward) : right);
    pose.up = cross(right, pose.forward) * m_mirror;
    if (roll != 0)
        pose.up = pose.up * std::cos(roll) + right * std::sin(roll);
}

Pose PoseReader::read(const Numbers& numbers) const {
    using enum CameraPart;
    const auto amount = [&](CameraPart part, std::optional<double> stated) {
        const std::span<const double> own = numbersOf(part, numbers);
        return own.empty() ? stated.value_or(NAN) : own.front();
    };
    Pose pose{.eye = pointIn(numbersOf(Eye, numbers)),
              .lookAt = pointIn(numbersOf(LookAt, numbers)),
              .subject = pointIn(numbersOf(Subject, numbers)),
              .fov = amount(Fov, m_layout.fov),
              .aspect = amount(Aspect, m_layout.aspect),
              .nearPlane = amount(Near, m_layout.nearPlane)};
    if (m_direction)
        readDirection(numbers, pose);

    pose.fov *= m_parts.at(static_cast<std::size_t>(Fov)).radiansPerUnit / oneDegree;
    if (fovAxisOf(m_layout) == FovAxis::Horizontal) {
        const std::optional<double> stated =
            m_layout.convention ? infoOf(*m_layout.convention).fovAspect : std::nullopt;
        const double aspect = stated.value_or(pose.aspect > 0 ? pose.aspect : assumedAspect);
        pose.fov = 2 * std::atan(std::tan(pose.fov * oneDegree / 2) / aspect) / oneDegree;
    }
    return pose;
}

Lens PoseReader::lensOf(const Pose& pose, double reach) const {
    constexpr double assumedFov = 45;
    const bool isSound = isFinite(pose.forward) && isFinite(pose.up);
    const Point eye = drawable(pose.eye);
    const Point forward = isSound ? pose.forward : -m_axes.back;
    const Point up = isSound ? pose.up : m_axes.up;
    const double ahead = dot((isFinite(pose.lookAt) ? pose.lookAt : pose.subject) - eye, forward);
    const double fov = pose.fov > 0 && pose.fov < 180 ? pose.fov : assumedFov;
    const auto aspect =
        static_cast<float>(pose.aspect > 0.01 && pose.aspect < 100 ? pose.aspect : assumedAspect);
    const auto halfHeight = static_cast<float>(std::tan(fov * oneDegree / 2));
    const bool hasLookAt = m_direction == CameraPart::LookAt;
    return {.eye = eye,
            .lookAt = drawable(hasLookAt ? pose.lookAt
                                         : eye + forward * (!m_direction ? 0
                                                            : ahead > 0  ? ahead
                                                                         : reach)),
            .right = rightOf(forward, up),
            .up = up,
            .forward = forward,
            .halfWidth = halfHeight * aspect,
            .halfHeight = halfHeight,
            .pictureAspect = aspect,
            .nearPlane = pose.nearPlane > 0 && pose.nearPlane < 1e15 ? static_cast<float>(pose.nearPlane) : 0,
            .hasLookAt = hasLookAt,
            .isSound = isSound};
}

PoseColumns::PoseColumns(const CameraLayout& layout, std::span<const Column> columns)
    : m_reader(fittedTo(layout, columns)) {
    for (const std::string& name : m_reader.inputs())
        m_inputs.push_back(*findColumn(columns, name));
    for (const std::string& name : poseColumnsOf(m_reader.layout())) {
        if (const Column* column = findColumn(columns, name); column->hasGaps())
            m_gapped.push_back(*column);
    }
}

Pose PoseColumns::at(FrameIndex row) const {
    PoseReader::Numbers numbers{};
    for (std::size_t i = 0; i < m_inputs.size(); ++i)
        numbers[i] = m_inputs[i].isGap(row) ? double{NAN} : m_inputs[i][row].number();
    return m_reader.read(numbers);
}

bool PoseColumns::isGap(FrameIndex row) const {
    return std::ranges::any_of(m_gapped, [&](const Column& column) { return column.isGap(row); });
}

bool PoseColumns::hasSameCells(FrameIndex row, const PoseColumns& other, FrameIndex otherRow) const {
    return std::ranges::equal(m_inputs, other.m_inputs, [&](const Column& own, const Column& theirs) {
        return own[row] == theirs[otherRow];
    });
}

CameraLayout fittedTo(CameraLayout layout, std::span<const Column> columns) {
    const auto holdsNumbers = [&](const std::string& name) {
        const Column* column = findColumn(columns, name);
        return column != nullptr && column->type() != ValueType::Text;
    };
    std::erase_if(layout.columns, [&](const auto& entry) {
        const auto& [part, names] = entry;
        return part == CameraPart::ViewMatrix || names.size() != infoOf(part).width ||
               !std::ranges::all_of(names, holdsNumbers);
    });
    return layout;
}

} // namespace camscope
