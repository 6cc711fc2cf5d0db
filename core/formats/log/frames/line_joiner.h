#pragma once

#include "core/model/data/takes.h"

namespace camscope {

/// Makes one row of the lines of a frame that have different columns, such as a camera's and a player's.
class LineJoiner {
public:
    /// `lines` has a row for each line of a file, and must outlive the joiner.
    explicit LineJoiner(const RowTable& lines);

    /// Takes all the lines of one camera, in order. Throws an Error past the limit of lines a frame.
    void add(std::span<const FrameIndex> lines, const Takes::Locator& locate);

    bool hasJoined() const { return m_hasJoined; }

    /// The first line of each row, in order.
    std::vector<FrameIndex> firstLines() const;

    /// Where the lines of a row have different values in one column, each further value goes into a column of
    /// its own: `name_2`, `name_3` and so on. Those are notes if `hasRig`.
    RowTable rows(bool hasRig) const;

private:
    /// The line of `row` that has a value in `column`, or Column::noRow.
    FrameIndex lineWith(const Column& column, FrameIndex row) const;
    bool continuesFrame(FrameIndex row, FrameIndex line) const;
    bool onlyAddsTo(FrameIndex row, FrameIndex line) const;

    /// For each row, the line of its first value in `column`; then the same for its second, if any has one.
    std::vector<std::vector<FrameIndex>> layersOf(const Column& column,
                                                  std::span<const FrameIndex> rows) const;

    const RowTable& m_lines;
    std::vector<const Column*> m_columns;
    std::vector<const Column*> m_cameraColumns;
    std::vector<FrameIndex> m_next; ///< The next line of the same row. A row goes by its first line.
    std::vector<bool> m_isFirst;
    bool m_hasJoined = false;
};

} // namespace camscope
