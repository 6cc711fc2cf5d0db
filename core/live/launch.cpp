#include "core/live/launch.h"

#include "camscope/base/error.h"
#include "core/base/platform/process.h"
#include "core/base/text.h"

namespace camscope::live {

int launchEmulator(const std::string& program) {
    try {
        return platform::launch(program);
    } catch (const std::system_error& failure) {
        throw Error(printable(program) + " cannot be started: " + failure.code().message());
    }
}

} // namespace camscope::live
