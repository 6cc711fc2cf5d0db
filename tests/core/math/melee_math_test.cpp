#include "core/math/melee_math.h"

#include <QTest>

#include <cmath>
#include <limits>

using namespace camscope;

class MeleeMathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesTheGamesValues_data() {
        for (const char* column : {"x", "sine", "cosine", "tangent", "arctangent"})
            QTest::addColumn<float>(column);
        QTest::newRow("0") << 0.0F << 0.0F << 1.00389779F << 0.0F << 0.0F;
        QTest::newRow("0.25") << 0.25F << 0.244544908F << 0.974336445F << 0.255341917F << 0.244978666F;
        QTest::newRow("-0.5") << -0.5F << -0.474698454F << 0.875104427F << -0.546302497F << -0.463647455F;
        QTest::newRow("1") << 1.0F << 0.838234007F << 0.53512764F << 1.55740762F << 0.785398185F;
        QTest::newRow("3") << 3.0F << 0.142517924F << -0.995042741F << -0.142546549F << 1.24904585F;
    }

    void givesTheGamesValues() {
        QFETCH(const float, x);
        QFETCH(const float, sine);
        QFETCH(const float, cosine);
        QFETCH(const float, tangent);
        QFETCH(const float, arctangent);
        // QCOMPARE is fuzzy for floats.
        QVERIFY(melee::roughSine(x) == sine);
        QVERIFY(melee::roughCosine(x) == cosine);
        QVERIFY(melee::tangent(x) == tangent);
        QVERIFY(melee::arctangent(x) == arctangent);
    }

    void arctangentIsCloseInEverySegment() {
        for (int i = -400; i <= 400; ++i) {
            const float x = static_cast<float>(i) / 100;
            QVERIFY(std::abs(melee::arctangent(x) - std::atan(x)) < 1e-6F);
        }
    }

    void crossedLimitsGiveTheHighOne() { QCOMPARE(melee::limit(5, 10, 2), 2.0F); }

    void zeroVectorHasNoDirection() { QVERIFY(melee::unit({}) == Vec3f{}); }

    void conversionSaturates() {
        using Limits = std::numeric_limits<std::int32_t>;
        QCOMPARE(melee::toInteger(-1.9F), -1);
        QCOMPARE(melee::toInteger(1e20F), Limits::max());
        QCOMPARE(melee::toInteger(-1e20F), Limits::min());
        QCOMPARE(melee::toInteger(std::numeric_limits<float>::quiet_NaN()), Limits::min());
    }
};

QTEST_APPLESS_MAIN(MeleeMathTest)
#include "melee_math_test.moc"
