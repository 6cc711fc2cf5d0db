#include "widgets/common/theme.h"

#include <QApplication>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

int main(int argc, char** argv) {
    // Neither this program nor those that it starts may touch the user's own settings.
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());

    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("camscope");
    camscope::theme::apply();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
