#include "core/analysis/search/expression.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/analysis/search/quantities.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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
        binary(0, nullptr);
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

    Operand constant(double number) {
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

    /// Reads as far as operators bind tighter than `looser`. A label of `labelled` may come first.
    Operand binary(int looser, const Field* labelled) {
        Operand left = unary(labelled);
        bool hasCompared = false;
        for (const Operator* next = nextOperator(); next != nullptr && next->precedence > looser;
             next = nextOperator()) {
            const bool compares = next->precedence == comparison;
            if (compares && hasCompared)
                fail(m_at, "comparisons do not chain; join them with &&");
            hasCompared = compares;
            m_at += next->symbol.size();
            const Operand right = binary(next->precedence, compares ? left.field : nullptr);
            if (compares) {
                fitLiteral(left, right);
                fitLiteral(right, left);
            }
            emit(next->operation);
            left = {};
        }
        return left;
    }

    /// Makes a number mean what it would in the column that it is compared with.
    void fitLiteral(const Operand& number, const Operand& other) {
        if (!number.literal)
            return;
        double& value = m_expression.program[*number.literal].constant;
        if (other.type == ValueType::Float && number.asFloat)
            value = *number.asFloat;
        else if (other.type == ValueType::Integer && number.isHex)
            value = static_cast<std::int32_t>(static_cast<std::uint32_t>(value));
    }

    Operand unary(const Field* labelled) {
        if (++m_depth > maxNesting)
            fail(m_at, fmt::format("nesting is limited to {} levels", maxNesting));
        Operand operand;
        if (accept('!')) {
            unary(nullptr);
            emit(Operation::Not);
        } else if (accept('-')) {
            operand = negated(unary(nullptr));
        } else {
            operand = primary(labelled);
        }
        --m_depth;
        return operand;
    }

    Operand negated(const Operand& operand) {
        if (!operand.literal) {
            emit(Operation::Negate);
            return {.type = operand.type};
        }
        m_expression.program[*operand.literal].constant *= -1;
        return {.literal = operand.literal,
                .asFloat = operand.asFloat ? std::optional(-*operand.asFloat) : std::nullopt};
    }

    Operand primary(const Field* labelled) {
        if (accept('(')) {
            const Operand inner = binary(0, labelled);
            expect(')');
            return inner;
        }
        const std::size_t start = m_at;
        const char first = rest().empty() ? ' ' : rest().front();
        if (first == '"' || first == '\'') {
            const std::size_t close = m_text.find(first, start + 1);
            if (close == std::string_view::npos)
                fail(start, "this quote is never closed");
            m_at = close + 1;
            return named(m_text.substr(start + 1, close - start - 1), start, labelled);
        }
        if (isDigit(first) || first == '.')
            return number();
        if (!isWordCharacter(first))
            failExpecting("a name or a number");
        const std::string_view name = word();
        return accept('(') ? call(name, start) : named(name, start, labelled);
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
        Operand operand = constant(*value);
        operand.asFloat = parseNumber<float>(text);
        return operand;
    }

    Operand hexNumber(std::string_view text, std::size_t start) {
        std::uint32_t bits = 0;
        const auto [stop, status] = std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16);
        if (status != std::errc{} || stop != text.data() + text.size())
            fail(start, inQuotes(text) + " is not a 32-bit hex number");
        Operand operand = constant(bits);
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
        Operand result = binary(0, nullptr);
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
                const Operand other = binary(0, nullptr);
                emit(name == "min" ? Operation::Min : Operation::Max);
                result = {.type = other.type == result.type ? other.type : std::nullopt};
            } while (accept(','));
        }
        expect(')');
        return result;
    }

    Operand named(std::string_view name, std::size_t start, const Field* labelled) {
        if (name == "frame") {
            emit(Operation::FrameNumber);
            return {};
        }
        if (const auto column = columnOf(name)) {
            m_expression.program.push_back({.operation = Operation::Load, .column = *column, .lag = m_lag});
            return {.type = m_expression.columns[*column].type(),
                    .field = m_recording.rig->schema().find(name)};
        }

        std::vector<std::string_view> known = quantityNames(m_recording);
        known.emplace_back("frame");
        for (const Choice& choice : labelled != nullptr ? labelled->choices : std::span<const Choice>()) {
            if (equalIgnoringCase(choice.label, name))
                return constant(choice.value);
            known.push_back(choice.label);
        }
        if (m_recording.rig->schema().find(name) != nullptr)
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
        columns.push_back(std::move(*column));
        return columns.size() - 1;
    }

    const Recording& m_recording;
    std::string_view m_text;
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
