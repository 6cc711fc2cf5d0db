#pragma once

#include "camscope/model/recording.h"
#include "core/model/run/event.h"

/// How well a camera did over some frames. docs/reference/fit.md defines each figure.
namespace camscope {

struct Peak {
    double value = 0;
    FrameIndex frame = 0; ///< The first that reaches it.
};

/// In the game's units and frames.
struct EyeMotion {
    double travel = 0;
    std::optional<Peak> speed;
    std::optional<Peak> acceleration;

    /// Takes in frames that come after these.
    void add(const EyeMotion& later);
};

/// On how many frames something held.
struct Tally {
    std::string label;
    FrameIndex frames = 0;
    std::optional<GroupId> subject{}; ///< Set if the label is the name of whoever is in this group.
};

/// A figure that makes no sense for the source is absent.
struct Scorecard {
    FrameIndex frameCount = 0;
    std::vector<Tally> offScreen;
    std::optional<FrameIndex> held; ///< By any bound or limit,
    std::vector<Tally> heldBy;      ///< and by each that acts somewhere in the run.
    std::optional<EyeMotion> eye;
    std::optional<FrameIndex> snaps;
    std::optional<FrameIndex> cuts; ///< Absent unless the run has one somewhere.
    std::optional<FrameIndex> pops;
    std::optional<FrameIndex> problems; ///< The findings of every kind that show on some of the frames.
};

/// What a run leaves behind, from which the scorecard of any range comes without running it again.
class ScoreSheet {
public:
    /// `events` and `eyePath` are those of a Walk.
    ScoreSheet(const Recording& recording, const EditList& edits, const EventList& events,
               std::span<const Vec3<double>> eyePath);

    /// How many frames ran.
    FrameIndex frameCount() const { return m_frameCount; }

    /// `frames` may reach outside those that ran.
    Scorecard over(FrameRange frames = {}) const;

private:
    /// In order, and never overlapping.
    using Spans = std::vector<FrameRange>;

    struct Condition {
        std::string label;
        std::optional<GroupId> subject;
        Spans spans{};
    };

    static Spans& spansOf(std::vector<Condition>& conditions, const std::string& label,
                          std::optional<GroupId> subject);
    void listSubjects(const Recording& recording, const EditList& edits);
    void noteOffScreen(const Recording& recording, const Event& event);
    void measure(std::span<const Vec3<double>> eyePath);
    EyeMotion motionOver(FrameRange frames) const;
    EyeMotion motionOn(FrameIndex frame) const;

    FrameIndex m_frameCount;
    bool m_hasRules;
    bool m_hasEye;
    std::vector<Condition> m_offScreen;
    std::vector<Condition> m_heldBy;
    Spans m_held;
    Spans m_snaps;
    Spans m_cuts;
    Spans m_pops;
    std::vector<Spans> m_problems;
    std::vector<float> m_speeds; ///< For each frame; NaN where it does not count.
    std::vector<float> m_accelerations;
    std::vector<EyeMotion> m_blocks;
};

} // namespace camscope
