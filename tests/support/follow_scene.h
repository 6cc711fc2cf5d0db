#pragma once

#include "core/model/level/level.h"

#include <charconv>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>
#include <utility>

namespace camscope::test {

/// A made-up game: a player runs round an oval, and a camera follows. As it stands, the camera is sound.
struct FollowScene {
    /// One frame, just before it is logged. Lengths are in metres, with y up.
    struct Shot {
        double time = 0;
        Point focus;
        Point player;
        double yaw = 0;
        double pitch = 0.3;
        double distance = 6;
        double fov = 55;
        Point eyeShift{};
        Point aimShift{};
        int camera = 0;
    };

    enum class Following : std::uint8_t { Damped, Rigid, FrameLate, SometimesLate, FixedShare, Springy };

    double frameRate = 60;
    double seconds = 10;
    double tickRate = 0;   ///< Of the player's physics, unless that is interpolated.
    double unevenness = 0; ///< Of the frame time, as a share either way.
    bool hasHitches = false;
    bool stops = false;
    Following following = Following::Damped;
    std::function<void(Shot&)> alter{};

    unsigned seed = 1;
    double unitsPerMetre = 1;
    bool isZUp = false;
    int decimals = 5; ///< Of a metre.

    Point playerAt(double time) const {
        const double run = stops ? 2 * std::floor(time / 3.5) + std::min(std::fmod(time, 3.5), 2.0) : time;
        const double angle = seed + run * 0.25;
        return {24 * std::cos(angle), 1 + 0.3 * std::sin(2 * angle), 17 * std::sin(angle)};
    }

    /// As CSV.
    std::string log() const {
        std::string text = std::string("# up: ") + (isZUp ? "z" : "y") +
                           "\nframe,time,eye_x,eye_y,eye_z,look_at_x,look_at_y,look_at_z,"
                           "player_x,player_y,player_z,fov,camera_id\n";
        std::mt19937 random(seed);
        const auto chance = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
        Shot shot{.focus = playerAt(0), .player = playerAt(0)};
        Point velocity;
        for (int frame = 0; shot.time < seconds; ++frame) {
            const bool isHitch = hasHitches && frame % static_cast<int>(3 * frameRate) == 50;
            const double step = (1 + unevenness * (2 * chance() - 1)) * (isHitch ? 4 : 1) / frameRate;
            const Point lastPlayer = shot.player;
            shot.time += step;
            shot.player =
                playerAt(tickRate > 0 ? std::floor(shot.time * tickRate + 1e-6) / tickRate : shot.time);
            follow(shot, velocity, lastPlayer, step, chance() < 0.5);
            shot.yaw = seed + 0.4 * std::sin(0.5 * shot.time);
            Shot shown = shot;
            if (alter)
                alter(shown);
            append(text, frame, shown);
        }
        return text;
    }

private:
    void follow(Shot& shot, Point& velocity, Point lastPlayer, double step, bool isLate) const {
        if (following == Following::Damped) {
            // Exact for a player who moves evenly through the frame.
            const Point lag = (shot.player - lastPlayer) * (1 / (7 * step));
            shot.focus = shot.player - lag + (shot.focus - lastPlayer + lag) * std::exp(-7 * step);
        } else if (following == Following::FixedShare) {
            shot.focus = shot.focus + (shot.player - shot.focus) * 0.08;
        } else if (following == Following::Springy) {
            for (int part = 0; part < 10; ++part) {
                velocity = velocity + ((shot.player - shot.focus) * 200 - velocity * 5) * (step / 10);
                shot.focus = shot.focus + velocity * (step / 10);
            }
        } else {
            const bool lags =
                following == Following::FrameLate || (following == Following::SometimesLate && isLate);
            shot.focus = lags ? lastPlayer : shot.player;
        }
    }

    void append(std::string& text, int frame, const Shot& shot) const {
        const auto add = [&](double number, int digits) {
            std::array<char, 64> buffer{','};
            text.append(
                buffer.data(),
                std::to_chars(&buffer[1], &buffer.back(), number, std::chars_format::fixed, digits).ptr);
        };
        const Point arm{std::cos(shot.pitch) * std::cos(shot.yaw), std::sin(shot.pitch),
                        std::cos(shot.pitch) * std::sin(shot.yaw)};
        const int digits = std::max(0, decimals - static_cast<int>(std::lround(std::log10(unitsPerMetre))));
        text += std::to_string(frame);
        add(shot.time, 6);
        for (const Point p :
             {shot.focus + arm * shot.distance + shot.eyeShift, shot.focus + shot.aimShift, shot.player}) {
            for (const double coordinate : {p.x, isZUp ? -p.z : p.y, isZUp ? p.y : p.z})
                add(coordinate * unitsPerMetre, digits);
        }
        add(shot.fov, 2);
        text += ',' + std::to_string(shot.camera) + '\n';
    }
};

/// Rolling ground under that oval, of about so many triangles, with pillars that the camera runs into.
inline Mesh terrainOf(int triangles) {
    const auto side = static_cast<std::uint32_t>(std::sqrt(triangles / 2.0));
    Mesh mesh{.vertices = {}, .faces = {}, .parts = {"Ground"}};
    for (std::uint32_t row = 0; row <= side; ++row) {
        for (std::uint32_t column = 0; column <= side; ++column) {
            const double x = 80.0 * column / side - 40;
            const double z = 80.0 * row / side - 40;
            const std::uint32_t here = row * (side + 1) + column;
            mesh.vertices.push_back({x, 0.4 * std::sin(x) * std::cos(z), z});
            if (row < side && column < side) {
                mesh.faces.push_back({{here, here + 1, here + side + 2}});
                mesh.faces.push_back({{here, here + side + 2, here + side + 1}});
            }
        }
    }
    for (int pillar = 0; pillar < 12; ++pillar) {
        const Point foot{27 * std::cos(pillar * 0.52), 0, 20 * std::sin(pillar * 0.52)};
        mesh.addBox("Pillar", foot, foot + Point{1, 5, 1});
    }
    return mesh;
}

inline std::string objTextOf(const Mesh& mesh) {
    std::string text;
    for (const auto [x, y, z] : mesh.vertices)
        text += "v " + std::to_string(x) + ' ' + std::to_string(y) + ' ' + std::to_string(z) + '\n';
    std::optional<std::uint32_t> part;
    for (const Mesh::Face& face : mesh.faces) {
        if (std::exchange(part, face.part) != face.part)
            text += "o " + mesh.parts[face.part] + '\n';
        text += 'f';
        for (const std::uint32_t corner : face.corners)
            text += ' ' + std::to_string(corner + 1);
        text += '\n';
    }
    return text;
}

} // namespace camscope::test
