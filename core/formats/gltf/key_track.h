#pragma once

#include "core/formats/gltf/gltf_file.h"

namespace camscope::gltf {

/// An animation's sampler: a vector or a rotation over time.
class KeyTrack {
public:
    /// `width` is 4 for a rotation. Throws an Error if the keys are not in order or do not fit their values.
    KeyTrack(const tinygltf::Model& model, const tinygltf::AnimationSampler& sampler, int width);

    const std::vector<double>& times() const { return m_times; }

    /// Its first `width` numbers count. It holds the nearest key's value outside the keys.
    Eigen::Vector4d at(double seconds) const;

private:
    enum class Interpolation : std::uint8_t { Step, Linear, CubicSpline };

    Eigen::Vector4d element(std::size_t index) const;

    /// A cubic spline has a tangent before and after each value.
    Eigen::Vector4d value(std::size_t key) const {
        return element(m_interpolation == Interpolation::CubicSpline ? 3 * key + 1 : key);
    }

    std::vector<double> m_times;
    std::vector<double> m_numbers;
    std::size_t m_width;
    Interpolation m_interpolation = Interpolation::Linear;
};

} // namespace camscope::gltf
