#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// Collects some of a rig's fields into columns, a frame at a time.
class ColumnRecorder {
public:
    ColumnRecorder(const Schema& schema, std::span<const FieldId> fields, FrameIndex expectedFrames);

    void append(const FrameData& frame) {
        for (Track& track : m_tracks)
            track.cells.push_back(frame.load(track.field->storage));
    }

    std::vector<Column> finish() &&;

private:
    struct Track {
        const Field* field;
        std::vector<std::uint32_t> cells;
    };

    std::vector<Track> m_tracks;
};

} // namespace camscope
