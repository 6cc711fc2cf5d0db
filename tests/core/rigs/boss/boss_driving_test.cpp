#include "core/model/run/controls.h"
#include "core/rigs/boss/fields.h"
#include "core/rigs/boss/lens.h"
#include "core/rigs/boss/rig.h"

#include "tests/support/support.h"

#include <algorithm>
#include <cmath>

using namespace camscope;
using namespace camscope::boss;

namespace {

Controls holding(Control button) {
    Controls controls;
    controls.down.set(static_cast<std::size_t>(button));
    return controls;
}

Controls leaning(Stick left, Stick right = {}) {
    Controls controls;
    controls.left = left;
    controls.right = right;
    return controls;
}

/// Plays the rig as drive mode does, with the boss off both axes.
class Game {
public:
    Game() {
        m_data.as<Frame>().inputs.boss = {3000_f, 4000_f, 0_f, 1_f};
        rig().start(m_data);
        play({});
    }

    void play(Controls controls, int frames = 1, std::optional<GroupId> chosen = {}) {
        const auto fields = rig().schema().fields();
        for (int i = 0; i < frames; ++i) {
            for (const Field& field : fields) {
                if (field.oneShot)
                    m_data.set(field, field.defaultValue);
            }
            rig().drive(controls, chosen, m_data);
            QVERIFY(std::ranges::all_of(fields, [&](const Field& f) { return f.accepts(m_data.get(f)); }));
            QVERIFY(!rig().step(m_data));
            controls.downBefore = controls.down;
        }
    }

    const State& state() const { return m_data.as<Frame>().state; }
    Lens lens() const { return rig().lens(m_data); }
    Point player() const { return toPoint(state().player.pos); }
    Point boss() const { return toPoint(m_data.as<Frame>().inputs.boss); }
    double zoom() const { return toDouble(state().cam.moveTransfer.y); }

private:
    FrameData m_data = rig().schema().defaults();
};

bool isNear(Point a, Point b) {
    return dot(a - b, a - b) < 0.01F;
}

} // namespace

class BossDrivingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theLeftStickRunsRelativeToThePicture() {
        for (const Stick stick :
             {Stick{0, 1}, Stick{0, -1}, Stick{1, 0}, Stick{-1, 0}, Stick{0.7071F, 0.7071F}}) {
            Game game;
            const Lens lens = game.lens();
            game.play(leaning(stick));
            QVERIFY(isNear(game.player(), (lens.right * stick.x + lens.forward * stick.y) * 27.5F));
        }
    }

    void aSlightLeanDoesNothingAndAMiddlingOneWalks() {
        Game game;
        game.play(leaning({0, 0.3F}));
        QVERIFY(game.player() == Point{});
        const Point forward = game.lens().forward;
        game.play(leaning({0, 0.9F}));
        QVERIFY(isNear(game.player(), forward * (1.3F * 3.1F)));
    }

    void theLeftStickMovesTheBossWhenItIsSelected() {
        Game game;
        const Point expected = game.boss() + game.lens().right * 60;
        game.play(leaning({1, 0}), 1, groupOf(rig().schema(), bossGroup));
        QVERIFY(isNear(game.boss(), expected) && game.player() == Point{});
    }

    void theRightStickAndShouldersZoomByTheScheme() {
        Game game;
        game.play(leaning({}, {0, -1}), 20);
        QCOMPARE(game.zoom(), 2000);
        game.play(holding(Control::R2));
        QCOMPARE(game.state().cam.mode, Mode::EasingIn);
        game.play({}, 30);

        game.play(holding(Control::West), 3);
        game.play(holding(Control::West), 3);
        QCOMPARE(game.state().scheme, Scheme::B1);
        game.play(holding(Control::R2), 2);
        game.play(holding(Control::R1));
        QCOMPARE(game.zoom(), 1125.25);
        game.play(holding(Control::L1));
        QCOMPARE(game.state().cam.mode, Mode::EasingIn);
        game.play(holding(Control::L2), 60);
        QCOMPARE(game.zoom(), 2000);
    }

    void theFaceButtonsPlayTheBoss() {
        Game game;
        game.play(holding(Control::South), 4);
        QCOMPARE(game.state().randDraws, 12);
        game.play(holding(Control::North), 22);
        QVERIFY(game.boss() == Point(-4000, 3000, 0));
        QCOMPARE(game.state().cam.chase.count, 22);
        game.play(holding(Control::East));
        QCOMPARE(game.state().cameraId, CameraSlot::Event);
    }
};

QTEST_APPLESS_MAIN(BossDrivingTest)
#include "boss_driving_test.moc"
