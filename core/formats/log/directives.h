#pragma once

#include "camscope/model/camera_layout.h"
#include "camscope/model/recording.h"
#include "core/formats/log/provenance_comments.h"

#include <functional>
#include <map>
#include <set>

namespace camscope {

/// What follows the '#' of a comment line, less the quotes and separators that a spreadsheet adds.
std::optional<std::string_view> commentIn(std::string_view line);

/// The "#" lines that mean something. One that is plainly meant as such but is mistyped is an error, and
/// anything looser, such as "# set up by hand", is a comment.
class Directives {
public:
    /// Notes a comment that comes before the header row.
    void add(std::string_view comment, std::size_t line);

    /// Acts as a "# rig:" line would, unless there is one.
    void assumeRig(const std::string& name);

    /// Gives `recording` its rig, if one is named, with its settings, script, tolerance and first number.
    void apply(Recording& recording, std::size_t headerLine);

    /// Notes one that comes after it. Throws an Error for a directive that was not before it too.
    void addLate(std::string_view comment, std::size_t line);

    /// These are known after apply(), if the file states them.
    const CameraLayout& layout() const { return m_layout; }
    const std::vector<std::string>& floatBits() const { return m_floatBits; } ///< Globs of columns.
    std::optional<std::int64_t> frameStep() const { return m_frameStep; }
    const ProvenanceComments& provenance() const { return m_provenance; }
    const std::string& cameraColumn() const { return m_cameraColumn; }

    /// What a live recording says of the frames that it could not sample. It has no spans otherwise.
    Lane samplingLane(FrameIndex frameCount) const;

    /// One for the "# at" lines that start past the last of `frameCount` frames, if there are any.
    std::optional<std::string> unusedEditWarning(std::int64_t frameCount) const;

private:
    enum class Kind : std::uint8_t {
        Rig,
        Tolerance,
        FirstFrame,
        FrameStep,
        CameraColumn,
        FloatBits,
        Layout,
        Set,
        At
    };

    struct Directive {
        Kind kind;
        std::string text;
        std::string key{}; ///< Of a layout's setting.
        std::size_t line = 0;
    };

    static std::optional<Directive> directiveIn(std::string_view comment);
    void apply(const Directive& directive, Recording& recording);
    bool addSampling(std::string_view comment);
    void refuseMistyped(std::string_view comment, std::size_t line) const;

    std::vector<Directive> m_directives;
    std::set<std::string, std::less<>> m_given;
    std::vector<std::pair<std::string, std::size_t>>
        m_comments; ///< With their lines, until the rig is known.
    const Rig* m_rig = nullptr;
    CameraLayout m_layout;
    std::vector<std::string> m_floatBits;
    std::optional<std::int64_t> m_frameStep;
    std::string m_cameraColumn;
    ProvenanceComments m_provenance;
    std::map<FrameIndex, LaneSpan> m_sampling;
    std::multimap<FrameIndex, std::size_t> m_editLines; ///< By the edit's first frame.
};

} // namespace camscope
