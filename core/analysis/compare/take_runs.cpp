#include "core/analysis/compare/take_runs.h"

#include "core/analysis/compare/sides.h"
#include "core/formats/take_choice.h"

namespace camscope {
namespace {

/// A take starts again from the last checkpoint before it, so this bounds what many short takes cost.
constexpr FrameIndex takeCheckpointInterval = 32;

/// `column`, with each gap holding the value before it on its own timeline, rather than in the file.
Column heldAlongTakes(const Column& column, const Takes& takes, const Field& field) {
    const Column narrow = column.narrowedTo(field.type);
    std::vector<std::uint32_t> cells(narrow.cells().begin(), narrow.cells().end());
    for (FrameIndex row = 0; row < column.size(); ++row) {
        if (column.isGap(row))
            cells[row] =
                takes.previous(row) == Column::noRow ? field.defaultValue.bits() : cells[takes.previous(row)];
    }
    return {column.name(), field.type, std::move(cells)};
}

/// A recording whose columns hold the rows of all takes.
Recording allRowsOf(const Recording& recording, bool resync) {
    Recording rows = recording;
    rows.columns.clear();
    for (const Column& column : recording.takes->table().columns) {
        if (column.isInput())
            rows.columns.push_back(
                heldAlongTakes(column, *recording.takes, recording.schema().require(column.name())));
        else
            rows.columns.push_back(column);
    }
    rows.setMode(RunMode::Simulate);
    return resync ? withAdoptableState(rows) : rows;
}

/// `edits` on the same frame numbers, for a take that starts `frames` sooner. Those from the start stay so.
EditList movedBy(EditList edits, std::int64_t frames) {
    const auto moved = [&](FrameIndex frame) {
        return static_cast<FrameIndex>(std::clamp<std::int64_t>(frame + frames, -1, maxFrameCount));
    };
    for (Edit& edit : edits) {
        if (edit.frames != FrameRange{0, 0} && edit.frames != FrameRange{})
            edit.frames = {std::max(0, moved(edit.frames.first)),
                           edit.frames.last == FrameRange::open ? FrameRange::open : moved(edit.frames.last)};
    }
    std::erase_if(edits, [](const Edit& edit) { return edit.frames.last < edit.frames.first; });
    return edits;
}

class TakeRunner {
public:
    TakeRunner(const Recording& recording, const EditList& edits, std::span<const FieldId> fields,
               bool resync)
        : m_shown(recording), m_takes(*recording.takes), m_edits(edits), m_fields(fields), m_resync(resync),
          m_rows(allRowsOf(recording, resync)), m_isLeft(m_takes.table().numbers.size(), true),
          m_cells(fields.size(), std::vector<std::uint32_t>(m_isLeft.size())) {}

    TakeRuns run() && {
        TakeRuns runs;
        for (std::size_t camera = 0; camera < m_takes.cameras().size() && !runs.fault; ++camera) {
            for (std::size_t take = 0; take < m_takes.cameras()[camera].takes.size() && !runs.fault; ++take) {
                runs.fault = runTake({camera, take});
                if (runs.fault)
                    runs.fault->message += " (" + describeTake(m_takes, {camera, take}) + ')';
            }
        }
        for (std::size_t i = 0; i < m_fields.size(); ++i) {
            const Field& field = m_shown.schema()[m_fields[i]];
            runs.columns.emplace_back(field.columnName(), field.type, std::move(m_cells[i]), m_isLeft);
        }
        return runs;
    }

private:
    FrameIndex frameOf(FrameIndex row) const {
        return static_cast<FrameIndex>((m_takes.table().numbers[row] - m_rows.firstNumber) /
                                       m_rows.frameStep);
    }

    /// Makes `m_timeline` that of the take, and gives the first frame that is new on it.
    FrameIndex layOut(TakeIndex index) {
        const std::span<const FrameIndex> rows = m_takes.cameras()[index.camera].ownRows(index.take);
        m_rows.firstNumber = m_takes[index].firstNumber;
        const FrameIndex previous = m_takes.previous(rows.front());
        const FrameIndex kept = previous == Column::noRow ? 0 : frameOf(previous) + 1;
        m_timeline.resize(kept);
        for (const FrameIndex row : rows) {
            // A frame with no row is fed the row before it.
            m_timeline.resize(frameOf(row), m_timeline.empty() ? row : m_timeline.back());
            m_timeline.push_back(row);
        }
        return kept;
    }

    Stepper& stepperBefore(FrameIndex frame) {
        if (!m_stepper || (frame == 0 && !m_edits.empty())) {
            const EditList edits =
                movedBy(m_edits, (m_shown.firstNumber - m_rows.firstNumber) / m_rows.frameStep);
            m_stepper = std::make_unique<Stepper>(m_rows, edits, &m_timeline);
        }
        m_checkpoints.resize(frame / takeCheckpointInterval);
        if (m_checkpoints.empty())
            m_stepper->restart();
        else
            m_stepper->resume(static_cast<FrameIndex>(m_checkpoints.size()) * takeCheckpointInterval,
                              m_checkpoints.back());
        return *m_stepper;
    }

    std::optional<RunFault> runTake(TakeIndex index) {
        const FrameIndex firstNew = layOut(index);
        for (Stepper& stepper = stepperBefore(firstNew); stepper.next() < std::ssize(m_timeline);) {
            const FrameIndex frame = stepper.next();
            if (auto fault = stepper.step())
                return fault;
            const FrameIndex row = m_timeline[frame];
            const bool hasRow = frameOf(row) == frame;
            if (hasRow && frame >= firstNew)
                record(row, stepper.data());
            if (hasRow && m_resync)
                stepper.adoptRecordedState();
            if (stepper.next() % takeCheckpointInterval == 0)
                m_checkpoints.emplace_back(stepper.data().state().begin(), stepper.data().state().end());
        }
        return std::nullopt;
    }

    void record(FrameIndex row, const FrameData& frame) {
        m_isLeft[row] = false;
        for (std::size_t i = 0; i < m_fields.size(); ++i)
            m_cells[i][row] = frame.load(m_shown.schema()[m_fields[i]].storage);
    }

    const Recording& m_shown;
    const Takes& m_takes;
    const EditList& m_edits;
    std::span<const FieldId> m_fields;
    bool m_resync;
    Recording m_rows;
    std::vector<bool> m_isLeft; ///< For each row, that the rig has not reached it.
    std::vector<std::vector<std::uint32_t>> m_cells;
    std::vector<FrameIndex> m_timeline;
    std::vector<std::vector<std::byte>> m_checkpoints;
    std::unique_ptr<Stepper> m_stepper;
};

} // namespace

TakeRuns runAllTakes(const Recording& recording, const EditList& edits, std::span<const FieldId> fields,
                     bool resync) {
    return TakeRunner(recording, edits, fields, resync).run();
}

} // namespace camscope
