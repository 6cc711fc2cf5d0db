#include "core/analysis/search/search.h"

#include "core/analysis/search/expression.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace camscope {
namespace {

/// Each instruction works through this many frames at once, so that choosing it costs next to nothing.
constexpr FrameIndex blockSize = 512;

using NumberBlock = std::array<SearchNumber, blockSize>;

/// NaN is not true.
bool isTrue(SearchNumber number) {
    return std::abs(number.value) > 0;
}

SearchNumber numberOf(SearchNumber number) {
    return number;
}

SearchNumber numberOf(double number) {
    return {number};
}

/// Whether doubles would lose digits in arithmetic on these.
bool needIntegers(SearchNumber a, SearchNumber b) {
    return std::abs(a.value) + std::abs(b.value) >= 0x1p53 && a.isInteger() && b.isInteger();
}

SearchNumber sumOf(SearchNumber a, SearchNumber b) {
    return needIntegers(a, b) ? SearchNumber::of(a.whole() + b.whole()) : SearchNumber{a.value + b.value};
}

SearchNumber remainderOf(SearchNumber a, SearchNumber b) {
    return needIntegers(a, b) && b.value != 0 ? SearchNumber::of(a.whole() % b.whole())
                                              : SearchNumber{std::fmod(a.value, b.value)};
}

class Machine {
public:
    Machine(const Expression& expression, const Recording& recording)
        : m_expression(expression), m_recording(recording) {}

    /// Works out `count` frames from `first`, a block at most.
    void run(FrameIndex first, FrameIndex count) {
        m_first = first;
        m_count = count;
        m_stack.clear();
        m_hasGap.fill(false);
        for (const Instruction& instruction : m_expression.program)
            execute(instruction);
    }

    bool holds(FrameIndex frame) const {
        return !m_hasGap[frame - m_first] && isTrue(m_stack.back()[frame - m_first]);
    }

private:
    template <class Read>
    void push(FrameIndex lag, Read read) {
        NumberBlock& block = m_stack.emplace_back();
        for (FrameIndex i = 0; i < m_count; ++i) {
            const FrameIndex frame = m_first + i - lag;
            const std::optional<SearchNumber> number =
                frame < 0 ? std::nullopt : std::optional<SearchNumber>(read(frame));
            block[i] = number.value_or(SearchNumber());
            m_hasGap[i] = m_hasGap[i] || !number;
        }
    }

    void load(const Column& column, FrameIndex lag) {
        push(lag, [&](FrameIndex frame) {
            return column.isGap(frame) ? std::nullopt : std::optional(SearchNumber::of(column[frame]));
        });
    }

    template <class Function>
    void change(Function function) {
        for (SearchNumber& number : m_stack.back())
            number = numberOf(function(number));
    }

    template <class Function>
    void combine(Function function) {
        const NumberBlock& right = m_stack.back();
        NumberBlock& left = m_stack[m_stack.size() - 2];
        for (FrameIndex i = 0; i < m_count; ++i)
            left[i] = numberOf(function(left[i], right[i]));
        m_stack.pop_back();
    }

    template <class Function>
    void combineValues(Function function) {
        combine([&](SearchNumber a, SearchNumber b) { return function(a.value, b.value); });
    }

    /// `function` is given the low bits of the whole parts, unsigned.
    template <class Function>
    void combineBits(Function function) {
        const std::uint64_t mask = m_expression.hasWideIntegers ? UINT64_MAX : UINT32_MAX;
        const auto bitsOf = [&](SearchNumber number) {
            return static_cast<std::uint64_t>(number.whole()) & mask;
        };
        combine([&](SearchNumber a, SearchNumber b) {
            return SearchNumber::of(function(bitsOf(a), bitsOf(b)) & mask);
        });
    }

    // NOLINTBEGIN(readability-avoid-return-with-void-value): it keeps each case to one line.
    void execute(const Instruction& instruction) {
        switch (instruction.operation) {
        case Operation::Constant:
            return m_stack.emplace_back().fill(instruction.constant);
        case Operation::Load:
            return load(m_expression.columns[instruction.column], instruction.lag);
        case Operation::FrameNumber:
            return push(instruction.lag,
                        [&](FrameIndex frame) { return SearchNumber::of(m_recording.numberOf(frame)); });
        case Operation::Negate:
            return change(std::negate());
        case Operation::Not:
            return change([](SearchNumber a) { return !isTrue(a); });
        case Operation::Abs:
            return change([](SearchNumber a) { return std::signbit(a.value) ? -a : a; });
        case Operation::IsNan:
            return change([](SearchNumber a) { return std::isnan(a.value); });
        case Operation::Or:
            return combine([](SearchNumber a, SearchNumber b) { return isTrue(a) || isTrue(b); });
        case Operation::And:
            return combine([](SearchNumber a, SearchNumber b) { return isTrue(a) && isTrue(b); });
        case Operation::Equal:
            return combine(std::equal_to());
        case Operation::NotEqual:
            return combine(std::not_equal_to());
        case Operation::Less:
            return combine(std::less());
        case Operation::LessOrEqual:
            return combine(std::less_equal());
        case Operation::Greater:
            return combine(std::greater());
        case Operation::GreaterOrEqual:
            return combine(std::greater_equal());
        case Operation::BitOr:
            return combineBits(std::bit_or());
        case Operation::BitXor:
            return combineBits(std::bit_xor());
        case Operation::BitAnd:
            return combineBits(std::bit_and());
        case Operation::ShiftLeft:
            return combineBits([](std::uint64_t a, std::uint64_t b) { return b < 64 ? a << b : 0; });
        case Operation::ShiftRight:
            return combineBits([](std::uint64_t a, std::uint64_t b) { return b < 64 ? a >> b : 0; });
        case Operation::Add:
            return combine(sumOf);
        case Operation::Subtract:
            return combine([](SearchNumber a, SearchNumber b) { return sumOf(a, -b); });
        case Operation::Multiply:
            return combineValues(std::multiplies());
        case Operation::Divide:
            return combineValues(std::divides());
        case Operation::Remainder:
            return combine(remainderOf);
        case Operation::Min:
            return combine(
                [](SearchNumber a, SearchNumber b) { return std::isnan(a.value) || b < a ? b : a; });
        case Operation::Max:
            return combine(
                [](SearchNumber a, SearchNumber b) { return std::isnan(a.value) || b > a ? b : a; });
        }
    }
    // NOLINTEND(readability-avoid-return-with-void-value)

    const Expression& m_expression;
    const Recording& m_recording;
    FrameIndex m_first = 0;
    FrameIndex m_count = 0;
    std::vector<NumberBlock> m_stack;
    std::array<bool, blockSize> m_hasGap{};
};

} // namespace

std::vector<FrameRange> findFrames(const Recording& recording, std::string_view expression) {
    const Expression parsed = parseExpression(recording, expression);
    Machine machine(parsed, recording);
    std::vector<FrameRange> ranges;
    for (FrameIndex frame = 0; frame < recording.frameCount; ++frame) {
        if (frame % blockSize == 0)
            machine.run(frame, std::min(blockSize, recording.frameCount - frame));
        if (!machine.holds(frame))
            continue;
        if (!ranges.empty() && ranges.back().last == frame - 1)
            ranges.back().last = frame;
        else
            ranges.push_back({frame, frame});
    }
    return ranges;
}

} // namespace camscope
