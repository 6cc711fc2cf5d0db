#include "core/model/data/growing_column.h"

#include <unordered_map>

namespace camscope {

GrowingColumn::GrowingColumn(std::string name, ValueType type) : m_name(std::move(name)), m_type(type) {
    // Text 0 is empty, for a gap at the start.
    if (type == ValueType::Text)
        m_textStarts.extendTo(2, 0);
}

void GrowingColumn::appendText(std::string_view text) {
    const auto last = m_characters.items().subspan(m_textStarts.items()[m_textStarts.size() - 2]);
    if (!std::ranges::equal(text, last)) {
        m_characters.append(text);
        m_textStarts.push(m_characters.size());
    }
    repeatText();
}

void GrowingColumn::markGap() {
    m_gaps.extendTo(static_cast<std::size_t>(size()) - 1, 0);
    m_gaps.push(1);
}

void GrowingColumn::appendGap(std::uint64_t atFirst) {
    append(size() == 0 ? atFirst : isWide(m_type) ? m_wideCells.back() : m_cells.back());
    markGap();
}

void GrowingColumn::appendNotatedGap(std::uint64_t atFirst) {
    appendGap(atFirst);
    m_notations.push(Notation::None);
}

void GrowingColumn::reserve(std::size_t rows) {
    if (isWide(m_type))
        m_wideCells.reserve(rows);
    else
        m_cells.reserve(rows);
    if (!m_notations.empty())
        m_notations.reserve(rows);
}

void GrowingColumn::truncate(FrameIndex count) {
    if (count >= size())
        return;
    m_cells.truncate(count);
    m_wideCells.truncate(count);
    m_notations.truncate(count);
    m_gaps.truncate(count);
    if (std::ranges::count(m_gaps.items(), 1) == 0)
        m_gaps = {};
}

Column GrowingColumn::snapshot() const {
    if (!m_gaps.empty())
        m_gaps.extendTo(static_cast<std::size_t>(size()), 0);
    Column column(m_name, m_type, {});
    column.m_size = size();
    column.m_cells = m_cells.share();
    column.m_wideCells = m_wideCells.share();
    column.m_notations = m_notations.share();
    column.m_gaps = m_gaps.share();
    column.m_characters = m_characters.share();
    column.m_textStarts = m_textStarts.share();
    return column;
}

Column withDistinctTexts(const Column& column) {
    GrowingColumn distinct(column.name(), ValueType::Text);
    std::unordered_map<std::string_view, std::uint64_t> places;
    for (FrameIndex row = 0; row < column.size(); ++row) {
        if (column.isGap(row)) {
            distinct.appendGap();
        } else if (const auto [known, isNew] = places.try_emplace(column.textAt(row), places.size() + 1);
                   isNew) {
            distinct.appendText(known->first);
        } else {
            distinct.append(known->second);
        }
    }
    return distinct.snapshot();
}

} // namespace camscope
