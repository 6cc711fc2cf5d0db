// A port checks one function of its own, the easing of the eye, against camscope's match rig.
#include <camscope/analysis/compare.h>
#include <camscope/formats/open.h>
#include <camscope/model/simulate.h>
#include <camscope/model/stepper.h>
#include <cmath>
#include <iostream>

namespace {

/// The port's code. Like the rig's reference traces, it rounds the product before it adds.
float ease(float from, float to, float rate) {
    return from + (to - from) * rate;
}

float easeFused(float from, float to, float rate) {
    return std::fma(to - from, rate, from);
}

/// Runs `step` toward the rig's own targets, and gives the first frame on which it is not where the rig is.
std::optional<camscope::Difference> firstDifference(const camscope::Recording& rig,
                                                    float (*step)(float, float, float)) {
    using namespace camscope;
    const FrameData parameters = settledFrame(rig);
    const auto parameter = [&](const char* name) {
        return parameters.get(rig.rig->schema().require(name)).asFloat();
    };
    const float rate = parameter("tuning.eye_rate") * parameter("stage.track_smooth");
    const Column& target = *rig.findColumn("target_eye.z");

    std::vector<std::uint32_t> cells{rig.findColumn("smooth_eye.z")->cells().front()};
    for (FrameIndex frame = 1; frame < rig.frameCount; ++frame) {
        const float last = Value(ValueType::Float, cells.back()).asFloat();
        cells.push_back(Value::ofFloat(step(last, target[frame].asFloat(), rate)).bits());
    }
    Recording port = rig;
    port.columns = {Column("smooth_eye.z", ValueType::Float, std::move(cells))};
    return compare(rig, port).first;
}

} // namespace

int main() {
    try {
        const camscope::Recording rig = camscope::recordRun(camscope::openFrames("demo:match").recording, {});
        if (const auto difference = firstDifference(rig, ease)) {
            std::cerr << "frame " << difference->frame << ": the rig has " << toText(difference->a)
                      << " and the port " << toText(difference->b) << '\n';
            return 1;
        }
        // The check is fine enough to tell a single rounding.
        return firstDifference(rig, easeFused) ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
