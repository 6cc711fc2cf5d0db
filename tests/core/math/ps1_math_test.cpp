#include "core/math/ps1_math.h"

#include <QTest>

#include <cmath>
#include <numbers>

using namespace camscope::ps1;

class Ps1MathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void divisionAndShiftRoundDifferently() {
        QCOMPARE((Word(-7) / 4).value(), -1);
        QCOMPARE((Word(-7) >> 2).value(), -2);
    }

    void wordsWrap() {
        QCOMPARE((Word(INT32_MAX) + 1).value(), INT32_MIN);
        QCOMPARE((Word(INT32_MIN) - 1).value(), INT32_MAX);
        QCOMPARE((-Word(INT32_MIN)).value(), INT32_MIN);
        QCOMPARE((Word(INT32_MIN) / -1).value(), INT32_MIN);
        QCOMPARE((Word(65536) * 65537).value(), 65536);
        QCOMPARE(scaled(Word(2'000'000'000), 3, 4).value(), 1'500'000'000);
    }

    void theLowLimitWins() {
        QCOMPARE(limited(9, 0, 5).value(), 5);
        QCOMPARE(limited(3, 5, 0).value(), 5);
    }

    void theQuarterWaveIsTheLibrarys() {
        Word sum;
        for (int angle = 0; angle <= 1024; ++angle)
            sum += sine(angle);
        QCOMPARE(sum.value(), 2672217);
        QCOMPARE(sine(341).value(), 2046);
    }

    void sinesAreRoundedToNearestOnEveryTurn() {
        for (int angle = -5000; angle <= 5000; ++angle) {
            const double radians = 2 * std::numbers::pi * angle / 4096;
            QCOMPARE(sine(angle).wide(), std::lround(4096 * std::sin(radians)));
            QCOMPARE(cosine(angle).wide(), std::lround(4096 * std::cos(radians)));
        }
        QCOMPARE(cosine(INT32_MAX), cosine(-1));
    }

    void theReciprocalRootsAreTheGames() {
        // With x at 4096 the result's x is the table's entry, and y picks the entry.
        const auto entry = [](int index) {
            const auto y = static_cast<int>(std::ceil(512 * std::sqrt(index)));
            return unit({4096, y, 0}).x.value();
        };
        int sum = 0;
        for (int index = 0; index < 192; ++index)
            sum += entry(index);
        QCOMPARE(sum, 525222);
        QCOMPARE(entry(1), 4064);
        QCOMPARE(entry(191), 2052);
    }

    void unitAndStretch() {
        QCOMPARE(unit({3000, -1600, 500}), (Vector{3577, -1908, 596}));
        QCOMPARE(unit({-1, 0, 1}), (Vector{-2896, 0, 2896}));
        QCOMPARE(stretch({-700, 0, 90}, 37), (Vector{-36, 0, 4}));
        QCOMPARE(stretch({-700, 0, 90}, -37), (Vector{36, 0, -4}));
    }

    void unitReadsSixteenBits() {
        QCOMPARE(unit({65536 - 1, 0, 65536 + 1}), unit({-1, 0, 1}));
        QCOMPARE(unit({}), Vector{});
        QCOMPARE(unit({-32768, -32768, 0}), Vector{});
        QVERIFY(unit({-32768, 32767, 0}) != Vector{});
    }

    void lengthWraps() {
        QCOMPARE(length({3, -4, 13}).value(), 13);
        QCOMPARE(length({32767, 0, 0}).value(), 32767);
        QCOMPARE(length({40000, 0, 0}).value(), 40000 - 65536);
        QCOMPARE(length({50000, 0, 50000}).value(), 26552);
        QCOMPARE(length({1, -65536, 0}).value(), 0);
        QCOMPARE(length({INT32_MIN, 0, 0}).value(), 0);
    }

    void matricesRoundDown() {
        const Matrix half = Matrix::ofRows({2048, 0, 0}, {0, 2048, 0}, {0, 0, 2048});
        QCOMPARE(half * (Vector{3, -3, 2'000'000}), (Vector{1, -2, 1'000'000}));
        QCOMPARE(fixedCross({4096, 1, 0}, {0, 4096, 1}), (Vector{0, -1, 4096}));
    }

    void aQuarterTurnFacesPlusX() {
        const Matrix turn = headingMatrix(1024);
        QCOMPARE(turn * (Vector{0, 5, 100}), (Vector{100, 5, 0}));
        QCOMPARE(turn.transposed() * (Vector{100, 5, 0}), (Vector{0, 5, 100}));
        QCOMPARE(turn * turn, headingMatrix(2048));

        const Matrix tilt = Matrix::ofRows({4096, 0, 0}, {0, 0, 4096}, {0, -4096, 0});
        QCOMPARE((turn * tilt) * (Vector{1, 2, 3}), turn * (tilt * Vector{1, 2, 3}));
    }

    void advanceMovesBeforeItAccelerates() {
        Word position = 100;
        Word velocity = -64;
        advance(position, velocity, -9);
        QCOMPARE(position.value(), 82);
        QCOMPARE(velocity.value(), -154);
    }
};

QTEST_APPLESS_MAIN(Ps1MathTest)
#include "ps1_math_test.moc"
