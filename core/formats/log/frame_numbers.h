#pragma once

#include "camscope/model/frames.h"
#include "core/formats/log/cell.h"

#include <optional>
#include <string>
#include <vector>

namespace camscope {

/// Throws an Error unless `cell` is a whole number.
std::int64_t frameNumberIn(const Cell& cell);

/// Which of a log's rows stands for which frame.
class FrameNumbers {
public:
    struct Row {
        std::int64_t number;
        std::size_t index;
    };

    /// Notes the next row. One that goes back replaces all from its frame on, as loading a state does.
    void add(std::int64_t number, std::size_t line);

    /// Throws an Error if the frames between the rows would take far more room than the rows do.
    void requireRoom(std::size_t columnCount) const;

    std::size_t rowsRead() const { return m_rowsRead; }
    const std::vector<Row>& kept() const { return m_kept; }

    /// These need a row.
    std::int64_t first() const { return m_kept.front().number; }
    FrameIndex frameCount() const { return static_cast<FrameIndex>(m_kept.back().number - first() + 1); }
    bool isOneRowAFrame() const;
    std::vector<std::string> warnings() const;

private:
    struct Jump {
        std::int64_t from = 0;
        std::int64_t to = 0;
        std::size_t line = 0;
    };

    std::vector<Row> m_kept;
    std::size_t m_rowsRead = 0;
    std::optional<Jump> m_firstBack;
    Jump m_longest;
};

} // namespace camscope
