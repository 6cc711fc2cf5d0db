#include "core/formats/profile/profile.h"

#include "camscope/formats/mapping.h"
#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/formats/profile/reader.h"
#include "core/formats/profile/tuning_keys.h"
#include "core/rigs/registry.h"
#include "resources/embedded.h"

#include <fmt/format.h>

#include <algorithm>

// NOLINTBEGIN(misc-no-recursion): the depth of includes is limited.
namespace camscope {
namespace {

using profiles::Layers;
using profiles::Node;
using profiles::Reader;

constexpr std::size_t maxProfileBytes = std::size_t{1} << 20U;
constexpr int maxIncludes = 16;
constexpr std::string_view builtInFolder = "profiles/";
constexpr std::string_view extension = ".json";

const EmbeddedFile* findEmbedded(std::string_view path) {
    const auto found = std::ranges::find(embeddedFiles(), path, &EmbeddedFile::path);
    return found == embeddedFiles().end() ? nullptr : &*found;
}

bool hasDemoGuests() {
    return std::ranges::any_of(embeddedFiles(),
                               [](const EmbeddedFile& file) { return file.path.starts_with("guests/"); });
}

const EmbeddedFile* findBuiltIn(std::string_view name) {
    return findEmbedded(fmt::format("{}{}{}", builtInFolder, name, extension));
}

std::string textAt(const std::string& location) {
    if (location.starts_with(profilePrefix)) {
        if (const EmbeddedFile* file = findBuiltIn(location.substr(profilePrefix.size())))
            return std::string(file->text);
        throw Error("there is no such built-in profile; they are: " + listOf(builtInProfileNames(), 99));
    }
    std::error_code ignored;
    if (!std::filesystem::exists(location, ignored) && location.find_first_of("/.") == std::string::npos)
        throw Error("there is no such file or built-in profile; those are: " +
                    listOf(builtInProfileNames(), 99));
    InputFile file(location);
    const std::string_view text = file.peek(maxProfileBytes + 1);
    if (text.size() > maxProfileBytes)
        throw Error("larger than the limit of 1 MiB a profile");
    return std::string(text);
}

void addWithIncludes(const Node& profile, Layers& layers, std::vector<std::string>& includes) {
    profile.allowOnly(
        {"name",       "console",    "about",   "rig",       "camera",  "up",       "handedness",
         "demo_guest", "standing",   "unknown", "tolerance", "include", "identity", "frame_counter",
         "breakpoint", "symbols",    "fields",  "arrays",    "lists",   "programs", "symbol_files",
         "registers",  "float_mode", "budget",  "heap",      "blocks",  "stubs",    "setup",
         "frame",      "parameters", "watch",   "pad"});
    for (const Node& include : profile.itemsAt("include")) {
        if (std::ssize(includes) == maxIncludes)
            include.fail(fmt::format("more than {} includes; does a profile include itself?", maxIncludes));
        const std::string name = include.text();
        const bool isBuiltIn = name.starts_with(profilePrefix);
        const std::filesystem::path path = isBuiltIn ? std::filesystem::path(name) : profile.folder() / name;
        includes.push_back(path.string());
        const Node included = within(include.key() + ": " + printable(name), [&] {
            std::error_code ignored;
            if (!isBuiltIn && !std::filesystem::is_regular_file(path, ignored))
                throw Error("there is no such file");
            return Node::parse(textAt(path.string()), printable(name) + ": ", path.parent_path());
        });
        addWithIncludes(included, layers, includes);
    }
    layers.nodes.push_back(profile);
}

std::vector<std::uint8_t> bytesIn(const Node& node) {
    std::string hex = node.text();
    std::erase(hex, ' ');
    if (hex.empty() || hex.size() % 2 != 0 ||
        hex.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
        node.fail("must be pairs of hex digits, such as \"7c08 02a6\"");
    std::vector<std::uint8_t> bytes(hex.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i)
        std::from_chars(&hex[2 * i], &hex[2 * i + 2], bytes[i], 16);
    return bytes;
}

ProfileFile readFile(const Node& entry, Reader& reader) {
    ProfileFile file;
    file.key = entry.key();
    if (entry.isText()) {
        file.path = entry.folder() / entry.text();
        return file;
    }
    entry.allowOnly({"path", "role", "builtin", "about", "optional", "original", "size", "sha1"});
    const std::string path = entry.textAt("path");
    file.role = entry.textAt("role");
    file.builtIn = entry.textAt("builtin");
    if (std::ranges::count(std::array{path, file.role, file.builtIn}, "") != 2)
        entry.fail("needs exactly one of the keys path, role and builtin");
    if (!path.empty())
        file.path = entry.folder() / path;
    if (!file.builtIn.empty() && findEmbedded(file.builtIn) == nullptr)
        entry["builtin"].fail(
            "camscope holds no file " + inQuotes(file.builtIn) +
            (hasDemoGuests() ? "" : ": it was built without the cross compilers for the demo guests"));
    file.about = entry.textAt("about");
    file.optional = entry.flagAt("optional");
    file.isOfOriginal = entry.flagAt("original");
    if (const auto size = entry.find("size"))
        file.size = reader.constant(*size);
    if (const auto sha1 = entry.find("sha1")) {
        for (const std::uint8_t byte : bytesIn(*sha1))
            file.sha1 += fmt::format("{:02x}", byte);
        if (file.sha1.size() != 40)
            sha1->fail("must be 40 hex digits");
    }
    return file;
}

std::vector<ProfileFile> readFiles(const std::optional<Node>& list, Reader& reader) {
    constexpr std::size_t maxFiles = 32;
    std::vector<ProfileFile> files;
    for (const Node& entry : list ? list->items() : std::vector<Node>()) {
        if (files.size() == maxFiles)
            entry.fail(fmt::format("more files than the limit of {}", maxFiles));
        files.push_back(readFile(entry, reader));
    }
    return files;
}

Identity readIdentity(const Node& node, Reader& reader) {
    node.allowOnly({"game_id", "revision", "serial", "bytes", "holds"});
    Identity identity;
    identity.gameId = node.textAt("game_id");
    identity.serial = node.textAt("serial");
    if (const auto revision = node.find("revision"))
        identity.revision = static_cast<std::uint8_t>(reader.constant(*revision, 0, 255));
    for (const Node& entry : node.itemsAt("bytes")) {
        entry.allowOnly({"address", "hex"});
        identity.bytes.push_back({reader.formula(entry["address"]), bytesIn(entry["hex"])});
    }
    for (const Node& entry : node.itemsAt("holds"))
        identity.holds.push_back(reader.formula(entry));
    return identity;
}

FrameCounter readCounter(const Node& node, Reader& reader) {
    constexpr std::array<std::string_view, 2> moves{"before", "after"};
    constexpr std::array<std::string_view, 2> counts{"frames", "time"};
    node.allowOnly({"address", "type", "moves", "counts"});
    return {reader.formula(node["address"]), profiles::storedTypeIn(node["type"]),
            static_cast<FrameCounter::Moves>(node["moves"].choice(moves)),
            node.find("counts") && node["counts"].choice(counts) == 1};
}

void readDescription(const Layers& top, Profile& profile) {
    profile.name = top["name"].text();
    profile.console = static_cast<Console>(top["console"].choice(consoleNames()));
    if (const auto rig = top.find("rig")) {
        const std::string name = rig->text();
        profile.rig = within(rig->key(), [&] { return &requireRig(name); });
    }
    if (const auto about = top.find("about"))
        profile.about = about->text();
    if (const auto camera = top.find("camera")) {
        const Mapping mapping = within(camera->key(), [&] { return parseMapping(camera->json()); });
        if (mapping != Mapping{mapping.layout})
            camera->fail("takes only a map's keys for the camera; a field has its own name, type and scale");
        profile.camera = mapping.layout;
    }
    if (const auto up = top.find("up"))
        profile.camera.up = static_cast<UpAxis>(up->choice(upAxisNames));
    if (const auto handedness = top.find("handedness"))
        profile.camera.handedness = static_cast<Handedness>(handedness->choice(handednessNames));
    if (const auto isDemo = top.find("demo_guest"))
        profile.isDemoGuest = isDemo->flag();
    if (const auto verification = top.find("standing"))
        profile.verification = verification->text();
    if (const auto unknown = top.find("unknown"))
        std::ranges::transform(unknown->items(), std::back_inserter(profile.unknowns), &Node::text);
    if (const auto tolerance = top.find("tolerance")) {
        profile.tolerance = tolerance->number();
        if (profile.tolerance < 0)
            tolerance->fail("must not be negative");
    }
}

void readMachine(const Layers& top, Reader& reader, Profile& profile) {
    profile.programs = readFiles(top.find("programs"), reader);
    profile.symbolFiles = readFiles(top.find("symbol_files"), reader);
    for (const Node& registers : top.all("registers")) {
        std::vector<std::string_view> names{"sp"};
        for (const SmallDataRegister& base : infoOf(profile.console).smallDataRegisters)
            names.push_back(base.name);
        registers.allowOnly(names);
    }
    for (const auto& [name, value] : top.merged("registers"))
        (name == "sp"   ? profile.stack
         : name == "r2" ? profile.smallData2
                        : profile.smallData) = reader.formula(value);
    if (const auto mode = top.find("float_mode")) {
        constexpr std::array<std::string_view, 2> modes{"truncate", "console"};
        profile.floatMode = static_cast<FloatMode>(mode->choice(modes));
    }
    if (const auto budget = top.find("budget"))
        profile.budget = reader.constant(*budget, 1, 1'000'000'000);
}

ProfilePtr read(std::string_view text, const std::string& location, const std::filesystem::path& folder) {
    const auto profile = std::make_shared<Profile>();
    Layers top;
    addWithIncludes(Node::parse(text, {}, folder), top, profile->includes);

    profile->location = location;
    readDescription(top, *profile);
    Reader reader(top, *profile);
    readMachine(top, reader, *profile);
    if (const auto identity = top.find("identity"))
        profile->identity = readIdentity(*identity, reader);
    if (const auto counter = top.find("frame_counter"))
        profile->frameCounter = readCounter(*counter, reader);
    profile->breakpoint = reader.formula(top.find("breakpoint"));
    reader.readLayout();
    reader.readActions();
    profiles::readParameters(top, *profile);
    profiles::readPad(top, reader, *profile);
    return profile;
}

} // namespace

std::vector<const ProfileFile*> Profile::roles() const {
    std::vector<const ProfileFile*> wanted;
    for (const auto* files : {&programs, &symbolFiles}) {
        for (const ProfileFile& file : *files) {
            if (!file.role.empty() && std::ranges::count(wanted, file.role, &ProfileFile::role) == 0)
                wanted.push_back(&file);
        }
    }
    return wanted;
}

ProfilePtr parseProfile(std::string_view text, const std::string& location,
                        const std::filesystem::path& folder) {
    return within(printable(location), [&] { return read(text, location, folder); });
}

ProfilePtr openProfile(const std::string& location) {
    std::error_code ignored;
    const bool isBareName =
        !std::filesystem::is_regular_file(location, ignored) && findBuiltIn(location) != nullptr;
    const std::string full = isBareName ? std::string(profilePrefix) + location : location;
    const std::string text = within(printable(location), [&] { return textAt(full); });
    return parseProfile(text, full, std::filesystem::path(full).parent_path());
}

std::vector<std::string> builtInProfileNames() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.path.starts_with(builtInFolder) && file.path.ends_with(extension) &&
            !file.path.ends_with("-map.json") &&
            (hasDemoGuests() || !file.path.starts_with("profiles/guest-")))
            names.push_back(std::filesystem::path(file.path).stem().string());
    }
    return names;
}

std::vector<std::string> filesReadFor(const Profile& profile, const RoleFiles& given) {
    std::vector<std::string> paths = profile.includes;
    paths.push_back(profile.location);
    for (const auto* files : {&profile.programs, &profile.symbolFiles}) {
        for (const ProfileFile& file : *files)
            paths.push_back((given.contains(file.role) ? given.at(file.role) : file.path).string());
    }
    return paths;
}

ProfilePtr withUsersChoices(const Profile& profile, std::span<const std::string> symbolFiles, bool isModded) {
    const auto changed = std::make_shared<Profile>(profile);
    for (const std::string& path : symbolFiles) {
        ProfileFile& file = changed->symbolFiles.emplace_back();
        file.key = "--symbols";
        file.path = path;
    }
    if (isModded) {
        for (ProfileFile& file : changed->programs) {
            file.size.reset();
            file.sha1.clear();
        }
        changed->unknowns.emplace_back(
            "The program is modded, so nothing shows that the profile's addresses hold in it.");
    }
    return changed;
}

RoleFiles parseRoleFiles(const Profile& profile, std::span<const std::string> arguments) {
    std::vector<std::string> roles;
    std::ranges::transform(profile.roles(), std::back_inserter(roles), &ProfileFile::role);
    RoleFiles files;
    for (const std::string& argument : arguments) {
        const std::size_t equals = argument.find('=');
        const std::string role = argument.substr(0, equals);
        if (equals == std::string::npos || std::ranges::count(roles, role) == 0) {
            throw Error(fmt::format("--file {}: {}", inQuotes(argument),
                                    roles.empty()
                                        ? "this profile asks for no file"
                                        : "expected ROLE=PATH, where ROLE is one of " + listOf(roles)));
        }
        files[role] = argument.substr(equals + 1);
    }
    return files;
}

} // namespace camscope
// NOLINTEND(misc-no-recursion)
