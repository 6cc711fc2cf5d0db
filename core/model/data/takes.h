#pragma once

#include "camscope/model/recording.h"

#include <functional>

namespace camscope {

/// A source's rows in the order in which it wrote them.
struct RowTable {
    std::vector<Column> columns;
    std::vector<Column> notes;
    std::vector<std::int64_t> numbers; ///< Each row's frame.
    std::int64_t frameStep = 1;
    std::string cameraColumn{}; ///< The one that tells cameras apart, if there are several.

    /// Among the columns and the notes.
    const Column* findColumn(std::string_view name) const;

    /// The table of those rows alone.
    RowTable gathered(std::span<const FrameIndex> rows) const;
};

/// A source's rows, by camera and by take. A take is the timeline as it stood when the frame numbers next
/// failed to go forward, so it has the earlier takes' frames up to where it starts. Those are never copied,
/// and so many takes cost no more than their rows.
class Takes {
public:
    struct Take {
        std::size_t begin = 0; ///< Its own rows, as places in its camera's `rows`.
        std::size_t end = 0;
        std::int64_t firstNumber = 0; ///< Of its whole timeline.
        std::int64_t lastNumber = 0;
    };

    struct Camera {
        std::string name{}; ///< Empty unless a column tells cameras apart.
        std::vector<FrameIndex> rows{};
        std::vector<Take> takes{};

        std::span<const FrameIndex> ownRows(std::size_t take) const {
            return std::span(rows).subspan(takes[take].begin, takes[take].end - takes[take].begin);
        }
    };

    /// Says where a row came from, such as "line 12".
    using Locator = std::function<std::string(FrameIndex row)>;

    /// `table` has a row or more. Throws an Error if the frames between rows would take far more room than
    /// the rows do.
    explicit Takes(RowTable table, const Locator& locate = {});

    const RowTable& table() const { return m_table; }
    const std::vector<Camera>& cameras() const { return m_cameras; }
    const Take& operator[](TakeIndex index) const { return m_cameras[index.camera].takes[index.take]; }
    std::size_t takeCount() const;

    /// In frames.
    std::int64_t longestTake() const;

    /// The row before `row` on its timeline, or Column::noRow.
    FrameIndex previous(FrameIndex row) const { return m_previous[row]; }

    /// The row for each frame of a take, with Column::noRow where it has none.
    std::vector<FrameIndex> timeline(TakeIndex index) const;

    /// The same rows with other cells.
    Takes withColumns(std::vector<Column> columns, std::vector<Column> notes) const;

private:
    void findCameras();
    void findTakes(Camera& camera);
    void requireRoom(const Locator& locate) const;

    RowTable m_table;
    std::vector<Camera> m_cameras;
    std::vector<FrameIndex> m_previous;
};

/// For each row, which of the distinct values of `column` it has, counted from 0 as they first appear.
/// A gap goes with the row before it.
std::vector<std::size_t> distinctValues(const Column& column);

} // namespace camscope
