#pragma once

#include "camscope/model/stepper.h"
#include "core/formats/profile/profile.h"
#include "core/model/edit/edit_sweep.h"

namespace camscope::guest {

/// The inputs, settings and script of `source`, as fields of the profile's rig. For a profile with no rig
/// they are fields of its own. Throws an Error if the rigs differ.
Recording inputsFor(const Profile& profile, const Recording& source);

/// What a rig would be fed on each frame, without running it.
class InputFeed {
public:
    InputFeed(const Recording& inputs, const EditList& edits);
    InputFeed(const InputFeed&) = delete;
    InputFeed& operator=(const InputFeed&) = delete;
    ~InputFeed() = default;

    const Schema& schema() const { return m_inputs.schema(); }

    void load(FrameIndex frame);

    /// Gives an input a value. From then on load() does nothing, so all else stays as it was loaded last.
    void drive(const Field& field, Value value);

    /// An input or parameter on the loaded frame, or the value that state starts with.
    Value valueOf(const Field& field) const {
        return (field.kind == FieldKind::State ? m_start
                : m_driven                     ? *m_driven
                                               : m_stepper.data())
            .get(field);
    }

    /// Whether a column, a setting or an edit of the loaded frame gives it.
    bool isGiven(FieldId field) const;

    /// Those of the loaded frame, in the order in which they act.
    std::span<const Edit> stateEdits() const { return m_stateEdits; }

    /// False only for a field of a pool's slot that this run does not use.
    bool isInUse(FieldId field) const;
    const std::vector<GroupId>& groups() const { return m_groups; }

private:
    Recording m_inputs;
    EditSweep m_edits; ///< Includes the recording's script.
    std::vector<GroupId> m_groups;
    std::vector<bool> m_isAlwaysGiven;
    Stepper m_stepper;
    FrameData m_start;
    std::optional<FrameData> m_driven;
    EditList m_stateEdits;
};

} // namespace camscope::guest
