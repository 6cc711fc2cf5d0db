#include "core/analysis/search/expression.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/analysis/search/quantities.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace camscope {
namespace {

constexpr int maxNesting = 64;
constexpr std::size_t maxText = 2000;

struct Operator {
    std::string_view symbol;
    Operation operation{};
    int precedence = 0;
};

constexpr int comparison = 3;

/// Longer symbols come first. Unlike in C, bit tests bind before comparisons, as whoever writes
/// `flags & 4 != 0` means them to.
constexpr std::array<Operator, 18> operators{{{"||", Operation::Or, 1},
                                              {"&&", Operation::And, 2},
                                              {"==", Operation::Equal, comparison},
                                              {"!=", Operation::NotEqual, comparison},
                                              {"<=", Operation::LessOrEqual, comparison},
                                              {">=", Operation::GreaterOrEqual, comparison},
                                              {"<<", Operation::ShiftLeft, 7},
                                              {">>", Operation::ShiftRight, 7},
                                              {"<", Operation::Less, comparison},
                                              {">", Operation::Greater, comparison},
                                              {"|", Operation::BitOr, 4},
                                              {"^", Operation::BitXor, 5},
                                              {"&", Operation::BitAnd, 6},
                                              {"+", Operation::Add, 8},
                                              {"-", Operation::Subtract, 8},
                                              {"*", Operation::Multiply, 9},
                                              {"/", Operation::Divide, 9},
                                              {"%", Operation::Remainder, 9}}};

constexpr std::array<std::string_view, 5> functions{"abs", "min", "max", "prev", "isnan"};

bool isWordCharacter(char c) {
    return isDigit(c) || isLetter(c) || c == '_' || c == '.' || static_cast<unsigned char>(c) >= 0x80;
}

/// What a comparison needs to know of each of its sides.
struct Operand {
    std::optional<ValueType> type{};      ///< Set if every value is a column's own, with no arithmetic.
    const Field* field = nullptr;         ///< Whose labels the other side may use.
    std::optional<std::size_t> literal{}; ///< The instruction, if this is only a number.
    std::optional<float> asFloat{};       ///< That number, rounded just once.
    bool isHex = false;
};

// NOLINTBEGIN(misc-no-recursion): unary() bounds the depth.
class Parser {
public:
    Parser(const Recording& recording, std::string_view text) : m_recording(recording), m_text(text) {}

    Expression parse() && {
        if (m_text.size() > maxText)
            fail(maxText, fmt::format("an expression is limited to {} bytes", maxText));
        binary(0, {});
        if (rest().starts_with('='))
            fail(m_at, "write == to compare");
        if (!rest().empty())
            failExpecting("an operator");
        return std::move(m_expression);
    }

private:
    [[noreturn]] void fail(std::size_t at, const std::string& cause) const {
        const auto startsCharacter = [](char c) { return (c & 0xC0) != 0x80; };
        throw Error(fmt::format("position {}: {}",
                                std::ranges::count_if(m_text.substr(0, at), startsCharacter) + 1, cause));
    }

    [[noreturn]] void failExpecting(std::string_view wanted) {
        const std::string found = rest().empty() ? "the end" : inQuotes(rest());
        fail(m_at, fmt::format("expected {}, but found {}", wanted, found));
    }

    /// Skips spaces.
    std::string_view rest() {
        m_at = std::min(m_text.find_first_not_of(" \t\r\n", m_at), m_text.size());
        return m_text.substr(m_at);
    }

    bool accept(char symbol) {
        const bool isThere = rest().starts_with(symbol);
        m_at += isThere ? 1 : 0;
        return isThere;
    }

    void expect(char symbol) {
        if (!accept(symbol))
            failExpecting(fmt::format("'{}'", symbol));
    }

    std::string_view word() {
        const std::size_t start = m_at;
        while (m_at < m_text.size() && isWordCharacter(m_text[m_at]))
            ++m_at;
        return m_text.substr(start, m_at - start);
    }

    void emit(Operation operation) { m_expression.program.push_back({.operation = operation, .lag = m_lag}); }

    Operand constant(SearchNumber number) {
        m_expression.program.push_back({Operation::Constant, number});
        return {.literal = m_expression.program.size() - 1};
    }

    const Operator* nextOperator() {
        const std::string_view text = rest();
        for (const Operator& candidate : operators) {
            if (text.starts_with(candidate.symbol))
                return &candidate;
        }
        return nullptr;
    }

    /// Reads as far as operators bind tighter than `looser`. If it is compared `against` something, a label
    /// or a text of that may come first.
    Operand binary(int looser, const Operand& against) {
        Operand left = unary(against);
        bool hasCompared = false;
        for (const Operator* next = nextOperator(); next != nullptr && next->precedence > looser;
             next = nextOperator()) {
            const bool compares = next->precedence == comparison;
            if (compares && hasCompared)
                fail(m_at, "comparisons do not chain; join them with &&");
            hasCompared = compares;
            const std::size_t at = m_at;
            m_at += next->symbol.size();
            const Operand right = binary(next->precedence, compares ? left : Operand());
            requireTextFits(*next, left, right, at);
            if (compares) {
                fitLiteral(left, right);
                fitLiteral(right, left);
            }
            emit(next->operation);
            left = {};
        }
        return left;
    }

    void requireTextFits(const Operator& used, const Operand& left, const Operand& right,
                         std::size_t at) const {
        const bool isLogic = used.operation == Operation::Or || used.operation == Operation::And;
        const bool isEquality = used.operation == Operation::Equal || used.operation == Operation::NotEqual;
        const bool hasText = left.type == ValueType::Text || right.type == ValueType::Text;
        if (hasText && !isLogic && (!isEquality || left.type != right.type))
            fail(at, R"(a column of text can only be compared with a text, as in mode == "follow")");
    }

    /// Converts a literal to the type of the column that it is compared with.
    void fitLiteral(const Operand& number, const Operand& other) {
        if (!number.literal)
            return;
        SearchNumber& value = m_expression.program[*number.literal].constant;
        if (other.type == ValueType::Float && number.asFloat)
            value = {*number.asFloat};
        else if (other.type == ValueType::Integer && number.isHex && value.whole() <= UINT32_MAX)
            value = SearchNumber::of(static_cast<std::int32_t>(value.whole()));
        else if (other.type == ValueType::Int64 && number.isHex)
            value = SearchNumber::of(static_cast<std::int64_t>(value.whole()));
    }

    Operand unary(const Operand& against) {
        if (++m_depth > maxNesting)
            fail(m_at, fmt::format("nesting is limited to {} levels", maxNesting));
        Operand operand;
        if (accept('!')) {
            unary({});
            emit(Operation::Not);
        } else if (accept('-')) {
            operand = negated(unary({}));
        } else {
            operand = primary(against);
        }
        --m_depth;
        return operand;
    }

    Operand negated(const Operand& operand) {
        if (!operand.literal) {
            emit(Operation::Negate);
            return {.type = operand.type};
        }
        SearchNumber& value = m_expression.program[*operand.literal].constant;
        value = -value;
        return {.literal = operand.literal,
                .asFloat = operand.asFloat ? std::optional(-*operand.asFloat) : std::nullopt};
    }

    Operand primary(const Operand& against) {
        if (accept('(')) {
            const Operand inner = binary(0, against);
            expect(')');
            return inner;
        }
        const char first = rest().empty() ? ' ' : rest().front();
        const std::size_t start = m_at;
        if (first == '"' || first == '\'') {
            const std::size_t close = m_text.find(first, start + 1);
            if (close == std::string_view::npos)
                fail(start, "this quote is never closed");
            m_at = close + 1;
            const std::string_view quoted = m_text.substr(start + 1, close - start - 1);
            return against.type == ValueType::Text ? textConstant(quoted) : named(quoted, start, against);
        }
        if (isDigit(first) || first == '.')
            return number();
        if (!isWordCharacter(first))
            failExpecting("a name or a number");
        const std::string_view name = word();
        return accept('(') ? call(name, start) : named(name, start, against);
    }

    Operand number() {
        const std::size_t start = m_at;
        std::string_view text = word();
        if (text.starts_with("0x") || text.starts_with("0X"))
            return hexNumber(text, start);
        const std::string_view after = m_text.substr(m_at);
        if ((text.ends_with('e') || text.ends_with('E')) &&
            (after.starts_with('-') || after.starts_with('+'))) {
            ++m_at;
            word();
            text = m_text.substr(start, m_at - start);
        }
        const auto value = parseNumber<double>(text);
        if (!value)
            fail(start, inQuotes(text) + " is not a number");
        const auto integer = parseNumber<std::uint64_t>(text);
        Operand operand = constant(integer ? SearchNumber::of(*integer) : SearchNumber{*value});
        operand.asFloat = parseNumber<float>(text);
        return operand;
    }

    Operand hexNumber(std::string_view text, std::size_t start) {
        std::uint64_t bits = 0;
        const auto [stop, status] = std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16);
        if (status != std::errc{} || stop != text.data() + text.size())
            fail(start, inQuotes(text) + " is not a 64-bit hex number");
        m_expression.hasWideIntegers = m_expression.hasWideIntegers || bits > UINT32_MAX;
        Operand operand = constant(SearchNumber::of(bits));
        operand.isHex = true;
        return operand;
    }

    Operand call(std::string_view name, std::size_t start) {
        if (std::ranges::count(functions, name) == 0) {
            fail(start, fmt::format("unknown function {}; did you mean '{}'?", inQuotes(name),
                                    nearestName(name, functions)));
        }
        const FrameIndex lag = m_lag;
        m_lag += name == "prev" ? 1 : 0;
        Operand result = binary(0, {});
        m_lag = lag;

        if (name == "abs") {
            emit(Operation::Abs);
            result = {.type = result.type};
        } else if (name == "isnan") {
            emit(Operation::IsNan);
            result = {};
        } else if (name != "prev") {
            expect(',');
            do {
                const Operand other = binary(0, {});
                emit(name == "min" ? Operation::Min : Operation::Max);
                result = {.type = other.type == result.type ? other.type : std::nullopt};
            } while (accept(','));
        }
        expect(')');
        return result;
    }

    Operand named(std::string_view name, std::size_t start, const Operand& against) {
        if (name == "frame") {
            emit(Operation::FrameNumber);
            return {};
        }
        if (const auto column = columnOf(name)) {
            m_expression.program.push_back({.operation = Operation::Load, .column = *column, .lag = m_lag});
            const Column* own = m_recording.findColumn(name);
            return {.type = own != nullptr && own->type() == ValueType::Text
                                ? ValueType::Text
                                : m_expression.columns[*column].type(),
                    .field = m_recording.schema().find(name)};
        }

        if (against.type == ValueType::Text && m_textIds.contains(name))
            return textConstant(name);

        std::vector<std::string_view> known = quantityNames(m_recording);
        known.emplace_back("frame");
        for (const Choice& choice :
             against.field != nullptr ? against.field->choices : std::span<const Choice>()) {
            if (equalIgnoringCase(choice.label, name))
                return constant(SearchNumber::of(choice.value));
            known.push_back(choice.label);
        }
        if (m_recording.schema().find(name) != nullptr)
            fail(start, "this recording has no values for " + inQuotes(name));
        fail(start, fmt::format("unknown name {}; did you mean {}?", inQuotes(name),
                                inQuotes(nearestName(name, known))));
    }

    std::optional<std::size_t> columnOf(std::string_view name) {
        std::vector<Column>& columns = m_expression.columns;
        if (const auto used = std::ranges::find(columns, name, &Column::name); used != columns.end())
            return used - columns.begin();
        std::optional<Column> column = findQuantity(m_recording, name);
        if (!column)
            return std::nullopt;
        const ValueType type = column->type();
        m_expression.hasWideIntegers = m_expression.hasWideIntegers || (isWide(type) && !isReal(type));
        columns.push_back(type == ValueType::Text ? idsOf(*m_recording.findColumn(name))
                                                  : std::move(*column));
        return columns.size() - 1;
    }

    /// From 1, so that any text is true.
    std::uint32_t idOf(std::string_view text) {
        return m_textIds.try_emplace(text, static_cast<std::uint32_t>(m_textIds.size() + 1)).first->second;
    }

    Column idsOf(const Column& texts) {
        std::vector<std::uint32_t> ids(texts.size());
        std::vector<bool> gaps(ids.size());
        for (FrameIndex row = 0; row < texts.size(); ++row) {
            ids[row] = idOf(texts.textAt(row));
            gaps[row] = texts.isGap(row);
        }
        return {texts.name(), ValueType::Integer, std::move(ids), gaps};
    }

    Operand textConstant(std::string_view text) {
        constant(SearchNumber::of(idOf(text)));
        return {.type = ValueType::Text};
    }

    const Recording& m_recording;
    std::string_view m_text;
    std::unordered_map<std::string_view, std::uint32_t> m_textIds;
    std::size_t m_at = 0;
    int m_depth = 0;
    FrameIndex m_lag = 0;
    Expression m_expression;
};
// NOLINTEND(misc-no-recursion)

} // namespace

Expression parseExpression(const Recording& recording, std::string_view text) {
    return Parser(recording, text).parse();
}

} // namespace camscope
