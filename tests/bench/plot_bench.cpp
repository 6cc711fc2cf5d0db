#include "widgets/plots/plot_panel.h"

#include "tests/support/path_log.h"

#include <QImage>

#include <benchmark/benchmark.h>

#include <cmath>

namespace camscope {
namespace {

/// Noisy, so that the bars are tall when zoomed out: the most that there can be to fill.
RecordingPtr noisyHour(double phase) {
    return std::make_shared<const Recording>(test::pathLog(test::anHour, [=](FrameIndex frame) {
        return 100 * std::sin(frame / 500.0 + phase) + 40 * std::sin(frame * (frame + phase));
    }));
}

/// Three plots of two sides of an hour, across a full-HD window.
struct Scene {
    explicit Scene(std::int64_t framesInView) {
        axis.reset(test::anHour);
        axis.setPixels(132, image.width() - 142);
        axis.zoom(test::anHour / static_cast<double>(framesInView), image.width() / 2.0);
        panel.resize(image.size());
        panel.setPlotNames({"eye.x", "eye_speed", "eye_acceleration"});
        panel.setRecordings(noisyHour(0), noisyHour(1));
        panel.setAxis(axis);
        panel.render(&image);
    }

    QImage image{1920, 240, QImage::Format_RGB32};
    TimeAxis axis;
    PlotPanel panel;
};

void plotRedraw(benchmark::State& state) {
    Scene scene(state.range(0));
    int widening = 0;
    for ([[maybe_unused]] const auto round : state) {
        // The panel keeps its curves for as long as the axis stays the same.
        widening = 1 - widening;
        scene.axis.setPixels(132, scene.image.width() - 142 + widening);
        scene.panel.setAxis(scene.axis);
        scene.panel.render(&scene.image);
    }
    state.SetLabel("target 16 ms");
}

void plotCursorMove(benchmark::State& state) {
    Scene scene(test::anHour);
    FrameIndex frame = 0;
    for ([[maybe_unused]] const auto round : state) {
        frame = (frame + 997) % test::anHour;
        scene.panel.setFrame(frame);
        scene.panel.render(&scene.image);
    }
}

BENCHMARK(plotRedraw)
    ->ArgName("frames")
    ->Arg(test::anHour)
    ->Arg(20'000)
    ->Arg(2'000)
    ->Arg(240)
    ->Arg(12)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(plotCursorMove)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace camscope
