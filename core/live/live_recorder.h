#pragma once

#include "camscope/model/recording.h"
#include "core/live/frame_rules.h"
#include "core/model/data/growing_column.h"
#include "core/model/data/sampling_lane.h"

#include <set>

namespace camscope::live {

/// Who was sampled, and how.
struct SamplingInfo {
    std::string emulator{};
    std::string game{};
    Method method = Method::Timed;
    std::string mismatch{};

    friend bool operator==(const SamplingInfo&, const SamplingInfo&) = default;
};

/// Builds a recording from samples. With a rig, the recording is one that the rig can run on: parameters
/// become settings, and edits when they change. The first sample only gives the starting state, and the
/// script gives the state again after each break.
class LiveRecorder {
public:
    LiveRecorder(ProfilePtr profile, FrameIndex frameLimit);

    void setSampling(const SamplingInfo& sampling);
    void add(const Reading& reading, Succession succession);

    /// Notes that `value` was written to the game before its next frame, so that the rig is given it too.
    void noteWrite(std::size_t field, Value value);

    const Counts& counts() const { return m_counts; }
    bool isFull() const { return m_counts.frames >= m_frameLimit; }

    /// Null before the first frame.
    RecordingPtr snapshot();

private:
    /// How one of the profile's fields is recorded.
    struct Channel {
        const Field* field = nullptr;          ///< Null without a rig.
        std::optional<GrowingColumn> column{}; ///< None for a parameter, or a slot that has not been used.
        std::optional<Value> parameter{};      ///< As the settings and the script have it by now.
    };

    std::shared_ptr<const guest::Sample>
    withoutStaleState(const std::shared_ptr<const guest::Sample>& sample);
    LegendEntry qualityOf(const guest::Sample& sample, bool isUnsettled) const;
    bool hasNoState(const guest::Sample& sample) const;
    bool lacksCamera(const guest::Sample& sample) const;
    bool isInUse(const Channel& channel) const;
    void startUsedSlots(const guest::Sample& sample);
    void startColumn(std::size_t index);
    void appendGap();
    void appendRow(const guest::Sample& sample);
    void setParameter(Channel& channel, Value value);
    void seedState(const guest::Sample& sample);
    void addToScript(const Edit& edit);
    SourceInfo describe() const;
    std::vector<std::string> warnings() const;

    ProfilePtr m_profile;
    FrameIndex m_frameLimit;
    std::vector<Channel> m_channels;
    std::vector<GrowingColumn> m_watches;
    std::optional<Value> m_tick; ///< The last value of the field that ticks.
    std::vector<std::size_t> m_columnOrder;
    std::vector<bool> m_usedGroups;
    Recording m_head; ///< All but the columns and the source.
    Counts m_counts;
    std::optional<std::uint32_t> m_firstCounter;

    bool m_needsStart = false; ///< The next sample is the starting state, and no frame.
    bool m_isInStep = false;   ///< The rig has had every frame since it was given the state.
    bool m_wasWritten = false;
    std::shared_ptr<const guest::Sample> m_last;
    EditList m_writes; ///< For the next frame.

    SamplingInfo m_sampling;
    std::set<Method> m_methods;
    Lane m_samplingLane{.title = std::string(sampling::laneTitle)};
    Lane m_segmentLane{.title = "Segments"};
    std::set<std::string> m_refusedFields;
    std::optional<FrameIndex> m_scriptFullAt;
    RecordingPtr m_snapshot;
};

} // namespace camscope::live
