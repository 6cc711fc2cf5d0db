#include "core/formats/profile/formula.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

// NOLINTBEGIN(misc-no-recursion): a formula's depth and length are limited.
namespace camscope {

/// Ordered by their number of operands: none, then one, then two.
enum class Formula::Operation : std::uint8_t {
    Number,
    Symbol,
    Field,
    Slot,
    Item,
    Argument,
    Pointer,
    Load,
    Negate,
    Not,
    Multiply,
    Divide,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    Equal,
    Unequal,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
};

namespace {

using Word = std::optional<std::uint32_t>;

constexpr std::size_t maxTerms = 256;
constexpr int maxDepth = 64;

bool isNamePart(char c) {
    return isDigit(c) || isLetter(c) || std::string_view("_.$@").find(c) != std::string_view::npos;
}

class NoMemory final : public Formula::Scope {
public:
    Word load(Address /*address*/, StoredType /*type*/) override { return std::nullopt; }
};

} // namespace

class Formula::Parser {
public:
    Parser(std::string_view text, const Definitions& definitions)
        : m_text(text), m_definitions(definitions) {}

    std::vector<Term> parse() && {
        readBinary(0);
        if (!rest().empty())
            fail("expected an operator or the end");
        return std::move(m_terms);
    }

private:
    struct Operator {
        std::string_view spelling;
        Operation operation;
        int binding;
    };

    /// Longer operators come before those that they begin with.
    static constexpr std::array<Operator, 16> operators{{
        {"||", Operation::Or, 1},
        {"&&", Operation::And, 2},
        {"<<", Operation::ShiftLeft, 6},
        {">>", Operation::ShiftRight, 6},
        {"==", Operation::Equal, 3},
        {"!=", Operation::Unequal, 3},
        {"<=", Operation::LessOrEqual, 3},
        {">=", Operation::GreaterOrEqual, 3},
        {"<", Operation::Less, 3},
        {">", Operation::Greater, 3},
        {"|", Operation::BitOr, 4},
        {"&", Operation::BitAnd, 5},
        {"+", Operation::Add, 7},
        {"-", Operation::Subtract, 7},
        {"*", Operation::Multiply, 8},
        {"/", Operation::Divide, 8},
    }};

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("{} at character {} of {}", cause, m_at + 1, inQuotes(m_text)));
    }

    std::string_view rest() {
        m_at = std::min(m_text.find_first_not_of(" \t", m_at), m_text.size());
        return m_text.substr(m_at);
    }

    bool take(char c) {
        const bool isNext = rest().starts_with(c);
        m_at += isNext ? 1 : 0;
        return isNext;
    }

    void expect(char c) {
        if (!take(c))
            fail(fmt::format("expected '{}'", c));
    }

    void add(Term term) {
        if (m_terms.size() == maxTerms)
            fail(fmt::format("longer, with its symbols, than the limit of {} terms", maxTerms));
        m_terms.push_back(std::move(term));
    }

    std::string_view takeWord() {
        const std::string_view text = rest();
        const std::string_view word(text.begin(), std::ranges::find_if_not(text, isNamePart));
        m_at += word.size();
        return word;
    }

    void readBinary(int looserThan) {
        readOperand();
        while (true) {
            const auto* next = std::ranges::find_if(
                operators, [&](const Operator& known) { return rest().starts_with(known.spelling); });
            if (next == operators.end() || next->binding <= looserThan)
                return;
            m_at += next->spelling.size();
            readBinary(next->binding);
            add({next->operation});
        }
    }

    void readEnclosed(char closer) {
        readBinary(0);
        expect(closer);
    }

    void readOperand() {
        if (++m_depth > maxDepth)
            fail("nested deeper than the limit of 64 levels");
        if (take('(')) {
            readEnclosed(')');
        } else if (take('[')) {
            readEnclosed(']');
            add({Operation::Pointer});
        } else if (take('{')) {
            add({Operation::Field, 0, std::string(takeWord())});
            expect('}');
        } else if (take('-')) {
            readOperand();
            add({Operation::Negate});
        } else if (take('!')) {
            readOperand();
            add({Operation::Not});
        } else {
            readWord(takeWord());
        }
        --m_depth;
    }

    void readWord(std::string_view word) {
        const auto* type = std::ranges::find(storedTypeNames, word);
        if (word.empty()) {
            fail("expected a number, a symbol or '['");
        } else if (isDigit(word.front())) {
            add({Operation::Number, numberIn(word)});
        } else if (type != storedTypeNames.end() && take('[')) {
            readEnclosed(']');
            add({Operation::Load, static_cast<std::uint32_t>(type - storedTypeNames.begin())});
        } else if (word == "N" || word == "item") {
            add({word == "N" ? Operation::Slot : Operation::Item});
        } else if (word.size() == 4 && word >= "arg0" && word <= "arg7") {
            add({Operation::Argument, static_cast<std::uint32_t>(word.back() - '0')});
        } else if (const Formula* defined = m_definitions ? m_definitions(word) : nullptr) {
            for (const Term& term : defined->m_terms)
                add(term);
        } else {
            add({Operation::Symbol, 0, std::string(word)});
        }
    }

    std::uint32_t numberIn(std::string_view word) {
        const bool isHex = word.starts_with("0x") || word.starts_with("0X");
        const auto number = isHex ? parseHex(word.substr(2)) : parseNumber<std::uint32_t>(word);
        if (!number) {
            m_at -= word.size();
            fail("expected a whole number of at most 32 bits, with 0x before it if it is hex,");
        }
        return *number;
    }

    std::string_view m_text;
    const Definitions& m_definitions;
    std::size_t m_at = 0;
    int m_depth = 0;
    std::vector<Term> m_terms;
};

Formula::Formula(std::uint32_t number)
    : m_text(fmt::format("{:#x}", number)), m_terms{{Operation::Number, number}} {}

Formula Formula::parse(std::string_view text, const Definitions& definitions) {
    Formula formula;
    formula.m_terms = Parser(text, definitions).parse();
    formula.m_text = text;
    return formula;
}

Formula Formula::plus(std::uint32_t offset) const {
    Formula sum = *this;
    if (offset != 0) {
        sum.m_text += fmt::format("+{:#x}", offset);
        sum.m_terms.insert(sum.m_terms.end(), {{Operation::Number, offset}, {Operation::Add}});
    }
    return sum;
}

Formula Formula::linked(const SymbolLookup& lookup) const {
    Formula result = *this;
    for (Term& term : result.m_terms) {
        if (term.operation != Operation::Symbol)
            continue;
        const auto address = lookup ? lookup(term.name) : std::nullopt;
        if (!address)
            throw Error("unknown symbol " + inQuotes(term.name) + "; give its address under \"symbols\"");
        term = {Operation::Number, *address};
    }
    if (const Word number = result.constant())
        result.m_terms = {{Operation::Number, *number}};
    return result;
}

std::vector<std::string> Formula::namesOf(Operation operation) const {
    std::vector<std::string> names;
    for (const Term& term : m_terms) {
        if (term.operation == operation)
            names.push_back(term.name);
    }
    return names;
}

std::vector<std::string> Formula::symbols() const {
    return namesOf(Operation::Symbol);
}

std::vector<std::string> Formula::fields() const {
    return namesOf(Operation::Field);
}

bool Formula::usesItem() const {
    return !namesOf(Operation::Slot).empty() || !namesOf(Operation::Item).empty();
}

bool Formula::usesArguments() const {
    return !namesOf(Operation::Argument).empty();
}

Word Formula::Term::valueIn(Scope& scope) const {
    switch (operation) {
    case Operation::Number:
        return number;
    case Operation::Field:
        return scope.field(name);
    case Operation::Slot:
        return scope.slot;
    case Operation::Item:
        return scope.item;
    case Operation::Argument:
        return scope.argument(number);
    default:
        return std::nullopt;
    }
}

Word Formula::Term::appliedTo(std::uint32_t value, Scope& scope) const {
    switch (operation) {
    case Operation::Pointer: {
        const Word pointer = scope.load(value, StoredType::U32);
        return pointer == 0U ? std::nullopt : pointer;
    }
    case Operation::Load:
        return scope.load(value, static_cast<StoredType>(number));
    case Operation::Negate:
        return 0 - value;
    default:
        return value == 0;
    }
}

Word Formula::Term::appliedTo(Word left, Word right) const {
    // Short-circuits as C does, so the right side may have no value.
    if (left && operation == (*left == 0 ? Operation::And : Operation::Or))
        return *left != 0;
    if (!left || !right)
        return std::nullopt;
    const auto order = static_cast<std::int32_t>(*left) <=> static_cast<std::int32_t>(*right);
    switch (operation) {
    case Operation::Multiply:
        return *left * *right;
    case Operation::Divide:
        return *right == 0 ? std::nullopt : std::optional(*left / *right);
    case Operation::Add:
        return *left + *right;
    case Operation::Subtract:
        return *left - *right;
    case Operation::ShiftLeft:
        return *right < 32 ? *left << *right : 0;
    case Operation::ShiftRight:
        return *right < 32 ? *left >> *right : 0;
    case Operation::BitAnd:
        return *left & *right;
    case Operation::BitOr:
        return *left | *right;
    case Operation::Equal:
        return std::is_eq(order);
    case Operation::Unequal:
        return std::is_neq(order);
    case Operation::Less:
        return std::is_lt(order);
    case Operation::LessOrEqual:
        return std::is_lteq(order);
    case Operation::Greater:
        return std::is_gt(order);
    case Operation::GreaterOrEqual:
        return std::is_gteq(order);
    default:
        return *right != 0;
    }
}

Word Formula::evaluateBefore(std::size_t& end, Scope& scope) const {
    const Term& term = m_terms[--end];
    if (term.operation < Operation::Pointer)
        return term.valueIn(scope);
    const Word last = evaluateBefore(end, scope);
    if (term.operation < Operation::Multiply)
        return last ? term.appliedTo(*last, scope) : std::nullopt;
    return term.appliedTo(evaluateBefore(end, scope), last);
}

Word Formula::evaluate(Scope& scope) const {
    std::size_t end = m_terms.size();
    return evaluateBefore(end, scope);
}

Word Formula::constant() const {
    NoMemory scope;
    return evaluate(scope);
}

} // namespace camscope
// NOLINTEND(misc-no-recursion)
