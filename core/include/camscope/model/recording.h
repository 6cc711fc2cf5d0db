#pragma once

#include "camscope/model/column.h"
#include "camscope/model/edit.h"
#include "camscope/model/lane.h"
#include "camscope/model/shapes.h"

#include <memory>

namespace camscope {

class CameraModel;
class Rig;
class Takes;

/// A "# set" line: a parameter, the state at the start, or an input that has no column.
struct Setting {
    FieldId field{};
    Value value;

    friend bool operator==(const Setting&, const Setting&) = default;
};

/// A value that users may edit in a camera that has no rig: a program's, or a guest's.
struct Tunable {
    std::string name;
    FieldKind kind = FieldKind::Parameter;
    Value defaultValue; ///< It gives the type. An input of text or of 64-bit integers is only passed on.
    Domain domain{};
    std::optional<Domain> pinned{};
    std::string help{};
};

using Tunables = std::shared_ptr<const std::vector<Tunable>>;

/// The name of a number that a profile records beside the fields of its rig begins so.
constexpr std::string_view watchPrefix = "watch.";

/// A command line as the user typed it, and the folder that it runs in.
struct ProgramCommand {
    std::string line;
    std::string folder{};
};

/// What a run does with a recording's state columns.
enum class RunMode : std::uint8_t {
    Simulate, ///< The rig works the state out, and the columns are only something to compare that with.
    PlayBack, ///< They are the camera. A rig, if there is one, fills in only what they lack.
};

/// How a camera is known. It is a label for the user.
enum class Provenance : std::uint8_t {
    Recorded,      ///< Read from the source's state columns.
    Simulated,     ///< By a rig or a program, from inputs that were given whole.
    Reconstructed, ///< By a rig, from inputs that were pieced together from a replay.
    Emulated,      ///< Read from the memory of guest code that ran in our own emulator.
};

/// The fighter or item that a group stands for during some frames.
struct Actor {
    enum class Figure : std::uint8_t { Character, Item };

    GroupId group{};
    FrameRange frames;
    std::string name;
    Figure figure = Figure::Character;
    float centreHeight = 7; ///< From the feet up to the point that the rig follows.
};

/// A field whose value the source had to guess during some frames.
struct Estimate {
    FieldId field{};
    FrameRange frames;
    std::string reason;
};

/// A line for the panel that describes the source.
struct Property {
    std::string label;
    std::string text;
    std::string detail{};
};

/// A piece of scenery that is shifted from time to time.
struct MovingSolid {
    struct Move {
        FrameIndex frame = 0;
        Point shift; ///< From where `solid` has it. It holds until the next move.
    };

    Solid solid;
    std::vector<Move> moves; ///< In the order of their frames.

    Solid at(FrameIndex frame) const;
};

/// What a source knows beyond the rig's numbers. None of it changes a run.
struct SourceInfo {
    std::string name;
    Provenance provenance = Provenance::Simulated;
    std::string summary;              ///< A sentence on where the inputs come from, or on what to watch.
    std::optional<Property> evidence; ///< How far the rig agrees with what the source itself recorded.
    std::vector<Property> properties;
    std::vector<std::string> warnings;
    std::vector<Estimate> estimates;
    std::vector<Actor> cast;
    std::vector<Lane> lanes; ///< What the source itself saw, to set beside the rig's lanes.
    Shapes scenery;
    std::vector<MovingSolid> movingScenery;
    std::optional<std::int32_t>
        ownFrameOffset;                    ///< The source's own number for row 0, to show beside the rows.
    bool hasFrameNumbers = true;           ///< Without them, the rows were just counted.
    bool hasJoinedLines = false;           ///< Some row was put together from several lines of the file.
    std::optional<ProgramCommand> program; ///< What worked this camera out. Only the user may have it run.

    const Actor* actorAt(GroupId group, FrameIndex frame) const;
    const Estimate* estimateAt(FieldId field, FrameIndex frame) const;
};

/// One of a source's cameras and one of that camera's takes, each counted from 0.
struct TakeIndex {
    std::size_t camera = 0;
    std::size_t take = 0;

    friend bool operator==(TakeIndex, TakeIndex) = default;
};

/// Inputs, recorded state, or both. It is shared as const, and nothing changes it after that.
struct Recording {
    const Rig* rig = nullptr;                       ///< Null for a log that names none.
    std::shared_ptr<const CameraModel> ownCamera{}; ///< Made for such a log's own columns.
    Tunables
        tunables{}; ///< Null, or the first fields of `ownCamera`, which so keep their ids from run to run.
    RunMode mode = RunMode::Simulate;
    FrameIndex frameCount = 0;
    std::int64_t firstNumber = 0; ///< The source's number for frame 0. Commands take and print these numbers.
    std::int64_t frameStep = 1;   ///< How much that number grows from one frame to the next.
    std::vector<Setting> settings;
    std::vector<Column> columns;
    std::vector<Column> notes;       ///< A trace's columns that are no fields of its rig.
    EditList script;                 ///< The "# at" lines: changes on some frames that no column can hold.
    std::optional<double> tolerance; ///< How far a float may be from the recorded state and still match.
    SourceInfo source;

    /// Every row of the source, if it has several takes or cameras. The columns above are those of `take`.
    std::shared_ptr<const Takes> takes;
    TakeIndex take;

    /// The rig, or else the log's own camera.
    const CameraModel& camera() const;
    const Schema& schema() const;

    bool playsBack() const { return mode == RunMode::PlayBack; }

    /// Each keeps the mode and the provenance in step, so that the label never misleads.
    void setMode(RunMode wanted);
    void setProvenance(Provenance provenance);

    /// The source's own number for a row.
    std::int64_t numberOf(FrameIndex row) const { return firstNumber + row * frameStep; }
    std::int64_t lastNumber() const { return numberOf(frameCount - 1); }

    /// Among the columns and the notes.
    const Column* findColumn(std::string_view name) const;

    /// Sets `field` in place of any earlier setting of it.
    void set(FieldId field, Value value);

    /// The name of the actor in `group` on `frame`, or else the group's title.
    std::string nameOf(GroupId group, FrameIndex frame) const;
};

using RecordingPtr = std::shared_ptr<const Recording>;

/// Whether a FieldId or a GroupId means the same in both.
bool haveSameFields(const Recording& a, const Recording& b);

/// The groups worth showing: all that are not slots, and the slots that `recording` or `edits` mention.
std::vector<GroupId> groupsInUse(const Recording& recording, const EditList& edits);

/// "recorded", "simulated", "reconstructed" or "emulated".
std::string_view nameOf(Provenance provenance);

} // namespace camscope
