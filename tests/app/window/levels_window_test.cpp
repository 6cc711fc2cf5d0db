#include "scenes/offscreen_renderer.h"
#include "scenes/picking.h"
#include "scenes/render/canvas.h"
#include "scenes/render/glyph_atlas.h"
#include "scenes/render/opengl.h"
#include "scenes/render/projector.h"
#include "scenes/render/surface.h"
#include "scenes/world_view.h"
#include "widgets/dialogs/level_dialog.h"
#include "widgets/plots/plot_panel.h"
#include "widgets/plots/problem_panel.h"

#include "tests/app/window_driver.h"
#include "tests/support/follow_scene.h"
#include "tests/support/required.h"

#include <QComboBox>
#include <QLabel>
#include <QListWidget>

using namespace camscope;
using namespace camscope::test;

namespace {

constexpr QSize square(200, 200);

/// From (0, 0, 10) toward the origin, through 90 degrees.
constexpr Lens ahead{{0, 0, 10}, {}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}};

/// A small wall at z = 5 before a large one at z = -5.
Scene twoWalls() {
    Mesh mesh;
    mesh.addBox("Near", {-1, -1, 4.9}, {1, 1, 5});
    mesh.addBox("Far", {-9, -9, -6}, {9, 9, -5});
    Scene scene;
    scene.shapes = std::make_shared<const Shapes>(
        Shapes{{std::make_shared<const Level>("walls", mesh)}, {}, {}, {}, {}, {}, {}});
    scene.lens = ahead;
    scene.hidden = {common::gridLayer};
    return scene;
}

int distanceBetween(QColor a, QColor b) {
    return std::abs(a.red() - b.red()) + std::abs(a.green() - b.green()) + std::abs(a.blue() - b.blue());
}

} // namespace

class LevelsWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_ui;

    QListWidget& problems() const { return *m_ui->find<ProblemPanel>().findChild<QListWidget*>(); }
    const Levels& levels() const { return m_ui->document().contents().levels; }

    bool says(const QString& part) const {
        return std::ranges::any_of(m_ui->find<ProblemPanel>().findChildren<QLabel*>(),
                                   [&](const QLabel* label) { return label->text().contains(part); });
    }

    void drop(const char* name, std::string_view text) const {
        writeFile(m_ui->folder() / name, text);
        m_ui->drop(m_ui->folder() / name);
    }

private Q_SLOTS:
    void cleanup() { m_ui.reset(); }

    void matricesAndRaysAgreeWithTheProjection() {
        for (const auto kind : {Projector::Kind::Perspective, Projector::Kind::Parallel}) {
            const Projector projector(ahead, square, kind);
            const Point point{2, -1, 5};
            const Point origin{100, 0, 7};
            const Eigen::Vector3d local = toEigen(point - origin);
            const Eigen::Vector4d clip = projector.clipMatrix() * projector.viewMatrix(origin) *
                                         Eigen::Vector4d(local.x(), local.y(), local.z(), 1);
            QVERIFY(clip.isApprox(projector.toClip(projector.toView(point))));

            const QPointF pixel = required(projector.toScreen(point)).pixel;
            QCOMPARE(pixel, kind == Projector::Kind::Parallel ? QPointF(120, 110) : QPointF(140, 120));
            QVERIFY(toEigen(projector.rayThrough(pixel, 5)[1]).isApprox(toEigen(point)));
        }
    }

    void theGamesNearPlaneIsUsed() {
        Lens lens = ahead;
        QVERIFY(Projector(lens, square).toScreen({0, 0, 9}));
        lens.nearPlane = 2;
        QVERIFY(!Projector(lens, square).toScreen({0, 0, 9}));
        QVERIFY(Projector(lens, square).toScreen({0, 0, 7.9}));
    }

    void aClickFindsWhatIsSeen() {
        Scene scene = twoWalls();
        const Projector projector(ahead, square);
        const auto partAt = [&](QPointF pixel, const Cutaway& cutaway = {}) {
            const std::optional<LevelHit> hit = pickLevel(scene, projector, cutaway, pixel);
            return hit ? hit->part : "";
        };
        QCOMPARE(partAt({110, 100}), "Near");
        QCOMPARE(partAt({130, 100}), "Far");
        QCOMPARE(partAt({190, 100}), "");
        QCOMPARE(partAt({110, 100}, {{}, 2}), "Far");
        scene.hidden.insert(contacts::levelLayer);
        QCOMPARE(partAt({110, 100}), "");
    }

    void chunksOutOfViewAreCulledAndGhostsAreSorted() {
        const auto ground = std::make_shared<const Level>("ground", terrainOf(40'000));
        const Projector projector(ahead, square);
        const LevelDraw draw = drawOf(ground, projector, {}, {{Point{0, -2, -20}, Point{0, -2, -20}}, 3});
        QVERIFY(!draw.ghostChunks.empty() && draw.ghostChunks.size() < draw.chunks.size());
        QVERIFY(draw.chunks.size() < ground->chunks().size());
        for (std::uint32_t index = 0; index < ground->chunks().size(); ++index) {
            const Level::Chunk& chunk = ground->chunks()[index];
            for (std::uint32_t i = 0; i < chunk.count && std::ranges::count(draw.chunks, index) == 0; ++i) {
                const auto seen = projector.toScreen(ground->triangleAt(chunk.first + i)[0]);
                QVERIFY(!seen || !QRectF({}, square).contains(seen->pixel));
            }
        }
        QVERIFY(std::ranges::is_sorted(draw.ghostChunks, {}, [&](std::uint32_t index) {
            return ground->chunks()[index].box.low.z + ground->chunks()[index].box.high.z;
        }));
    }

    /// As on Windows, where a graphics card would also take four samples.
    void aCopiedSurfaceShowsEachNewList() {
        const QSurfaceFormat usual = required(sceneFormat());
        for (const int samples : {0, 4}) {
            QSurfaceFormat format = usual;
            format.setSamples(samples);
            QSurfaceFormat::setDefaultFormat(format);
            QWidget view;
            GlyphAtlas atlas;
            DrawList list;
            Colour colour;
            QSize size;
            const auto surface = Surface::make(Surface::Kind::Copied, view, atlas, [&]() -> const DrawList& {
                atlas.prepare(view.font(), 1);
                Canvas(list, atlas, size, 1).fill(QRectF(0, 0, size.width(), 40), withOpacity(colour, 1));
                return list;
            });
            for (const auto& [each, side] : {std::pair(hue::red, 100), {hue::blue, 100}, {hue::green, 150}}) {
                colour = each;
                view.resize(size = {side, side});
                surface->redraw(view.rect(), {0, 0, 1, 1});
                const QImage picture = view.grab().toImage();
                QCOMPARE(picture.pixelColor(side - 5, 35), QColor(colour.red, colour.green, colour.blue));
                QCOMPARE(picture.pixelColor(5, 45), QColor(backgroundColour));
            }
        }
        QSurfaceFormat::setDefaultFormat(usual);
    }

    void bothBackEndsDrawTheSameLevel() {
        m_ui = std::make_unique<WindowDriver>();
        QVERIFY(m_ui->open("demo:follow"));
        m_ui->goToFrame(1960);
        const WorldView& world = m_ui->find<WorldView>();
        const QImage picture =
            OffscreenRenderer(ViewKind::World, world.viewer(), world.size(), 1).take(world.scene());
        const auto agrees = [&] {
            const QImage screen = WindowDriver::grab(world);
            int same = 0;
            int lit = 0;
            int all = 0;
            for (int y = 0; y < picture.height(); y += 5) {
                for (int x = 0; x < picture.width(); x += 5, ++all) {
                    same += distanceBetween(screen.pixelColor(x, y), picture.pixelColor(x, y)) < 9 ? 1 : 0;
                    lit += distanceBetween(screen.pixelColor(x, y), QColor(backgroundColour)) > 40 ? 1 : 0;
                }
            }
            return same > 0.9 * all && lit > 0.5 * all;
        };
        QTRY_VERIFY(agrees());
    }

    void aClickOnAProblemShowsIt() {
        m_ui = std::make_unique<WindowDriver>();
        QVERIFY(m_ui->open("demo:follow"));
        QTRY_COMPARE(problems().count(), 4);
        QVERIFY(problems().isVisible());
        VERIFY_CONTAINS(problems().item(3)->text(), "in steps at 60 Hz");
        problems().setCurrentRow(3);
        QVERIFY((FrameRange{288, 864}.contains(m_ui->document().view().cursor())));
        QCOMPARE(m_ui->find<PlotPanel>().plotNames().first(), "subject_screen.x");

        problems().setCurrentRow(0);
        QTRY_VERIFY(WindowDriver::countHue(WindowDriver::grab(m_ui->find<WorldView>()),
                                           contacts::clippingEntry.colour) > 50);
    }

    void levelsAreDroppedPlacedAndUndone() {
        m_ui = std::make_unique<WindowDriver>();
        writeFile(m_ui->folder() / "run.csv", FollowScene{.seconds = 25, .unitsPerMetre = 100}.log());
        QVERIFY(m_ui->open(m_ui->folder() / "run.csv"));
        QTRY_VERIFY(says("No problems"));

        drop("bad.obj", "v 0 0 nan\n");
        QTRY_VERIFY(m_ui->messages().contains("bad.obj: line 1"));
        QVERIFY(levels().empty() && m_ui->document().recording().source.name == "run.csv");

        drop("level.obj", objTextOf(terrainOf(200)));
        QTRY_VERIFY(says("another scale"));
        m_ui->trigger("Place or Remove a Level…");
        m_ui->find<LevelDialog>().findChildren<QComboBox*>().last()->setCurrentText("100");
        m_ui->find<LevelDialog>().accept();
        QTRY_VERIFY(problems().count() > 0 && !says("another scale"));
        QCOMPARE(levels().size(), 1);

        m_ui->document().undoStack().setIndex(0);
        QTRY_COMPARE(problems().count(), 0);
        QVERIFY(m_ui->find<WorldView>().scene().shapes->levels.empty());
    }
};

QTEST_MAIN(LevelsWindowTest)
#include "levels_window_test.moc"
