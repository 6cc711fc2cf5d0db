#include "core/formats/gltf/key_track.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope::gltf {

KeyTrack::KeyTrack(const tinygltf::Model& model, const tinygltf::AnimationSampler& sampler, int width)
    : m_times(numbersOf(model, sampler.input, 1)), m_numbers(numbersOf(model, sampler.output, width)),
      m_width(width) {
    if (sampler.interpolation == "STEP")
        m_interpolation = Interpolation::Step;
    else if (sampler.interpolation == "CUBICSPLINE")
        m_interpolation = Interpolation::CubicSpline;
    else if (sampler.interpolation != "LINEAR")
        throw Error("there is no interpolation " + inQuotes(sampler.interpolation));

    const std::size_t perKey = m_width * (m_interpolation == Interpolation::CubicSpline ? 3 : 1);
    if (m_times.empty() || m_numbers.size() != m_times.size() * perKey)
        throw Error(
            fmt::format("its {} keys do not fit its {} values", m_times.size(), m_numbers.size() / m_width));
    for (std::size_t key = 0; key < m_times.size(); ++key) {
        if (!std::isfinite(m_times[key]) || (key > 0 && m_times[key] < m_times[key - 1]))
            throw Error(fmt::format("key {}: the time runs back or is no number", key));
        if (m_width == 4 && value(key).isZero(0))
            throw Error(fmt::format("key {}: the quaternion is zero", key));
    }
}

Eigen::Vector4d KeyTrack::element(std::size_t index) const {
    Eigen::Vector4d vector = Eigen::Vector4d::Zero();
    std::copy_n(&m_numbers[index * m_width], m_width, vector.data());
    return vector;
}

Eigen::Vector4d KeyTrack::at(double seconds) const {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(m_times, seconds) - m_times.begin());
    const std::size_t key = next > 0 ? next - 1 : 0;
    if (next == 0 || next == m_times.size() || m_interpolation == Interpolation::Step ||
        seconds == m_times[key])
        return value(key);
    const double length = m_times[next] - m_times[key];
    const double t = (seconds - m_times[key]) / length;
    if (m_interpolation == Interpolation::CubicSpline) {
        const double ease = t * t * (3 - 2 * t);
        return (1 - ease) * value(key) + ease * value(next) +
               length * t * (1 - t) * ((1 - t) * element(3 * key + 2) - t * element(3 * next));
    }
    if (m_width == 4)
        return Eigen::Quaterniond(value(key))
            .normalized()
            .slerp(t, Eigen::Quaterniond(value(next)).normalized())
            .coeffs();
    return (1 - t) * value(key) + t * value(next);
}

} // namespace camscope::gltf
