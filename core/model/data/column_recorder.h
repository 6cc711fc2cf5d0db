#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// Collects some of a rig's fields into columns, a frame at a time.
class ColumnRecorder {
public:
    ColumnRecorder(const Schema& schema, std::span<const FieldId> fields, FrameIndex expectedFrames);

    void append(const FrameData& frame) {
        for (Channel& channel : m_channels)
            channel.cells.push_back(frame.load(channel.field->storage));
    }

    std::vector<Column> finish() &&;

private:
    struct Channel {
        const Field* field;
        std::vector<std::uint32_t> cells;
    };

    std::vector<Channel> m_channels;
};

} // namespace camscope
