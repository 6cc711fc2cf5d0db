#include "core/model/data/column_recorder.h"

namespace camscope {

ColumnRecorder::ColumnRecorder(const Schema& schema, std::span<const FieldId> fields,
                               FrameIndex expectedFrames) {
    for (const FieldId field : fields)
        m_channels.emplace_back(Channel{&schema[field], {}})
            .cells.reserve(static_cast<std::size_t>(expectedFrames));
}

std::vector<Column> ColumnRecorder::finish() && {
    std::vector<Column> columns;
    columns.reserve(m_channels.size());
    for (Channel& channel : m_channels)
        columns.emplace_back(channel.field->columnName(), channel.field->type, std::move(channel.cells));
    return columns;
}

} // namespace camscope
