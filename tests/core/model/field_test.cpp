#include "core/base/text.h"
#include "core/rigs/match/rig.h"

#include "tests/support/support.h"

#include <cmath>
#include <random>

using namespace camscope;
using namespace camscope::test;

class FieldTest : public QObject {
    Q_OBJECT

    const Schema& m_schema = match::rig().schema();

private Q_SLOTS:
    void floatsReadBackToTheSameBits() {
        std::mt19937 random(1);
        for (int i = 0; i < 100'000; ++i) {
            const Value value(ValueType::Float, static_cast<std::uint32_t>(random()));
            QVERIFY(std::isnan(value.asFloat()) || parseValue(toText(value), ValueType::Float) == value);
        }
        QCOMPARE(qt(toText(Value::ofFloat(-0.0F))), "-0");
    }

    void readsNumbersAndLabels() {
        const Field& state = m_schema.require("in.subject.3.state");
        QCOMPARE(state.parse(" inactive ").asInteger(), 1);
        QCOMPARE(state.parse("+2").asInteger(), 2);
        QCOMPARE(state.parse("7.0").asInteger(), 7);
        QCOMPARE(m_schema.require("in.quake.x").parse("1e-60").bits(), 0U);
    }

    void refusesBadValues_data() {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("trailing text") << "zoom"
                                       << "1x"
                                       << "zoom must be a number that fits a 32-bit float, not '1x'";
        QTest::newRow("too large") << "zoom"
                                   << "1e39"
                                   << "zoom must be a number that fits a 32-bit float, not '1e39'";
        QTest::newRow("nan") << "zoom"
                             << "nan"
                             << "zoom must be a finite float, not nan";
        QTest::newRow("empty") << "in.snap"
                               << ""
                               << "in.snap must be 0 or 1, not empty";
        QTest::newRow("flag") << "in.snap"
                              << "2"
                              << "in.snap must be 0 or 1, not '2'";
        QTest::newRow("fraction") << "zoom_hold"
                                  << "1.5"
                                  << "zoom_hold must be a whole number, not '1.5'";
        QTest::newRow("16 bits") << "zoom_hold"
                                 << "40000"
                                 << "zoom_hold must be from -32768 to 32767, not 40000";
        QTest::newRow("open range") << "stage.fov"
                                    << "180"
                                    << "stage.fov must be above 0 and below 180, not 180";
        QTest::newRow("label")
            << "in.subject.0.state"
            << "on"
            << "in.subject.0.state must be a whole number or one of 'Active', 'Inactive', 'Auto', not 'on'";
    }

    void refusesBadValues() {
        QFETCH(const QString, field);
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        QCOMPARE(errorFrom([&] { m_schema.require(field.toStdString()).parse(text.toStdString()); }),
                 message);
    }

    void suggestsTheNearestName() {
        const auto complaint = [&](const char* name) { return errorFrom([&] { m_schema.require(name); }); };
        QCOMPARE(complaint("stage.fovv"), "unknown field 'stage.fovv'; did you mean 'stage.fov'?");
        VERIFY_CONTAINS(complaint("eye_rate"), "'tuning.eye_rate'");
        VERIFY_CONTAINS(complaint("subject.12.state"), "'in.subject.12.state'");
        VERIFY_CONTAINS(complaint("in.subject.70.present"), "beyond the limit of 70 subjects");
        VERIFY_CONTAINS(complaint("in.subject.99999999999999999999.pos.x"),
                        "beyond the limit of 70 subjects");
    }

    void membersKeepTheirSignAndTheirNeighbours() {
        FrameData data = m_schema.defaults();
        data.set(m_schema.require("subject.0.state_timer"), Value::ofInteger(-5));
        QCOMPARE(data.get(m_schema.require("subject.0.state_timer")).asInteger(), -5);
        QCOMPARE(data.get(m_schema.require("subject.0.present")).asInteger(), 0);
    }

    void globs() {
        QVERIFY(matchesGlob("eye.*", "eye.x"));
        QVERIFY(matchesGlob("*.?.on_*", "subject.3.on_screen"));
        QVERIFY(matchesGlob("fov*", "fov"));
        QVERIFY(!matchesGlob("eye.*", "copy.eye.x"));
        QVERIFY(!matchesGlob("eye", "eye.x"));
    }

    void quotedTextStaysOnOneLine() { QCOMPARE(qt(inQuotes("a\nb\x1b")), "'a\\x0ab\\x1b'"); }
};

QTEST_APPLESS_MAIN(FieldTest)
#include "field_test.moc"
