#include "core/emulator/gekko/disassembler.h"
#include "core/emulator/gekko/gekko.h"
#include "core/emulator/gekko/registers.h"

#include "tests/support/cpu_table.h"
#include "tests/support/support.h"

#include <cfenv>

using namespace camscope;
using namespace camscope::guest;
using namespace camscope::test;

namespace {

constexpr Address start = 0x80003100;

void apply(const CpuItem& item, gekko::Registers& registers, Memory& memory) {
    const auto word = [&] { return static_cast<std::uint32_t>(item.low()); };
    if (const auto address = item.address())
        QVERIFY(memory.write(*address, item.bytes()));
    else if (const auto r = item.numberAfter("r"))
        registers.r.at(*r) = word();
    else if (const auto f = item.numberAfter("f"))
        registers.slot0.at(*f) = item.low();
    else if (const auto p = item.numberAfter("p"))
        registers.slot1.at(*p) = word();
    else if (const auto gqr = item.numberAfter("gqr"))
        registers.gqr.at(*gqr) = word();
    else if (item.name == "cr")
        registers.setCr(word());
    else if (item.name == "xer")
        registers.xer = word();
    else if (item.name == "fpscr")
        registers.fpscr = word();
    else
        QFAIL(item.name.c_str());
}

bool holds(const CpuItem& item, const gekko::Registers& registers, Memory& memory) {
    if (const auto address = item.address()) {
        std::vector<std::uint8_t> bytes(item.bytes().size());
        return memory.read(*address, bytes) && bytes == item.bytes();
    }
    if (const auto r = item.numberAfter("r"))
        return item.matches(registers.r.at(*r));
    if (const auto f = item.numberAfter("f"))
        return item.matches(registers.slot0.at(*f));
    if (const auto p = item.numberAfter("p"))
        return item.matches(registers.slot1.at(*p));
    return (item.name == "cr" && item.matches(registers.wholeCr())) ||
           (item.name == "xer" && item.matches(registers.xer));
}

} // namespace

class GekkoTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { requireSharedData(); }

    void everyRowPasses_data() {
        QTest::addColumn<int>("rowCount");
        QTest::newRow("gekko/integer_hw.csv") << 2208;
        QTest::newRow("gekko/float_hw.csv") << 688;
        QTest::newRow("gekko/paired_emu.csv") << 2580;
    }

    void everyRowPasses() {
        QFETCH(const int, rowCount);
        const std::vector<CpuCase> rows = readCpuTable(QTest::currentDataTag());
        QCOMPARE(std::ssize(rows), rowCount);

        Memory memory(regionsOf(Console::GameCube));
        const auto cpu = makeGekko(memory);
        const Exits exits;
        QStringList failures;
        for (const CpuCase& row : rows) {
            const std::uint32_t word = row.word.value_or(0);
            gekko::Registers registers{.pc = start};
            for (const CpuItem& item : row.in)
                apply(item, registers, memory);
            memory.store<std::uint32_t, std::endian::big>(start, word, {});

            std::memcpy(cpu->registers().data(), &registers, sizeof registers);
            std::uint64_t budget = 1;
            cpu->run(exits, budget);
            std::memcpy(&registers, cpu->registers().data(), sizeof registers);

            QCOMPARE(std::fegetround(), FE_TONEAREST);
            for (const CpuItem& item : row.out) {
                if (!holds(item, registers, memory))
                    failures << qt(row.place + ' ' + disassembleGekko(word, start) + ": " + item.name);
            }
            memory.undoLog();
        }
        QVERIFY2(failures.empty(),
                 qPrintable(QString::number(failures.size()) + " wrong:\n" + failures.mid(0, 20).join('\n')));
    }
};

QTEST_GUILESS_MAIN(GekkoTablesTest)
#include "gekko_tables_test.moc"
