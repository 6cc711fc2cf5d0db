#include "camscope/model/rig.h"
#include "core/formats/demo.h"
#include "core/model/data/stock_lane.h"
#include "widgets/common/theme.h"

#include "tests/support/support.h"

#include <QSettings>
#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

namespace {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

Triple operator*(const Matrix& matrix, const Triple& v) {
    Triple product{};
    for (std::size_t row = 0; row < 3; ++row)
        product[row] = matrix[row][0] * v[0] + matrix[row][1] * v[1] + matrix[row][2] * v[2];
    return product;
}

/// Full colour vision, and Machado, Oliveira and Fernandes's protanopia, deuteranopia and tritanopia.
constexpr std::array<Matrix, 4> visions{
    {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
     {{{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}}},
     {{{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}}},
     {{{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}}}}};

Triple oklabOf(const QColor& colour, const Matrix& vision) {
    constexpr Matrix toCones{
        {{0.412221, 0.536333, 0.051446}, {0.211903, 0.680700, 0.107397}, {0.088302, 0.281719, 0.629979}}};
    constexpr Matrix toLab{
        {{0.210454, 0.793618, -0.004072}, {1.977998, -2.428592, 0.450594}, {0.025904, 0.782772, -0.808676}}};
    Triple linear{colour.redF(), colour.greenF(), colour.blueF()};
    for (double& c : linear)
        c = c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    Triple seen = vision * linear;
    for (double& c : seen)
        c = std::clamp(c, 0.0, 1.0);
    Triple cones = toCones * seen;
    for (double& c : cones)
        c = std::cbrt(c);
    return toLab * cones;
}

/// For the eyes that see them most alike. About 0.02 can just be seen.
double leastDistance(const QColor& a, const QColor& b) {
    double least = 1;
    for (const Matrix& vision : visions) {
        const Triple x = oklabOf(a, vision);
        const Triple y = oklabOf(b, vision);
        least = std::min(least, std::hypot(x[0] - y[0], x[1] - y[1], x[2] - y[2]));
    }
    return least;
}

constexpr double clearlyApart = 0.045;

} // namespace

/// Colours that mean different things must look different to everyone, in both themes.
class ColoursTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_settings;

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<bool>("isLight");
        QTest::newRow("dark") << false;
        QTest::newRow("light") << true;
    }

    void init() {
        QFETCH_GLOBAL(const bool, isLight);
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_settings.path());
        theme::choose(isLight ? theme::Choice::Light : theme::Choice::Dark);
        QCOMPARE(theme::ink.lightness() < 128, isLight);
    }

    void aLegendsEntriesStayApart() {
        for (const char* demo : {"demo:match", "demo:boss", "demo:room", "demo:follow"}) {
            std::vector<LegendEntry> entries = loadDemo(demo).camera().legend();
            entries.insert(entries.end(),
                           {common::secondCamera, common::snap, common::quake, stocks::knockedOut});
            for (const LegendEntry& a : entries) {
                for (const LegendEntry& b : entries)
                    QVERIFY2(a == b || a.dashed != b.dashed ||
                                 leastDistance(theme::colourOf(a), theme::colourOf(b)) > clearlyApart,
                             qPrintable(qt(a.label.text()) + " looks like " + qt(b.label.text())));
            }
        }
    }

    void theColoursOfTextStayApart() {
        const QList<QColor> colours{theme::ink,
                                    theme::dim,
                                    theme::edited,
                                    theme::warning,
                                    theme::colourOf(common::secondCamera),
                                    theme::colourOf({{}, hue::green}),
                                    theme::colourOf({{}, hue::vermilion})};
        for (const QColor& a : colours) {
            for (const QColor& b : colours)
                QVERIFY2(a == b || leastDistance(a, b) > clearlyApart,
                         qPrintable(a.name() + " looks like " + b.name()));
        }
    }

    void noLegendGivesAReservedColourAnotherMeaning() {
        const std::map<std::string, Colour> reserved{
            {"Camera B", hue::orange},   {"Snap", hue::mint},
            {"Quake", hue::violet},      {"Off screen|Blocked|Clipping|hidden|Problem", hue::vermilion},
            {"KO|Blast zone", hue::red}, {"Player|Framed|Logged point|Clear", hue::green}};
        for (const char* demo : {"demo:match", "demo:boss", "demo:room", "demo:follow"}) {
            for (const LegendEntry& entry : loadDemo(demo).camera().legend()) {
                for (const auto& [meaning, colour] : reserved)
                    QVERIFY2(entry.colour != colour ||
                                 qt(entry.label.text()).contains(QRegularExpression(qt(meaning))),
                             qPrintable(qt(entry.label.text())));
            }
        }
    }
};

QTEST_MAIN(ColoursTest)
#include "colours_test.moc"
