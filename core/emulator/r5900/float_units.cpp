#include "core/emulator/r5900/float_units.h"

#include "core/emulator/mips/integer.h"
#include "core/emulator/r5900/vector_instruction.h"

namespace camscope::guest::r5900 {
namespace {

using mips::Instruction;
using mips::stopAtUnknown;
using ps2::Float;

constexpr unsigned fpuRevision = 0;
constexpr unsigned fpuStatus = 31;
constexpr unsigned conditionBit = 23;

/// VU0's control registers, after its 16 integers.
constexpr unsigned statusFlagsRegister = 16;
constexpr unsigned clipFlagsRegister = 18;
constexpr unsigned iRegister = 21;
constexpr unsigned qRegister = 22;
constexpr unsigned activityRegister = 29;

constexpr std::uint32_t clipFlagsMask = 0xFFFFFF;

/// Exact, except on overflow and underflow.
Float timesPowerOfTwo(Float a, int power) {
    return a.isZero() ? a : Float::ofParts(a.sign(), a.exponent() + power, a.bits());
}

/// One command at work on VU0.
class VectorCommand {
public:
    VectorCommand(Vu0& unit, Instruction op, ps2::Arithmetic arithmetic, Memory& memory, Writer writer)
        : m_unit(unit), m_op(op), m_arithmetic(arithmetic), m_memory(memory), m_writer(writer),
          m_s(unit.vf[op.fs()]), m_t(unit.vf[op.ft()]) {}

    void run() {
        const VectorCode code = vectorCodeOf(m_op);
        if (const auto form = vectorArithmeticOf(code))
            calculate(*form);
        else
            runOther(code);
    }

private:
    using Operand = VectorArithmetic::Operand;
    using Operation = VectorArithmetic::Operation;

    template <class Rule>
    Vector masked(Vector old, Rule rule) const {
        for (unsigned lane = 0; lane < 4; ++lane)
            if (writesLane(m_op, lane))
                old[lane] = rule(lane);
        return old;
    }

    template <class Rule>
    void setFt(Rule rule) {
        m_unit.setVector(m_op.ft(), masked(m_t, rule));
    }

    Vector secondOperand(Operand operand) const {
        const auto everywhere = [](Float value) { return Vector{value, value, value, value}; };
        // clang-format off
        switch (operand) {
        case Operand::Q:     return everywhere(m_unit.q);
        case Operand::I:     return everywhere(m_unit.i);
        case Operand::Lanes: return m_t;
        case Operand::Outer: return {m_t[2], m_t[0], m_t[1], m_t[3]};
        default:             return everywhere(m_t[static_cast<std::size_t>(operand)]);
        }
        // clang-format on
    }

    Float combine(Operation operation, Float sum, Float a, Float b) const {
        // clang-format off
        switch (operation) {
        case Operation::Add:  return m_arithmetic.add(a, b);
        case Operation::Sub:  return m_arithmetic.subtract(a, b);
        case Operation::Madd: return m_arithmetic.multiplyAdd(sum, a, b);
        case Operation::Msub: return m_arithmetic.multiplySubtract(sum, a, b);
        case Operation::Max:  return m_arithmetic.maximum(a, b);
        case Operation::Mini: return m_arithmetic.minimum(a, b);
        default:              return m_arithmetic.multiply(a, b);
        }
        // clang-format on
    }

    void calculate(VectorArithmetic form) {
        const Vector a = form.operand == Operand::Outer ? Vector{m_s[1], m_s[2], m_s[0], m_s[3]} : m_s;
        const Vector b = secondOperand(form.operand);
        const auto rule = [&](unsigned lane) {
            return combine(form.operation, m_unit.accumulator[lane], a[lane], b[lane]);
        };
        if (form.toAccumulator)
            m_unit.accumulator = masked(m_unit.accumulator, rule);
        else
            m_unit.setVector(m_op.fd(), masked(m_unit.vf[m_op.fd()], rule));
    }

    Float fromFixed(Float bits) const {
        return timesPowerOfTwo(ps2::itof(mips::asSigned(bits.bits())), -fixedPointBitsOf(m_op));
    }

    Float toFixed(Float value) const {
        return Float::ofBits(ps2::ftoi(timesPowerOfTwo(value, fixedPointBitsOf(m_op))));
    }

    /// Shifts in two bits an axis: whether fs lies beyond +w, and beyond -w, of ft.
    void clip() {
        const Float limit = abs(m_t[3]);
        std::uint32_t outside = 0;
        for (unsigned lane = 0; lane < 3; ++lane)
            outside |= (m_s[lane] > limit ? 1U : m_s[lane] < -limit ? 2U : 0U) << (2 * lane);
        m_unit.clipFlags = (m_unit.clipFlags << 6U | outside) & clipFlagsMask;
    }

    /// VU0 counts its 4 KiB in quadwords. Above them it sees VU1's registers, which are not here.
    static Address dataAddress(std::uint32_t quadword) {
        constexpr Address start = 0x11004000;
        return start + 16 * ((quadword & 0x400U) != 0 ? quadword & 0x4FFU : quadword & 0xFFU);
    }

    void loadVector(std::uint32_t quadword) {
        const Vector loaded = lanesOf<Float>(loadQuad(m_memory, dataAddress(quadword)));
        setFt([&](unsigned lane) { return loaded[lane]; });
    }

    void storeVector(std::uint32_t quadword) {
        for (unsigned lane = 0; lane < 4; ++lane)
            if (writesLane(m_op, lane))
                m_memory.store<std::uint32_t, std::endian::little>(dataAddress(quadword) + 4 * lane,
                                                                   m_s[lane].bits(), m_writer);
    }

    void runOther(VectorCode code) {
        using enum VectorCode;
        const std::uint32_t is = m_unit.vi[m_op.fs() % 16];
        const std::uint32_t it = m_unit.vi[m_op.ft() % 16];
        const Float sLane = m_s[m_op.bits(21, 2)];
        const Float tLane = m_t[m_op.bits(23, 2)];
        const Float isWidened = Float::ofBits(mips::signExtended<std::uint32_t>(m_unit.vi[m_op.fs() % 16]));
        // clang-format off
        switch (code) {
        case Iadd:  m_unit.setInteger(m_op.fd(), is + it); break;
        case Isub:  m_unit.setInteger(m_op.fd(), is - it); break;
        case Iand:  m_unit.setInteger(m_op.fd(), is & it); break;
        case Ior:   m_unit.setInteger(m_op.fd(), is | it); break;
        case Iaddi: m_unit.setInteger(m_op.ft(), is + smallImmediateOf(m_op)); break;
        case Mtir:  m_unit.setInteger(m_op.ft(), sLane.bits()); break;

        case Mfir:  setFt([&](unsigned) { return isWidened; }); break;
        case Move:  setFt([&](unsigned lane) { return m_s[lane]; }); break;
        case Mr32:  setFt([&](unsigned lane) { return m_s[(lane + 1) % 4]; }); break;
        case Abs:   setFt([&](unsigned lane) { return abs(m_s[lane]); }); break;
        case Itof0: case Itof4: case Itof12: case Itof15:
                    setFt([&](unsigned lane) { return fromFixed(m_s[lane]); }); break;
        case Ftoi0: case Ftoi4: case Ftoi12: case Ftoi15:
                    setFt([&](unsigned lane) { return toFixed(m_s[lane]); }); break;

        case Lqi:   loadVector(is); m_unit.setInteger(m_op.fs(), is + 1); break;
        case Lqd:   loadVector(is - 1); m_unit.setInteger(m_op.fs(), is - 1); break;
        case Sqi:   storeVector(it); m_unit.setInteger(m_op.ft(), it + 1); break;
        case Sqd:   storeVector(it - 1); m_unit.setInteger(m_op.ft(), it - 1); break;

        case Div:   m_unit.q = m_arithmetic.divide(sLane, tLane); break;
        case Sqrt:  m_unit.q = m_arithmetic.sqrt(tLane); break;
        case Rsqrt: m_unit.q = m_arithmetic.divideByRoot(sLane, tLane); break;
        case Clipw: clip(); break;
        case Nop: case Waitq: break;
        default:    stopAtUnknown();
        }
        // clang-format on
    }

    Vu0& m_unit;
    Instruction m_op;
    ps2::Arithmetic m_arithmetic;
    Memory& m_memory;
    Writer m_writer;
    Vector m_s; ///< Copies, since the target may be a source too.
    Vector m_t;
};

} // namespace

std::uint32_t Fpu::control(unsigned number) const {
    constexpr std::uint32_t revision = 0x2E30;
    constexpr std::uint32_t alwaysSet = 0x01000001;
    if (number != fpuRevision && number != fpuStatus)
        stopAtUnknown();
    return number == fpuRevision ? revision : alwaysSet | condition << conditionBit;
}

void Fpu::setControl(unsigned number, std::uint32_t value) {
    if (number != fpuStatus)
        stopAtUnknown();
    condition = value >> conditionBit & 1U;
}

void Fpu::execute(Instruction op, ps2::Arithmetic arithmetic) {
    constexpr unsigned onSingles = 0x10;
    constexpr unsigned onWords = 0x14;
    const Float s = f[op.fs()];
    const Float t = f[op.ft()];
    Float& d = f[op.fd()];
    if (op.rs() == onWords && op.function() == 0x20) { // cvt.s.w
        d = ps2::itof(mips::asSigned(s.bits()));
        return;
    }
    if (op.rs() != onSingles)
        stopAtUnknown();
    // clang-format off
    switch (op.function()) {
    case 0x00: d = arithmetic.add(s, t); break;                                     // add.s
    case 0x01: d = arithmetic.subtract(s, t); break;                                // sub.s
    case 0x02: d = arithmetic.multiply(s, t); break;                                // mul.s
    case 0x03: d = arithmetic.divide(s, t); break;                                  // div.s
    case 0x04: d = arithmetic.sqrt(t); break;                                       // sqrt.s: of ft, not fs
    case 0x05: d = abs(s); break;                                                   // abs.s
    case 0x06: d = s; break;                                                        // mov.s
    case 0x07: d = -s; break;                                                       // neg.s
    case 0x16: d = arithmetic.divideByRoot(s, t); break;                            // rsqrt.s
    case 0x18: accumulator = arithmetic.add(s, t); break;                           // adda.s
    case 0x19: accumulator = arithmetic.subtract(s, t); break;                      // suba.s
    case 0x1A: accumulator = arithmetic.multiply(s, t); break;                      // mula.s
    case 0x1C: d = arithmetic.multiplyAdd(accumulator, s, t); break;                // madd.s
    case 0x1D: d = arithmetic.multiplySubtract(accumulator, s, t); break;           // msub.s
    case 0x1E: accumulator = arithmetic.multiplyAdd(accumulator, s, t); break;      // madda.s
    case 0x1F: accumulator = arithmetic.multiplySubtract(accumulator, s, t); break; // msuba.s
    case 0x24: d = Float::ofBits(ps2::ftoi(s)); break;                              // cvt.w.s
    case 0x28: d = arithmetic.maximum(s, t); break;                                 // max.s
    case 0x29: d = arithmetic.minimum(s, t); break;                                 // min.s
    case 0x30: condition = 0; break;                                                // c.f.s
    case 0x32: condition = s == t ? 1 : 0; break;                                   // c.eq.s
    case 0x34: condition = s < t ? 1 : 0; break;                                    // c.lt.s
    case 0x36: condition = s <= t ? 1 : 0; break;                                   // c.le.s
    default:   stopAtUnknown();
    }
    // clang-format on
}

void Vu0::setVector(unsigned number, const Vector& value) {
    if (number != 0)
        vf[number] = value;
}

void Vu0::setInteger(unsigned number, std::uint32_t value) {
    if (number % 16 != 0)
        vi[number % 16] = static_cast<std::uint16_t>(value);
}

std::uint32_t Vu0::control(unsigned number) const {
    if (number < vi.size())
        return vi[number];
    // clang-format off
    switch (number) {
    case clipFlagsRegister: return clipFlags;
    case iRegister:         return i.bits();
    case qRegister:         return q.bits();
    case activityRegister:  return 0; // No microprogram ever runs.
    default:                stopAtUnknown();
    }
    // clang-format on
}

void Vu0::setControl(unsigned number, std::uint32_t value) {
    if (number < vi.size())
        setInteger(number, value);
    else if (number == clipFlagsRegister)
        clipFlags = value & clipFlagsMask;
    else if (number == iRegister)
        i = Float::ofBits(value);
    else if (number == qRegister)
        q = Float::ofBits(value);
    else if (number != statusFlagsRegister)
        stopAtUnknown();
}

void Vu0::execute(Instruction op, ps2::Arithmetic arithmetic, Memory& memory, Writer writer) {
    VectorCommand(*this, op, arithmetic, memory, writer).run();
}

Quad loadQuad(const Memory& memory, Address address) {
    return {memory.load<std::uint64_t, std::endian::little>(address & ~15U),
            memory.load<std::uint64_t, std::endian::little>((address & ~15U) + 8)};
}

void storeQuad(Memory& memory, Address address, const Quad& value, Writer writer) {
    memory.store<std::uint64_t, std::endian::little>(address & ~15U, value[0], writer);
    memory.store<std::uint64_t, std::endian::little>((address & ~15U) + 8, value[1], writer);
}

} // namespace camscope::guest::r5900
