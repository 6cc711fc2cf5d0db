#include "core/analysis/diagnosis/view_quantities.h"

#include "camscope/model/stepper.h"
#include "core/analysis/diagnosis/sample_reader.h"

namespace camscope::viewed {
namespace {

using diagnosis::Sample;

/// Is given each frame in turn, after the one before it.
using Measure = std::function<double(const Sample& before, const Sample& sample)>;

Measure measureOf(std::string_view name, const Axes& axes) {
    if (name == subjectX || name == subjectY) {
        return [axis = name == subjectX ? &Point::x : &Point::y](const Sample&, const Sample& sample) {
            return diagnosis::placeOnScreen(sample.lens, sample.subject).*axis;
        };
    }
    if (name == subjectSpeed)
        return [](const Sample& a, const Sample& b) { return lengthOf(b.subject - a.subject); };
    if (name == frameTime)
        return [](const Sample& a, const Sample& b) { return 1000 * (b.seconds - a.seconds); };
    if (name == fov)
        return [](const Sample&, const Sample& b) {
            return 2 * std::atan(b.lens.halfHeight) * degreesPerRadian;
        };
    if (name == pitch) {
        return [axes](const Sample&, const Sample& sample) {
            return std::asin(std::clamp(dot(sample.lens.forward, axes.up), -1.0, 1.0)) * degreesPerRadian;
        };
    }
    if (name == roll) {
        return [axes](const Sample&, const Sample& sample) {
            // Rounded, or a level camera's plot would be scaled to the noise of this very sum.
            const double angle = std::atan2(dot(sample.lens.right, axes.up), dot(sample.lens.up, axes.up));
            return std::round(angle * degreesPerRadian * 100) / 100 + 0.0;
        };
    }
    return [axes, total = 0.0](const Sample&, const Sample& sample) mutable {
        const Point forward = sample.lens.forward;
        const double angle =
            std::atan2(dot(forward, axes.right), -dot(forward, axes.back)) * degreesPerRadian;
        return total += std::isfinite(angle) ? std::remainder(angle - total, 360) : 0;
    };
}

} // namespace

std::vector<std::string_view> namesFor(const Recording& recording) {
    if (recording.findColumn("eye.x") == nullptr)
        return {};
    const CameraInfo& info = recording.camera().info();
    std::vector<std::string_view> names;
    const auto addIf = [&](bool isKnown, std::initializer_list<std::string_view> more) {
        std::ranges::copy_if(more, std::back_inserter(names), [&](std::string_view name) {
            return isKnown && recording.findColumn(name) == nullptr;
        });
    };
    addIf(!info.subject.empty() && info.knowsDirection, {subjectX, subjectY});
    addIf(!info.subject.empty(), {subjectSpeed});
    addIf(info.knowsDirection, {yaw, pitch, roll});
    addIf(info.knowsFov, {fov});
    addIf(!info.clock.empty(), {frameTime});
    return names;
}

std::optional<Column> columnOf(const Recording& recording, std::string_view name) {
    if (std::ranges::count(namesFor(recording), name) == 0)
        return std::nullopt;
    const diagnosis::SampleReader reader(recording);
    const Measure measure = measureOf(name, recording.camera().info().axes);
    std::vector<std::uint32_t> cells(recording.frameCount);
    std::vector<bool> gaps(recording.frameCount, true);
    Sample before{.lens = {}, .seconds = diagnosis::unknown};
    for (Stepper stepper(recording, {}); !stepper.atEnd() && !stepper.step();) {
        const FrameIndex frame = stepper.next() - 1;
        const Sample sample = reader.at(frame, stepper.data());
        const double value = isFinite(sample.lens.eye) ? measure(before, sample) : diagnosis::unknown;
        gaps[frame] = !(std::abs(value) < std::numeric_limits<float>::max());
        cells[frame] = gaps[frame] ? 0 : Value::ofFloat(static_cast<float>(value)).bits();
        before = sample;
    }
    return Column(std::string(name), ValueType::Float, std::move(cells), gaps);
}

} // namespace camscope::viewed
