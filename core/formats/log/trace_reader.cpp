#include "core/formats/log/trace_reader.h"

#include "core/formats/log/mapped_columns.h"
#include "core/formats/log/rig_columns.h"
#include "core/rigs/log/rig.h"

#include <utility>

namespace camscope {

static_assert(maxColumnCount <= logged::maxFieldCount);

Recording readTrace(InputFile& file, const MappingChoice& mapping, std::optional<LogPreview>* preview) {
    LineReader lines(file);
    Directives directives;
    Header header = readHeader(lines, directives);
    Recording recording;
    directives.apply(recording, header.line);

    RowReader rows(lines, std::move(header), directives);
    std::optional<LogPreview> log;
    Table table = recording.rig != nullptr
                      ? readRigColumns(rows, recording)
                      : readMappedColumns(rows, mapping, directives.orientation(), recording, log.emplace());
    if (preview != nullptr)
        *preview = std::move(log);

    recording.frameCount = table.frames.frameCount();
    recording.firstNumber += table.frames.first();
    const std::int64_t first = recording.firstNumber;
    if (first != 0 && std::in_range<std::int32_t>(first) &&
        std::in_range<std::int32_t>(first + recording.frameCount))
        recording.source.ownFrameOffset = static_cast<std::int32_t>(first);
    recording.source.warnings = std::move(table.warnings);
    return recording;
}

} // namespace camscope
