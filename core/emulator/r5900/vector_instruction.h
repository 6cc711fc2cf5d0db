#pragma once

#include "core/emulator/mips/instruction.h"

#include <optional>

namespace camscope::guest::r5900 {

/// A command to VU0. Its code is the low six bits; where those are 0x3C or more, it is 0x40 plus seven
/// others.
// clang-format off
enum class VectorCode : std::uint8_t {
    Iadd    = 0x30, Isub    = 0x31, Iaddi   = 0x32,
    Iand    = 0x34, Ior     = 0x35,
    Callms  = 0x38, Callmsr = 0x39,
    Itof0   = 0x50, Itof4   = 0x51, Itof12  = 0x52, Itof15  = 0x53,
    Ftoi0   = 0x54, Ftoi4   = 0x55, Ftoi12  = 0x56, Ftoi15  = 0x57,
    Abs     = 0x5D, Clipw   = 0x5F,
    Nop     = 0x6F,
    Move    = 0x70, Mr32    = 0x71,
    Lqi     = 0x74, Sqi     = 0x75, Lqd     = 0x76, Sqd     = 0x77,
    Div     = 0x78, Sqrt    = 0x79, Rsqrt   = 0x7A, Waitq   = 0x7B,
    Mtir    = 0x7C, Mfir    = 0x7D,
};
// clang-format on

constexpr VectorCode vectorCodeOf(mips::Instruction op) {
    return static_cast<VectorCode>(op.function() < 0x3C ? op.function()
                                                        : 0x40 + (op.fd() << 2U | op.bits(0, 2)));
}

/// Lane 0 is x.
constexpr bool writesLane(mips::Instruction op, unsigned lane) {
    return op.bit(24 - lane);
}

/// For vitof and vftoi: how many of the integer's bits are its fraction.
constexpr int fixedPointBitsOf(mips::Instruction op) {
    return std::array{0, 4, 12, 15}[op.bits(0, 2)];
}

/// For viaddi: five bits with a sign.
constexpr int smallImmediateOf(mips::Instruction op) {
    return static_cast<int>(op.fd() ^ 16U) - 16;
}

/// The commands that combine each lane of fs with a second operand, which are most of them.
struct VectorArithmetic {
    enum class Operation : std::uint8_t { Add, Sub, Madd, Msub, Max, Mini, Mul };

    /// Outer is for a cross product: it takes fs as yzx and ft as zxy.
    enum class Operand : std::uint8_t { X, Y, Z, W, Q, I, Lanes, Outer };

    Operation operation{};
    Operand operand{};
    bool toAccumulator = false;
};

constexpr std::optional<VectorArithmetic> vectorArithmeticOf(VectorCode vectorCode) {
    using enum VectorArithmetic::Operation;
    using enum VectorArithmetic::Operand;
    constexpr unsigned firstListed = 0x1C;
    // clang-format off
    constexpr std::array<VectorArithmetic, 20> listed{{
        {Mul, Q},     {Max, I},      {Mul, I},      {Mini, I},
        {Add, Q},     {Madd, Q},     {Add, I},      {Madd, I},
        {Sub, Q},     {Msub, Q},     {Sub, I},      {Msub, I},
        {Add, Lanes}, {Madd, Lanes}, {Mul, Lanes},  {Max, Lanes},
        {Sub, Lanes}, {Msub, Lanes}, {Msub, Outer}, {Mini, Lanes},
    }};
    // clang-format on

    // Codes from 0x40 repeat those from 0 with the accumulator as their target.
    const bool toAccumulator = static_cast<unsigned>(vectorCode) >= 0x40;
    const unsigned code = static_cast<unsigned>(vectorCode) - (toAccumulator ? 0x40 : 0);
    if (code >= firstListed + listed.size())
        return std::nullopt;
    VectorArithmetic found = code >= firstListed
                                 ? listed[code - firstListed]
                                 : VectorArithmetic{static_cast<VectorArithmetic::Operation>(code / 4),
                                                    static_cast<VectorArithmetic::Operand>(code % 4)};
    found.toAccumulator = toAccumulator;
    if (toAccumulator && (found.operation == Max || found.operation == Mini))
        return std::nullopt;
    if (toAccumulator && found.operand == Outer)
        found.operation = Mul;
    return found;
}

} // namespace camscope::guest::r5900
