#include "core/formats/session/rows.h"

#include "camscope/base/error.h"

#include <algorithm>
#include <utility>

namespace camscope::session {
namespace {

/// Damage to a chunk loses all of its rows, so each chunk holds an eighth of the recording, but between a
/// second and a minute.
constexpr std::size_t shares = 8;
constexpr std::size_t minRows = 64;
constexpr std::size_t maxRows = 4096;
constexpr std::size_t maxCells = std::size_t{1} << 18U;
constexpr std::size_t maxTextBytes = std::size_t{1} << 25U;

/// The bits of the byte that begins each column's part.
constexpr unsigned withGaps = 1;
constexpr unsigned withNotations = 2;
constexpr unsigned ofWideCells = 4;
constexpr unsigned ofTexts = 8;

unsigned kindFlagsOf(ValueType type) {
    return isWide(type) ? ofWideCells : type == ValueType::Text ? ofTexts : 0;
}

/// Each step from one cell to the next has its sign folded into the lowest bit, so that a small step either
/// way has zeros in its high bytes.
template <class Word>
void appendPlanes(std::string& content, std::span<const Word> cells) {
    const std::size_t size = cells.size();
    content.resize(content.size() + cells.size_bytes());
    char* const planes = &content[content.size() - cells.size_bytes()];
    Word previous = 0;
    for (std::size_t row = 0; row < size; ++row) {
        const Word step = cells[row] - std::exchange(previous, cells[row]);
        const Word word = (step << 1U) ^ (Word{0} - (step >> (8 * sizeof(Word) - 1)));
#pragma GCC unroll 8
        for (std::size_t plane = 0; plane < sizeof(Word); ++plane)
            planes[plane * size + row] = static_cast<char>(word >> (8 * plane));
    }
}

template <class Word, class Visit>
void readPlanes(std::string_view planes, Visit visit) {
    const std::size_t size = planes.size() / sizeof(Word);
    Word cell = 0;
    for (std::size_t row = 0; row < size; ++row) {
        Word word = 0;
#pragma GCC unroll 8
        for (std::size_t plane = 0; plane < sizeof(Word); ++plane)
            word |= Word{static_cast<std::uint8_t>(planes[plane * size + row])} << (8 * plane);
        cell += (word >> 1U) ^ (Word{0} - (word & 1U));
        visit(row, cell);
    }
}

/// Each cell is 1 more than its text's length, or 0 for the same text as before.
std::vector<std::uint32_t> textCells(const Column& part, std::string& texts) {
    std::vector<std::uint32_t> cells(part.size());
    for (FrameIndex row = 0; row < part.size(); ++row) {
        if (row == 0 || part[row] != part[row - 1]) {
            texts += part.textAt(row);
            cells[row] = static_cast<std::uint32_t>(part.textAt(row).size() + 1);
        }
    }
    return cells;
}

void appendColumn(std::string& content, const Column& part) {
    content += static_cast<char>(kindFlagsOf(part.type()) | (part.hasGaps() ? withGaps : 0) |
                                 (part.notations().empty() ? 0 : withNotations));
    std::string texts;
    if (part.type() == ValueType::Text)
        appendPlanes<std::uint32_t>(content, textCells(part, texts));
    else if (isWide(part.type()))
        appendPlanes(content, part.wideCells());
    else
        appendPlanes(content, part.cells());
    for (FrameIndex row = 0; part.hasGaps() && row < part.size(); ++row)
        content += static_cast<char>(part.isGap(row));
    for (const Notation notation : part.notations())
        content += static_cast<char>(notation);
    content += texts;
}

/// How many of the `count` rows from `first` have no more text than a chunk should.
FrameIndex rowsThatFit(std::span<const Column> columns, FrameIndex first, FrameIndex count) {
    std::vector<const Column*> texts;
    for (const Column& column : columns) {
        if (column.type() == ValueType::Text)
            texts.push_back(&column);
    }
    std::size_t bytes = 0;
    FrameIndex rows = texts.empty() ? count : 0;
    for (; rows < count && bytes < maxTextBytes; ++rows) {
        for (const Column* column : texts)
            bytes += column->textAt(first + rows).size();
    }
    return rows;
}

/// Recorded state is whatever was logged, NaN included, but a rig is never fed what it does not accept.
bool isAllowed(Value value, const Field* field) {
    if (value.type() == ValueType::Flag && value.bits() > 1)
        return false;
    return field == nullptr || field->kind == FieldKind::State ||
           field->accepts(value.narrowedTo(field->type));
}

} // namespace

void writeRows(ChunkWriter& file, std::uint8_t recording, std::span<const Column> columns,
               std::size_t firstColumn, FrameRange rows, const std::function<void(FrameIndex)>& wrote) {
    const std::size_t share =
        std::clamp(static_cast<std::size_t>(rows.last - rows.first + 1) / shares, minRows, maxRows);
    const auto most =
        static_cast<FrameIndex>(std::min(share, maxCells / std::max<std::size_t>(columns.size(), 1)));
    std::string content;
    for (FrameIndex first = rows.first, count = 0; first <= rows.last; first += count) {
        count = rowsThatFit(columns, first, std::min(most, rows.last - first + 1));
        content.clear();
        for (const Column& column : columns)
            appendColumn(content, column.slice(first, count));
        const CellBlock block{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count),
                              static_cast<std::uint16_t>(firstColumn),
                              static_cast<std::uint16_t>(columns.size())};
        file.write({ChunkKind::Rows, recording, block}, content);
        if (wrote)
            wrote(count);
    }
}

ColumnCells::ColumnCells(std::string name, ValueType type, const Field* field, FrameIndex frameCount)
    : m_cells(std::move(name), type), m_field(field), m_frameCount(frameCount) {
    m_cells.reserve(static_cast<std::size_t>(frameCount));
}

bool ColumnCells::suits(const ColumnPart& part) const {
    return (part.flags & (ofWideCells | ofTexts)) == kindFlagsOf(m_cells.type());
}

void ColumnCells::add(FrameIndex firstRow, const ColumnPart& part) {
    if (firstRow < m_cells.size())
        return;
    if (m_cells.size() == 0)
        m_hasNotations = !part.notations.empty() && m_cells.type() != ValueType::Text;
    loseUpTo(firstRow);
    if (m_cells.type() == ValueType::Text)
        addTexts(part);
    else
        addNumbers(part);
}

void ColumnCells::addTexts(const ColumnPart& part) {
    std::string_view rest = part.texts;
    readPlanes<std::uint32_t>(part.planes, [&](std::size_t row, std::uint32_t cell) {
        if (cell == 0) {
            m_cells.repeatText();
        } else {
            m_cells.appendText(rest.substr(0, cell - 1));
            rest.remove_prefix(cell - 1);
        }
        if (!part.gaps.empty() && part.gaps[row] != 0)
            m_cells.markGap();
    });
}

void ColumnCells::addNumbers(const ColumnPart& part) {
    const ValueType type = m_cells.type();
    const bool takesAnyBits =
        type != ValueType::Flag && (m_field == nullptr || m_field->kind == FieldKind::State);
    std::optional<std::uint64_t> lastAllowed;
    const auto add = [&](std::size_t row, std::uint64_t bits) {
        if (!takesAnyBits && bits != lastAllowed && !isAllowed({type, bits}, m_field)) {
            m_firstRefused = m_firstRefused.value_or(std::pair(m_cells.size(), Value(type, bits)));
            addGap();
            return;
        }
        lastAllowed = bits;
        if (m_hasNotations)
            m_cells.append(bits, part.notations.empty() ? Notation::None
                                                        : static_cast<Notation>(part.notations[row]));
        else
            m_cells.append(bits);
        if (!part.gaps.empty() && part.gaps[row] != 0)
            m_cells.markGap();
    };
    if (isWide(type))
        readPlanes<std::uint64_t>(part.planes, add);
    else
        readPlanes<std::uint32_t>(part.planes, add);
}

void ColumnCells::addGap() {
    const Value given = m_field != nullptr ? m_field->defaultValue : Value();
    const std::uint64_t atFirst =
        (m_cells.type() == ValueType::Double ? Value::ofDouble(given.number()) : given).wideBits();
    if (m_hasNotations)
        m_cells.appendNotatedGap(atFirst);
    else
        m_cells.appendGap(atFirst);
}

void ColumnCells::loseUpTo(FrameIndex row) {
    if (row > m_cells.size())
        m_lost.push_back({m_cells.size(), row - 1});
    while (m_cells.size() < row)
        addGap();
}

ColumnCells::Result ColumnCells::finish() && {
    loseUpTo(m_frameCount);
    return {m_cells.snapshot(), std::move(m_lost), m_firstRefused};
}

void readRows(const CellBlock& block, std::string_view content, std::span<ColumnCells> columns) {
    const auto take = [&](std::size_t count) {
        if (content.size() < count)
            throw Error("it has fewer cells than its header says");
        const std::string_view taken = content.substr(0, count);
        content.remove_prefix(count);
        return taken;
    };
    std::vector<ColumnPart> parts;
    for (std::size_t i = 0; i < block.columnCount; ++i) {
        ColumnPart& part = parts.emplace_back(ColumnPart{static_cast<std::uint8_t>(take(1).front())});
        const auto bytesIf = [&](unsigned flag, std::size_t count) {
            return (part.flags & flag) != 0 ? count : 0;
        };
        const std::size_t rows = block.rowCount;
        part.planes = take(4 * rows + bytesIf(ofWideCells, 4 * rows));
        part.gaps = take(bytesIf(withGaps, rows));
        part.notations = take(bytesIf(withNotations, rows));
        std::size_t textBytes = 0;
        if ((part.flags & ofTexts) != 0)
            readPlanes<std::uint32_t>(part.planes, [&](std::size_t, std::uint32_t cell) {
                textBytes += cell - std::min(cell, 1U);
            });
        part.texts = take(textBytes);
        if (block.firstColumn + i < columns.size() && !columns[block.firstColumn + i].suits(part))
            throw Error("its cells are not of their column's type");
    }
    if (!content.empty())
        throw Error("it has more cells than its header says");

    // A column whose description was lost has nowhere to go.
    for (std::size_t i = 0; i < parts.size() && block.firstColumn + i < columns.size(); ++i)
        columns[block.firstColumn + i].add(static_cast<FrameIndex>(block.firstRow), parts[i]);
}

} // namespace camscope::session
