#include "core/math/ps2_angles.h"
#include "core/math/ps2_random.h"
#include "core/math/ps2_vectors.h"

#include <QTest>

#include <cfenv>
#include <cmath>
#include <random>
#include <sstream>

using namespace camscope::ps2;

namespace {

constexpr Arithmetic fpu(camscope::FloatMode::Truncate);
constexpr Arithmetic hardware(camscope::FloatMode::Console);

/// The standard library's generator, filled as the game fills its own.
std::mt19937 referenceGenerator() {
    std::stringstream state;
    std::uint32_t seed = 4352;
    for (int i = 0; i < 624; ++i) {
        const std::uint32_t next = 69069 * seed + 1;
        state << ((seed & 0xffff0000) | next >> 16) << ' ';
        seed = 69069 * next + 1;
    }
    state << 624; // libstdc++ also reads its place in the block.
    std::mt19937 generator;
    state >> generator;
    return generator;
}

std::array<std::uint32_t, 4> resultsOf(Float a, Float b) {
    return {fpu.add(a, b).bits(), fpu.multiply(a, b).bits(), fpu.divide(a, b).bits(), fpu.sqrt(a).bits()};
}

std::array<std::uint32_t, 4> hostResultsCutTowardZero(Float x, Float y) {
    // Volatile keeps the arithmetic between the changes of rounding mode.
    const volatile auto a = std::bit_cast<float>(x);
    const volatile auto b = std::bit_cast<float>(y);
    const auto bits = [](float result) { return std::bit_cast<std::uint32_t>(result); };
    std::fesetround(FE_TOWARDZERO);
    const std::array results{bits(a + b), bits(a * b), bits(a / b), bits(std::sqrt(std::abs(a)))};
    std::fesetround(FE_TONEAREST);
    return results;
}

} // namespace

class Ps2MathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void ordinaryNumbersEqualTheHostsCutTowardZero() {
        std::mt19937 random(1);
        const auto any = [&] {
            // Short fractions give exact results and powers of two, where mistakes hide.
            const auto fraction = static_cast<std::uint32_t>(random() << random() % 24);
            const auto sign = static_cast<std::uint32_t>(random()) & Float::signMask;
            return Float::ofParts(sign, 97 + static_cast<int>(random() % 60), fraction);
        };
        for (int i = 0; i < 200'000; ++i) {
            const Float a = any();
            const Float b = any();
            QVERIFY2(resultsOf(a, b) == hostResultsCutTowardZero(a, b),
                     qPrintable(QString("%1, %2").arg(a.bits(), 0, 16).arg(b.bits(), 0, 16)));
        }
    }

    void thereAreNoInfinitiesOrDenormals() {
        QCOMPARE(fpu.add(3e38_f, 3e38_f).exponent(), 255);
        QCOMPARE(fpu.multiply(3e38_f, -4_f).bits(), (-biggest).bits());
        QCOMPARE(fpu.divide(0_f, 0_f).bits(), biggest.bits());
        QCOMPARE(fpu.multiply(1e-30_f, -1e-10_f).bits(), Float::signMask);
        QCOMPARE(ftoi(-biggest), INT32_MIN);
        QVERIFY(0x00000001_bits == -0_f);
    }

    void aFormulaKeepsItsArithmetic() {
        constexpr Float x = 0x3fffffff_bits;
        QCOMPARE((fpu(1_f) * x).value().bits(), x.bits());
        QCOMPARE((hardware(x) * 1_f).value().bits(), x.bits());
        QCOMPARE((1_f * hardware(x)).value().bits(), x.bits() - 1);
        // The hardware drops an operand that lies below its guard bit.
        QCOMPARE((abs(-fpu(1e30_f)) - 1_f).value().bits(), (1e30_f).bits() - 1);
        QCOMPARE((abs(-hardware(1e30_f)) - 1_f).value().bits(), (1e30_f).bits());
    }

    void theConsoleStaysWithinAStepOfTheExactResult() {
        std::mt19937 random(2);
        const auto any = [&] {
            return Float::ofParts(0, 120 + static_cast<int>(random() % 20),
                                  static_cast<std::uint32_t>(random() << random() % 24));
        };
        const auto near = [](Float a, Float b) { return std::abs(std::int64_t{a.bits()} - b.bits()) <= 1; };
        for (int i = 0; i < 50'000; ++i) {
            const Float a = any();
            const Float b = any();
            QVERIFY2(near(hardware.add(a, b), fpu.add(a, b)) &&
                         near(hardware.multiply(a, b), fpu.multiply(a, b)) &&
                         near(hardware.divide(a, b), fpu.divide(a, b)) && near(hardware.sqrt(a), fpu.sqrt(a)),
                     qPrintable(QString("%1, %2").arg(a.bits(), 0, 16).arg(b.bits(), 0, 16)));
        }
    }

    void sixteenBitAnglesDoNotRoundTrip() {
        int raised = 0;
        for (int n = INT16_MIN; n <= INT16_MAX; ++n) {
            const int change = to16(from16(fpu, wrap16(n))) - n;
            QVERIFY(n > 0 ? change == -1 : change == 0 || change == 1);
            raised += change == 1 ? 1 : 0;
        }
        QCOMPARE(raised, 10335);
    }

    void theIdentityChangesNoBitOfARotation() {
        using Bits = std::array<std::uint32_t, 16>;
        const Mat4 identity{{{.x = 1_f}, {.y = 1_f}, {.z = 1_f}, {.w = 1_f}}};
        for (const Mat4& byZero :
             {rotationX(fpu(0_f)), rotationX(fpu(-0_f)), rotationZ(fpu(0_f)), rotationZ(fpu(-0_f))})
            QVERIFY(std::bit_cast<Bits>(byZero) == std::bit_cast<Bits>(identity));

        std::vector angles{-0_f, halfPi, -halfPi, pi, 100_f, biggest};
        for (int n = INT16_MIN; n <= INT16_MAX; n += 8)
            angles.push_back(from16(fpu, wrap16(n)));
        for (const Float angle : angles) {
            for (const Mat4& rotation : {rotationX(fpu(angle)), rotationZ(fpu(angle))}) {
                QVERIFY(std::bit_cast<Bits>(multiply(fpu, rotation, identity)) ==
                        std::bit_cast<Bits>(rotation));
                QVERIFY(std::bit_cast<Bits>(multiply(fpu, identity, rotation)) ==
                        std::bit_cast<Bits>(rotation));
            }
        }
    }

    void drawsAreTheGames() {
        Random random;
        QCOMPARE(static_cast<std::uint32_t>(random.draw(0)), 2291955689U);
        QCOMPARE(random.draw(1002), 0x2620455c);
        QCOMPARE(random.draw(1000), 0x3bc07e1f);
        QCOMPARE(random.draw(2), 1325483369);
    }

    void aJumpLandsWhereDrawingWould() {
        Random random;
        for (const std::uint32_t first : {700'001U, 3'000'000U, 2'999'999U, 5U, 1'048'576U}) {
            std::mt19937 reference = referenceGenerator();
            reference.discard(first);
            for (std::uint32_t number = first; number < first + 1300; ++number)
                QCOMPARE(static_cast<std::uint32_t>(random.draw(number)), reference());
        }
    }

    void theFarthestDrawDoesNotDependOnTheWayThere() {
        Random inStages;
        inStages.draw(1'234'567'890);
        inStages.draw(UINT32_MAX - 5000);
        QCOMPARE(inStages.draw(UINT32_MAX), Random().draw(UINT32_MAX));
    }
};

QTEST_APPLESS_MAIN(Ps2MathTest)
#include "ps2_math_test.moc"
