#include "app/cli/commands.h"

int main(int argc, char** argv) {
    return static_cast<int>(camscope::runCommandLine(argc, argv));
}
