#include "camscope/model/column.h"

#include <algorithm>

namespace camscope {
namespace {

template <class T>
using Buffer = std::shared_ptr<std::vector<T>>;

template <class T>
std::shared_ptr<const T> dataOf(const Buffer<T>& buffer) {
    return buffer ? std::shared_ptr<const T>(buffer, buffer->data()) : nullptr;
}

/// Snapshots point into `buffer`, so a full one is left to them rather than moved.
template <class T>
void push(Buffer<T>& buffer, T value) {
    if (buffer->size() == buffer->capacity()) {
        auto larger = std::make_shared<std::vector<T>>();
        larger->reserve(std::max<std::size_t>(buffer->size() + buffer->size() / 2, 1024));
        larger->assign(buffer->begin(), buffer->end());
        buffer = std::move(larger);
    }
    buffer->push_back(value);
}

template <class T>
void keepFirst(Buffer<T>& buffer, FrameIndex count) {
    buffer = std::make_shared<std::vector<T>>(buffer->begin(), buffer->begin() + count);
}

} // namespace

Column::Column(std::string name, ValueType type, std::vector<std::uint32_t> cells,
               const std::vector<bool>& gaps)
    : m_name(std::move(name)), m_type(type), m_count(cells.size()),
      m_cells(dataOf(std::make_shared<std::vector<std::uint32_t>>(std::move(cells)))) {
    if (std::ranges::find(gaps, true) != gaps.end())
        m_gaps = dataOf(std::make_shared<std::vector<std::uint8_t>>(gaps.begin(), gaps.end()));
}

Column Column::first(FrameIndex count) const {
    Column head = *this;
    head.m_count = static_cast<std::size_t>(count);
    if (m_gaps && std::find(m_gaps.get(), m_gaps.get() + count, 1) == m_gaps.get() + count)
        head.m_gaps.reset();
    return head;
}

void GrowingColumn::append(std::uint32_t bits) {
    push(m_cells, bits);
    if (m_gaps)
        push<std::uint8_t>(m_gaps, 0);
}

void GrowingColumn::appendGap(std::uint32_t atFirst) {
    if (!m_gaps)
        m_gaps = std::make_shared<std::vector<std::uint8_t>>(m_cells->size());
    push(m_cells, m_cells->empty() ? atFirst : m_cells->back());
    push<std::uint8_t>(m_gaps, 1);
}

void GrowingColumn::truncate(FrameIndex count) {
    if (count >= size())
        return;
    keepFirst(m_cells, count);
    if (m_gaps)
        keepFirst(m_gaps, count);
    if (m_gaps && std::ranges::find(*m_gaps, 1) == m_gaps->end())
        m_gaps.reset();
}

Column GrowingColumn::snapshot() const {
    Column column(m_name, m_type, {});
    column.m_count = m_cells->size();
    column.m_cells = dataOf(m_cells);
    column.m_gaps = dataOf(m_gaps);
    return column;
}

} // namespace camscope
