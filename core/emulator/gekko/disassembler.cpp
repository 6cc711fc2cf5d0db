#include "core/emulator/gekko/disassembler.h"

#include "core/emulator/gekko/instruction.h"

#include <fmt/format.h>

#include <optional>

namespace camscope::guest {
namespace {

using gekko::Instruction;
using gekko::Op;

struct Spelling {
    std::string name;
    std::string_view operands;
};

constexpr std::array<std::string_view, 4> whenSet{"lt", "gt", "eq", "so"};
constexpr std::array<std::string_view, 4> whenClear{"ge", "le", "ne", "ns"};

std::string numbered(std::string_view prefix, std::uint32_t number) {
    return fmt::format("{}{}", prefix, static_cast<std::int32_t>(number));
}

std::string conditionBit(std::uint32_t number) {
    return number < 4 ? std::string(whenSet[number])
                      : fmt::format("4*cr{}+{}", number / 4, whenSet[number % 4]);
}

std::string baseRegister(Instruction i) {
    return i.a() == 0 ? "0" : numbered("r", i.a());
}

/// What each letter of a definition's operands stands for. An operand that may be left out gives nothing.
std::string operandOf(char letter, Instruction i, Address at) {
    switch (letter) {
    case 'D':
        return numbered("r", i.d());
    case 'A':
        return numbered("r", i.a());
    case 'B':
        return numbered("r", i.b());
    case 'O':
        return baseRegister(i);
    case 'd':
        return numbered("f", i.d());
    case 'a':
        return numbered("f", i.a());
    case 'b':
        return numbered("f", i.b());
    case 'c':
        return numbered("f", i.c());

    case 'I':
        return numbered("", i.immediate());
    case 'U':
        return numbered("", i.unsignedImmediate());
    case 'M':
        return fmt::format("{}({})", numbered("", i.immediate()), baseRegister(i));
    case 'Q':
        return fmt::format("{}(r{}), {}, {}", numbered("", i.signedBits(12)), i.a(), i.bits(15, 1),
                           i.bits(12, 3));
    case 'q':
        return fmt::format("{}, {}", i.bits(10, 1), i.bits(7, 3));
    case 'N':
        return numbered("", i.b() == 0 ? 32 : i.b());
    case 'S':
        return numbered("", i.specialRegister());
    case 'g':
        return numbered("", i.specialRegister() - gekko::FirstGqr);
    case 'J':
        return fmt::format("0x{:08x}", i.target(at, 26));
    case 'j':
        return fmt::format("0x{:08x}", i.target(at, 16));

    case 'K':
        return numbered("cr", i.crD());
    case 'L':
        return numbered("cr", i.crS());
    case 'k':
        return i.crD() == 0 ? "" : numbered("cr", i.crD());
    case 'l':
        return i.crS() == 0 ? "" : numbered("cr", i.crS());
    case 'x':
        return conditionBit(i.d());
    case 'y':
        return conditionBit(i.a());
    case 'z':
        return conditionBit(i.b());
    case 'F':
        return numbered("", i.bits(12, 8));
    case 'G':
        return numbered("", i.bits(17, 8));

    // The five fields of five bits from the left, and then some smaller ones, as plain numbers.
    case '1':
        return numbered("", i.d());
    case '2':
        return numbered("", i.a());
    case '3':
        return numbered("", i.b());
    case '4':
        return numbered("", i.maskBegin());
    case '5':
        return numbered("", i.maskEnd());
    case '6':
        return numbered("", i.crD());
    case '7':
        return numbered("", i.bits(12, 4));
    default:
        return numbered("", 31 - i.maskEnd()); // '8'
    }
}

/// `kind` is "", "lr" or "ctr". The bit that hints at the likelier way is not shown.
Spelling conditionalBranch(Instruction i, std::string_view kind) {
    const bool counts = i.counts() && kind != "ctr";
    std::string test;
    std::string_view operands = "j";
    if (counts)
        test = i.wantsCountZero() ? "dz" : "dnz";
    if (counts && i.testsCondition()) {
        test += i.wantsConditionSet() ? 't' : 'f';
        operands = "yj";
    } else if (i.testsCondition()) {
        test = (i.wantsConditionSet() ? whenSet : whenClear)[i.a() % 4];
        operands = "lj";
    } else if (!counts && kind.empty()) {
        test = "c";
        operands = "1yj";
    }
    operands.remove_suffix(kind.empty() ? 0 : 1);
    return {
        fmt::format("b{}{}{}{}", test, kind, i.links() ? "l" : "", kind.empty() && i.isAbsolute() ? "a" : ""),
        operands};
}

std::optional<Spelling> simplerRotation(Instruction i) {
    const bool fromTop = i.maskBegin() == 0;
    const bool toBottom = i.maskEnd() == 31;
    if (fromTop && toBottom)
        return Spelling{"rotlwi", "AD3"};
    if (i.b() == 0 && toBottom)
        return Spelling{"clrlwi", "AD4"};
    if (i.b() == 0 && fromTop)
        return Spelling{"clrrwi", "AD8"};
    if (fromTop && i.b() + i.maskEnd() == 31)
        return Spelling{"slwi", "AD3"};
    if (toBottom && i.b() + i.maskBegin() == 32)
        return Spelling{"srwi", "AD4"};
    return std::nullopt;
}

std::optional<Spelling> simplerMove(Instruction i, bool isFrom) {
    const std::string move = isFrom ? "mf" : "mt";
    const std::uint32_t number = i.specialRegister();
    if (number == gekko::Xer || number == gekko::Lr || number == gekko::Ctr)
        return Spelling{move + (number == gekko::Xer ? "xer" : number == gekko::Lr ? "lr" : "ctr"), "D"};
    if (number - gekko::FirstGqr < 8)
        return Spelling{move + "gqr", isFrom ? "Dg" : "gD"};
    return std::nullopt;
}

std::optional<Spelling> when(bool condition, std::string_view name, std::string_view operands) {
    return condition ? std::optional(Spelling{std::string(name), operands}) : std::nullopt;
}

std::optional<Spelling> simplerLogic(std::string_view name, Instruction i) {
    if (name == "crxor" || name == "creqv")
        return when(i.d() == i.a() && i.a() == i.b(), name == "crxor" ? "crclr" : "crset", "x");
    return when((name == "cror" || name == "crnor") && i.a() == i.b(), name == "cror" ? "crmove" : "crnot",
                "xy");
}

std::optional<Spelling> simplerTrap(Instruction i, bool isImmediate) {
    constexpr auto conditions = std::to_array<std::pair<std::uint32_t, std::string_view>>({{1, "lgt"},
                                                                                           {2, "llt"},
                                                                                           {4, "eq"},
                                                                                           {5, "lge"},
                                                                                           {6, "lle"},
                                                                                           {8, "gt"},
                                                                                           {12, "ge"},
                                                                                           {16, "lt"},
                                                                                           {20, "le"},
                                                                                           {24, "ne"},
                                                                                           {31, "u"}});
    for (const auto& [bits, name] : conditions) {
        if (bits == i.d())
            return Spelling{fmt::format("tw{}{}", name, isImmediate ? "i" : ""), isImmediate ? "AI" : "AB"};
    }
    return std::nullopt;
}

/// The simplified mnemonic that people know the instruction by, if there is one.
std::optional<Spelling> simpler(const gekko::Definition& definition, Instruction i) {
    switch (definition.op) {
    case Op::B:
        return Spelling{fmt::format("b{}{}", i.links() ? "l" : "", i.isAbsolute() ? "a" : ""), "J"};
    case Op::Bc:
        return conditionalBranch(i, "");
    case Op::Bclr:
        return conditionalBranch(i, "lr");
    case Op::Bcctr:
        return conditionalBranch(i, "ctr");
    case Op::Addi:
        return when(i.a() == 0, "li", "DI");
    case Op::Addis:
        return when(i.a() == 0, "lis", "DI");
    case Op::Ori:
        return when(i.bits(0, 26) == 0, "nop", "");
    case Op::Or:
        return when(i.d() == i.b(), "mr", "AD");
    case Op::Nor:
        return when(i.d() == i.b(), "not", "AD");
    case Op::Rlwinm:
        return simplerRotation(i);
    case Op::Rlwnm:
        return when(i.maskBegin() == 0 && i.maskEnd() == 31, "rotlw", "ADB");
    case Op::Tw:
        return i.bits(11, 15) == 31U << 10U ? Spelling{"trap", ""} : simplerTrap(i, false);
    case Op::Twi:
        return simplerTrap(i, true);
    case Op::CrLogic:
        return simplerLogic(definition.name, i);
    case Op::Mtcrf:
        return when(i.bits(12, 8) == 0xFF, "mtcr", "D");
    case Op::Mfspr:
        return simplerMove(i, true);
    case Op::Mtspr:
        return simplerMove(i, false);
    default:
        return std::nullopt;
    }
}

} // namespace

std::string disassembleGekko(std::uint32_t word, Address at) {
    const Instruction i{word};
    const gekko::Definition* definition = gekko::definitionOf(i);
    if (definition == nullptr)
        return fmt::format(".long 0x{:08x}", word);

    auto [text, operands] =
        simpler(*definition, i).value_or(Spelling{std::string(definition->name), definition->operands});
    if (definition->encoding.mayNoteOverflow && i.notesOverflow())
        text += 'o';
    if (definition->encoding.mayRecord && i.records())
        text += '.';
    std::string_view separator = " ";
    for (const char letter : operands) {
        if (const std::string operand = operandOf(letter, i, at); !operand.empty()) {
            text.append(separator).append(operand);
            separator = ", ";
        }
    }
    return text;
}

} // namespace camscope::guest
