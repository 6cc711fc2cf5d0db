#include "app/window/open_window.h"

#include "app/launch/qt_start.h"
#include "app/sources/game_setting.h"
#include "app/window/files/session_controller.h"
#include "app/window/main_window.h"
#include "app/window/viewing/timeline_controller.h"
#include "core/base/platform/system.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QSettings>

namespace camscope {

void openWindow(const FileArguments& arguments, const std::string& other, std::optional<std::int64_t> frame) {
    QApplication::setOrganizationName("camscope");
    QApplication::setApplicationVersion(CAMSCOPE_VERSION);
    if (platform::isWindows) // A file in %APPDATA%, rather than the registry.
        QSettings::setDefaultFormat(QSettings::IniFormat);

    const auto application = startQt<QApplication>("the window cannot open, as no display answers; set "
                                                   "DISPLAY, or use a subcommand (see camscope --help)");

    for (const std::string& path : arguments.game)
        GameSetting::instance().addForNow(path);
    theme::apply();
    auto window = std::make_unique<MainWindow>();
    window->show();
    auto& session = window->controller<SessionController>();
    if (!arguments.file.empty())
        session.open({arguments.file, other, arguments.edits, arguments.mapping, frame, arguments.take,
                      arguments.otherMapping(), arguments.levels, arguments.levelChoice,
                      arguments.exec ? std::optional(ProgramRequest{arguments.command(), arguments.timeout})
                                     : std::nullopt},
                     [&] {
                         if (arguments.plays)
                             window->controller<TimelineController>().playInALoop();
                     });
    session.offerAbandoned();
    while (QApplication::exec() == 0 && window->wantsAnother()) {
        window.reset();
        window = std::make_unique<MainWindow>();
        window->show();
    }
}

} // namespace camscope
