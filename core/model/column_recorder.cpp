#include "camscope/model/column_recorder.h"

namespace camscope {

ColumnRecorder::ColumnRecorder(const Schema& schema, std::span<const FieldId> fields,
                               FrameIndex expectedFrames) {
    for (const FieldId field : fields)
        m_tracks.emplace_back(Track{&schema[field], {}})
            .cells.reserve(static_cast<std::size_t>(expectedFrames));
}

std::vector<Column> ColumnRecorder::finish() && {
    std::vector<Column> columns;
    columns.reserve(m_tracks.size());
    for (Track& track : m_tracks)
        columns.emplace_back(track.field->columnName(), track.field->type, std::move(track.cells));
    return columns;
}

} // namespace camscope
