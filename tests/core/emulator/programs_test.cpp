#include "tests/support/portable_guests.h"
#include "tests/support/support.h"

#include <QTemporaryDir>
#include <QtEndian>

#include <random>

using namespace camscope;
using namespace camscope::guest;
using namespace camscope::test;

namespace {

constexpr std::size_t mib = std::size_t{1} << 20U;

using Fields = std::vector<std::pair<std::size_t, std::uint32_t>>;

/// `bytes`, with a word at each offset of `fields`.
std::string with(std::string bytes, const Fields& fields, std::endian order = std::endian::little) {
    for (const auto& [offset, word] : fields) {
        for (std::size_t i = 0; i < 4; ++i)
            bytes.at(offset + i) =
                static_cast<char>(word >> (8 * (order == std::endian::little ? i : 3 - i)));
    }
    return bytes;
}

std::uint32_t wordAt(const std::string& bytes, std::size_t offset) {
    return qFromLittleEndian<std::uint32_t>(&bytes.at(offset));
}

std::string padded(std::string start, std::size_t size) {
    start.resize(size);
    return start;
}

std::string elf(Console console, const std::string& variant = "O2") {
    return contentsOf(portableGuest(console, variant));
}

/// Its function returns gp.
std::string psxExe() {
    return with(padded("PS-X EXE", 0x1000), {{0x10, 0x80010000},
                                             {0x14, 0x800C3E80},
                                             {0x18, 0x80010000},
                                             {0x1C, 0x800},
                                             {0x28, 0x80020000},
                                             {0x2C, 4},
                                             {0x30, 0x801F0000},
                                             {0x34, 0x100},
                                             {0x800, 0x03E00008},
                                             {0x804, 0x03801025}});
}

/// It calls a routine that sets r1, r2 and r13. The function at 0x80003104 returns the word at r13, which is
/// in a data section that the bss encloses.
std::string dol() {
    return with(padded("", 0x144),
                {{0x00, 0x100},       {0x48, 0x80003100},  {0x90, 0x40},        {0x1C, 0x140},
                 {0x64, 0x804DB6A0},  {0xAC, 4},           {0xD8, 0x804D0000},  {0xDC, 0x10000},
                 {0xE0, 0x80003100},  {0x100, 0x48000011}, {0x104, 0x806D0000}, {0x108, 0x4E800020},
                 {0x110, 0x3C20804E}, {0x114, 0x6021EC00}, {0x118, 0x3C40804E}, {0x11C, 0x3842F9E0},
                 {0x120, 0x3DA0804D}, {0x124, 0x61ADB6A0}, {0x128, 0x4E800020}, {0x140, 1234}},
                std::endian::big);
}

std::string overlay() {
    return with(padded(padded("MWo3", 0x20) + "gcmn.prg", 0x50), {{0x08, 0x400800},
                                                                  {0x0C, 8},
                                                                  {0x10, 8},
                                                                  {0x14, 4},
                                                                  {0x18, 0x400848},
                                                                  {0x1C, 0x40084C},
                                                                  {0x40, 0x03E00008},
                                                                  {0x44, 0x24020007},
                                                                  {0x48, 0x400840}});
}

constexpr std::string_view toolkitSymbols =
    "PSVECNormalize = .text:0x80342DB8; // type:function size:0x44 scope:global\r\n"
    "@174 = .sdata2:0x804D79E0; // type:object size:0x4 scope:local data:float\r\n";

constexpr std::string_view splatSymbols = "// The camera\n"
                                          "room_camera = 0x801378C0; // type:func size:0x10 segment:level\n"
                                          "menu=0x801378C0; // segment:title\n\n"
                                          "_gp = 0x800C3E80;\n";

constexpr std::string_view dolphinMap = ".text section layout\n"
                                        "80342db8 00000044 80342db8 0 Vec::unit(const Vec&, int)\n\n"
                                        ".data section layout\n"
                                        "80452c68 0000039c 80452c68 0 camera\n";

constexpr std::string_view codeWarriorMap =
    "Link map of __start\n"
    "  1] __start (func,global) found in os.a __start.c\n\n"
    ".text section layout\n"
    "  Starting        Virtual  File\n"
    "  address  Size   address  offset\n"
    "  ---------------------------------\n"
    "  00000000 0000a0 80005940 00002520  1 .text \tvec.o \n"
    "  00000000 000044 80005940 00002520  4 PSVECNormalize \tvec.o \n"
    "  UNUSED   000020 ........ ........    C_VECScale vec.o \n"
    "  00000044 00004c 80005984  4 __save_gpr \truntime.o \n"
    "  00000048 000000 80005988 00002568    _savegpr_15 (entry of __save_gpr) \truntime.o \n\n"
    "Memory map:\n"
    "           .text  80005940 000000a0 00002520\n\n"
    "Linker generated symbols:\n"
    "               _SDA_BASE_ 804db6a0\n";

constexpr std::string_view tabbedSymbols = "main\t00100008\t200\tFUNC\t_start\n"
                                           "gcmn\t0x00412340\t1024\tFUNC\tCamMain__9ccBossCamFv\n"
                                           "demo\t00412340\t16\tOBJECT\toperator=\n";

QString summaryOf(const Symbols& symbols) {
    QStringList parts;
    for (const Symbol& s : symbols.all())
        parts << QString::asprintf("%s %X %X %s", s.name.c_str(), s.address, s.size, s.overlay.c_str())
                     .trimmed();
    return parts.join(" | ");
}

QString refusalOf(const std::string& bytes, const ProgramHints& hints = {}) {
    return errorFrom([&] { parseProgram(bytes, hints); });
}

std::string mutated(std::string bytes, std::mt19937& random) {
    constexpr std::array<std::uint32_t, 6> edges{0, 1, 0x7FFFFFFF, 0x80000000, 0xFFFFFFF0, 0xFFFFFFFF};
    for (auto changes = 1 + random() % 3; changes > 0; --changes) {
        // Headers are at the start, and an ELF's tables at the end.
        const std::size_t room = bytes.size() - 4;
        const std::array places{random() % room, random() % 0x100 % room, room - random() % 0x400 % room};
        const std::size_t place = places[random() % places.size()];
        if (random() % 2 == 0)
            bytes[place] = static_cast<char>(random());
        else
            bytes = with(bytes, {{place / 4 * 4, edges[random() % edges.size()]}});
    }
    return random() % 8 == 0 ? bytes.substr(0, random() % bytes.size()) : bytes;
}

} // namespace

class ProgramsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void elfTellsConsoleAndBases() {
        for (const Console console : {Console::Ps1, Console::Ps2, Console::GameCube}) {
            const Program program = parseProgram(elf(console));
            QCOMPARE(program.console, console);
            QCOMPARE(program.entry, program.symbols.addressOf("branches"));
            QCOMPARE(program.bases.smallData,
                     program.symbols.addressOf(console == Console::GameCube ? "_SDA_BASE_" : "_gp"));
            QCOMPARE(summaryOf(parseSymbols(elf(console))), summaryOf(program.symbols));
        }
    }

    void elfWithoutSectionsKeepsGlobalPointer() {
        const Program whole = parseProgram(elf(Console::Ps1, "O0"));
        const Program stripped = parseProgram(with(*whole.file, {{0x30, 0}}));
        QVERIFY(stripped.symbols.all().empty());
        QCOMPARE(stripped.bases.smallData, whole.symbols.addressOf("_gp"));
        QCOMPARE(stripped.segments.size(), 1U);
    }

    void elfSectionNamesAnOverlay() {
        std::string bytes = elf(Console::Ps2);
        bytes.replace(bytes.rfind(".text"), 5, "g.prg");
        const Symbols symbols = parseSymbols(bytes);
        QVERIFY(symbols.withOverlays({}).find("branches") == nullptr);
        QVERIFY(symbols.withOverlays({}).find("smallData") != nullptr);
        QVERIFY(symbols.withOverlays(std::vector<std::string>{"G"}).find("branches") != nullptr);
    }

    void loadsPsxExe() {
        const Program program = parseProgram(psxExe());
        Machine machine(program.console);
        machine.memory().bytes()[0x20003] = 9;
        machine.load(program);
        QCOMPARE(machine.memory().bytes()[0x20003], 0);
        QCOMPARE(machine.bases().stack, 0x801F0100);
        QCOMPARE(machine.call(program.entry).result.integer, 0x800C3E80);
    }

    void loadsDol() {
        const Program program = parseProgram(dol());
        QCOMPARE(program.bases.stack, 0x804EEC00);
        QCOMPARE(program.bases.smallData2, 0x804DF9E0);
        Machine machine(program.console);
        machine.load(program);
        QCOMPARE(machine.call(0x80003104).result.integer, 1234U);
    }

    void loadsOverlay() {
        const Program program = parseProgram(overlay());
        QCOMPARE(program.overlayName, "gcmn.prg");
        QCOMPARE(program.constructors, std::vector<Address>{0x400840});
        Machine machine(program.console);
        std::ranges::fill(machine.memory().bytes().subspan(0x400850, 8), 9);
        machine.load(program);
        QCOMPARE((machine.memory().load<std::uint64_t, std::endian::big>(0x400850)), 0x09090909U);
        QCOMPARE(machine.call(0x400840).result.integer, 7U);
    }

    void loadsDumps() {
        QCOMPARE(parseProgram(padded("", 2 * mib)).console, Console::Ps1);
        QCOMPARE(parseProgram(padded("", 24 * mib)).console, Console::GameCube);
        const std::string large = with(padded("", 32 * mib), {{0x100, 77}});
        VERIFY_CONTAINS(refusalOf(large), "name the console");
        QCOMPARE(parseProgram(with(large, {{0x1C, 0xC2339F3D}}, std::endian::big)).segments[0].size,
                 24 * mib);
        VERIFY_CONTAINS(refusalOf(large, {.console = Console::Ps1}), "has 2 MiB");

        Machine machine(Console::Ps2);
        machine.load(parseProgram(large, {.console = Console::Ps2}));
        QCOMPARE((machine.memory().load<std::uint32_t, std::endian::little>(0x100)), 77U);
    }

    void stackAvoidsTheProgram() {
        Machine machine(Console::Ps1);
        machine.load(parseProgram(with(psxExe(), {{0x28, 0x801F8000}, {0x2C, 0x8000}, {0x30, 0}})));
        QCOMPARE(machine.bases().stack, 0x801F7F00);
    }

    void damageIsPlaced() {
        const std::string ps2 = elf(Console::Ps2);
        const std::uint32_t segment = wordAt(ps2, 0x1C);
        const auto at = [](std::uint32_t offset) { return QString::asprintf("offset 0x%X: ", offset); };
        VERIFY_CONTAINS(refusalOf(""), "offset 0x0: this is not an ELF");
        VERIFY_CONTAINS(refusalOf(ps2.substr(0, 40)), "offset 0x0: the ELF header");
        VERIFY_CONTAINS(refusalOf(with(ps2, {{4, 0x010102}})), "offset 0x4: this is not a 32-bit");
        VERIFY_CONTAINS(refusalOf(with(ps2, {{0x10, 0x80001}})), "offset 0x10: ");
        VERIFY_CONTAINS(refusalOf(with(ps2, {{0x10, 0x30002}})), "offset 0x12: machine 3");
        VERIFY_CONTAINS(refusalOf(with(ps2, {{0x1C, 0xFFFFFFF0}})), "offset 0x1C: the program header table");
        VERIFY_CONTAINS(refusalOf(with(ps2, {{0x20, 0xFFFFFFF0}})), "offset 0x20: the section table");
        VERIFY_CONTAINS(refusalOf(with(ps2, {{segment + 4, 0xFFFFFFFF}})), at(segment + 4));
        VERIFY_CONTAINS(refusalOf(with(ps2, {{segment + 20, 0xFFFFFFFF}})), at(segment + 8));
        VERIFY_CONTAINS(refusalOf(with(ps2, {{segment + 20, 0}})), at(segment + 16));
        VERIFY_CONTAINS(refusalOf(ps2, {.console = Console::Ps1}), "is a ps2 program, not a ps1 one");
        VERIFY_CONTAINS(refusalOf(ps2, {.format = ProgramFormat::PsxExe}),
                        "does not start with \"PS-X EXE\"");
        VERIFY_CONTAINS(refusalOf(psxExe().substr(0, 0x900)), "offset 0x1C: ");
        VERIFY_CONTAINS(refusalOf(with(psxExe(), {{0x18, 0x801FFF00}})), "offset 0x18: ");
        VERIFY_CONTAINS(refusalOf(dol().substr(0, 0x142)), "offset 0x1C: a section");
        VERIFY_CONTAINS(refusalOf(with(dol(), {{0xDC, 0xFFFFFFFF}})), "offset 0xD8: ");
        VERIFY_CONTAINS(refusalOf(with(overlay(), {{0x1C, 0x400840}})), "offset 0x18: the constructor table");
        VERIFY_CONTAINS(refusalOf("PK\3\4"), "eeMemory.bin");
    }

    void refusesHugeAndMissingFiles() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("huge.elf").toStdString();
        VERIFY_CONTAINS(errorFrom([&] { loadProgram(path); }), "huge.elf: cannot be read");
        writeFile(path, "");
        std::filesystem::resize_file(path, maxProgramBytes + 1);
        VERIFY_CONTAINS(errorFrom([&] { loadProgram(path); }),
                        "huge.elf: is larger than the limit of 256 MiB");
    }

    void readsSymbolFiles() {
        QCOMPARE(summaryOf(parseSymbols(toolkitSymbols)), "PSVECNormalize 80342DB8 44 | @174 804D79E0 4");
        QCOMPARE(summaryOf(parseSymbols(splatSymbols)),
                 "room_camera 801378C0 10 level | menu 801378C0 0 title | _gp 800C3E80 0");
        QCOMPARE(summaryOf(parseSymbols(dolphinMap)),
                 "Vec::unit(const Vec&, int) 80342DB8 44 | camera 80452C68 39C");
        QCOMPARE(summaryOf(parseSymbols(codeWarriorMap)),
                 "PSVECNormalize 80005940 44 | __save_gpr 80005984 4C | "
                 "_savegpr_15 80005988 0 | _SDA_BASE_ 804DB6A0 0");
        QCOMPARE(summaryOf(parseSymbols(tabbedSymbols)),
                 "_start 100008 C8 | CamMain__9ccBossCamFv 412340 400 gcmn | operator= 412340 10 demo");
    }

    void badSymbolLinesArePlaced() {
        const auto refusal = [](std::string_view text) { return errorFrom([&] { parseSymbols(text); }); };
        QCOMPARE(refusal("a = 0x10;\n\nb = 0x123456789;"), "line 3: '0x123456789' is not an address");
        VERIFY_CONTAINS(refusal("a = 0x10;\nb"), "line 2: expected NAME = ADDRESS;");
        VERIFY_CONTAINS(refusal(std::string(dolphinMap) + "80000000 zz"), "line 6: 'zz' is not a size");
        VERIFY_CONTAINS(refusal(std::string(tabbedSymbols) + "main\t10\t4"), "line 4: ");
        VERIFY_CONTAINS(refusal("Dear diary"), "line 1: this is not");
        QCOMPARE(refusal("// Nothing\n"), "no error");
        VERIFY_CONTAINS(refusal("cameraFoo = .text:0x00000120; // type:function size:0x44"), "REL");
    }

    void readsOtherToolsSymbolFiles() {
        const char* gnuMap =
            "\nMemory Configuration\n\nLinker script and memory map\n\n .text          0x80001000       0x30 "
            "a.o\n                0x80001000                cameraFoo\n";
        for (const char* text : {"80001000 T cameraFoo\n         U other\n",
                                 "00000000 0\n80001000 cameraFoo,000003A0\n00383CE0 .byt:0070\n",
                                 "80001000 cameraFoo\r\n", "PROVIDE(cameraFoo = 0x80001000);",
                                 "/*\n * Camera\n */\ncameraFoo = 0x80001000; /* size */", gnuMap})
            QCOMPARE(parseSymbols(text).addressOf("cameraFoo"), 0x80001000U);
    }

    void looksSymbolsUp() {
        Symbols symbols({{"outer", 0x1000, 0x100}, {"label", 0x1010}, {"open\n", 0x2000}, {"twin", 0x2000}});
        QCOMPARE(symbols.describe(0x1000), "outer");
        QCOMPARE(symbols.describe(0x10FC), "outer+0xFC");
        QCOMPARE(symbols.describe(0xFFC), "");
        QCOMPARE(symbols.describe(0x2010), "open\\x0a+0x10");
        QCOMPARE(symbols.describe(0x12000), "");
        symbols.add(Symbols({{"outer", 0x3000, 4}}));
        QCOMPARE(symbols.addressOf("outer"), 0x3000U);
        QCOMPARE(symbols.describe(0x3004), "");

        const Symbols game = parseSymbols(tabbedSymbols);
        QCOMPARE(game.withOverlays(std::vector<std::string>{"DEMO.PRG"}).describe(0x412344), "operator=+0x4");
        VERIFY_CONTAINS(errorFrom([&] { game.addressOf("CamMain"); }), "nearest is 'CamMain__9ccBossCamFv'");
        VERIFY_CONTAINS(errorFrom([] { Symbols().addressOf("main"); }), "no symbols are loaded");
    }

    void mutatedProgramsLoadOrAreRefused() {
        std::seed_seq seed{1};
        std::mt19937 random(seed);
        for (const std::string& sound : {elf(Console::Ps1, "O0"), elf(Console::Ps2),
                                         elf(Console::GameCube, "Os"), psxExe(), dol(), overlay()}) {
            Machine machine(parseProgram(sound).console);
            machine.discardWrites();
            int refused = 0;
            for (int round = 0; round < 500; ++round) {
                const QString error = errorFrom([&] {
                    const Program program = parseProgram(mutated(sound, random));
                    machine.symbols() = {};
                    machine.load(program);
                    errorFrom([&] { machine.call(program.entry, {}, 2000); });
                });
                QVERIFY2(error == "no error" || error.startsWith("offset 0x") || error.startsWith("is a "),
                         qPrintable(error));
                refused += error == "no error" ? 0 : 1;
            }
            QVERIFY(refused > 25 && refused < 475);
        }
    }

    void mutatedSymbolFilesLoadOrAreRefused() {
        std::seed_seq seed{2};
        std::mt19937 random(seed);
        for (const auto sound : {toolkitSymbols, splatSymbols, dolphinMap, codeWarriorMap, tabbedSymbols}) {
            for (int round = 0; round < 1000; ++round) {
                const QString error = errorFrom([&] { parseSymbols(mutated(std::string(sound), random)); });
                QVERIFY2(error == "no error" || error.startsWith("line "), qPrintable(error));
                QVERIFY(!error.contains('\n'));
            }
        }
    }
};

QTEST_GUILESS_MAIN(ProgramsTest)
#include "programs_test.moc"
