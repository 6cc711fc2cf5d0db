#pragma once

#include "camscope/model/camera_layout.h"
#include "camscope/model/recording.h"
#include "core/model/data/growing_column.h"

#include <set>

namespace camscope::program {

/// Collects a program's answers, one for each frame, and reads them as a JSON Lines log.
class AnswerReader {
public:
    AnswerReader();

    /// Throws an Error, and leaves `line` out, unless it is an answer like the first.
    void add(std::string_view line);

    FrameIndex count() const { return m_reasons.size(); }

    /// The log of one answer or more, with their reasons as a column. Throws an Error if they have no camera.
    Recording finish(const CameraLayout& stated) &&;

private:
    std::string m_log;
    GrowingColumn m_reasons;
    bool m_hasReasons = false;
    std::set<std::string, std::less<>> m_numbers; ///< The members that were numbers in the first answer.
};

} // namespace camscope::program
