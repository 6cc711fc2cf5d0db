#pragma once

#include "camscope/base/error.h"
#include "camscope/model/rig.h"

namespace camscope {

class EditSweep;

/// A frame on which the rig met a value outside its domain. The frames before it are valid.
struct RunFault {
    FrameIndex frame = 0;
    std::optional<FieldId> field;
    std::string message; ///< Names the frame, the field and the cause.
};

/// The schema's defaults with the recording's settings written over them.
FrameData settledFrame(const Recording& recording);

/// The recording's script, and then `edits`.
EditList scriptAnd(const Recording& recording, const EditList& edits);

/// Goes through a recording under edits, one frame at a time. The recording must outlive it.
class Stepper {
public:
    /// With `rows`, frame N reads row `(*rows)[N]` of the columns. The list must outlive the stepper, and may
    /// change between steps.
    Stepper(const Recording& recording, const EditList& edits, const std::vector<FrameIndex>* rows = nullptr);
    Stepper(Stepper&&) noexcept;
    ~Stepper();

    /// The frame that step() will run.
    FrameIndex next() const { return m_next; }
    bool atEnd() const { return m_next >= m_frameCount; }

    /// After step(), that frame's parameters, inputs and state.
    const FrameData& data() const { return m_data; }

    /// Goes back to before frame 0.
    void restart();

    /// Goes on from `frame`, with the state that the frame before it left.
    void resume(FrameIndex frame, std::span<const std::byte> state);

    /// Runs the next frame. If `before` is given, it receives the frame as the rig's step found it.
    std::optional<RunFault> step(FrameData* before = nullptr);

    /// Loads the next frame's parameters and inputs, and runs nothing.
    void skip();

    /// As step(), but throws a fault as an Error.
    void stepOrThrow();

    /// Overwrites the rig's state with the recording's for the frame just run, except where that has gaps.
    void adoptRecordedState();

private:
    struct Feed {
        Storage storage;
        const std::uint32_t* cells = nullptr;
    };
    struct Write {
        Storage storage;
        std::uint32_t bits = 0;
    };
    struct Copy {
        Storage to;
        Storage from;
    };

    FrameIndex rowAt(FrameIndex frame) const { return m_rows != nullptr ? (*m_rows)[frame] : frame; }
    void loadFrame();
    void findActiveEdits();

    const Recording& m_recording;
    const std::vector<FrameIndex>* m_rows;
    FrameIndex m_frameCount;
    std::unique_ptr<EditSweep> m_edits;
    FrameData m_settled;
    FrameData m_data;
    std::vector<Feed> m_feeds;
    std::vector<std::pair<const Field*, const Column*>> m_wideFeeds; ///< Inputs that must be rounded.
    std::vector<std::pair<const Field*, const Column*>> m_recordedState;
    std::vector<const Field*> m_followers; ///< Those that the recording does not give.
    std::vector<Write> m_writes;
    std::vector<Copy> m_copies;
    FrameIndex m_next = 0;
    FrameIndex m_editsChangeAt = 0; ///< `m_writes` and `m_copies` hold until this frame.
};

/// Describes a fault that the recording's rig returned for `data`.
RunFault describeFault(const Recording& recording, const FrameData& data, FrameIndex frame, Fault fault);

} // namespace camscope
