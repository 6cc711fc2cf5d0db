#pragma once

#include "core/formats/log/rows/separated_row.h"

#include <map>
#include <optional>
#include <string>

namespace camscope {

/// Judges from a whole file whether cells such as 1,234 were right to be read as decimals.
class DecimalMarks {
public:
    void note(const Cell& cell, std::size_t line, std::size_t column) {
        if (!(cell.mark == ',' ? m_comma : m_point).isProven)
            noteUnproven(cell, line, column);
    }

    /// Throws an Error if the file speaks against it, and returns a warning if it leaves it open.
    std::optional<std::string> judge(Separator separator) const;

private:
    struct Example {
        std::string text;
        std::size_t line = 0;
        std::size_t column = 0;

        [[noreturn]] void fail() const;
    };

    struct Use {
        bool isProven = false;          ///< Some cell has this mark where it cannot part thousands.
        std::optional<Example> unclear; ///< The first cell where it can.
        std::map<std::size_t, Example> paddedByColumn; ///< The first such cell that ends in 0.

        bool isSeen() const { return isProven || unclear; }
    };

    void noteUnproven(const Cell& cell, std::size_t line, std::size_t column);

    Use m_point;
    Use m_comma;
    std::vector<bool> m_hasInteger; ///< By column.
};

} // namespace camscope
