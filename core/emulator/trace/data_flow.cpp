#include "core/emulator/trace/data_flow.h"

#include "core/base/text.h"

#include <algorithm>

namespace camscope::guest {
namespace {

using Names = std::vector<std::string>;

/// An instruction's text, taken apart.
struct Written {
    std::string name;
    Names registers; ///< Those outside brackets, in order.
    DataFlow operands;

    /// `globs` has spaces between them.
    bool is(std::string_view globs) const {
        while (!globs.empty()) {
            if (matchesGlob(takeUpTo(globs, " "), name))
                return true;
        }
        return false;
    }

    /// The register at `place` is written, and the others are read.
    void setResult(std::optional<std::size_t> place) {
        for (std::size_t i = 0; i < registers.size(); ++i)
            (i == place ? operands.writes : operands.reads).push_back(registers[i]);
    }

    void addIf(std::string_view globs, const Names& reads, const Names& writes) {
        if (!is(globs))
            return;
        operands.reads.insert(operands.reads.end(), reads.begin(), reads.end());
        operands.writes.insert(operands.writes.end(), writes.begin(), writes.end());
    }
};

/// Empty unless `word` names a register.
std::string registerIn(std::string_view word) {
    if (word.starts_with('$'))
        return "gte";
    if (word.starts_with("4*"))
        return std::string(word.substr(2, 3));
    if (word == "lt" || word == "gt" || word == "eq" || word == "so")
        return "cr0";
    if (word.empty() || !isLetter(word.front()) || word.find('=') != std::string_view::npos)
        return {};
    return std::string(word.starts_with("vf") ? word.substr(0, word.find_first_of("xyzw")) : word);
}

Written takeApart(std::string_view text) {
    Written written{std::string(takeUpTo(text, " ")), {}, {}};
    while (!text.empty()) {
        std::string_view word = trimmed(takeUpTo(text, ","));
        if (word.starts_with("0x") && word.size() == 10) {
            written.operands.target = parseHex(word.substr(2));
        } else if (word.ends_with(')')) {
            written.operands.offset = parseNumber<std::int32_t>(takeUpTo(word, "(")).value_or(0);
            word = word.substr(word.starts_with("--") ? 2 : 0);
            if (std::string base = registerIn(takeUpTo(word, "+)")); !base.empty())
                written.operands.addressParts.push_back(std::move(base));
        } else if (std::string name = registerIn(word); !name.empty()) {
            written.registers.push_back(std::move(name));
        }
    }
    return written;
}

void readMips(Written& op) {
    const bool isStore = op.is("sb sh sw sw? swc? sd sd? sq sqc2");
    const bool leavesItsResultUnnamed =
        (op.is("jalr") && op.registers.size() == 1) ||
        (op.is("mult* div div? divu? madd madd? maddu? adda.s suba.s mula.s madda.s msuba.s pdiv*") &&
         op.registers.size() == 2);
    const bool hasResult =
        !isStore && !leavesItsResultUnnamed &&
        !op.is("b* j jr t* c.* cache pref mthi* mtlo* mtsa* pmthi pmtlo pmthl* vsq?.* vclip*");
    op.setResult(op.is("mtc? ctc? qmtc2") ? 1 : hasResult ? std::optional<std::size_t>(0) : std::nullopt);
    if (isStore || op.is("lb* lh* lw* ld* lq*"))
        op.operands.access = isStore ? DataFlow::Access::Store : DataFlow::Access::Load;
    op.addIf("movz movn lwl lwr ldl ldr", op.operands.writes, {});
    op.addIf("mult multu div divu", {}, {"hi", "lo"});
    op.addIf("mult1 multu1 div1 divu1", {}, {"hi1", "lo1"});
    op.addIf("madd maddu", {"hi", "lo"}, {"hi", "lo"});
    op.addIf("madd1 maddu1", {"hi1", "lo1"}, {"hi1", "lo1"});
    op.addIf("pmult* pmadd* pmsub* phm* pdiv* pmthl*", {}, {"hi", "lo", "hi1", "lo1"});
    op.addIf("pmfhl* pmadd* pmsub*", {"hi", "lo", "hi1", "lo1"}, {});
    for (const std::string unit : {"hi", "lo", "hi1", "lo1"}) {
        op.addIf("mf" + unit, {unit}, {});
        op.addIf("mt" + unit, {}, {unit});
    }
    op.addIf("c.*", {}, {"fcc"});
    op.addIf("bc1*", {"fcc"}, {});
    op.addIf("adda.s suba.s mula.s madda.s msuba.s", {}, {"facc"});
    op.addIf("madd.s msub.s madda.s msuba.s", {"facc"}, {});
    op.addIf("vmadd* vmsub* vopmsub*", {"ACC"}, {});
    op.addIf("jal b??zal*", {}, {"ra"});
    op.addIf(op.registers.size() == 1 ? "jalr" : "", {}, {"ra"});
}

/// `lmw r29` and `stmw r29` go on to r31.
void addRunOfRegisters(Written& op) {
    const int first = op.registers.empty()
                          ? 31
                          : parseNumber<int>(std::string_view(op.registers[0]).substr(1)).value_or(31);
    for (int number = first + 1; number < 32; ++number) {
        const std::string name = 'r' + std::to_string(number);
        op.addIf("lmw", {}, {name});
        op.addIf("stmw", {name}, {});
    }
}

void readPowerPc(Written& op) {
    const bool isStore = op.is("st* psq_st* dcbz*");
    if (isStore || (op.is("l* psq_l*") && !op.is("li lis"))) {
        op.operands.access = isStore ? DataFlow::Access::Store : DataFlow::Access::Load;
        const std::size_t kept = std::min<std::size_t>(op.is("dcbz*") ? 0 : 1, op.registers.size());
        op.operands.addressParts.insert(op.operands.addressParts.end(),
                                        op.registers.begin() + static_cast<std::ptrdiff_t>(kept),
                                        op.registers.end());
        op.registers.resize(kept);
        if (op.is("*u *ux") && !op.operands.addressParts.empty())
            op.operands.writes.push_back(op.operands.addressParts.front());
    }
    const bool namesCr = !op.registers.empty() && op.registers.front().starts_with("cr");
    const bool hasResult = !isStore && !op.is("b* tw* mt* dcb* icbi") && (namesCr || !op.is("*cmp*"));
    op.setResult(hasResult ? std::optional<std::size_t>(0) : std::nullopt);
    addRunOfRegisters(op);
    op.addIf("rlwimi*", op.operands.writes, {});
    op.addIf(namesCr ? "*." : "*. *cmp*", {}, {"cr0"});
    op.addIf(namesCr ? "" : "blt* bgt* beq* bso* bge* ble* bne* bns* mfcr", {"cr0"}, {});
    op.addIf("mflr b*lr b*lrl", {"lr"}, {});
    op.addIf("mtlr b*l bla", {}, {"lr"});
    op.addIf("mfctr b*ctr b*ctrl bd*", {"ctr"}, {});
    op.addIf("mtctr bd*", {}, {"ctr"});
    op.addIf("adde* subfe* addze* subfze* addme* subfme* mfxer", {"xer"}, {});
    op.addIf("addc* addic* subfc* subfic adde* subfe* addze* subfze* addme* subfme* sraw* mtxer", {},
             {"xer"});
}

} // namespace

DataFlow dataFlowOf(Console console, std::string_view text) {
    if (text.starts_with('.'))
        return {};
    Written op = takeApart(text);
    (infoOf(console).processor == Processor::Gekko ? readPowerPc : readMips)(op);
    if (text.find("sf=") != std::string_view::npos)
        op.addIf("*", {"gte"}, {"gte"});

    DataFlow& operands = op.operands;
    Names reads;
    for (const Names* list : {&operands.reads, &operands.addressParts})
        std::ranges::copy_if(*list, std::back_inserter(reads), [&](const std::string& name) {
            return name != "zero" && std::ranges::count(reads, name) == 0;
        });
    operands.isConditionalBranch =
        text.starts_with('b') && !reads.empty() && (operands.target || reads.front().starts_with("cr"));
    operands.reads = std::move(reads);
    return operands;
}

} // namespace camscope::guest
