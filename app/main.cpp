#include "app/cli/commands.h"

#if CAMSCOPE_GUI
#include "app/render/render_command.h"
#include "app/window/open_window.h"

constexpr camscope::GuiCommands gui{.openWindow = camscope::openWindow, .render = camscope::render};
#else
constexpr camscope::GuiCommands gui{};
#endif

int main(int argc, char** argv) {
    return static_cast<int>(camscope::runCommandLine(argc, argv, gui));
}
