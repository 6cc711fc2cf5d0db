#pragma once

#include "core/emulator/engine/guest_runner.h"
#include "core/model/data/growing_column.h"

namespace camscope::guest {

/// The parameter by which a rig chooses its FloatMode. It reaches the CPU rather than memory.
constexpr std::string_view floatModeName = "float_mode";

/// Reads a guest's state after each frame, and makes a recording of it.
class Recorder {
public:
    /// Records the fields that `feed` uses. It must be the feed that `runner` is using.
    Recorder(GuestRunner& runner, const InputFeed& feed);

    FrameIndex frameCount() const { return m_frameCount; }

    void addFrame(const InputFeed& feed);
    void truncate(FrameIndex count);

    /// `stop` is why there are no more frames, or empty. With no rig, the camera `earlier` is kept if it
    /// suits.
    Recording recording(const Recording& inputs, const EditList& edits, const GuestFiles& files,
                        const std::string& stop,
                        const std::shared_ptr<const CameraModel>& earlier = {}) const;

private:
    struct Channel {
        std::size_t field = 0;
        GrowingColumn column;
    };

    GuestRunner& m_runner;
    std::vector<Channel> m_state; ///< With the watch fields, and with the parameters if there is no rig.
    /// The inputs are recorded here only if there is no rig.
    std::vector<std::pair<FieldId, GrowingColumn>> m_inputs;
    std::vector<bool> m_hasPresence; ///< For each collection.
    FrameIndex m_frameCount = 0;
};

} // namespace camscope::guest
