#include "core/emulator/mips/mnemonics.h"

#include "core/emulator/r5900/multimedia.h"

#include <algorithm>
#include <span>

namespace camscope::guest::mips {
namespace {

/// The bits that tell an instruction. As in the interpreters, unused fields are ignored.
struct Pattern {
    std::uint32_t mask = 0;
    std::uint32_t bits = 0;

    constexpr Pattern with(unsigned lowest, unsigned count, unsigned value) const {
        return {mask | ((1U << count) - 1) << lowest, bits | value << lowest};
    }
};

struct Entry {
    Pattern pattern;
    Mnemonic mnemonic;
};

// clang-format off
constexpr Pattern primary(unsigned opcode)     { return Pattern{}.with(26, 6, opcode); }
constexpr Pattern special(unsigned function)   { return primary(0x00).with(0, 6, function); }
constexpr Pattern regImm(unsigned rt)          { return primary(0x01).with(16, 5, rt); }
constexpr Pattern cop0(unsigned rs)            { return primary(0x10).with(21, 5, rs); }
constexpr Pattern cop1(unsigned rs)            { return primary(0x11).with(21, 5, rs); }
constexpr Pattern cop2(unsigned rs)            { return primary(0x12).with(21, 5, rs); }
constexpr Pattern mmi(unsigned function)       { return primary(0x1C).with(0, 6, function); }
constexpr Pattern kernel(unsigned function)    { return cop0(0x10).with(0, 6, function); }
constexpr Pattern onCondition(unsigned rt)     { return cop1(0x08).with(16, 5, rt); }
constexpr Pattern onSingles(unsigned function) { return cop1(0x10).with(0, 6, function); }
constexpr Pattern onWords(unsigned function)   { return cop1(0x14).with(0, 6, function); }

/// Shorter names for special cases. They come first.
constexpr auto idioms = std::to_array<Entry>({
    {{UINT32_MAX, 0}, {"nop", ""}},
    {special(0x25).with(16, 5, 0), {"move", "d,s"}},
    {special(0x09).with(11, 5, reg::link), {"jalr", "s"}},
    {primary(0x09).with(21, 5, 0), {"li", "t,i"}},
    {primary(0x04).with(16, 10, 0), {"b", "b"}},
    {primary(0x04).with(16, 5, 0), {"beqz", "s,b"}},
    {primary(0x05).with(16, 5, 0), {"bnez", "s,b"}},
});

constexpr auto common = std::to_array<Entry>({
    {primary(0x02), {"j", "j"}},                    {primary(0x03), {"jal", "j"}},
    {primary(0x04), {"beq", "s,t,b"}},              {primary(0x05), {"bne", "s,t,b"}},
    {primary(0x06), {"blez", "s,b"}},               {primary(0x07), {"bgtz", "s,b"}},
    {primary(0x08), {"addi", "t,s,i"}},             {primary(0x09), {"addiu", "t,s,i"}},
    {primary(0x0A), {"slti", "t,s,i"}},             {primary(0x0B), {"sltiu", "t,s,i"}},
    {primary(0x0C), {"andi", "t,s,u"}},             {primary(0x0D), {"ori", "t,s,u"}},
    {primary(0x0E), {"xori", "t,s,u"}},             {primary(0x0F), {"lui", "t,u"}},
    {primary(0x20), {"lb", "t,m"}},                 {primary(0x21), {"lh", "t,m"}},
    {primary(0x22), {"lwl", "t,m"}},                {primary(0x23), {"lw", "t,m"}},
    {primary(0x24), {"lbu", "t,m"}},                {primary(0x25), {"lhu", "t,m"}},
    {primary(0x26), {"lwr", "t,m"}},                {primary(0x28), {"sb", "t,m"}},
    {primary(0x29), {"sh", "t,m"}},                 {primary(0x2A), {"swl", "t,m"}},
    {primary(0x2B), {"sw", "t,m"}},                 {primary(0x2E), {"swr", "t,m"}},

    {special(0x00), {"sll", "d,t,h"}},              {special(0x02), {"srl", "d,t,h"}},
    {special(0x03), {"sra", "d,t,h"}},              {special(0x04), {"sllv", "d,t,s"}},
    {special(0x06), {"srlv", "d,t,s"}},             {special(0x07), {"srav", "d,t,s"}},
    {special(0x08), {"jr", "s"}},                   {special(0x09), {"jalr", "d,s"}},
    {special(0x0C), {"syscall", ""}},               {special(0x0D), {"break", ""}},
    {special(0x10), {"mfhi", "d"}},                 {special(0x12), {"mflo", "d"}},
    {special(0x11), {"mthi", "s"}},                 {special(0x13), {"mtlo", "s"}},
    {special(0x18), {"mult", "s,t"}},               {special(0x19), {"multu", "s,t"}},
    {special(0x1A), {"div", "s,t"}},                {special(0x1B), {"divu", "s,t"}},
    {special(0x20), {"add", "d,s,t"}},              {special(0x21), {"addu", "d,s,t"}},
    {special(0x22), {"sub", "d,s,t"}},              {special(0x23), {"subu", "d,s,t"}},
    {special(0x24), {"and", "d,s,t"}},              {special(0x25), {"or", "d,s,t"}},
    {special(0x26), {"xor", "d,s,t"}},              {special(0x27), {"nor", "d,s,t"}},
    {special(0x2A), {"slt", "d,s,t"}},              {special(0x2B), {"sltu", "d,s,t"}},

    {cop0(0x00), {"mfc0", "t,c"}},                  {cop0(0x04), {"mtc0", "t,c"}},
});

constexpr auto r3000Only = std::to_array<Entry>({
    {special(0x21).with(16, 5, 0), {"move", "d,s"}},
    // Only these bits of rt count.
    {regImm(0x10), {"bltzal", "s,b"}},              {primary(0x01).with(16, 1, 0), {"bltz", "s,b"}},
    {regImm(0x11), {"bgezal", "s,b"}},              {primary(0x01).with(16, 1, 1), {"bgez", "s,b"}},

    {cop2(0x00), {"mfc2", "t,c"}},                  {cop2(0x02), {"cfc2", "t,c"}},
    {cop2(0x04), {"mtc2", "t,c"}},                  {cop2(0x06), {"ctc2", "t,c"}},
    {primary(0x32), {"lwc2", "k,m"}},               {primary(0x3A), {"swc2", "k,m"}},
    {kernel(0x10), {"rfe", ""}},
});

constexpr auto r5900Only = std::to_array<Entry>({
    {special(0x2D).with(16, 5, 0), {"move", "d,s"}},
    {special(0x18).with(11, 5, 0), {"mult", "s,t"}},
    {special(0x19).with(11, 5, 0), {"multu", "s,t"}},

    {primary(0x14), {"beql", "s,t,b"}},             {primary(0x15), {"bnel", "s,t,b"}},
    {primary(0x16), {"blezl", "s,b"}},              {primary(0x17), {"bgtzl", "s,b"}},
    {primary(0x18), {"daddi", "t,s,i"}},            {primary(0x19), {"daddiu", "t,s,i"}},
    {primary(0x1A), {"ldl", "t,m"}},                {primary(0x1B), {"ldr", "t,m"}},
    {primary(0x1E), {"lq", "t,m"}},                 {primary(0x1F), {"sq", "t,m"}},
    {primary(0x27), {"lwu", "t,m"}},                {primary(0x2C), {"sdl", "t,m"}},
    {primary(0x2D), {"sdr", "t,m"}},                {primary(0x37), {"ld", "t,m"}},
    {primary(0x3F), {"sd", "t,m"}},                 {primary(0x2F), {"cache", "n,m"}},
    {primary(0x33), {"pref", "n,m"}},               {primary(0x31), {"lwc1", "T,m"}},
    {primary(0x39), {"swc1", "T,m"}},               {primary(0x36), {"lqc2", "W,m"}},
    {primary(0x3E), {"sqc2", "W,m"}},

    {special(0x0A), {"movz", "d,s,t"}},             {special(0x0B), {"movn", "d,s,t"}},
    {special(0x18), {"mult", "d,s,t"}},             {special(0x19), {"multu", "d,s,t"}},
    {special(0x2C), {"dadd", "d,s,t"}},             {special(0x2D), {"daddu", "d,s,t"}},
    {special(0x2E), {"dsub", "d,s,t"}},             {special(0x2F), {"dsubu", "d,s,t"}},
    {special(0x14), {"dsllv", "d,t,s"}},            {special(0x16), {"dsrlv", "d,t,s"}},
    {special(0x17), {"dsrav", "d,t,s"}},            {special(0x0F), {"sync", ""}},
    {special(0x28), {"mfsa", "d"}},                 {special(0x29), {"mtsa", "s"}},
    {special(0x30), {"tge", "s,t"}},                {special(0x31), {"tgeu", "s,t"}},
    {special(0x32), {"tlt", "s,t"}},                {special(0x33), {"tltu", "s,t"}},
    {special(0x34), {"teq", "s,t"}},                {special(0x36), {"tne", "s,t"}},
    {special(0x38), {"dsll", "d,t,h"}},             {special(0x3A), {"dsrl", "d,t,h"}},
    {special(0x3B), {"dsra", "d,t,h"}},             {special(0x3C), {"dsll32", "d,t,h"}},
    {special(0x3E), {"dsrl32", "d,t,h"}},           {special(0x3F), {"dsra32", "d,t,h"}},

    {regImm(0x00), {"bltz", "s,b"}},                {regImm(0x01), {"bgez", "s,b"}},
    {regImm(0x02), {"bltzl", "s,b"}},               {regImm(0x03), {"bgezl", "s,b"}},
    {regImm(0x10), {"bltzal", "s,b"}},              {regImm(0x11), {"bgezal", "s,b"}},
    {regImm(0x12), {"bltzall", "s,b"}},             {regImm(0x13), {"bgezall", "s,b"}},
    {regImm(0x08), {"tgei", "s,i"}},                {regImm(0x09), {"tgeiu", "s,i"}},
    {regImm(0x0A), {"tlti", "s,i"}},                {regImm(0x0B), {"tltiu", "s,i"}},
    {regImm(0x0C), {"teqi", "s,i"}},                {regImm(0x0E), {"tnei", "s,i"}},
    {regImm(0x18), {"mtsab", "s,i"}},               {regImm(0x19), {"mtsah", "s,i"}},

    {mmi(0x00), {"madd", "d,s,t"}},                 {mmi(0x01), {"maddu", "d,s,t"}},
    {mmi(0x20), {"madd1", "d,s,t"}},                {mmi(0x21), {"maddu1", "d,s,t"}},
    {mmi(0x18), {"mult1", "d,s,t"}},                {mmi(0x19), {"multu1", "d,s,t"}},
    {mmi(0x1A), {"div1", "s,t"}},                   {mmi(0x1B), {"divu1", "s,t"}},
    {mmi(0x10), {"mfhi1", "d"}},                    {mmi(0x12), {"mflo1", "d"}},
    {mmi(0x11), {"mthi1", "s"}},                    {mmi(0x13), {"mtlo1", "s"}},

    {kernel(0x18), {"eret", ""}},                   {kernel(0x38), {"ei", ""}},
    {kernel(0x39), {"di", ""}},

    {cop1(0x00), {"mfc1", "t,S"}},                  {cop1(0x04), {"mtc1", "t,S"}},
    {cop1(0x02), {"cfc1", "t,c"}},                  {cop1(0x06), {"ctc1", "t,c"}},
    {onCondition(0x00), {"bc1f", "b"}},             {onCondition(0x01), {"bc1t", "b"}},
    {onCondition(0x02), {"bc1fl", "b"}},            {onCondition(0x03), {"bc1tl", "b"}},
    {onSingles(0x00), {"add.s", "D,S,T"}},          {onSingles(0x01), {"sub.s", "D,S,T"}},
    {onSingles(0x02), {"mul.s", "D,S,T"}},          {onSingles(0x03), {"div.s", "D,S,T"}},
    {onSingles(0x16), {"rsqrt.s", "D,S,T"}},        {onSingles(0x1C), {"madd.s", "D,S,T"}},
    {onSingles(0x1D), {"msub.s", "D,S,T"}},         {onSingles(0x28), {"max.s", "D,S,T"}},
    {onSingles(0x29), {"min.s", "D,S,T"}},          {onSingles(0x04), {"sqrt.s", "D,T"}},
    {onSingles(0x05), {"abs.s", "D,S"}},            {onSingles(0x06), {"mov.s", "D,S"}},
    {onSingles(0x07), {"neg.s", "D,S"}},            {onSingles(0x24), {"cvt.w.s", "D,S"}},
    {onSingles(0x18), {"adda.s", "S,T"}},           {onSingles(0x19), {"suba.s", "S,T"}},
    {onSingles(0x1A), {"mula.s", "S,T"}},           {onSingles(0x1E), {"madda.s", "S,T"}},
    {onSingles(0x1F), {"msuba.s", "S,T"}},          {onSingles(0x30), {"c.f.s", "S,T"}},
    {onSingles(0x32), {"c.eq.s", "S,T"}},           {onSingles(0x34), {"c.lt.s", "S,T"}},
    {onSingles(0x36), {"c.le.s", "S,T"}},           {onWords(0x20), {"cvt.s.w", "D,S"}},

    {cop2(0x01), {"qmfc2", "t,V"}},                 {cop2(0x05), {"qmtc2", "t,V"}},
    {cop2(0x02), {"cfc2", "t,I"}},                  {cop2(0x06), {"ctc2", "t,I"}},
});
// clang-format on

std::optional<Mnemonic> findIn(std::span<const Entry> entries, Instruction op) {
    const auto found = std::ranges::find_if(
        entries, [&](const Entry& entry) { return (op.word & entry.pattern.mask) == entry.pattern.bits; });
    return found == entries.end() ? std::nullopt : std::optional(found->mnemonic);
}

} // namespace

std::optional<Mnemonic> findMnemonic(Console console, Instruction op) {
    using Entries = std::span<const Entry>;
    const bool isR5900 = infoOf(console).processor == Processor::R5900;
    for (const Entries entries : {Entries(idioms), isR5900 ? Entries(r5900Only) : r3000Only, Entries(common)})
        if (const auto found = findIn(entries, op))
            return found;
    if (isR5900 && op.opcode() == Opcode::Mmi)
        if (const auto* found = r5900::findMultimedia(op))
            return Mnemonic{found->name, found->operands};
    return std::nullopt;
}

} // namespace camscope::guest::mips
