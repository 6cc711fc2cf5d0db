#include "core/emulator/mips/disassembler.h"

#include "tests/core/emulator/mips_binutils.h"
#include "tests/core/emulator/mips_support.h"
#include "tests/support/support.h"

#include <QRegularExpression>

#include <map>
#include <random>
#include <set>

using namespace camscope;
using namespace camscope::guest;
using namespace camscope::test;
using ps2::Float;
using Cause = Trap::Cause;
using Floats = std::array<float, 4>;

namespace {

constexpr Address codeAddress = 0x10000;
constexpr Address dataAddress = 0x20000;
constexpr BaseRegisters bases{.stack = 0x1FFFF0, .smallData = 0x28000};

/// A function, given as instructions with semicolons between them.
template <class State>
class Guest : public MipsBench<State> {
public:
    static constexpr Console console = std::is_same_v<State, r3000::State> ? Console::Ps1 : Console::Ps2;

    explicit Guest(const QString& source) : MipsBench<State>(regionsOf(console)) {
        this->place(codeAddress, assembleMips(console, source + "; jr $ra; nop"));
    }

    std::optional<Cause> attempt(const CallArguments& arguments = {}) {
        this->memory.log().clear();
        this->cpu->enter(codeAddress, arguments, bases);
        return this->run(1000);
    }

    std::uint32_t call(const CallArguments& arguments = {}) {
        if (attempt(arguments) || this->cpu->pc() != returnSentinel)
            throw Error("the guest did not return");
        return this->cpu->result().integer;
    }
};

using Ps1Guest = Guest<r3000::State>;
using Ps2Guest = Guest<r5900::State>;

r5900::Vector vectorOf(const Floats& lanes) {
    return std::bit_cast<r5900::Vector>(lanes);
}

Floats floatsOf(const r5900::Vector& vector) {
    return std::bit_cast<Floats>(vector);
}

/// What VU0 holds after an arithmetic instruction, going by its name alone. The numbers must be small and
/// whole.
r5900::Vu0 expectedAfter(r5900::Vu0 unit, const QRegularExpressionMatch& name) {
    const QString operation = name.captured("operation");
    const QString from = name.captured("from");
    const bool outer = !name.captured("outer").isEmpty();
    const Floats s = floatsOf(unit.vf.at(name.captured("s").toUInt()));
    const Floats t = floatsOf(unit.vf.at(name.captured("t").toUInt()));
    const Floats sum = floatsOf(unit.accumulator);
    const bool toAccumulator = name.captured("d").isEmpty();
    r5900::Vector& target = toAccumulator ? unit.accumulator : unit.vf.at(name.captured("d").toUInt());
    const QString lanes = "xyzw";
    for (const QChar letter : name.captured("lanes")) {
        const auto lane = lanes.indexOf(letter);
        const bool turns = outer && lane < 3;
        const float a = s.at(turns ? (lane + 1) % 3 : lane);
        float b = t.at(turns ? (lane + 2) % 3 : lane);
        if (from == "q" || from == "i")
            b = std::bit_cast<float>(from == "q" ? unit.q : unit.i);
        else if (!from.isEmpty())
            b = t.at(lanes.indexOf(from));
        const std::map<QString, float> results{{"add", a + b},
                                               {"sub", a - b},
                                               {"mul", a * b},
                                               {"madd", sum.at(lane) + a * b},
                                               {"max", std::max(a, b)},
                                               {"mini", std::min(a, b)},
                                               {"msub", sum.at(lane) - a * b}};
        target.at(lane) = Float::ofHost(results.at(operation));
    }
    return unit;
}

/// Any word, but with fields that are often zero, as most instructions have some.
std::uint32_t anyWord(std::mt19937& random) {
    constexpr std::array<std::uint32_t, 8> crowdedOpcodes{0x00, 0x00, 0x01, 0x11, 0x12, 0x12, 0x1C, 0x1C};
    auto word = static_cast<std::uint32_t>(random());
    if (random() % 4 != 0)
        word = crowdedOpcodes.at(random() % 8) << 26U | word >> 6U;
    for (const unsigned lowest : {6, 11, 16, 21})
        word &= random() % 4 == 0 ? ~(31U << lowest) : UINT32_MAX;
    if (word >> 26U == 0x11 && random() % 2 == 0) // The FPU's arithmetic has one value of rs.
        word = (word & ~(31U << 21U)) | 16U << 21U;
    return word;
}

/// Runs random words from random registers. A sanitizer is the main judge; the rest checks what must always
/// hold.
template <class State>
void runNoise(Console console, FloatMode mode) {
    std::mt19937 random(7);
    MipsBench<State> bench(regionsOf(console), mode);
    int completed = 0;
    constexpr int rounds = 30'000;
    for (int round = 0; round < rounds; ++round) {
        bench.memory.undoLog();
        if (round % 16 == 0) {
            constexpr std::array<std::uint32_t, 8> edges{0,          0,         1,          UINT32_MAX,
                                                         0x80000000, INT32_MAX, 0x80008000, dataAddress};
            std::array<std::uint32_t, sizeof(State) / 4> words{};
            for (std::uint32_t& word : words)
                word = random() % 2 == 0 ? edges.at(random() % 8) : static_cast<std::uint32_t>(random());
            bench.state = std::bit_cast<State>(words);
            bench.state.r[0] = 0;
            if constexpr (std::is_same_v<State, r3000::State>)
                bench.state.load.number %= 32;
        }
        const std::uint32_t word = anyWord(random);
        bench.state.pc = codeAddress;
        bench.state.pending = {};
        bench.place(codeAddress, std::array{word});
        const std::optional<Cause> trap = bench.run(1);
        const bool isNamed = !disassembleMips(console, word, codeAddress).starts_with(".word");
        QVERIFY2(trap ? bench.cpu->pc() == codeAddress : isNamed && bench.state.r[0] == 0,
                 qPrintable(QString::number(word, 16)));
        completed += trap ? 0 : 1;
    }
    QVERIFY(completed > rounds / 5);
}

/// Spelling aside: no spaces or dollars, and numbers in decimal.
QString normalised(QString text) {
    static const QRegularExpression hexNumber("0x[0-9a-f]+");
    for (auto found = hexNumber.match(text); found.hasMatch(); found = hexNumber.match(text))
        text.replace(found.capturedStart(), found.capturedLength(),
                     QString::number(static_cast<std::uint32_t>(found.captured().toULongLong(nullptr, 16))));
    return text.remove(' ').remove('\t').remove('$');
}

/// Where objdump writes the same instruction another way.
QString inOurStyle(QString text) {
    static const std::vector<std::pair<QRegularExpression, QString>> rules{
        {QRegularExpression(R"(\bs8\b)"), "fp"},
        {QRegularExpression(R"(^(divu?1?)\tzero,)"), "\\1 "},
        {QRegularExpression(R"(^(d?)neg(u?)\t(\w+),)"), R"(\1sub\2 \3,zero,)"},
        {QRegularExpression(R"(^(maddu?1?|multu?1)\t(\w+,\w+)$)"), "\\1 zero,\\2"},
        {QRegularExpression(R"(^(syscall|break|sync)\b.*)"), "\\1"},
        {QRegularExpression(R"(^(t(?:ge|geu|lt|ltu|eq|ne)\t\w+,\w+),.*)"), "\\1"},
        {QRegularExpression(R"(^(\w+c2)\.i)"), "\\1"},
        {QRegularExpression(R"(^dli\t(\w+),)"), "ori \\1,zero,"},
        {QRegularExpression(R"(^(vadda\.\w+\t[^,]+),([^,]+),(.+))"), R"(\1,\3,\2)"},
        {QRegularExpression("^trunc.w.s"), "cvt.w.s"},
        {QRegularExpression("c1_fir"), "0"},
        {QRegularExpression("c1_fcsr"), "31"},
    };
    for (const auto& [pattern, replacement] : rules)
        text.replace(pattern, replacement);
    static const QRegularExpression masked(R"(^v\w+\.([xyzw]+)\t)");
    static const QRegularExpression broadcast(R"(^v(m?add|m?sub|mul|max|mini|clip)a?[xyzw]\.)");
    // It repeats a VU0 instruction's lanes after each operand.
    if (const auto lanes = masked.match(text); lanes.hasMatch()) {
        const bool broadcasts = text.contains(broadcast);
        text.replace(
            QRegularExpression(R"((vf\d+|ACC))" + lanes.captured(1) + (broadcasts ? "(?=,)" : R"(\b)")),
            "\\1");
    }
    return text;
}

} // namespace

/// What the instruction tables leave out.
class MipsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void branches_data() {
        QTest::addColumn<QString>("branch");
        QTest::addColumn<QString>(
            "takenFor"); // Of -2^32, -1, 0, 1 and 2^32: the low word alone would mislead.
        for (const auto& [branch, takenFor] : {std::pair{"beq%1 $a0, $zero,", "..y.."},
                                               {"bne%1 $a0, $zero,", "yy.yy"},
                                               {"blez%1 $a0,", "yyy.."},
                                               {"bgtz%1 $a0,", "...yy"},
                                               {"bltz%1 $a0,", "yy..."},
                                               {"bgez%1 $a0,", "..yyy"},
                                               {"bltzal%1 $a0,", "yy..."},
                                               {"bgezal%1 $a0,", "..yyy"},
                                               {"mtc1 $a0, $f1; c.eq.s $f1, $f0; bc1t%1", "y.yyy"},
                                               {"mtc1 $a0, $f1; c.lt.s $f1, $f0; bc1f%1", "y.yyy"}})
            QTest::newRow(branch) << branch << takenFor;
    }

    void branches() {
        QFETCH(const QString, branch);
        QFETCH(const QString, takenFor);
        constexpr std::array<std::int64_t, 5> values{-(1LL << 32), -1, 0, 1, 1LL << 32};
        for (const bool likely : {false, true}) {
            // The result has 1 for the delay slot and 2 for the instruction that the branch jumps over.
            Ps2Guest guest("move $t9, $ra; li $v0, 0;" + branch.arg(likely ? "l" : "") +
                           " 1f; ori $v0, 1; ori $v0, 2; 1: move $v1, $ra; move $ra, $t9");
            for (int i = 0; i < 5; ++i) {
                guest.state.r[4] = values.at(i);
                QCOMPARE(guest.call(), takenFor[i] == 'y' ? 1U : likely ? 2U : 3U);
                QCOMPARE(guest.cpu->integerRegister(3),
                         branch.contains("zal") ? codeAddress + 16 : returnSentinel);
            }
        }
    }

    void trapsStopAtTheCulprit_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<int>("cause");
        const auto add = [](Cause cause, std::initializer_list<const char*> sources) {
            for (const char* source : sources)
                QTest::newRow(source) << source << static_cast<int>(cause);
        };
        add(Cause::Overflow,
            {"addi $v0, $a0, 1", "sub $v0, $a0, $a1", "dadd $v0, $a2, $a2", "dsub $v0, $a0, $a2"});
        add(Cause::Break, {"teq $a0, $a0", "tlt $a1, $a0", "tgeu $a1, $a0", "tnei $a0, 5", "tltiu $a0, -1"});
        add(Cause::MisalignedAddress, {"ld $v0, 4($zero)", "swc1 $f0, 2($zero)"});
        add(Cause::UnmappedAddress, {"lq $v0, 0($a1)", "sqc2 $vf1, 0($a1)"});
        add(Cause::UnknownInstruction, {"vcallms 0", "cfc2 $v0, $vi16", "mfc0 $v0, $9", ".word 0x0085001C"});
    }

    void trapsStopAtTheCulprit() {
        QFETCH(const QString, source);
        QFETCH(const int, cause);
        // None of these conditions holds. The culprit is in a delay slot.
        Ps2Guest guest("tne $a0, $a0; tltu $a1, $a0; tge $a1, $a0; tgei $a1, 0; jr $ra;" + source);
        guest.state.r[6] = 1ULL << 63U;
        QVERIFY(guest.attempt({{INT32_MAX, UINT32_MAX}}) == static_cast<Cause>(cause));
        QCOMPARE(guest.cpu->pc(), codeAddress + 20);
        QCOMPARE(guest.cpu->result().integer, 0U);
        QVERIFY(guest.memory.log().empty());
    }

    void funnelShiftTakesItsCountFromSa() {
        Ps2Guest guest("mtsab $a0, 1; qfsrv $s2, $s1, $s0; mfsa $v0; mtsah $a0, 0; qfsrv $s3, $s1, $s0;"
                       "mtsa $zero; qfsrv $s4, $s1, $s0");
        guest.state.setQuad(16, {0x0706050403020100, 0x0F0E0D0C0B0A0908});
        guest.state.setQuad(17, {0x1716151413121110, 0x1F1E1D1C1B1A1918});
        QCOMPARE(guest.call({{0x15}}), 4U);
        QCOMPARE(guest.state.quad(18), (r5900::Quad{0x0B0A090807060504, 0x131211100F0E0D0C}));
        QCOMPARE(guest.state.quad(19), (r5900::Quad{0x11100F0E0D0C0B0A, 0x1918171615141312}));
        QCOMPARE(guest.state.quad(20), guest.state.quad(16));
    }

    /// The names come from the disassembler, which is checked against objdump below.
    void vectorArithmeticDoesWhatItsNameSays() {
        const QRegularExpression arithmetic(
            R"(^v(?<outer>op)?(?<operation>add|sub|mul|madd|msub|max|mini)a?(?<from>[xyzwqi]?)\.(?<lanes>\w*) )"
            R"((ACC|vf(?<d>\d+)), vf(?<s>\d+), (Q|I|vf(?<t>\d+)))");
        R5900Bench bench(regionsOf(Console::Ps2));
        r5900::Vu0 before;
        before.vf[1] = vectorOf({2, -3, 5, 7});
        before.vf[2] = vectorOf({-11, 13, 17, -19});
        before.vf[3] = vectorOf({23, 29, -31, 37});
        before.accumulator = vectorOf({1000, 2000, 3000, 4000});
        before.q = Float::ofHost(41);
        before.i = Float::ofHost(-43);
        std::set<QString> names;
        for (std::uint32_t variant = 0; variant < 16U << 11U; ++variant) {
            const std::uint32_t word =
                0x4A020800 | (variant >> 11U) << 21U | (variant & 0x7FFU); // Of vf1 and vf2.
            const QString text = qt(disassembleMips(Console::Ps2, word, 0));
            const auto name = arithmetic.match(text);
            if (!name.hasMatch() || name.captured("d") == "0" || name.captured("d").toUInt() > 3)
                continue;
            names.insert(text.section('.', 0, 0));
            bench.reset();
            bench.state.vu0 = before;
            bench.place(0, std::array{word});
            const r5900::Vu0 expected = expectedAfter(before, name);
            QVERIFY2(!bench.run(1) && bench.state.vu0.vf == expected.vf &&
                         bench.state.vu0.accumulator == expected.accumulator,
                     qPrintable(text));
        }
        QCOMPARE(names.size(), 84U);
    }

    void vectorRoutines_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QList<float>>(
            "result"); // In vf3, given (3, -4, 12, 2.5) in vf1 and (1, 2, 3, 4) in vf2.
        const auto add = [](const char* name, const char* source, const QList<float>& result) {
            QTest::newRow(name) << source << result;
        };
        add("cross", "vopmula.xyz $ACC, $vf1, $vf2; vopmsub.xyz $vf3, $vf2, $vf1", {-36, 3, 10, 0});
        add("length",
            "vmul.xyz $vf4, $vf1, $vf1; vaddy.x $vf4, $vf4, $vf4y; vaddz.x $vf4, $vf4, $vf4z; vsqrt $Q, "
            "$vf4x;"
            "vwaitq; vaddq.y $vf3, $vf0, $Q",
            {0, 13, 0, 0});
        add("quotient", "vdiv $Q, $vf1z, $vf2w; vnop; vmulq.xyzw $vf3, $vf2, $Q", {3, 6, 9, 12});
        add("over a root", "vrsqrt $Q, $vf1x, $vf1y; vaddq.xw $vf3, $vf0, $Q", {1.5, 0, 0, 2.5});
        add("vf0 is constant", "vadd.xyzw $vf0, $vf1, $vf1; lqc2 $vf0, 0($a0); vmove.xyzw $vf3, $vf0",
            {0, 0, 0, 1});
        add("rotate in place", "vmove.xyzw $vf3, $vf1; vmr32.xyzw $vf3, $vf3", {-4, 12, 2.5, 3});
        add("abs", "vabs.yw $vf3, $vf1", {0, 4, 0, 2.5});
        add("whole numbers", "vftoi0.xyzw $vf4, $vf1; vitof0.xyzw $vf3, $vf4", {3, -4, 12, 2});
        add("to 12.4", "vftoi4.xyzw $vf4, $vf1; vitof0.xyzw $vf3, $vf4", {48, -64, 192, 40});
        add("from 4.12", "vftoi15.xyzw $vf4, $vf1; vitof12.xyzw $vf3, $vf4", {24, -32, 96, 20});
        add("through the CPU", "qmfc2 $t0, $vf1; pexew $t0, $t0; qmtc2 $t0, $vf3", {12, -4, 3, 2.5});
        add("I and Q", "vdiv $Q, $vf1z, $vf2y; cfc2 $t0, $vi22; ctc2 $t0, $vi21; vaddi.z $vf3, $vf1, $I",
            {0, 0, 18, 0});
        add("integers",
            "viaddi $vi1, $vi0, -7; vmfir.x $vf4, $vi1; vmtir $vi2, $vf4x; viaddi $vi2, $vi2, 15; vmfir.y "
            "$vf4, $vi2;"
            "vitof0.xy $vf3, $vf4",
            {-7, 8, 0, 0});
        add("a stack",
            "vsqi.xyzw $vf1, ($vi1++); vsqi.xz $vf2, ($vi1++); vlqd.xy $vf3, (--$vi1); vlqd.zw $vf3, "
            "(--$vi1)",
            {1, 0, 12, 2.5});
        add("a downward stack", "viaddi $vi1, $vi0, 9; vsqd.xyzw $vf1, (--$vi1); vlqi.xyzw $vf3, ($vi1++)",
            {3, -4, 12, 2.5});
        add("clip", "vclipw.xyz $vf1, $vf1w; cfc2 $t0, $vi18; qmtc2 $t0, $vf4; vitof0.x $vf3, $vf4",
            {0b011001, 0, 0, 0});
    }

    void vectorRoutines() {
        QFETCH(const QString, source);
        QFETCH(const QList<float>, result);
        Ps2Guest guest("lqc2 $vf1, 0($a0); lqc2 $vf2, 16($a0);" + source + "; sqc2 $vf3, 32($a0)");
        guest.place(dataAddress, std::bit_cast<std::array<std::uint32_t, 8>>(
                                     std::array<float, 8>{3, -4, 12, 2.5, 1, 2, 3, 4}));
        guest.call({{dataAddress}});
        const auto stored = std::bit_cast<Floats>(r5900::loadQuad(guest.memory, dataAddress + 32));
        QCOMPARE(QList<float>(stored.begin(), stored.end()), result);
    }

    void theFpusStatusHoldsItsCondition() {
        Ps2Guest guest("c.eq.s $f0, $f0; cfc1 $v0, $31; ctc1 $zero, $31; cfc1 $v1, $31");
        QCOMPARE(guest.call() >> 23U & 1U, 1U);
        QCOMPARE(guest.cpu->integerRegister(3) >> 23U & 1U, 0U);
    }

    void theGteIsReachedThroughDelayedTransfers() {
        Ps1Guest guest("li $t0, -7; sw $t0, 0($a0); lwc2 $9, 0($a0); cop2 0xA00428; swc2 $25, 4($a0);" // SQR
                       "mfc2 $t0, $25; move $v1, $t0; ctc2 $t0, $5; cfc2 $t1, $5; lw $t2, 4($a0); nop; addu "
                       "$v0, $t1, $t2");
        QCOMPARE(guest.call({{dataAddress}}), 98U);
        QCOMPARE(guest.cpu->integerRegister(3), static_cast<std::uint32_t>(-7));
    }

    void aLoadInFlightReachesTheHost() {
        Ps1Guest guest("sw $a0, 0($sp); li $v0, 0; jr $ra; lw $v0, 0($sp)");
        QCOMPARE(guest.call({{77}}), 77U);
    }

    void anUnalignedStoreLogsOnlyItsOwnBytes() {
        Ps1Guest guest("swr $a1, 0($a0)");
        guest.call({{dataAddress + 2, 0xAABBCCDD}});
        std::set<std::uint32_t> written;
        for (const Write& write : guest.memory.log())
            for (std::uint32_t i = 0; i < write.size && write.writer.pc == codeAddress; ++i)
                written.insert(write.offset + i);
        QCOMPARE(written, (std::set{dataAddress + 2, dataAddress + 3}));
    }

    void argumentsSpillOntoTheStack() {
        Ps1Guest ps1("lw $t0, 20($sp); nop; addu $v0, $a3, $t0");
        QCOMPARE(ps1.call({{1, 2, 3, 4, 50, 600}}), 604U);
        QCOMPARE(ps1.cpu->integerArgument(4), 50U);
        QVERIFY(ps1.cpu->integerRegister(29) + 24 <= bases.stack);
        VERIFY_CONTAINS(errorFrom([&] { ps1.call({.floats = {0}}); }), "no float registers");

        Ps2Guest ps2("ld $t9, 8($sp); daddu $v0, $11, $t9; dsra32 $v1, $v0, 0; mov.s $f0, $f13");
        QCOMPARE(ps2.call({{1, 2, 3, 4, 5, 6, 7, 8, 90, static_cast<std::uint32_t>(-9)}, {11, 22}}),
                 UINT32_MAX);
        QCOMPARE(ps2.cpu->integerRegister(3), UINT32_MAX);
        QCOMPARE(ps2.cpu->result().floatBits, 22U);
        QCOMPARE(ps2.cpu->integerArgument(8), 90U);
        QCOMPARE(ps2.cpu->integerRegister(29) % 16, 0U);
        VERIFY_CONTAINS(errorFrom([&] { ps2.call({std::vector<std::uint32_t>(100)}); }),
                        "too many arguments");
    }

    void randomWordsDoNoHarm() {
        runNoise<r3000::State>(Console::Ps1, FloatMode::Truncate);
        runNoise<r5900::State>(Console::Ps2, FloatMode::Truncate);
        runNoise<r5900::State>(Console::Ps2, FloatMode::Console);
    }

    void disassemblyAgreesWithObjdump() {
        // Our short forms, and what objdump lacks or gets wrong. The next test has them.
        const QRegularExpression ours(
            R"(^(nop|move|li|b|beqz|bnez|jalr|r?sqrt\.s|m[ft]c0|\.word)( |$)|sf=|\. )");
        const QRegularExpression unnamed(R"(^(\.word|c[0-3])\t)");
        for (const Console console : {Console::Ps1, Console::Ps2}) {
            std::mt19937 random(3);
            std::vector<std::uint32_t> words(30'000);
            std::ranges::generate(words, [&] { return anyWord(random); });
            const QStringList theirs = objdumpOf(console, words);
            QCOMPARE(theirs.size(), std::ssize(words));
            std::map<QString, QString> wrong;
            std::set<QString> agreed;
            for (std::uint32_t i = 0; i < words.size(); ++i) {
                const QString text = qt(disassembleMips(console, words[i], 4 * i));
                if (text.contains(ours) || theirs[i].contains(unnamed))
                    continue;
                if (normalised(text) == normalised(inOurStyle(theirs[i])))
                    agreed.insert(text.section(' ', 0, 0));
                else
                    wrong[text.section(' ', 0, 0).section('.', 0, 0)] = text + " is " + theirs[i];
            }
            QStringList lines;
            for (const auto& [name, line] : wrong)
                lines << line;
            QVERIFY2(lines.isEmpty(), qPrintable(lines.join('\n')));
            qInfo("%zu spellings agree", agreed.size());
            QVERIFY(agreed.size() > (console == Console::Ps1 ? 55U : 500U));
        }
    }

    void disassemblyOfTheRest() {
        const auto ps1 = [](std::uint32_t word) {
            return qt(disassembleMips(Console::Ps1, word, 0x80010000));
        };
        const auto ps2 = [](std::uint32_t word) { return qt(disassembleMips(Console::Ps2, word, 0x100000)); };
        QCOMPARE(ps1(0x00000000), "nop");
        QCOMPARE(ps1(0x8FA20010), "lw v0, 16(sp)");
        QCOMPARE(ps1(0x00801021), "move v0, a0");
        QCOMPARE(ps1(0x2402FFFF), "li v0, -1");
        QCOMPARE(ps1(0x1000FFFF), "b 0x80010000");
        QCOMPARE(ps1(0x10400002), "beqz v0, 0x8001000c");
        QCOMPARE(ps1(0x14400002), "bnez v0, 0x8001000c");
        QCOMPARE(ps1(0x0C004010), "jal 0x80010040");
        QCOMPARE(ps1(0x0040F809), "jalr v0");
        QCOMPARE(ps1(0x4A180001), "rtps sf=1, lm=0");
        QCOMPARE(ps1(0x4A49E412), "mvmva sf=1, mx=0, v=3, cv=3, lm=1");
        QCOMPARE(ps1(0x0080102D), ".word 0x0080102d");
        QCOMPARE(ps2(0x0080102D), "move v0, a0");
        QCOMPARE(ps2(0x46020044), "sqrt.s f1, f2");
        QCOMPARE(ps2(0x46031056), "rsqrt.s f1, f2, f3");
        QCOMPARE(ps2(0x4BE821BC), "vmulax.xyzw ACC, vf4, vf8x");
    }
};

QTEST_APPLESS_MAIN(MipsTest)
#include "mips_test.moc"
