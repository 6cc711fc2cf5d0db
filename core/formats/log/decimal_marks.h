#pragma once

#include "core/formats/log/separated_row.h"

#include <optional>
#include <string>

namespace camscope {

/// Judges from a whole file whether cells such as 1,234 were right to be read as decimals.
class DecimalMarks {
public:
    void note(const Cell& cell, std::size_t line, std::size_t column) {
        Use& use = cell.mark == ',' ? m_comma : m_point;
        if (!use.isProven && cell.mark != 0)
            use.note(cell, line, column);
    }

    /// Throws an Error if the file speaks against it, and returns a warning if it leaves it open.
    std::optional<std::string> judge(Separator separator) const;

private:
    struct Use {
        bool isProven = false; ///< Some cell has this mark where it cannot part thousands.
        std::string doubtful;  ///< The first cell where it can.
        std::size_t line = 0;
        std::size_t column = 0;

        void note(const Cell& cell, std::size_t atLine, std::size_t atColumn);
        bool isSeen() const { return isProven || !doubtful.empty(); }
        bool isInDoubt() const { return !isProven && !doubtful.empty(); }
        [[noreturn]] void fail() const;
    };

    Use m_point;
    Use m_comma;
};

} // namespace camscope
