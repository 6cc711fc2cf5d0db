#pragma once

#include "camscope/formats/open.h"
#include "core/base/input_file.h"

namespace camscope {

constexpr std::size_t maxColumnCount = 4096;

/// Reads a trace (docs/reference/traces.md) or any other log (docs/reference/logs.md), and goes on as it
/// grows. Failures are Errors that name the line, the column and the cause. After one, the reader is of no
/// more use.
class TraceReader {
public:
    /// Reads the header. `file` must outlive the reader.
    TraceReader(InputFile& file, const MappingChoice& mapping);
    TraceReader(const TraceReader&) = delete;
    TraceReader& operator=(const TraceReader&) = delete;
    ~TraceReader();

    /// What to do with a last line that has no line end.
    enum class LastLine : std::uint8_t {
        Read,    ///< The file is complete.
        Peek,    ///< As Read, but it will be read again with whatever is added to it.
        WaitFor, ///< It is still being written.
    };

    /// Reads what is new, and gives all that has been read. That shares its cells with earlier results.
    Opened read(LastLine lastLine = LastLine::Read);

    /// Names the columns of a log anew from the next read() on. Its frame column stays.
    void remap(const MappingChoice& mapping);

    /// Whether the last read() left a line to wait for.
    bool isWaiting() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace camscope
