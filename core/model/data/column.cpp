#include "camscope/model/column.h"

#include "core/model/data/growing_column.h"

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

template <class T>
std::shared_ptr<const T> shared(std::vector<T> items) {
    const auto owner = std::make_shared<std::vector<T>>(std::move(items));
    return {owner, owner->data()};
}

template <class T>
void dropFirst(std::shared_ptr<const T>& plane, FrameIndex count) {
    if (plane)
        plane = {plane, plane.get() + count};
}

/// The items of `plane` at `rows`, where a row that `gaps` marks repeats the item before it.
template <class T>
std::shared_ptr<const T> gatheredPlane(const std::shared_ptr<const T>& plane,
                                       std::span<const FrameIndex> rows, std::span<const std::uint8_t> gaps,
                                       T held) {
    if (!plane)
        return nullptr;
    std::vector<T> items(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        items[i] = held = gaps[i] != 0 ? held : plane.get()[rows[i]];
    return shared(std::move(items));
}

} // namespace

Column::Column(std::string name, ValueType type, std::vector<std::uint32_t> cells,
               const std::vector<bool>& gaps)
    : m_name(std::move(name)), m_type(type), m_size(static_cast<FrameIndex>(cells.size())),
      m_cells(shared(std::move(cells))) {
    if (std::ranges::find(gaps, true) != gaps.end())
        m_gaps = shared(std::vector<std::uint8_t>(gaps.begin(), gaps.end()));
}

std::string_view Column::textAt(FrameIndex row) const {
    const std::uint64_t* const start = m_textStarts.get() + m_cells.get()[row];
    return {m_characters.get() + start[0], start[1] - start[0]};
}

Column Column::slice(FrameIndex start, FrameIndex count) const {
    Column part = *this;
    part.m_size = count;
    dropFirst(part.m_cells, start);
    dropFirst(part.m_wideCells, start);
    dropFirst(part.m_notations, start);
    dropFirst(part.m_gaps, start);
    if (const std::uint8_t* gaps = part.m_gaps.get();
        gaps != nullptr && std::find(gaps, gaps + count, 1) == gaps + count)
        part.m_gaps.reset();
    return part;
}

Column Column::renamed(std::string name) const {
    Column column = *this;
    column.m_name = std::move(name);
    return column;
}

Column Column::withGaps(const std::vector<bool>& gaps) const {
    Column column = *this;
    column.m_gaps = Column({}, m_type, {}, gaps).m_gaps;
    return column;
}

Column Column::withoutNotations() const {
    Column column = *this;
    column.m_notations.reset();
    return column;
}

Column Column::gathered(std::span<const FrameIndex> rows, Value atFirst) const {
    std::vector<std::uint8_t> gaps(rows.size());
    std::ranges::transform(rows, gaps.begin(), [&](FrameIndex row) { return row == noRow || isGap(row); });
    Column column = *this;
    column.m_size = static_cast<FrameIndex>(rows.size());
    column.m_cells = gatheredPlane(m_cells, rows, gaps, atFirst.bits());
    const Value wideAtFirst = m_type == ValueType::Double ? Value::ofDouble(atFirst.number()) : atFirst;
    column.m_wideCells = gatheredPlane(m_wideCells, rows, gaps, wideAtFirst.wideBits());
    column.m_notations = gatheredPlane(m_notations, rows, gaps, Notation::None);
    column.m_gaps = std::ranges::count(gaps, 1) > 0 ? shared(std::move(gaps)) : nullptr;
    return column;
}

Column Column::narrowedTo(ValueType type) const {
    if (m_type != ValueType::Double || type != ValueType::Float)
        return *this;
    std::vector<std::uint32_t> cells(count());
    for (FrameIndex row = 0; row < m_size; ++row)
        cells[row] = (*this)[row].narrowedTo(type).bits();
    Column column(m_name, type, std::move(cells));
    column.m_gaps = m_gaps;
    return column;
}

Column Column::convertedTo(ValueType type) const {
    if (type == m_type)
        return *this;
    GrowingColumn converted(m_name, type);
    for (FrameIndex row = 0; row < m_size; ++row) {
        const double number = (*this)[row].number();
        const Value real = Value::ofDouble(number).narrowedTo(type);
        converted.append(isReal(type) ? real.wideBits()
                                      : Value::nearest(type, std::isnan(number) ? 0 : number).wideBits());
        if (isGap(row))
            converted.markGap();
    }
    return converted.snapshot();
}

const Column* findColumn(std::span<const Column> columns, std::string_view name) {
    const auto found = std::ranges::find(columns, name, &Column::name);
    return found == columns.end() ? nullptr : &*found;
}

} // namespace camscope
