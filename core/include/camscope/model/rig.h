#pragma once

#include "camscope/model/fault.h"
#include "camscope/model/recording.h"

namespace camscope {

struct ControlHelp;
struct Controls;
struct EventNote;
struct Handle;

using EventNotes = std::vector<EventNote>;

/// A rule that acted on a frame, in words and with its numbers.
struct Rule {
    std::string text;
    std::vector<FieldId> fields{};  ///< What it read or wrote.
    std::optional<Layer> layer{};   ///< Where it shows.
    std::optional<GroupId> owner{}; ///< The group whose shapes show it.
};

using Explanation = std::vector<Rule>;

/// One frame of a run, in full.
struct FrameSnapshot {
    RecordingPtr recording;
    FrameIndex frame = 0;
    FrameData before; ///< The frame's parameters and inputs, with the state that its step started from.
    FrameData after;  ///< The same, with the state that the step left.
    std::vector<Lens> trail; ///< The view on the frames just before, oldest first.
    bool stopped = false;    ///< The rig faulted on this frame or earlier, so this is the last valid state.
    std::vector<Point> subjectTrail{}; ///< On the frames of `trail`, if the camera has a subject.

    const CameraModel& camera() const { return recording->camera(); }
    std::string nameOf(GroupId group) const { return recording->nameOf(group, frame); }

    /// The fields that correspond to these members of `after`.
    std::vector<FieldId> fieldsOf(std::initializer_list<const void*> members) const;

    /// The rules that act in the rig's own step from `before`, in the order in which they do.
    Explanation explain() const;
};

/// Values that a user applies together, as one edit.
struct Preset {
    std::string_view name;
    std::string_view help;
    std::span<const std::string_view> settings; ///< Each is "NAME=VALUE".
};

struct CameraInfo {
    std::string_view name;      ///< As in "# rig: NAME". Empty if it is no rig.
    std::string_view title;     ///< The camera and its game.
    double framesPerSecond = 0; ///< 0 if it is not known.
    Axes axes;
    std::span<const Layer> layers;              ///< Its own, beyond the common ones.
    std::span<const LegendEntry> legendEntries; ///< Likewise, in the order of the legend.
    std::span<const ControlHelp> controls{};
    std::span<const Preset> presets{}; ///< Applied to the whole recording.
    std::span<const Preset>
        poolCommands{}; ///< Buttons beside the pool's table, applied to the cursor's frame.
    /// The player travels far, so the world view starts out following the look-at.
    bool worldFollows = false;
    std::string subject{}; ///< What it follows: the fields of this name with ".x", ".y" and ".z".
    std::vector<std::string> poseColumns{"eye.x", "eye.y", "eye.z"}; ///< A gap in one is a gap in the camera.
    std::string clock{};        ///< The column that says when each frame was, if there is one.
    double secondsPerTick = 1;  ///< That column's unit.
    bool knowsEye = true;       ///< Without it, there is no camera to draw.
    bool knowsDirection = true; ///< Without it, only the eye of a Lens means anything.
    bool knowsFov = true;       ///< Without it, a Lens has an everyday one.
};

/// Tells a CameraModel from every other, even from one that is made later in the same memory. Two recordings
/// share their FieldIds and GroupIds only if their cameras have the same id.
enum class CameraId : std::uint64_t {};

/// How a frame's fields make a view. It is all that the views and the analysis know of a rig, a log or a
/// guest. Every FrameData here is a copy of the schema's defaults.
class CameraModel {
public:
    /// The schema's first group is the camera itself: a click on the eye selects it.
    CameraModel(CameraInfo info, Schema schema);
    CameraModel(const CameraModel&) = delete;
    CameraModel& operator=(const CameraModel&) = delete;
    virtual ~CameraModel() = default;

    CameraId id() const { return m_id; }
    const CameraInfo& info() const { return m_info; }
    const Schema& schema() const { return m_schema; }

    /// The common layers and legend entries, with its own.
    std::vector<Layer> layers() const;
    std::vector<LegendEntry> legend() const;

    /// All there is to draw: the camera, its own shapes and the source's scenery.
    Shapes shapes(const FrameSnapshot& snapshot) const;

    /// The view after a step.
    virtual Lens lens(const FrameData& frame) const = 0;

    /// Where the one thing that it follows is, if there is such a thing.
    std::optional<Point> subject(const FrameData& frame) const;

    /// The timeline's lanes, empty, for a run that uses `groups`.
    virtual std::vector<Lane> lanes(std::span<const GroupId> /*groups*/) const { return {}; }

    /// What one of those lanes shows after a step.
    virtual LaneMark mark(const Lane& /*lane*/, const FrameData& /*frame*/) const { return {}; }

    /// Adds what can be dragged on this frame.
    virtual void addHandles(const FrameSnapshot& /*snapshot*/, std::vector<Handle>& /*handles*/) const {}

    /// Adds what is worth listing about the step from `before` to `after`, which are as in a FrameSnapshot.
    virtual void noteEvents(const FrameData& /*before*/, const FrameData& /*after*/,
                            EventNotes& /*notes*/) const {}

protected:
    virtual void draw(const FrameSnapshot& /*snapshot*/, Shapes& /*shapes*/) const {}

private:
    CameraId m_id;
    CameraInfo m_info;
    Schema m_schema;
    std::array<const Field*, 3> m_subject{};
};

/// A camera whose rules are known, so that it can be run. Its step is a pure function of plain structs.
class Rig : public CameraModel {
public:
    using CameraModel::CameraModel;

    /// Works out starting state that depends on other fields. Settings are written before and again after.
    virtual void start(FrameData& /*frame*/) const {}

    virtual std::optional<Fault> step(FrameData& frame) const = 0;

    /// Turns the gamepad's state into the next frame's inputs. `frame` is as the last step left it, but with
    /// the one-shot inputs back at their defaults. Only inputs and parameters may be changed, and only to
    /// values that their fields accept. `chosen` is the user's selection.
    virtual void drive(const Controls& controls, std::optional<GroupId> chosen, FrameData& frame) const = 0;

protected:
    friend struct FrameSnapshot;

    /// Names the field that a pure step over `frame` has pointed at.
    std::optional<Fault> faultOf(const StepResult& result, const FrameData& frame) const {
        if (!result)
            return std::nullopt;
        const Field* field = schema().fieldAt(frame, result->member);
        return Fault{field != nullptr ? std::optional(field->id) : std::nullopt, result->cause};
    }

    /// Here `snapshot.after` is always what `step` makes of `snapshot.before`, with no fault.
    virtual Explanation rules(const FrameSnapshot& snapshot) const = 0;
};

} // namespace camscope
