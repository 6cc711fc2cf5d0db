#include "app/cli/commands.h"
#include "app/cli/qt_start.h"
#include "app/window/keeping.h"
#include "app/window/main_window.h"
#include "core/formats/demo.h"
#include "widgets/common/theme.h"

#include <QApplication>

namespace camscope {

ExitStatus openWindow(const Arguments& arguments, const std::string& other,
                      std::optional<std::int64_t> frame) {
    // Most likely a mistyped subcommand or name, for which a window is no help.
    for (const std::string& file : {arguments.file, other}) {
        std::error_code unknown;
        if (!file.empty() && !file.starts_with(demoPrefix) && !std::filesystem::exists(file, unknown) &&
            !unknown)
            throw Error(file + ": there is no such file or subcommand; see camscope --help");
    }
    QApplication::setOrganizationName("camscope");
    QApplication::setApplicationVersion(CAMSCOPE_VERSION);

    const auto application = startQt<QApplication>("the window cannot open, as no display answers; set "
                                                   "DISPLAY, or use a subcommand (see camscope --help)");

    theme::apply();
    MainWindow window;
    window.show();
    if (!arguments.file.empty())
        window.files().open(arguments, other, frame);
    window.keeping().offerAbandoned();
    QApplication::exec();
    return ExitStatus::Fine;
}

} // namespace camscope
