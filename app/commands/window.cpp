#include "camscope/app/commands/commands.h"
#include "camscope/app/commands/output.h"
#include "camscope/app/main_window.h"
#include "camscope/formats/demo.h"
#include "camscope/widgets/theme.h"

#include <QApplication>

#include <array>
#include <cstdlib>

namespace camscope {
namespace {

/// With no display, Qt prints several lines and aborts. This makes that an ordinary error.
void reportNoDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*message*/) {
    if (type != QtFatalMsg)
        return;
    printProblem("the window cannot open, as no display answers; set DISPLAY, or use a subcommand (see "
                 "camscope --help)");
    std::_Exit(static_cast<int>(ExitStatus::BadInput));
}

} // namespace

ExitStatus openWindow(const Arguments& arguments, const std::string& other,
                      std::optional<std::int64_t> frame) {
    // Most likely a mistyped subcommand or name, for which a window is no help.
    for (const std::string& file : {arguments.file, other}) {
        std::error_code unknown;
        if (!file.empty() && !file.starts_with(demoPrefix) && !std::filesystem::exists(file, unknown) &&
            !unknown)
            throw Error(file + ": there is no such file or subcommand; see camscope --help");
    }
    std::string name = "camscope";
    std::array<char*, 2> argv{name.data(), nullptr};
    int argc = 1;
    QApplication::setOrganizationName("camscope");
    QApplication::setApplicationVersion(CAMSCOPE_VERSION);

    const QtMessageHandler usual = qInstallMessageHandler(reportNoDisplay);
    const QApplication application(argc, argv.data());
    qInstallMessageHandler(usual);

    theme::apply();
    MainWindow window;
    window.show();
    if (!arguments.file.empty())
        window.files().open(arguments, other, frame);
    QApplication::exec();
    return ExitStatus::Fine;
}

} // namespace camscope
