#include "core/emulator/engine/stray_fields.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::guest {
namespace {

bool isStray(Address address, const Profile& profile, const GuestFiles& files) {
    const auto offset = ramOffset(profile.console, address, 1);
    const auto covers = [&](Address start, std::uint32_t size) {
        const auto first = ramOffset(profile.console, start, 1);
        return first && offset && *offset - *first < size;
    };
    return offset && !covers(profile.heap, profile.heapSize) &&
           std::ranges::none_of(files.programs, [&](const Program& program) {
               return std::ranges::any_of(program.segments, [&](const Segment& segment) {
                   return covers(segment.address, segment.size);
               });
           });
}

} // namespace

std::vector<std::string> findStrayFields(const FieldMap& map, const GuestFiles& files) {
    const Profile& profile = map.profile();
    const bool isOtherBuild = !profile.location.starts_with(profilePrefix) && !files.symbols.all().empty() &&
                              profile.identity.isEmpty();
    std::vector<std::string> names;
    const auto check = [&](const std::string& name, const std::string& key, const Formula& formula) {
        const std::optional<Address> address = formula.constant();
        if (!address || !isStray(*address, profile, files))
            return;
        if (isOtherBuild && key.starts_with(profilePrefix) && key.find("-map:") != std::string::npos)
            throw Error(fmt::format(
                R"({}: {} would be at {:#x}, outside all that was loaded; say in "symbols" where your program has {})",
                key, name, *address, inQuotes(formula.text())));
        names.push_back(name);
    };
    for (const ProfileField& field : map.all()) {
        if (!field.isComputed && !field.isPresence && !field.collection)
            check(field.name, field.key, field.address);
    }
    for (const Collection& list : map.collections()) {
        if (list.links)
            check("the head of " + list.name, list.key, list.links->head);
    }
    return names;
}

} // namespace camscope::guest
