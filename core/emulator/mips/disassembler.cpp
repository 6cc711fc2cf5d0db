#include "core/emulator/mips/disassembler.h"

#include "core/emulator/mips/mnemonics.h"
#include "core/emulator/r5900/vector_instruction.h"

#include <fmt/format.h>

namespace camscope::guest {
namespace {

using mips::Instruction;
using r5900::VectorArithmetic;
using r5900::VectorCode;

constexpr std::string_view laneNames = "xyzw";

std::string numbered(std::string_view prefix, std::int64_t number) {
    return fmt::format("{}{}", prefix, number);
}

std::string hex(std::uint32_t number, int digits) {
    return fmt::format("0x{:0{}x}", number, digits);
}

std::string operandText(char letter, Instruction op, Address at) {
    // clang-format off
    switch (letter) {
    case 'd': return std::string(mipsRegisterNames[op.rd()]);
    case 's': return std::string(mipsRegisterNames[op.rs()]);
    case 't': return std::string(mipsRegisterNames[op.rt()]);
    case 'D': return numbered("f", op.fd());
    case 'S': return numbered("f", op.fs());
    case 'T': return numbered("f", op.ft());
    case 'c': return numbered("$", op.rd());
    case 'k': return numbered("$", op.rt());
    case 'V': return numbered("vf", op.rd());
    case 'W': return numbered("vf", op.rt());
    case 'I': return numbered("vi", op.rd());
    case 'h': return numbered("", op.shift());
    case 'n': return numbered("", op.rt());
    case 'i': return numbered("", op.offset());
    case 'u': return hex(op.immediate(), 1);
    case 'b': return hex(op.branchTarget(at + 4), 8);
    case 'j': return hex(op.jumpTarget(at + 4), 8);
    case 'm': return fmt::format("{}({})", op.offset(), mipsRegisterNames[op.rs()]);
    default:  return ", ";
    }
    // clang-format on
}

std::string textOf(mips::Mnemonic mnemonic, Instruction op, Address at) {
    std::string text(mnemonic.name);
    if (!mnemonic.operands.empty())
        text += ' ';
    for (const char letter : mnemonic.operands)
        text += operandText(letter, op, at);
    return text;
}

/// Empty if it is unknown.
std::string gteCommand(Instruction op) {
    constexpr auto names = std::to_array<std::pair<unsigned, std::string_view>>(
        {{0x01, "rtps"}, {0x06, "nclip"}, {0x0C, "op"},   {0x10, "dpcs"}, {0x11, "intpl"}, {0x12, "mvmva"},
         {0x13, "ncds"}, {0x14, "cdp"},   {0x16, "ncdt"}, {0x1B, "nccs"}, {0x1C, "cc"},    {0x1E, "ncs"},
         {0x20, "nct"},  {0x28, "sqr"},   {0x29, "dcpl"}, {0x2A, "dpct"}, {0x2D, "avsz3"}, {0x2E, "avsz4"},
         {0x30, "rtpt"}, {0x3D, "gpf"},   {0x3E, "gpl"},  {0x3F, "ncct"}});
    for (const auto& [function, name] : names) {
        if (function != op.function())
            continue;
        const std::string choices = name == "mvmva" ? fmt::format(", mx={}, v={}, cv={}", op.bits(17, 2),
                                                                  op.bits(15, 2), op.bits(13, 2))
                                                    : "";
        return fmt::format("{} sf={}{}, lm={}", name, op.bits(19, 1), choices, op.bits(10, 1));
    }
    return {};
}

std::string laneSuffix(Instruction op) {
    std::string suffix = ".";
    for (unsigned lane = 0; lane < 4; ++lane)
        if (r5900::writesLane(op, lane))
            suffix += laneNames[lane];
    return suffix;
}

std::string vectorArithmetic(VectorArithmetic form, Instruction op) {
    using enum VectorArithmetic::Operand;
    constexpr std::array<std::string_view, 7> operations{"add", "sub", "madd", "msub", "max", "mini", "mul"};
    constexpr std::array<std::string_view, 8> suffixes{"x", "y", "z", "w", "q", "i", "", ""};
    const std::string_view suffix = suffixes[static_cast<std::size_t>(form.operand)];
    const std::string second = form.operand == Q   ? "Q"
                               : form.operand == I ? "I"
                                                   : numbered("vf", op.ft()) + std::string(suffix);
    return fmt::format("v{}{}{}{}{} {}, vf{}, {}", form.operand == Outer ? "op" : "",
                       operations[static_cast<std::size_t>(form.operation)], form.toAccumulator ? "a" : "",
                       suffix, laneSuffix(op), form.toAccumulator ? "ACC" : numbered("vf", op.fd()), op.fs(),
                       second);
}

/// Empty if it is unknown.
std::string vectorCommand(Instruction op) {
    using enum VectorCode;
    const VectorCode code = r5900::vectorCodeOf(op);
    if (const auto form = r5900::vectorArithmeticOf(code))
        return vectorArithmetic(*form, op);

    const unsigned s = op.fs();
    const unsigned t = op.ft();
    const std::string lanes = laneSuffix(op);
    const std::string sLane = numbered("vf", s) + laneNames[op.bits(21, 2)];
    const std::string tLane = numbered("vf", t) + laneNames[op.bits(23, 2)];
    const auto onIntegers = [&](std::string_view name) {
        return fmt::format("{} vi{}, vi{}, vi{}", name, op.fd(), s, t);
    };
    const auto onLanes = [&](std::string_view name) {
        return fmt::format("{}{} vf{}, vf{}", name, lanes, t, s);
    };
    // clang-format off
    switch (code) {
    case Iadd:    return onIntegers("viadd");
    case Isub:    return onIntegers("visub");
    case Iand:    return onIntegers("viand");
    case Ior:     return onIntegers("vior");
    case Iaddi:   return fmt::format("viaddi vi{}, vi{}, {}", t, s, r5900::smallImmediateOf(op));
    case Mtir:    return fmt::format("vmtir vi{}, {}", t, sLane);
    case Mfir:    return fmt::format("vmfir{} vf{}, vi{}", lanes, t, s);
    case Move:    return onLanes("vmove");
    case Mr32:    return onLanes("vmr32");
    case Abs:     return onLanes("vabs");
    case Itof0: case Itof4: case Itof12: case Itof15:
                  return onLanes(numbered("vitof", r5900::fixedPointBitsOf(op)));
    case Ftoi0: case Ftoi4: case Ftoi12: case Ftoi15:
                  return onLanes(numbered("vftoi", r5900::fixedPointBitsOf(op)));
    case Lqi:     return fmt::format("vlqi{} vf{}, (vi{}++)", lanes, t, s);
    case Lqd:     return fmt::format("vlqd{} vf{}, (--vi{})", lanes, t, s);
    case Sqi:     return fmt::format("vsqi{} vf{}, (vi{}++)", lanes, s, t);
    case Sqd:     return fmt::format("vsqd{} vf{}, (--vi{})", lanes, s, t);
    case Div:     return fmt::format("vdiv Q, {}, {}", sLane, tLane);
    case Sqrt:    return fmt::format("vsqrt Q, {}", tLane);
    case Rsqrt:   return fmt::format("vrsqrt Q, {}, {}", sLane, tLane);
    case Clipw:   return fmt::format("vclipw{} vf{}, vf{}w", lanes, s, t);
    case Nop:     return "vnop";
    case Waitq:   return "vwaitq";
    case Callms:  return "vcallms " + hex(8 * op.bits(6, 15), 1);
    case Callmsr: return "vcallmsr vi27";
    default:      return {};
    }
    // clang-format on
}

} // namespace

std::string disassembleMips(Console console, std::uint32_t word, Address at) {
    const Instruction op{word};
    std::string text;
    if (op.opcode() == mips::Opcode::Cop2 && op.isCommand())
        text = infoOf(console).processor == Processor::R5900 ? vectorCommand(op) : gteCommand(op);
    else if (const auto mnemonic = mips::findMnemonic(console, op))
        text = textOf(*mnemonic, op, at);
    return text.empty() ? ".word " + hex(word, 8) : text;
}

} // namespace camscope::guest
