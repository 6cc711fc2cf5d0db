#include "core/formats/follow_demo.h"

#include "camscope/model/shapes.h"

#include <fmt/format.h>

#include <cmath>

namespace camscope {

std::string followDemoLog() {
    constexpr int frameRate = 144;
    constexpr int physicsRate = 60;
    constexpr int seconds = 17;
    constexpr double radius = 11;
    constexpr double turnRate = 4 / radius;
    constexpr double followRate = 6;
    constexpr double pitch = 0.33;
    const auto ease = [](double rate) { return 1 - std::exp(-rate / frameRate); };
    const auto playerAt = [](double time) {
        return Point{radius * std::cos(turnRate * time), 1, radius * std::sin(turnRate * time)};
    };

    std::string log = "frame,time,eye_x,eye_y,eye_z,look_at_x,look_at_y,look_at_z,fov,near,"
                      "player_x,player_y,player_z,player_state\n";
    Point focus = playerAt(-1 / followRate);
    double distance = 5;
    for (int frame = 0; frame < seconds * frameRate; ++frame) {
        const double time = static_cast<double>(frame) / frameRate;
        const bool rides = time >= 2 && time < 6;
        const bool aims = time >= 8 && time < 10;
        const int ticks = frame * physicsRate / frameRate;
        const Point player = playerAt(rides ? static_cast<double>(ticks) / physicsRate : time);
        focus = focus + (player - focus) * ease(followRate);
        distance = aims ? 3.6 : distance + (5 - distance) * ease(3);
        const double yaw = turnRate * time - 0.9;
        const Point arm{std::cos(pitch) * std::cos(yaw), std::sin(pitch), std::cos(pitch) * std::sin(yaw)};
        const Point eye = focus + arm * distance;
        log += fmt::format("{},{:.6f}", frame, time);
        for (const double number :
             {eye.x, eye.y, eye.z, focus.x, focus.y, focus.z, 60.0, 0.2, player.x, player.y, player.z})
            log += fmt::format(",{:.5f}", number);
        log += rides ? ",cart\n" : aims ? ",aim\n" : ",run\n";
    }
    return log;
}

} // namespace camscope
