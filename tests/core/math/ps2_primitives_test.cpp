#include "core/math/ps2_angles.h"
#include "core/math/ps2_random.h"
#include "core/math/ps2_vectors.h"

#include "tests/support/support.h"

#include <functional>
#include <map>

using namespace camscope::ps2;
using namespace camscope::test;

namespace {

constexpr Arithmetic fpu(camscope::FloatMode::Truncate);

/// Integers travel in a Float's bits, as they do in the table.
using Operation = std::function<Float(Number, Float)>;

Float ofInteger(std::int32_t n) {
    return Float::ofBits(static_cast<std::uint32_t>(n));
}

Float ofFlag(bool flag) {
    return ofInteger(flag ? 1 : 0);
}

std::int32_t integerOf(Float cell) {
    return static_cast<std::int32_t>(cell.bits());
}

std::map<QString, Operation> operations() {
    return {
        {"add", std::plus()},
        {"sub", std::minus()},
        {"mul", std::multiplies()},
        {"div", std::divides()},
        {"lt", [](Number a, Float b) { return ofFlag(a < b); }},
        {"le", [](Number a, Float b) { return ofFlag(a <= b); }},
        {"eq", [](Number a, Float b) { return ofFlag(a == b); }},
        {"sqrt", [](Number a, Float) { return sqrt(a); }},
        {"sqrtf", [](Number a, Float) { return sqrtf(a); }},
        {"itof", [](Number a, Float) { return itof(integerOf(a)); }},
        {"ftoi", [](Number a, Float) { return ofInteger(ftoi(a)); }},
        {"to16", [](Number a, Float) { return ofInteger(to16(a)); }},
        {"from16", [](Number a, Float) { return from16(fpu, wrap16(integerOf(a))); }},
        {"bearing", [](Number a, Float b) { return bearing(a, fpu(b)); }},
        {"sinf", [](Number a, Float) { return sinf(a); }},
        {"cosf", [](Number a, Float) { return cosf(a); }},
        {"atanf", [](Number a, Float) { return atanf(a); }},
        {"atan2f", [](Number a, Float b) { return atan2f(a, b); }},
        {"vu_sin", [](Number a, Float) { return vuSineCosine(a).sine; }},
        {"vu_cos", [](Number a, Float) { return vuSineCosine(a).cosine; }},
        {"rand", [](Number a, Float) { return ofInteger(Random().draw(a.value().bits())); }},
        {"rand_scale", [](Number a, Float b) { return randScale(a, integerOf(b)); }},
    };
}

} // namespace

class Ps2PrimitivesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { requireSharedData(); }

    void everyRowMatches() {
        const QString table = qt(contentsOf(sharedData() / "vectors/boss/primitives/ps2-float.csv"));
        const QStringList rows = table.split('\n', Qt::SkipEmptyParts).mid(1);
        QCOMPARE(rows.size(), 2522);

        const auto known = operations();
        for (const QString& row : rows) {
            const QStringList cells = row.split(',');
            const auto cell = [&](int i) { return Float::ofBits(cells[i].toUInt(nullptr, 16)); };
            const Float result = known.at(cells[0])(fpu(cell(1)), cell(2));
            QVERIFY2(result.bits() == cell(3).bits(),
                     qPrintable(row + ", but got " + QString::number(result.bits(), 16)));
        }
    }
};

QTEST_APPLESS_MAIN(Ps2PrimitivesTest)
#include "ps2_primitives_test.moc"
