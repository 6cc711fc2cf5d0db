#include "core/emulator/r3000/gte.h"

#include "core/emulator/mips/integer.h"
#include "core/math/ps1_math.h"

namespace camscope::guest::r3000 {
namespace {

using mips::asSigned;
using mips::lowWord;
using ps1::fractionBits;
using ps1::one;

/// Data registers. A vector or a queue is named by its first register.
constexpr unsigned colour = 6;
constexpr unsigned averageDepth = 7;
constexpr unsigned ir0 = 8;
constexpr unsigned ir1 = 9;
constexpr unsigned screenQueue = 12;
constexpr unsigned screenPush = 15;
constexpr unsigned depthQueue = 16;
constexpr unsigned colourQueue = 20;
constexpr unsigned mac0 = 24;
constexpr unsigned mac1 = 25;
constexpr unsigned packedIrIn = 28;
constexpr unsigned packedIrOut = 29;
constexpr unsigned countSource = 30;
constexpr unsigned leadingCount = 31;

/// Control registers. The first 24 are three matrices, each with a translation after it.
constexpr unsigned screenOffset = 24;
constexpr unsigned projectionDistance = 26;
constexpr unsigned cueSlope = 27;
constexpr unsigned cueOffset = 28;
constexpr unsigned thirdScale = 29;
constexpr unsigned quarterScale = 30;
constexpr unsigned flags = 31;

/// Matrices and translations, as MVMVA numbers them.
constexpr unsigned view = 0;
constexpr unsigned lightDirections = 1;
constexpr unsigned lightColours = 2;
constexpr unsigned ambientColour = 1;
constexpr unsigned farColour = 2;

/// Bits of the flags register. Where there is one for each axis, x has this one and the others those below.
constexpr unsigned sumTooHigh = 30;
constexpr unsigned sumTooLow = 27;
constexpr unsigned irClamped = 24;
constexpr unsigned colourClamped = 21;
constexpr unsigned depthClamped = 18;
constexpr unsigned tooNear = 17;
constexpr unsigned scalarTooHigh = 16;
constexpr unsigned scalarTooLow = 15;
constexpr unsigned screenClamped = 14;
constexpr unsigned ir0Clamped = 12;

using Triple = std::array<std::int64_t, 3>;
using Matrix = std::array<Triple, 3>;

constexpr std::int64_t lowHalf(std::uint32_t word) {
    return static_cast<std::int16_t>(word);
}

constexpr std::int64_t highHalf(std::uint32_t word) {
    return lowHalf(word >> 16U);
}

constexpr Triple channelsOf(std::uint32_t word) {
    return {word & 0xFFU, word >> 8U & 0xFFU, word >> 16U & 0xFFU};
}

constexpr Triple times(const Triple& a, const Triple& b) {
    return {a[0] * b[0], a[1] * b[1], a[2] * b[2]};
}

constexpr Triple times(const Triple& a, std::int64_t factor) {
    return times(a, {factor, factor, factor});
}

/// distance / depth in 16.16, from a table's estimate of the reciprocal and one step of Newton's method.
constexpr std::int64_t perspective(std::int64_t distance, std::int64_t depth) {
    const int shift = std::countl_zero(static_cast<std::uint16_t>(depth));
    const std::int64_t divisor = depth << shift;
    const std::int64_t estimate =
        std::max<std::int64_t>(257, (0x40000 / (((divisor - 0x7FC0) >> 7) + 256) + 1) / 2);
    const std::int64_t reciprocal = (0x80 + estimate * ((0x2000080 - divisor * estimate) >> 8)) >> 8;
    return std::min<std::int64_t>(0x1FFFF, ((distance << shift) * reciprocal + 0x8000) >> 16);
}

} // namespace

/// One command at work on the registers.
class Gte::Command {
public:
    Command(Gte& gte, mips::Instruction op)
        : m_data(gte.m_data), m_control(gte.m_control), m_op(op), m_shift(op.bit(19) ? fractionBits : 0),
          m_floor(op.bit(10) ? 0 : INT16_MIN) {}

    /// Gives the flags that it raised.
    std::uint32_t run() {
        // clang-format off
        switch (m_op.function()) {
        case 0x01: cueDepth(project(0)); break;                              // RTPS
        case 0x30: project(0); project(1); cueDepth(project(2)); break;      // RTPT
        case 0x06: measureTriangle(); break;                                 // NCLIP
        case 0x0C: crossWithDiagonal(); break;                               // OP
        case 0x12: transformAsAsked(); break;                                // MVMVA
        case 0x28: setResult(times(ir(), ir())); break;                      // SQR
        case 0x2D: average(3, thirdScale); break;                            // AVSZ3
        case 0x2E: average(4, quarterScale); break;                          // AVSZ4
        case 0x3D: interpolateFrom({}); break;                               // GPF
        case 0x3E: interpolateFrom(times(triple(mac1), 1 << m_shift)); break; // GPL

        case 0x10: fog(times(channelsOf(m_data[colour]), 1 << 16)); break;   // DPCS
        case 0x2A: fogQueue(); break;                                        // DPCT
        case 0x11: fog(times(ir(), one)); break;                             // INTPL
        case 0x29: fog(tinted()); break;                                     // DCPL
        case 0x1C: shade(Finish::Tint); break;                               // CC
        case 0x14: shade(Finish::Fog); break;                                // CDP
        case 0x1E: light(1, Finish::Plain); break;                           // NCS
        case 0x20: light(3, Finish::Plain); break;                           // NCT
        case 0x1B: light(1, Finish::Tint); break;                            // NCCS
        case 0x3F: light(3, Finish::Tint); break;                            // NCCT
        case 0x13: light(1, Finish::Fog); break;                             // NCDS
        case 0x16: light(3, Finish::Fog); break;                             // NCDT
        default:   mips::stopAtUnknown();
        }
        // clang-format on
        return m_flags;
    }

private:
    enum class Finish : std::uint8_t { Plain, Tint, Fog };

    Triple triple(unsigned first) const {
        return {asSigned(m_data[first]), asSigned(m_data[first + 1]), asSigned(m_data[first + 2])};
    }

    Triple ir() const { return triple(ir1); }

    Triple vector(std::size_t number) const {
        if (number == 3)
            return ir();
        return {lowHalf(m_data[2 * number]), highHalf(m_data[2 * number]), lowHalf(m_data[2 * number + 1])};
    }

    Matrix matrix(std::size_t number) const {
        const auto at = [&](std::size_t first, std::size_t index) {
            return lowHalf(m_control[first + index / 2] >> (16 * (index % 2)));
        };
        if (number == 3) { // There is no fourth matrix: the hardware picks up these instead.
            const std::int64_t red = 16 * channelsOf(m_data[colour])[0];
            return {Triple{-red, red, asSigned(m_data[ir0])}, times({1, 1, 1}, at(0, 2)),
                    times({1, 1, 1}, at(0, 4))};
        }
        Matrix rows{};
        for (std::size_t index = 0; index < 9; ++index)
            rows[index / 3][index % 3] = at(8 * number, index);
        return rows;
    }

    Triple translation(std::size_t number) const {
        if (number == 3)
            return {};
        const auto at = [&](std::size_t axis) { return asSigned(m_control[8 * number + 5 + axis]); };
        return times({at(0), at(1), at(2)}, one);
    }

    void raiseIf(bool condition, unsigned flag) { m_flags |= condition ? 1U << flag : 0; }

    std::int64_t clamped(std::int64_t value, std::int64_t low, std::int64_t high, unsigned flag) {
        raiseIf(value < low || value > high, flag);
        return std::clamp(value, low, high);
    }

    /// The accumulators have 44 bits.
    Triple sum(const Triple& a, const Triple& b) {
        Triple result{};
        for (unsigned axis = 0; axis < 3; ++axis) {
            const std::int64_t exact = a[axis] + b[axis];
            result[axis] = exact << 20 >> 20;
            raiseIf(exact > result[axis], sumTooHigh - axis);
            raiseIf(exact < result[axis], sumTooLow - axis);
        }
        return result;
    }

    Triple addColumn(const Triple& sums, const Matrix& m, const Triple& v, unsigned column) {
        return sum(sums, times({m[0][column], m[1][column], m[2][column]}, v[column]));
    }

    Triple transformed(Triple sums, const Matrix& m, const Triple& v, unsigned firstColumn = 0) {
        for (unsigned column = firstColumn; column < 3; ++column)
            sums = addColumn(sums, m, v, column);
        return sums;
    }

    void setAxis(unsigned axis, std::int64_t total, std::int64_t floor) {
        m_data[mac1 + axis] = lowWord(total >> m_shift);
        m_data[ir1 + axis] =
            lowWord(clamped(asSigned(m_data[mac1 + axis]), floor, INT16_MAX, irClamped - axis));
    }

    void setResult(const Triple& sums, std::int64_t floor) {
        for (unsigned axis = 0; axis < 3; ++axis)
            setAxis(axis, sums[axis], floor);
    }

    void setResult(const Triple& sums) { setResult(sums, m_floor); }

    /// Gives `value` back as it was before it wrapped to 32 bits.
    std::int64_t setScalar(std::int64_t value) {
        raiseIf(value > INT32_MAX, scalarTooHigh);
        raiseIf(value < INT32_MIN, scalarTooLow);
        m_data[mac0] = lowWord(value);
        return value;
    }

    void push(unsigned queue, unsigned length, std::uint32_t value) {
        for (unsigned number = queue; number + 1 < queue + length; ++number)
            m_data[number] = m_data[number + 1];
        m_data[queue + length - 1] = value;
    }

    void transformAsAsked() {
        const Matrix m = matrix(m_op.bits(17, 2));
        const Triple v = vector(m_op.bits(15, 2));
        const unsigned offset = m_op.bits(13, 2);
        if (offset == farColour) { // A hardware bug: the offset and the first column affect only the flags.
            setResult(addColumn(translation(offset), m, v, 0), INT16_MIN);
            setResult(transformed({}, m, v, 1));
        } else {
            setResult(transformed(translation(offset), m, v));
        }
    }

    void crossWithDiagonal() {
        const Matrix m = matrix(view);
        const Triple v = ir();
        const auto result = cross(Vec3<std::int64_t>{m[0][0], m[1][1], m[2][2]}, {v[0], v[1], v[2]});
        setResult({result.x, result.y, result.z});
    }

    /// Gives the scale at the vector's depth.
    std::int64_t project(unsigned number) {
        const Triple sums = transformed(translation(view), matrix(view), vector(number));
        setAxis(0, sums[0], m_floor);
        setAxis(1, sums[1], m_floor);
        // IR3's flag follows the depth, whatever IR3 itself is clamped to.
        const std::int64_t z = sums[2] >> fractionBits;
        const std::uint32_t flagsBefore = m_flags;
        setAxis(2, sums[2], m_floor);
        m_flags = flagsBefore;
        raiseIf(z < INT16_MIN || z > INT16_MAX, irClamped - 2);

        const std::int64_t depth = clamped(z, 0, UINT16_MAX, depthClamped);
        push(depthQueue, 4, lowWord(depth));
        const std::int64_t distance = m_control[projectionDistance] & 0xFFFFU;
        raiseIf(distance >= 2 * depth, tooNear);
        const std::int64_t scale = distance >= 2 * depth ? 0x1FFFF : perspective(distance, depth);

        const auto onScreen = [&](unsigned axis) {
            const std::int64_t fixed =
                setScalar(scale * ir()[axis] + asSigned(m_control[screenOffset + axis]));
            return lowWord(clamped(fixed >> 16, -1024, 1023, screenClamped - axis)) & 0xFFFFU;
        };
        const std::uint32_t x = onScreen(0);
        push(screenQueue, 3, x | onScreen(1) << 16U);
        return scale;
    }

    void cueDepth(std::int64_t scale) {
        const std::int64_t cue =
            setScalar(scale * lowHalf(m_control[cueSlope]) + asSigned(m_control[cueOffset]));
        m_data[ir0] = lowWord(clamped(cue >> fractionBits, 0, one, ir0Clamped));
    }

    void measureTriangle() {
        const auto x = [&](unsigned corner) { return lowHalf(m_data[screenQueue + corner]); };
        const auto y = [&](unsigned corner) { return highHalf(m_data[screenQueue + corner]); };
        setScalar(x(0) * (y(1) - y(2)) + x(1) * (y(2) - y(0)) + x(2) * (y(0) - y(1)));
    }

    void average(unsigned count, unsigned scale) {
        std::int64_t total = 0;
        for (unsigned place = 4 - count; place < 4; ++place)
            total += m_data[depthQueue + place];
        const std::int64_t mean = setScalar(total * lowHalf(m_control[scale])) >> fractionBits;
        m_data[averageDepth] = lowWord(clamped(mean, 0, UINT16_MAX, depthClamped));
    }

    void pushColour() {
        std::uint32_t word = m_data[colour] & 0xFF000000;
        for (unsigned axis = 0; axis < 3; ++axis)
            word |= lowWord(clamped(triple(mac1)[axis] >> 4, 0, 255, colourClamped - axis)) << (8 * axis);
        push(colourQueue, 3, word);
    }

    void interpolateFrom(const Triple& base) {
        setResult(sum(base, times(ir(), asSigned(m_data[ir0]))));
        pushColour();
    }

    Triple tinted() const { return times(times(channelsOf(m_data[colour]), 16), ir()); }

    /// Moves `base` toward the far colour by IR0.
    void fog(const Triple& base) {
        setResult(sum(translation(farColour), times(base, -1)), INT16_MIN);
        interpolateFrom(base);
    }

    void fogQueue() {
        for (int turn = 0; turn < 3; ++turn)
            fog(times(channelsOf(m_data[colourQueue]), 1 << 16));
    }

    /// Turns the three lights' strengths, in IR, into a colour.
    void shade(Finish finish) {
        setResult(transformed(translation(ambientColour), matrix(lightColours), ir()));
        if (finish == Finish::Fog) {
            fog(tinted());
            return;
        }
        if (finish == Finish::Tint)
            setResult(tinted());
        pushColour();
    }

    void light(unsigned normals, Finish finish) {
        for (unsigned number = 0; number < normals; ++number) {
            setResult(transformed({}, matrix(lightDirections), vector(number)));
            shade(finish);
        }
    }

    std::array<std::uint32_t, 32>& m_data;
    const std::array<std::uint32_t, 32>& m_control;
    mips::Instruction m_op;
    int m_shift;
    std::int64_t m_floor;
    std::uint32_t m_flags = 0;
};

void Gte::execute(mips::Instruction op) {
    m_control[flags] = Command(*this, op).run();
}

std::uint32_t Gte::data(unsigned number) const {
    const auto fiveBits = [&](unsigned axis) {
        return lowWord(std::clamp(asSigned(m_data[ir1 + axis]) >> 7, 0, 31)) << (5 * axis);
    };
    const std::uint32_t counted = m_data[countSource];
    switch (number) {
    case screenPush:
        return m_data[screenPush - 1];
    case packedIrIn:
    case packedIrOut:
        return fiveBits(0) | fiveBits(1) | fiveBits(2);
    case leadingCount:
        return std::countl_zero(asSigned(counted) < 0 ? ~counted : counted);
    default:
        return m_data[number];
    }
}

void Gte::setData(unsigned number, std::uint32_t value) {
    constexpr std::uint32_t signedHalves = 0b101010U | 0xFU << ir0; // Each vector's z, and IR0 to IR3.
    constexpr std::uint32_t unsignedHalves = 1U << averageDepth | 0xFU << depthQueue;
    if (number == screenPush) {
        m_data[screenQueue] = m_data[screenQueue + 1];
        m_data[screenQueue + 1] = m_data[screenQueue + 2];
        m_data[screenQueue + 2] = value;
    } else if (number == packedIrIn) {
        for (unsigned axis = 0; axis < 3; ++axis)
            m_data[ir1 + axis] = (value >> (5 * axis) & 31U) << 7U;
    } else if ((signedHalves >> number & 1U) != 0) {
        m_data[number] = lowWord(lowHalf(value));
    } else {
        m_data[number] = (unsignedHalves >> number & 1U) != 0 ? value & 0xFFFFU : value;
    }
}

std::uint32_t Gte::control(unsigned number) const {
    // Each matrix's last entry is one of these. The distance is unsigned, but reads back as if it were not.
    constexpr std::uint32_t signedHalves =
        0x101010U | 1U << projectionDistance | 1U << cueSlope | 1U << thirdScale | 1U << quarterScale;
    constexpr std::uint32_t keptFlags = 0x7FFFF000;
    constexpr std::uint32_t errorFlags = 0x7F87E000;
    const std::uint32_t value = m_control[number];
    if (number == flags)
        return (value & keptFlags) | ((value & errorFlags) != 0 ? 1U << 31U : 0);
    return (signedHalves >> number & 1U) != 0 ? lowWord(lowHalf(value)) : value;
}

void Gte::setControl(unsigned number, std::uint32_t value) {
    m_control[number] = value;
}

} // namespace camscope::guest::r3000
