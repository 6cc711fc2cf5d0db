#include "core/formats/log/frame_numbers.h"

#include "camscope/base/error.h"
#include "core/base/size_limits.h"
#include "core/base/text.h"
#include "core/formats/log/line_reader.h"

#include <fmt/core.h>

#include <algorithm>

namespace camscope {
namespace {

constexpr std::size_t maxFramesPerRow = 100;
constexpr std::size_t cellsAlwaysAllowed = 1'000'000;

} // namespace

std::int64_t frameNumberIn(const Cell& cell) {
    if (cell.kind != Cell::Kind::Whole && cell.kind != Cell::Kind::Hex) {
        throw Error("the frame must be a whole number, not " +
                    (cell.text.empty() ? "empty" : inQuotes(cell.text)));
    }
    return static_cast<std::int64_t>(cell.number);
}

void FrameNumbers::add(std::int64_t number, std::size_t line) {
    if (!m_kept.empty()) {
        const Jump jump{m_kept.back().number, number, line};
        if (jump.to <= jump.from && !m_firstBack)
            m_firstBack = jump;
        if (jump.to - jump.from > m_longest.to - m_longest.from)
            m_longest = jump;
    }
    while (!m_kept.empty() && m_kept.back().number >= number)
        m_kept.pop_back();
    m_kept.push_back({number, m_rowsRead++});
    if (number - first() >= maxFrameCount || m_rowsRead > maxFrameCount) {
        failAt(line, fmt::format("more than the limit of {} frames: this is frame {}, and the first is {}",
                                 maxFrameCount, number, first()));
    }
}

void FrameNumbers::requireRoom(std::size_t columnCount) const {
    const auto frames = static_cast<std::size_t>(frameCount());
    if (frames > m_kept.size() * maxFramesPerRow && frames * columnCount > cellsAlwaysAllowed) {
        failAt(m_longest.line,
               fmt::format("the frame jumps from {} to {}: {} rows for {} frames is past the limit of {} "
                           "frames a row",
                           m_longest.from, m_longest.to, m_kept.size(), frames, maxFramesPerRow));
    }
    requireMemory(frames * columnCount * sizeof(std::uint32_t));
}

bool FrameNumbers::isOneRowAFrame() const {
    return m_kept.size() == m_rowsRead && std::ssize(m_kept) == frameCount();
}

std::vector<std::string> FrameNumbers::warnings() const {
    std::vector<std::string> warnings;
    if (m_firstBack) {
        warnings.push_back(fmt::format(
            "line {}: frame {} follows frame {}, as after a state load; the last take is kept (rows "
            "dropped: {})",
            m_firstBack->line, m_firstBack->to, m_firstBack->from, m_rowsRead - m_kept.size()));
    }
    const auto hole = std::ranges::adjacent_find(
        m_kept, [](const Row& row, const Row& next) { return next.number != row.number + 1; });
    if (hole != m_kept.end()) {
        warnings.push_back(fmt::format("frames with no row are gaps: {} of {}, the first at frame {}",
                                       frameCount() - std::ssize(m_kept), frameCount(), hole->number + 1));
    }
    return warnings;
}

} // namespace camscope
