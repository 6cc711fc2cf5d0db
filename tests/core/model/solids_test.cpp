#include "core/model/scene/solids.h"

#include <QTest>

#include <algorithm>
#include <cmath>

using namespace camscope;

namespace {

double frontArea(const solids::Mesh& mesh) {
    double area = 0;
    for (const auto& [a, b, c] : mesh) {
        if (a.z > 0 && b.z > 0 && c.z > 0)
            area += std::abs(cross(b - a, c - a).z) / 2;
    }
    return area;
}

} // namespace

class SolidsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSlabCoversAConcaveOutlineExactly() {
        // A U, with a point in the middle of one side and another given twice.
        std::vector<Point> outline{{0, 0, 0}, {1, 0, 0}, {3, 0, 0}, {3, 3, 0}, {3, 3, 0},
                                   {2, 3, 0}, {2, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}};
        QCOMPARE(frontArea(solids::slab(outline, 1)), 7.0F);
        std::ranges::reverse(outline);
        QCOMPARE(frontArea(solids::slab(outline, 1)), 7.0F);
    }

    void aFigureStandsOnItsFeet() {
        double lowest = 1e9F;
        double highest = -1e9F;
        for (const Triangle& triangle : solids::figure({0, 100, 0}, {0, -1, 0}, {1, 0, 0}, 20)) {
            for (const Point corner : triangle) {
                lowest = std::min(lowest, corner.y);
                highest = std::max(highest, corner.y);
            }
        }
        QCOMPARE(lowest, 80.0F);
        QCOMPARE(highest, 100.0F);
    }
};

QTEST_APPLESS_MAIN(SolidsTest)
#include "solids_test.moc"
