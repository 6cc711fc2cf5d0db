#pragma once

#include "camscope/model/camera_layout.h"
#include "camscope/model/field.h"
#include "core/formats/profile/formula.h"
#include "core/math/ps2_float_mode.h"
#include "core/model/run/controls.h"

#include <filesystem>
#include <map>
#include <memory>

namespace camscope {

class Rig;

constexpr std::string_view profilePrefix = "profile:";

/// A program or a symbol file. Exactly one of `path`, `role` and `builtIn` is set.
struct ProfileFile {
    std::string key; ///< Where the profile says it, for messages. Likewise below.
    std::filesystem::path path;
    std::string role;    ///< The user gives the file under this name.
    std::string builtIn; ///< A path among the embedded resources.
    std::string about;   ///< Tells the user which file a role wants.
    bool optional = false;
    bool isOfOriginal = false; ///< Its symbols say only where the released game has each name.
    std::optional<std::uint64_t> size;
    std::string sha1; ///< Lower-case hex, or empty.
};

/// The user's own files, by role.
using RoleFiles = std::map<std::string, std::filesystem::path, std::less<>>;

/// How to tell that a game is the one that the profile describes. What is empty is not checked.
struct Identity {
    struct Bytes {
        Formula address;
        std::vector<std::uint8_t> expected;
    };

    std::string gameId; ///< A GameCube disc's, such as "GALE01".
    std::optional<std::uint8_t> revision;
    std::string serial; ///< A PlayStation disc's, such as "SLUS-20267".
    std::vector<Bytes> bytes;
    std::vector<Formula> holds; ///< None may be 0.

    bool isEmpty() const { return gameId.empty() && serial.empty() && bytes.empty() && holds.empty(); }
};

struct FrameCounter {
    /// When it moves, relative to the camera's update.
    enum class Moves : std::uint8_t { Before, After };

    Formula address;
    StoredType type = StoredType::U32;
    Moves moves = Moves::Before;
    bool isClock = false; ///< It counts time, so any step forward is one frame.
};

/// One number in the game's memory. Shorthands, arrays and lists are already spelt out.
struct ProfileField {
    std::string key;
    std::string name; ///< With a rig, the rig's own name for it.
    FieldKind kind = FieldKind::State;
    ValueType valueType = ValueType::Integer;
    std::optional<FieldId> id; ///< In the rig's schema, if the profile names a rig.

    Formula address;
    StoredType type = StoredType::U32;
    std::uint32_t mask = 0xFFFFFFFF;
    std::uint32_t shift = 0;
    std::optional<Formula> when;
    std::optional<std::size_t> plus; ///< The field that the game adds to this one whenever it reads it.
    bool readOnly = false;
    bool isComputed = false;             ///< It has no bytes: `address` is its value.
    bool ticks = false;                  ///< It changes whenever the camera runs, once it is not 0.
    std::optional<Formula> readableWhen; ///< In a running game: while this is 0, the game has erased it.
    Domain range{};                      ///< Of a parameter of a profile with no rig.

    std::optional<std::size_t> collection; ///< The array or list whose item holds it.
    std::uint32_t slot = 0;                ///< That item's N.
    bool isPresence = false;               ///< It has no bytes: it is 1 while its item exists, else 0.
};

/// Something that the embedded emulator does.
struct Action {
    enum class Kind : std::uint8_t { Call, Write, Copy, Zero, Feed };

    std::string key;
    Kind kind = Kind::Call;
    Formula target; ///< The function to call, or the address to change.
    std::optional<Formula> when;
    std::optional<std::size_t> each; ///< A collection, for each of whose items it is done.

    std::vector<Formula> values;  ///< A call's integer arguments, or what is written.
    std::vector<Formula> floats;  ///< A call's float arguments, as bits.
    std::optional<Formula> store; ///< Where a call's result goes.
    StoredType type = StoredType::U32;
    Formula from;
    Formula size;
    std::string glob; ///< The fields to feed.
};

using ActionList = std::vector<Action>;

/// An array or a linked list.
struct Collection {
    struct Links {
        Formula head; ///< The address of the pointer to the first item.
        std::uint32_t next = 0;
        std::optional<Formula> tail;
        std::optional<std::uint32_t> previous;
    };

    std::string key;
    std::string name;
    std::uint32_t first = 0; ///< The lowest N.
    std::uint32_t count = 0; ///< The most items there can be.
    std::optional<Formula> base;
    std::uint32_t stride = 0;
    std::optional<Formula> lengthAt; ///< Where an array's number of items is kept.
    StoredType lengthType = StoredType::U32;
    std::optional<Links> links; ///< Only a list has these.
    ActionList onCreate;
    ActionList onRemove;
};

/// Host code that stands in for a guest function.
struct ProfileStub {
    std::string key;
    Formula function;
    bool optional = false; ///< It is skipped if the program lacks the symbol.
    ActionList actions;
    std::optional<Formula> returns;
    std::optional<Formula> returnsFloat;
    std::string routine;
    std::optional<Formula> counter; ///< Where the routine "draw" counts its draws.
    std::string stop;               ///< If not empty, the run stops with these words.
    bool endsCall = false;
};

/// What one of the gamepad's controls does to an input while a guest is driven.
struct PadBinding {
    Control control = Control::LeftStick;
    bool isVertical = false; ///< Of a stick.
    std::string field;
    double scale = 1;
    double rest = 0;
    bool adds = false;      ///< Each frame moves the field on, as for a position.
    std::uint32_t mask = 0; ///< If not 0, a button sets these bits and leaves the rest.
};

/// Where a game keeps its camera, and how to run that camera's code. See docs/reference/profiles.md.
struct Profile {
    std::string location;              ///< A path, or "profile:NAME".
    std::vector<std::string> includes; ///< The locations of all that it includes, at any depth.
    std::string name;
    std::string about;
    Console console = Console::Ps1;
    const Rig* rig = nullptr;
    CameraLayout camera; ///< For a profile with no rig: what its fields' names do not say.
    bool isDemoGuest = false;
    std::string verification;
    std::vector<std::string> unknowns;
    std::optional<double> tolerance;

    std::vector<ProfileFile> programs;
    std::vector<ProfileFile> symbolFiles;
    std::map<std::string, Formula, std::less<>> symbols; ///< Already written into every other formula.

    /// Names for whichever of the program's symbols first matches one of these globs.
    std::map<std::string, std::vector<std::string>, std::less<>> searches;
    Identity identity;

    std::vector<ProfileField> fields;
    std::vector<ProfileField> watches; ///< Recorded beside the fields of a rig, as "watch.NAME".
    std::vector<PadBinding> pad;
    std::vector<Collection> collections;
    std::map<std::string, ValueType> unmappedInputs; ///< With no rig: those that only formulas name.
    std::optional<FrameCounter> frameCounter;
    std::optional<Formula> breakpoint;

    std::optional<Formula> stack;
    std::optional<Formula> smallData;  ///< gp or r13.
    std::optional<Formula> smallData2; ///< r2.
    FloatMode floatMode = FloatMode::Truncate;
    std::uint64_t budget = 5'000'000; ///< Instructions a call.
    Address heap = 0;
    std::uint32_t heapSize = 0;
    std::map<std::string, Address, std::less<>> blocks; ///< Symbols that only the embedded emulator has.
    std::uint32_t heapTaken = 0;                        ///< By the blocks.
    std::vector<ProfileStub> stubs;
    ActionList setup;
    ActionList frame;

    bool canBeEmulated() const { return !programs.empty() && !frame.empty(); }

    /// The files that the user is asked for.
    std::vector<const ProfileFile*> roles() const;
};

using ProfilePtr = std::shared_ptr<const Profile>;

/// Opens a file, "profile:NAME", or a built-in NAME that is no file. It reads no program.
/// Throws an Error that begins with `location` and names the key.
ProfilePtr openProfile(const std::string& location);

/// As openProfile(), for text whose paths are relative to `folder`.
ProfilePtr parseProfile(std::string_view text, const std::string& location,
                        const std::filesystem::path& folder = {});

/// `name` with `slot` for its "N": "subject.N.state" becomes "subject.3.state".
std::string nameInSlot(std::string_view name, std::uint32_t slot);

/// Each NAME of "profile:NAME", but for the fragments that only serve to be included.
std::vector<std::string> builtInProfileNames();

/// The profile's own file and its includes, and each program and symbol file that it names or is `given`.
std::vector<std::string> filesReadFor(const Profile& profile, const RoleFiles& given);

/// `profile` with more symbol files. If `isModded`, its files' sizes and checksums are not checked.
ProfilePtr withUsersChoices(const Profile& profile, std::span<const std::string> symbolFiles, bool isModded);

/// Reads "ROLE=PATH" arguments. Throws an Error for a role that `profile` does not ask for.
RoleFiles parseRoleFiles(const Profile& profile, std::span<const std::string> arguments);

} // namespace camscope
