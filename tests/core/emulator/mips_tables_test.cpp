#include "tests/core/emulator/mips_support.h"
#include "tests/support/cpu_table.h"
#include "tests/support/support.h"

using namespace camscope;
using namespace camscope::guest;
using namespace camscope::test;
using mips::lowWord;
using ps2::Float;

namespace {

constexpr Address defaultPc = 0x2000;

/// The whole address space, with no mirrors. The system commits only the pages that are touched.
std::vector<Region> flatRegions() {
    constexpr std::uint32_t size = 1U << 28U;
    std::vector<Region> regions(16);
    for (std::uint32_t i = 0; i < 16; ++i)
        regions[i] = {i * size, size, i * size};
    return regions;
}

r3000::DelayedLoad loadOf(const CpuItem& item) {
    if (item.value == "-")
        return {};
    const std::size_t colon = item.value.find(':');
    return {lowWord(std::stoul(item.value.substr(0, colon))),
            lowWord(hexNumber(item.value.substr(colon + 1)))};
}

void apply(r3000::State& state, const CpuItem& item) {
    if (item.name == "ld")
        state.load = loadOf(item);
    else if (item.name == "br")
        state.pending = item.value == "-" ? mips::Flow{} : mips::Flow::jump(lowWord(item.low()));
    else if (item.name == "pc")
        state.pc = lowWord(item.low());
    else if (item.name == "hi")
        state.hiLo[0].hi = lowWord(item.low());
    else if (item.name == "lo")
        state.hiLo[0].lo = lowWord(item.low());
    else if (const auto data = item.numberAfter("d"))
        state.gte.setData(*data, lowWord(item.low()));
    else if (const auto control = item.numberAfter("c"))
        state.gte.setControl(*control, lowWord(item.low()));
    else if (const auto number = item.numberAfter("r"))
        state.r.at(*number) = lowWord(item.low());
    else
        throw Error("no such register: " + item.name);
}

bool holds(const r3000::State& state, const CpuItem& item) {
    if (item.name == "ld") {
        const r3000::DelayedLoad load = loadOf(item);
        return state.load.number == load.number && (load.number == 0 || state.load.value == load.value);
    }
    if (item.name == "br")
        return item.value == "-" ? !state.pending.jumps()
                                 : state.pending.jumps() && item.matches(state.pending.target);
    if (item.name == "pc")
        return item.matches(state.pc);
    if (item.name == "hi" || item.name == "lo")
        return item.matches(item.name == "hi" ? state.hiLo[0].hi : state.hiLo[0].lo);
    if (const auto data = item.numberAfter("d"))
        return item.matches(state.gte.data(*data));
    if (const auto control = item.numberAfter("c"))
        return item.matches(state.gte.control(*control));
    if (const auto number = item.numberAfter("r"))
        return item.matches(state.r.at(*number));
    throw Error("no such register: " + item.name);
}

/// The low and the high half of a 128-bit register, or nulls.
std::pair<std::uint64_t*, std::uint64_t*> halvesOf(r5900::State& state, const CpuItem& item) {
    if (item.name == "hi")
        return {&state.hiLo[0].hi, &state.hiLo[1].hi};
    if (item.name == "lo")
        return {&state.hiLo[0].lo, &state.hiLo[1].lo};
    if (const auto number = item.numberAfter("r"))
        return {&state.r.at(*number), &state.upper.at(*number)};
    return {};
}

Float& floatOf(r5900::State& state, const CpuItem& item) {
    if (item.name == "acc")
        return state.fpu.accumulator;
    if (item.name == "i")
        return state.vu0.i;
    if (const auto vector = item.numberAfter("vf"))
        return state.vu0.vf.at(*vector).at(std::string_view("xyzw").find(item.name.back()));
    if (const auto number = item.numberAfter("f"))
        return state.fpu.f.at(*number);
    throw Error("no such register: " + item.name);
}

void apply(r5900::State& state, const CpuItem& item) {
    if (const auto [low, high] = halvesOf(state, item); low != nullptr) {
        *low = item.low();
        *high = item.high().value_or(*high);
    } else if (item.name == "c") {
        state.fpu.condition = lowWord(item.low());
    } else if (const auto number = item.numberAfter("vi")) {
        state.vu0.setInteger(*number, lowWord(item.low()));
    } else {
        floatOf(state, item) = Float::ofBits(lowWord(item.low()));
    }
}

bool holds(r5900::State& state, const CpuItem& item) {
    if (const auto [low, high] = halvesOf(state, item); low != nullptr)
        return item.matches(*low) && *high == item.high().value_or(*high);
    if (item.name == "c")
        return item.matches(state.fpu.condition);
    if (const auto number = item.numberAfter("vi"))
        return item.matches(state.vu0.vi.at(*number));
    return item.matches(floatOf(state, item).bits());
}

std::string nameOf(std::optional<Trap::Cause> cause) {
    if (!cause)
        return "none";
    return std::array{"unknown", "unmapped", "address", "overflow", "syscall", "break"}.at(
        static_cast<std::size_t>(*cause));
}

/// What is wrong after the row has run, or nothing.
template <class State>
std::string mistakesIn(MipsBench<State>& bench, const CpuCase& row) {
    bench.reset();
    bench.state.pc = defaultPc;
    for (const CpuItem& item : row.in) {
        if (const auto address = item.address(); !address)
            apply(bench.state, item);
        else if (!bench.memory.write(*address, item.bytes()))
            return " unmapped " + item.name;
    }
    std::string trap = "none";
    if (row.word) {
        bench.place(bench.state.pc, std::array{*row.word});
        trap = nameOf(bench.run(1));
    }

    std::string mistakes;
    std::string expectedTrap = "none";
    for (const CpuItem& item : row.out) {
        if (item.name == "trap") {
            expectedTrap = item.value;
        } else if (const auto address = item.address()) {
            std::vector<std::uint8_t> bytes(item.bytes().size());
            if (!bench.memory.read(*address, bytes) || bytes != item.bytes())
                mistakes += " " + item.name;
        } else if (!holds(bench.state, item)) {
            mistakes += " " + item.name;
        }
    }
    return trap == expectedTrap ? mistakes : " trap=" + trap;
}

template <class State>
void expectAgreement(MipsBench<State>& bench, const QString& table, int rows, int agreeing) {
    const std::vector<CpuCase> cases = readCpuTable(table.toStdString());
    QStringList wrong;
    for (const CpuCase& row : cases)
        if (const std::string mistakes = mistakesIn(bench, row); !mistakes.empty())
            wrong << qt(row.place + mistakes);
    QCOMPARE(std::ssize(cases), rows);
    const auto passed = rows - wrong.size();
    qInfo("%lld of %d rows agree, and none is left out", passed, rows);
    QVERIFY2(passed == agreeing, qPrintable(wrong.mid(0, 60).join('\n')));
}

} // namespace

class MipsTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { requireSharedData(); }

    static void r3000_data() {
        QTest::addColumn<int>("rows");
        QTest::newRow("r3000/alu_hw.csv") << 427;
        QTest::newRow("r3000/step_emu.csv") << 7463;
        QTest::newRow("gte/cases_hw.csv") << 174;
        QTest::newRow("gte/states_hw.csv") << 23;
        QTest::newRow("gte/geometry_emu.csv") << 1150;
    }

    static void r3000() {
        QFETCH(const int, rows);
        R3000Bench bench(flatRegions());
        expectAgreement(bench, QTest::currentDataTag(), rows, rows);
    }

    static void r5900_data() {
        QTest::addColumn<QString>("table");
        QTest::addColumn<bool>("truncates");
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("agreeing");
        const auto add = [](const char* table, FloatMode mode, int rows, int agreeing) {
            const bool truncates = mode == FloatMode::Truncate;
            QTest::addRow("%s, %s", table, truncates ? "truncate" : "console")
                << QString("r5900/") + table << truncates << rows << agreeing;
        };
        add("alu_hw.csv", FloatMode::Console, 1115, 1115);
        add("mmi_hw.csv", FloatMode::Console, 2353, 2353);
        add("memory_hw.csv", FloatMode::Console, 114, 114);
        add("fpu_hw.csv", FloatMode::Console, 768, 768);
        add("vu0_hw.csv", FloatMode::Console, 44, 44);
        add("fpu_console_model.csv", FloatMode::Console, 2127, 2127);
        add("fpu_truncate_model.csv", FloatMode::Truncate, 2127, 2127);
        // This model is known to depart from the hardware, on just so many rows.
        add("fpu_hw.csv", FloatMode::Truncate, 768, 711);
        add("vu0_hw.csv", FloatMode::Truncate, 44, 43);
    }

    static void r5900() {
        QFETCH(const QString, table);
        QFETCH(const bool, truncates);
        QFETCH(const int, rows);
        QFETCH(const int, agreeing);
        R5900Bench bench(regionsOf(Console::Ps2), truncates ? FloatMode::Truncate : FloatMode::Console);
        expectAgreement(bench, table, rows, agreeing);
    }
};

QTEST_APPLESS_MAIN(MipsTablesTest)
#include "mips_tables_test.moc"
