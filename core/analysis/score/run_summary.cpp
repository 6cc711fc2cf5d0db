#include "core/analysis/score/run_summary.h"

#include "camscope/model/simulate.h"
#include "core/analysis/events/events.h"
#include "core/model/edit/bake.h"

#include <algorithm>

namespace camscope {
namespace {

/// Records one field. It stores nothing for as long as some earlier column holds the same values.
class Channel {
public:
    Channel(const Field& field, FrameIndex frameCount, const std::vector<RunSummaryPtr>& earlier)
        : m_field(&field), m_capacity(static_cast<std::size_t>(frameCount)) {
        for (const RunSummaryPtr& other : earlier) {
            const Column* twin = other && other->columns ? other->columns->findColumn(field.name) : nullptr;
            if (twin != nullptr && twin->type() == field.type)
                m_twins.push_back(twin);
        }
    }

    Storage storage() const { return m_field->storage; }

    void append(std::span<const std::uint32_t> cells) {
        if (!m_twins.empty())
            dropTwinsWithout(cells);
        if (m_twins.empty()) {
            m_cells.reserve(m_capacity);
            m_cells.insert(m_cells.end(), cells.begin(), cells.end());
        }
        m_count += cells.size();
    }

    Column finish() && {
        if (!m_twins.empty())
            return m_twins.front()->first(static_cast<FrameIndex>(m_count));
        m_cells.shrink_to_fit();
        return {m_field->name, m_field->type, std::move(m_cells)};
    }

private:
    void dropTwinsWithout(std::span<const std::uint32_t> next) {
        const std::span<const std::uint32_t> past = m_twins.front()->cells().first(m_count);
        std::erase_if(m_twins, [&](const Column* twin) {
            const std::span<const std::uint32_t> rest = twin->cells().subspan(m_count);
            return rest.size() < next.size() || !std::equal(next.begin(), next.end(), rest.begin());
        });
        if (m_twins.empty()) {
            m_cells.reserve(m_capacity);
            m_cells.assign(past.begin(), past.end());
        }
    }

    const Field* m_field;
    std::size_t m_capacity;
    std::size_t m_count = 0;
    std::vector<const Column*> m_twins;
    std::vector<std::uint32_t> m_cells;
};

/// Gathers frames into blocks, so that its tracks compare and copy many cells at a time.
class SharingRecorder {
public:
    SharingRecorder(const Recording& recording, const std::vector<RunSummaryPtr>& earlier) {
        for (const FieldId field : stateInUse(recording, {}))
            m_channels.emplace_back(recording.schema()[field], recording.frameCount, earlier);
        m_block.resize(m_channels.size() * blockFrames);
    }

    void append(const FrameData& frame) {
        for (std::size_t i = 0; i < m_channels.size(); ++i)
            m_block[i * blockFrames + m_filled] = frame.load(m_channels[i].storage());
        if (++m_filled == blockFrames)
            flush();
    }

    void finishInto(std::vector<Column>& columns) && {
        flush();
        for (Channel& channel : m_channels)
            columns.push_back(std::move(channel).finish());
    }

private:
    /// Not a power of two, which would put every track's next cell in the same cache set.
    static constexpr std::size_t blockFrames = 80;

    void flush() {
        for (std::size_t i = 0; i < m_channels.size(); ++i)
            m_channels[i].append(std::span(m_block).subspan(i * blockFrames, m_filled));
        m_filled = 0;
    }

    std::vector<Channel> m_channels;
    std::vector<std::uint32_t> m_block;
    std::size_t m_filled = 0;
};

} // namespace

RunSummaryPtr summarizeRun(RecordingPtr recording, const EditList& edits, const std::stop_token& stop,
                           const std::vector<RunSummaryPtr>& earlier, const Levels& levels) {
    Walk walk;
    RecordingPtr columns;
    if (recording->playsBack()) {
        walk = walkRun(*recording, edits, stop, {}, levels);
    } else {
        Recording baked = bakeEdits(*recording, edits);
        SharingRecorder recorder(baked, earlier);
        walk = walkRun(
            *recording, edits, stop, [&](const FrameData& frame) { recorder.append(frame); }, levels);
        if (stop.stop_requested())
            return nullptr;
        baked.frameCount = static_cast<FrameIndex>(walk.eyePath.size());
        for (Column& input : baked.columns)
            input = input.first(baked.frameCount);
        std::move(recorder).finishInto(baked.columns);
        columns = std::make_shared<const Recording>(std::move(baked));
    }
    if (stop.stop_requested())
        return nullptr;
    ScoreSheet scores(*recording, edits, walk.events, walk.eyePath);
    return std::make_shared<const RunSummary>(
        RunSummary{std::move(recording), std::move(columns), std::move(walk.events), std::move(scores),
                   std::move(walk.fault), levels, std::move(walk.hints)});
}

} // namespace camscope
