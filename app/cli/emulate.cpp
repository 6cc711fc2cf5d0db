#include "app/cli/emulate.h"

#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "camscope/formats/open.h"
#include "camscope/formats/save.h"
#include "core/base/text.h"
#include "core/emulator/emulation.h"
#include "core/formats/overwrite.h"

#include <fmt/format.h>

namespace camscope {

ExitStatus writeEmulation(const Arguments& arguments, const EmulateArguments& choices,
                          const std::string& output) {
    const std::string& profile = choices.profile;
    const ProfilePtr opened = withUsersChoices(*openProfile(profile), choices.symbolFiles, choices.isModded);
    const RoleFiles roleFiles = parseRoleFiles(*opened, choices.files);
    arguments.requireUnread(output);
    requireSameKind(output);
    for (const std::string& file : filesReadFor(*opened, roleFiles))
        requireOtherFile(output, file);

    const Recording source = openOneTake(arguments).recording;
    guest::Emulation emulation(opened, roleFiles, source, guest::Emulation::Keeps::Recording);
    Recording inputs = emulation.inputs();
    emulation.run(within(arguments.file, [&] { return arguments.edits.resolve(inputs); }));

    const Recording result = emulation.recording();
    if (result.frameCount > 0)
        saveRecording(result, output);
    if (const auto& stop = emulation.stop()) {
        throw Error(fmt::format("{}: {}{}", printable(profile), stop->message,
                                result.frameCount > 0 ? "; the frames before it were written" : ""));
    }
    printWarnings(arguments.file, inputs);
    printWarnings(profile, result);
    return ExitStatus::Fine;
}

} // namespace camscope
