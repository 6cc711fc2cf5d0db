#pragma once

#include "camscope/model/stepper.h"
#include "core/model/camera/timebase.h"

namespace camscope::program {

/// Writes a line of JSON for each frame: its number, its time, and every parameter and input.
class RequestWriter {
public:
    /// `inputs` is as inputsFor() makes it, and must outlive this.
    RequestWriter(const Recording& inputs, const EditList& edits, FrameIndex count);

    /// Adds about a pipe's worth of lines. False once it has added the last.
    bool appendTo(std::string& text);

private:
    struct Member {
        std::string key; ///< With its comma, quotes and colon.
        const Field* field = nullptr;
        const Column* column = nullptr;
    };

    void append(const Member& member, FrameIndex row, std::string& text) const;

    const Recording& m_inputs;
    Stepper m_stepper;
    Timebase m_timebase;
    FrameIndex m_count;
    double m_startSeconds = 0;
    std::vector<Member> m_members;
};

} // namespace camscope::program
