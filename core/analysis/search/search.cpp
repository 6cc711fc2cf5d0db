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

using NumberBlock = std::array<double, blockSize>;

/// NaN is not true.
bool isTrue(double number) {
    return std::abs(number) > 0;
}

/// The low 32 bits of the whole part.
std::uint32_t bitsOf(double number) {
    return std::abs(number) < 0x1p63 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number)) : 0;
}

std::uint32_t shiftedLeft(double number, double count) {
    return bitsOf(count) < 32 ? bitsOf(number) << bitsOf(count) : 0;
}

std::uint32_t shiftedRight(double number, double count) {
    return bitsOf(count) < 32 ? bitsOf(number) >> bitsOf(count) : 0;
}

class Machine {
public:
    Machine(const Expression& expression, std::int64_t firstNumber)
        : m_expression(expression), m_firstNumber(firstNumber) {}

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
            const std::optional<double> number =
                frame < 0 ? std::nullopt : std::optional<double>(read(frame));
            block[i] = number.value_or(0);
            m_hasGap[i] = m_hasGap[i] || !number;
        }
    }

    void load(const Column& column, FrameIndex lag) {
        push(lag, [&](FrameIndex frame) {
            return column.isGap(frame) ? std::nullopt : std::optional(column[frame].number());
        });
    }

    template <class Function>
    void change(Function function) {
        for (double& number : m_stack.back())
            number = static_cast<double>(function(number));
    }

    template <class Function>
    void combine(Function function) {
        const NumberBlock& right = m_stack.back();
        NumberBlock& left = m_stack[m_stack.size() - 2];
        for (FrameIndex i = 0; i < m_count; ++i)
            left[i] = static_cast<double>(function(left[i], right[i]));
        m_stack.pop_back();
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
                        [&](FrameIndex frame) { return static_cast<double>(m_firstNumber) + frame; });
        case Operation::Negate:
            return change(std::negate());
        case Operation::Not:
            return change([](double a) { return !isTrue(a); });
        case Operation::Abs:
            return change([](double a) { return std::abs(a); });
        case Operation::IsNan:
            return change([](double a) { return std::isnan(a); });
        case Operation::Or:
            return combine([](double a, double b) { return isTrue(a) || isTrue(b); });
        case Operation::And:
            return combine([](double a, double b) { return isTrue(a) && isTrue(b); });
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
            return combine([](double a, double b) { return bitsOf(a) | bitsOf(b); });
        case Operation::BitXor:
            return combine([](double a, double b) { return bitsOf(a) ^ bitsOf(b); });
        case Operation::BitAnd:
            return combine([](double a, double b) { return bitsOf(a) & bitsOf(b); });
        case Operation::ShiftLeft:
            return combine(shiftedLeft);
        case Operation::ShiftRight:
            return combine(shiftedRight);
        case Operation::Add:
            return combine(std::plus());
        case Operation::Subtract:
            return combine(std::minus());
        case Operation::Multiply:
            return combine(std::multiplies());
        case Operation::Divide:
            return combine(std::divides());
        case Operation::Remainder:
            return combine([](double a, double b) { return std::fmod(a, b); });
        case Operation::Min:
            return combine([](double a, double b) { return std::fmin(a, b); });
        case Operation::Max:
            return combine([](double a, double b) { return std::fmax(a, b); });
        }
    }
    // NOLINTEND(readability-avoid-return-with-void-value)

    const Expression& m_expression;
    std::int64_t m_firstNumber;
    FrameIndex m_first = 0;
    FrameIndex m_count = 0;
    std::vector<NumberBlock> m_stack;
    std::array<bool, blockSize> m_hasGap{};
};

} // namespace

std::vector<FrameRange> findFrames(const Recording& recording, std::string_view expression) {
    const Expression parsed = parseExpression(recording, expression);
    Machine machine(parsed, recording.firstNumber);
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
