#include "core/formats/log/rows/json_row.h"

#include "camscope/base/error.h"
#include "core/base/size_limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace camscope {
namespace {

constexpr std::size_t maxNameBytes = 1024;
constexpr std::string_view componentNames = "xyzw";

/// A library's parser would refuse the NaN that Python and Lua write, and round each number twice.
class RowParser {
public:
    RowParser(std::string_view line, const MemberVisitor& visit) : m_line(line), m_visit(visit) {}

    void parse() {
        take('[');
        do
            readValue();
        while (moveToNextValue());
        take(',');
        take(']');
        if (peek() != '\0')
            fail("expected the end of the line, as a log has one object a line");
    }

private:
    struct Level {
        std::size_t nameLength;
        bool isArray;
        bool isVector;
        std::size_t count = 0;
    };

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("character {}: {}", m_at + 1, cause));
    }

    char peek() {
        m_at = std::min(m_line.find_first_not_of(" \t", m_at), m_line.size());
        return m_at < m_line.size() ? m_line[m_at] : '\0';
    }

    bool take(char c) {
        const bool isThere = peek() == c;
        m_at += isThere ? 1 : 0;
        return isThere;
    }

    void expect(char c) {
        if (!take(c))
            fail(fmt::format("expected '{}' in the JSON object", c));
    }

    std::string_view readString() {
        expect('"');
        const std::size_t start = m_at;
        while (m_at < m_line.size() && m_line[m_at] != '"')
            m_at += m_line[m_at] == '\\' ? 2 : 1;
        expect('"');
        return m_line.substr(start, m_at - 1 - start);
    }

    /// Whether the array that starts here is flat and short.
    bool isVector() const {
        const std::size_t end = m_line.find_first_of("[]{", m_at);
        return end != std::string_view::npos && m_line[end] == ']' &&
               std::ranges::count(m_line.substr(m_at, end - m_at), ',') < std::ssize(componentNames);
    }

    void readValue() {
        if (const char opening = peek(); opening == '{' || opening == '[') {
            if (m_levels.size() == maxJsonDepth)
                fail("nested deeper than the limit of 64 levels");
            ++m_at;
            m_levels.push_back({m_name.size(), opening == '[', opening == '[' && isVector()});
        } else if (opening == '"') {
            const std::string_view text = readString();
            Cell cell = parseCell(text);
            cell.text = cell.text.empty() ? text.substr(0, 0) : cell.text; // It still says where it was.
            cell.escapes = Cell::Escapes::Backslash;
            m_visit(m_name, cell, !m_levels.empty() && m_levels.back().isArray);
        } else {
            const std::size_t end = m_line.find_first_of(",]} \t", m_at);
            if (end == m_at || end == std::string_view::npos)
                fail("expected a value and the rest of the JSON object");
            Cell cell = parseCell(m_line.substr(m_at, end - m_at));
            cell.mayGroup = false;
            m_visit(m_name, cell, !m_levels.empty() && m_levels.back().isArray);
            m_at = end;
        }
    }

    bool moveToNextValue() {
        while (!m_levels.empty() && take(m_levels.back().isArray ? ']' : '}'))
            m_levels.pop_back();
        if (m_levels.empty())
            return false;
        Level& level = m_levels.back();
        if (level.count > 0)
            expect(',');
        m_name.resize(level.nameLength);
        if (!m_name.empty())
            m_name += '.';
        if (!level.isArray) {
            m_name += readString();
            expect(':');
        } else if (level.isVector && level.count < componentNames.size()) {
            m_name += componentNames[level.count];
        } else {
            m_name += std::to_string(level.count);
        }
        if (m_name.size() > maxNameBytes)
            fail("a name is longer than the limit of 1,024 bytes");
        ++level.count;
        return true;
    }

    std::string_view m_line;
    const MemberVisitor& m_visit;
    std::size_t m_at = 0;
    std::string m_name;
    std::vector<Level> m_levels;
};

} // namespace

bool isJsonRow(std::string_view line) {
    const std::size_t first = line.find_first_not_of(" \t[");
    return first != std::string_view::npos && line[first] == '{';
}

void readJsonRow(std::string_view line, const MemberVisitor& visit) {
    RowParser(line, visit).parse();
}

} // namespace camscope
