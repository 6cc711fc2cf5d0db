#pragma once

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <vector>

namespace camscope {

/// Chooses columns by the globs of --columns. With none, it chooses all.
class ColumnFilter {
public:
    explicit ColumnFilter(std::span<const std::string> globs) : m_globs(globs), m_hasMatched(globs.size()) {
        (*this)("frame");
    }

    bool operator()(std::string_view name) {
        m_offered.emplace_back(name);
        bool isWanted = m_globs.empty();
        for (std::size_t i = 0; i < m_globs.size(); ++i) {
            if (matchesGlob(m_globs[i], name))
                isWanted = m_hasMatched[i] = true;
        }
        return isWanted;
    }

    /// Throws an Error for a glob that has matched none of the names that were offered.
    void requireAllMatched() const {
        const std::vector<std::string_view> offered(m_offered.begin(), m_offered.end());
        for (std::size_t i = 0; i < m_globs.size(); ++i) {
            if (!m_hasMatched[i])
                throw Error("no column matches " + inQuotes(m_globs[i]) + "; did you mean " +
                            inQuotes(nearestName(m_globs[i], offered)) + '?');
        }
    }

private:
    std::span<const std::string> m_globs;
    std::vector<bool> m_hasMatched;
    std::vector<std::string> m_offered;
};

} // namespace camscope
