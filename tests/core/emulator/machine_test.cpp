#include "core/emulator/gekko/arithmetic.h"
#include "core/emulator/gekko/instruction.h"
#include "core/emulator/gekko/registers.h"
#include "core/emulator/processors.h"

#include "tests/support/portable_guests.h"
#include "tests/support/support.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QtEndian>

#include <cfenv>
#include <numeric>
#include <random>
#include <set>

namespace host {
#include "tests/guests/portable/portable.c" // NOLINT(bugprone-suspicious-include): the same source is the point.
} // namespace host

using namespace camscope;
using namespace camscope::guest;
using namespace camscope::test;

namespace {

using Words = std::vector<std::uint32_t>;

constexpr std::array consoleCases{Console::Ps1, Console::Ps2, Console::GameCube};
constexpr Address nowhere = 0x50000000;

std::uint32_t call(Machine& machine, std::string_view function, Words integers = {}) {
    return machine.call(machine.symbols().addressOf(function), {std::move(integers)}).result.integer;
}

/// With a PC of 1 if there is none.
Stop::Details stopOf(Machine& machine, std::string_view function, Words integers = {}) {
    try {
        call(machine, function, std::move(integers));
    } catch (const Stop& stop) {
        return stop.details();
    }
    return {.pc = 1};
}

std::string textAt(Machine& machine, Address address, std::size_t size) {
    std::vector<std::uint8_t> bytes(size);
    return machine.memory().read(address, bytes) ? std::string(bytes.begin(), bytes.end()) : "unmapped";
}

void putText(Machine& machine, Address address, std::string_view text) {
    QVERIFY(machine.memory().write(address, std::vector<std::uint8_t>(text.begin(), text.end())));
}

/// Each register field is often 0, 31 or like its neighbour, as reserved fields and short names need.
std::uint32_t randomGekkoWord(std::mt19937& random) {
    constexpr std::array<std::uint32_t, 8> crowdedOpcodes{4, 19, 21, 31, 31, 31, 59, 63};
    auto word = static_cast<std::uint32_t>(random() % 3 == 0 ? random() % 64 : crowdedOpcodes[random() % 8]);
    for (int field = 0; field < 3; ++field) {
        const std::array<std::uint32_t, 6> choices{0, 0, 0, 31, word % 32, word % 8 * 4};
        word = word << 5U |
               static_cast<std::uint32_t>(random() % 2 == 0 ? random() % 32 : choices[random() % 6]);
    }
    return word << 11U | static_cast<std::uint32_t>(random() % 0x800);
}

} // namespace

class MachineTest : public QObject {
    Q_OBJECT

    static void addGuests(const std::vector<std::string>& variants) {
        QTest::addColumn<QString>("path");
        for (const Console console : consoleCases) {
            for (const std::string& variant : variants)
                QTest::addRow("%s %s", std::string(nameOf(console)).c_str(), variant.c_str())
                    << qt(portableGuest(console, variant));
        }
    }

    static Machine fetchedMachine() {
        QFETCH(const QString, path);
        return machineWith(path.toStdString());
    }

private Q_SLOTS:
    void compiledCodeAgreesWithHost_data() { addGuests({"O0", "O2", "Os"}); }

    void compiledCodeAgreesWithHost() {
        Machine machine = fetchedMachine();
        std::map<std::string, std::uint32_t (*)(std::uint32_t, std::uint32_t)> functions{
            {"branches", host::branches},
            {"switches", host::switches},
            {"recursion", host::recursion},
            {"widths", host::widths},
            {"unaligned", host::unaligned},
            {"wide", host::wide},
            {"globals", host::globals},
            {"workload", host::workload},
            {"manyArguments", host::manyArguments}};
        if (machine.console() != Console::Ps1)
            functions["exactFloats"] = host::exactFloats;
        if (machine.console() == Console::GameCube)
            functions["roundedFloats"] = host::roundedFloats;

        const Words values{0,          1,          31,         32,         0x7FFFFFFF,
                           0x80000000, 0xFFFFFFFF, 0x12345678, 0xDEADBEEF, 0xFFFF8001};
        for (const auto& [name, function] : functions) {
            for (const std::uint32_t a : values) {
                for (const std::uint32_t b : values)
                    QVERIFY2(call(machine, name, {a, b}) == function(a, b),
                             qPrintable(QString("%1(%2, %3)").arg(qt(name)).arg(a).arg(b)));
                machine.memory().log().clear();
            }
        }
    }

    void passesArguments_data() { addGuests({"O0", "O2", "Os"}); }

    void passesArguments() {
        Machine machine = fetchedMachine();
        QCOMPARE(call(machine, "twelve", {1, -2U, 3, 4, 5, -6U, 7, 8, 9, -10U, 0x80000000, -12U}),
                 host::twelve(1, -2, 3, 4, 5, -6, 7, 8, 9, -10, 0x80000000, -12));
        if (machine.console() == Console::Ps1)
            return;
        const CallArguments mixed{{-3U, 2},
                                  {std::bit_cast<std::uint32_t>(1.5F), std::bit_cast<std::uint32_t>(8.F)}};
        QCOMPARE(machine.call(machine.symbols().addressOf("scaled"), mixed).result.floatBits,
                 std::bit_cast<std::uint32_t>(host::scaled(-3, 1.5F, 2, 8)));
    }

    void stopsSayWhyAndWhere_data() { addGuests({"stops"}); }

    void stopsSayWhyAndWhere() {
        Machine machine = fetchedMachine();
        const bool isMips = machine.console() != Console::GameCube;
        struct Case {
            std::string function;
            Stop::Cause cause;
            std::string instruction;
            std::optional<Address> address{};
        };
        std::vector<Case> cases{
            {"peek", Stop::Cause::UnmappedAddress, "lw", nowhere},
            {"poke", Stop::Cause::UnmappedAddress, isMips ? "sw" : "stw", nowhere},
            {"misaligned", Stop::Cause::MisalignedAddress, "l", machine.symbols().addressOf("buffer") + 1},
            {"unknown", Stop::Cause::UnknownInstruction, "."},
            {"systemCall", Stop::Cause::SystemCall, isMips ? "syscall" : "sc"},
            {"trap", Stop::Cause::Break, isMips ? "break" : "trap"},
            {"spin", Stop::Cause::EndlessLoop, ""}};
        if (isMips)
            cases.push_back({"overflow", Stop::Cause::Overflow, "add"});
        for (const Case& expected : cases) {
            const Stop::Details stop = stopOf(machine, expected.function, {nowhere});
            QVERIFY2(stop.cause == expected.cause, expected.function.c_str());
            QVERIFY2(stop.symbol.starts_with(expected.function), stop.symbol.c_str());
            QVERIFY2(stop.disassembly.starts_with(expected.instruction), stop.disassembly.c_str());
            QCOMPARE(stop.address, expected.address);
            const QString message = errorFrom([&] { call(machine, expected.function, {nowhere}); });
            VERIFY_CONTAINS(message, QString::asprintf("PC 0x%08X (%s): %s", stop.pc, stop.symbol.c_str(),
                                                       stop.disassembly.c_str()));
        }
        for (const Address target : {nowhere, Address{0}}) {
            const Stop::Details stop = stopOf(machine, "callThrough", {target});
            QCOMPARE(stop.cause, Stop::Cause::UnmappedAddress);
            QCOMPARE(stop.pc, target);
            QVERIFY(machine.symbols().describe(stop.caller).starts_with("callThrough+"));
        }
        VERIFY_CONTAINS(errorFrom([&] { machine.call(machine.symbols().addressOf("peek") + 2); }),
                        "misaligned");
        QCOMPARE(call(machine, "callsReplaced"), 56U);
    }

    void budgetIsExact_data() { addGuests({"O0"}); }

    void budgetIsExact() {
        Machine machine = fetchedMachine();
        const Address function = machine.symbols().addressOf("workload");
        const std::uint64_t needed = machine.call(function, {{1, 2}}).instructions;
        QCOMPARE(machine.call(function, {{1, 2}}, needed).instructions, needed);
        VERIFY_CONTAINS(errorFrom([&] { machine.call(function, {{1, 2}}, needed - 1); }), "endless loop");
    }

    void logIsBounded() {
        Machine machine = machineWith(portableGuest(Console::GameCube, "stops"));
        const Address scribble = machine.symbols().addressOf("scribble");
        const QString full = errorFrom([&] { machine.call(scribble, {}, UINT64_MAX); });
        VERIFY_CONTAINS(full, "over 4000000 stores");
        QVERIFY(machine.memory().log().size() < Machine::maxWritesInCall + 20'000);
        machine.memory().undoLog();
        QCOMPARE(textAt(machine, machine.symbols().addressOf("buffer"), 1), std::string(1, '\0'));

        machine.discardWrites();
        const QString spent = errorFrom([&] { machine.call(scribble, {}, 10'000'000); });
        VERIFY_CONTAINS(spent, "budget of 10000000");
        QVERIFY(machine.memory().log().empty());
    }

    void stubsSeeArguments_data() { addGuests({"stops"}); }

    void stubsSeeArguments() {
        Machine machine = fetchedMachine();
        Words seen;
        // Through a mirror.
        const Address mirror = machine.console() == Console::GameCube ? 0x40000000 : 0x80000000;
        machine.stub(machine.symbols().addressOf("replaced") ^ mirror, [&](StubCall& stub) {
            for (int n = 0; n < 10; ++n)
                seen.push_back(stub.integer(n));
            return CallResult{700};
        });
        QCOMPARE(call(machine, "callsReplaced"), 701U);
        QCOMPARE(seen, (Words{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}));
        QCOMPARE(call(machine, "replaced"), 700U);
    }

    void libraryStubs_data() { addGuests({"stops"}); }

    void libraryStubs() {
        Machine machine = fetchedMachine();
        const Address at = machine.symbols().addressOf("buffer");
        const Address routine = machine.symbols().addressOf("replaced");
        const auto library = [&](std::string_view name, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
            machine.stub(routine, libraryStub(name));
            return call(machine, "callThrough", {routine, a, b, c}) - 1;
        };
        putText(machine, at, "camera");
        QCOMPARE(library("strlen", at, 0, 0), 6U);
        QCOMPARE(library("memset", at + 8, 'x', 12), at + 8);
        QCOMPARE(machine.memory().log().back().writer.pc, routine);
        QVERIFY(machine.symbols()
                    .describe(machine.memory().log().back().writer.caller)
                    .starts_with("callThrough"));
        QCOMPARE(library("strcpy", at + 8, at, 0), at + 8);
        QCOMPARE(library("strcmp", at, at + 8, 0), 0U);
        QCOMPARE(library("memcmp", at, at + 8, 8), -std::uint32_t{'x'});
        QCOMPARE(library("strncmp", at + 1, at + 5, 1), 0U);
        QCOMPARE(library("strncmp", at + 1, at + 5, 2), std::uint32_t{'m'});
        library("memmove", at + 1, at, 12);
        library("strncpy", at + 15, at + 5, 4);
        library("bzero", at + 2, 1, 0);
        library("bcopy", at, at + 7, 1);
        library("memcpy", 0, nowhere, 0);
        QCOMPARE(textAt(machine, at, 20), std::string("cc\0merac\0camea\0ra\0\0x", 20));

        VERIFY_CONTAINS(errorFrom([&] { library("memset", at, 0, 0xFFFFFFFF); }), "unmapped address");
        VERIFY_CONTAINS(errorFrom([&] { library("memcpy", at, nowhere, 4); }), "unmapped address 0x50000000");
        VERIFY_CONTAINS(errorFrom([] { libraryStub("memcopy"); }), "nearest is memcpy");
    }

    void ps1Bios() {
        Machine machine = machineWith(portableGuest(Console::Ps1, "stops"));
        const Address at = machine.symbols().addressOf("buffer");
        QCOMPARE(call(machine, "bios", {at, 'a', 3, 0x2B}), at);
        QCOMPARE(call(machine, "bios", {at + 3, at, 2, 0x2A}), at + 3);
        call(machine, "bios", {at + 1, 1, 0, 0x28});
        QCOMPARE(call(machine, "bios", {at, 'b', -1U, 0x2B}), 0U);
        QCOMPARE(textAt(machine, at, 6), std::string("a\0aaa\0", 6));

        // The C standard's sample generator.
        call(machine, "bios", {1, 0, 0, 0x30});
        QCOMPARE(call(machine, "bios", {0, 0, 0, 0x2F}), 16838U);
        machine.memory().log().clear();
        QCOMPARE(call(machine, "bios", {0, 0, 0, 0x2F}), 5758U);
        machine.memory().undoLog();
        QCOMPARE(call(machine, "bios", {0, 0, 0, 0x2F}), 5758U);
        VERIFY_CONTAINS(errorFrom([&] {
                            call(machine, "bios", {0, 0, 0, 0x3F});
                        }),
                        "BIOS routine 0x3F at PC");
    }

    void listsAroundAnAddress() {
        Memory memory(regionsOf(Console::GameCube));
        memory.store<std::uint32_t, std::endian::big>(0x80000004, 0x4BFFFFFD, {});
        const auto listing = listingAround(Console::GameCube, memory, 0x80000004, 3, 1);
        QCOMPARE(listing.size(), 3U);
        QCOMPARE(listing[1].address, 0x80000004);
        QCOMPARE(qt(listing[1].text), "bl 0x80000000");
    }

    void gekkoAssembly() {
        const std::map<std::string, std::uint32_t> expected{
            {"countsDown", 0x132},           {"combinesConditions", 0x3129E8B6},
            {"movesConditions", 0x128A0008}, {"updates", 0xFF848510},
            {"reversesBytes", 0x34128382},   {"movesMany", 0x8A8B8C8D},
            {"movesStrings", 0x84850098},    {"zeroesBlock", 0x9F00},
            {"quantises", 0xFE08FE0C},       {"storesInteger", 129},
            {"roundsUp", 0x3F7E03F9}};
        Machine machine = machineWith(CAMSCOPE_TEST_GUESTS "/portable/gekko.elf");
        std::array<std::uint8_t, 64> bytes{};
        std::iota(bytes.begin(), bytes.end(), 0x80);
        for (const auto& [function, result] : expected) {
            QVERIFY(machine.memory().write(0x80100000, bytes));
            QVERIFY2(call(machine, function, {0x80100000}) == result, function.c_str());
        }
        QCOMPARE(stopOf(machine, "roundsUpAndTraps").cause, Stop::Cause::Break);
        QCOMPARE(std::fegetround(), FE_TONEAREST);
    }

    void gekkoRoundsSinglesOnce() {
        using gekko::Arithmetic;
        // As doubles, all of these land halfway between 1 and the next single.
        QCOMPARE(gekko::inSingle(Arithmetic::Add, {1 + 0x1p-24, 0x1p-80}), 0x3F800001U);
        QCOMPARE(gekko::inSingle(Arithmetic::Add, {1 + 0x1p-24, -0x1p-80}), 0x3F800000U);
        QCOMPARE(gekko::inSingle(Arithmetic::Add, {1 + 0x1p-24, 0}), 0x3F800000U);
        QCOMPARE(gekko::inSingle(Arithmetic::MultiplyAdd, {24929 * 0x1p-14, 0x1p-80, 673 * 0x1p-10}),
                 0x3F800001U);
    }

    void runsWhatTheCompilersDefaultsGive() {
        for (const Console console : {Console::Ps1, Console::GameCube}) {
            const auto resultOf = [&](const char* variant) {
                Machine machine = machineWith(portableGuest(console, variant));
                return machine.call(machine.symbols().addressOf("workload"), {.integers = {1, 2}})
                    .result.integer;
            };
            QCOMPARE(resultOf("defaults"), resultOf("O2"));
        }
    }

    void gekkoSurvivesRandomWords() {
        constexpr Address start = 0x80003100;
        constexpr std::array<std::uint64_t, 6> oddFloats{
            0, 1, 0x7FF0000000000000, 0xFFF0000000000001, 0x7FEFFFFFFFFFFFFF, 0xC1E0000000200000};
        std::seed_seq seed{1};
        std::mt19937 random(seed);
        const auto word = [&] { return static_cast<std::uint32_t>(random()); };
        Memory memory(regionsOf(Console::GameCube));
        const auto cpu = makeCpu(Console::GameCube, memory);
        const Exits exits;
        int executed = 0;
        for (int round = 0; round < 2000; ++round) {
            gekko::Registers registers{.pc = start, .xer = word(), .fpscr = word()};
            for (std::size_t n = 0; n < 32; ++n) {
                const std::array<std::uint32_t, 5> choices{word(), 0, ~0U, 0x80000000,
                                                           0x817FFFF0 + word() % 32};
                registers.r[n] = choices[word() % choices.size()];
                registers.slot0[n] = n % 2 == 0 ? oddFloats[word() % 6] : std::uint64_t{word()} << 32U;
                registers.slot1[n] = word() | (n % 3 == 0 ? 0x7F800000 : 0);
                registers.gqr[n % 8] = word();
            }
            for (int n = 0; n < 50; ++n) {
                memory.store<std::uint32_t, std::endian::big>(start, randomGekkoWord(random), {});
                std::memcpy(cpu->registers().data(), &registers, sizeof registers);
                std::uint64_t budget = 1;
                try {
                    cpu->run(exits, budget);
                    ++executed;
                } catch (const Trap&) {
                    QCOMPARE(cpu->pc(), start);
                }
                QCOMPARE(std::fegetround(), FE_TONEAREST);
                memory.undoLog();
            }
        }
        QVERIFY(executed > 30'000);
    }

    void gekkoDisassemblyAgreesWithObjdump() {
        std::seed_seq seed{2};
        std::mt19937 random(seed);
        Words words{0x60000000, 0x7FE00008, 0x7C0802A6, 0x7C0903A6,
                    0x7C72E3A6, 0x7C6FF120, 0x4E800020, 0x44000002};
        std::generate_n(std::back_inserter(words), 10'000, [&] { return randomGekkoWord(random); });
        for (const gekko::Definition& definition : gekko::allDefinitions()) {
            const gekko::Encoding& encoding = definition.encoding;
            const std::uint32_t fixed = encoding.opcode << 26U | encoding.extension << 1U;
            words.insert(words.end(), {fixed, fixed | 1U});
            for (std::uint32_t n = 0; n < 60; ++n) {
                const std::uint32_t free = (n % 3 == 0 ? 0x03FFF801 : 0x03FFFFFF) & ~(encoding.mask << 1U);
                words.push_back(fixed | (randomGekkoWord(random) & free));
            }
        }
        const QTemporaryDir folder;
        std::string bytes(4 * words.size(), '\0');
        qToBigEndian<std::uint32_t>(words.data(), std::ssize(words), bytes.data());
        writeFile(folder.filePath("words").toStdString(), bytes);
        QProcess objdump;
        objdump.start("powerpc-linux-gnu-objdump", {"-Dz", "-bbinary", "-mpowerpc", "-EB", "-Mgekko",
                                                    "--adjust-vma=0x80000000", folder.filePath("words")});
        QVERIFY(objdump.waitForFinished(120'000));

        // We show no branch hints, and pad addresses.
        const QRegularExpression decoration(R"([+-](?= |$)|(?<=0x)0+(?=\w)|\s)");
        // It also knows other processors' instructions and fields, and spells out invalid branches.
        const QRegularExpression notOurs(
            R"(^(\.long|bc(lr|ctr)?l?a?[+-]? |cmpl?i? |sc +\d|mtmsr .*,|dcbf .*,.*,|lwarx .*,.*,.*,))"
            R"(|^(m[ft]ocrf|m[ft]srin|ec[io]wx|fsqrt|xnop|lwsync|ptesync|tlb(l[id]|sync|ia)))"
            R"(|^(f(res|rsqrte)\.?|b\w*(lr|ctr)l?[+-]?) +(.*,)?[123]$)");
        QStringList differences;
        std::set<const gekko::Definition*> compared;
        for (const QString& line : QString(objdump.readAllStandardOutput()).split('\n')) {
            const QStringList parts = line.split('\t');
            if (parts.size() < 3 || parts[2].contains(notOurs))
                continue;
            const Address at = parts[0].chopped(1).toUInt(nullptr, 16);
            const std::uint32_t word = words.at((at - 0x80000000) / 4);
            const QString ours = qt(disassemble(Console::GameCube, word, at));
            if (QString(ours).remove(decoration) == QString(parts[2]).remove(decoration))
                compared.insert(gekko::definitionOf({word}));
            else if (!ours.startsWith("mfspr") && !ours.startsWith("mtspr"))
                differences << parts[2] + " | " + ours;
        }
        for (const gekko::Definition& definition : gekko::allDefinitions()) {
            if (!compared.contains(&definition) && definition.name != "mftb") // It has no such name.
                differences.prepend("never met: " + qt(definition.name));
        }
        QVERIFY2(differences.empty(), qPrintable(differences.mid(0, 20).join('\n')));
    }
};

QTEST_GUILESS_MAIN(MachineTest)
#include "machine_test.moc"
