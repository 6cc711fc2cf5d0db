#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace camscope::slippi {

/// A replay's own number for its first frame. The match clock starts at 0.
constexpr std::int32_t firstFrameNumber = -123;

/// The first on which the players can move.
constexpr std::int32_t firstPlayableNumber = -39;

constexpr int portCount = 4;

/// Each port has a leader and room for a follower (Nana).
constexpr int fighterCount = 2 * portCount;

struct Player {
    enum class Type : std::uint8_t { Human, Cpu, Demo, Empty };

    Type type = Type::Empty;
    int externalCharacter = 0; ///< As picked. Frames use another numbering.
    float size = 1;
    std::string nameTag;
    std::string displayName;
};

/// One fighter after one frame.
struct FighterFrame {
    float x = 0;
    float y = 0;
    float facing = 0;
    std::uint16_t action = 0;
    std::uint8_t character = 0; ///< The internal numbering.
    std::uint8_t stocks = 0;
    bool present = false;
    bool airborne = true;
    bool offScreen = false; ///< The game's off-screen bit, which is about the previous frame.

    bool isKnockedOut() const { return present && action <= 10; }

    /// Not in a KO, a respawn or its entrance.
    bool isInPlay() const { return present && action > 13 && (action < 322 || action > 324); }
};

/// Something that the stage did.
struct StageEvent {
    enum class Kind : std::uint8_t { LeftPlatform, RightPlatform, StadiumPhase };

    std::int32_t index = 0; ///< The frame, from 0.
    Kind kind{};
    float value = 0; ///< The height, before the stage's scale, or the phase.
};

/// What the replay's list of Gecko codes does to the camera.
struct CameraMods {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> constants; ///< Each is an address and its new word.
    std::vector<std::uint32_t> unknown; ///< The addresses of other changes to its code or data.
    bool isWidescreen = false;
    bool hasNoShake = false;
    bool changesScreenKos = false; ///< They then say nothing of where the camera was.
};

/// A Slippi replay with its rollback resolved.
struct Replay {
    std::array<int, 3> version{};
    int stageId = 0;
    bool isTeams = false;
    std::optional<bool> isPal;
    std::array<Player, portCount> players;

    std::int32_t frameCount = 0;

    /// By 2 × port index + follower. Each is empty if that fighter never appears, else `frameCount` long.
    std::array<std::vector<FighterFrame>, fighterCount> fighters;

    std::vector<StageEvent> stageEvents; ///< In order.
    std::vector<std::int32_t> pauses;    ///< For each, the index of the frame that follows it.
    CameraMods mods;

    bool hasPlatformEvents = false; ///< Its format records Fountain of Dreams' platforms.
    bool hasOffScreenBit = false;
    bool hasGameEnd = false;
    bool hasMetadata = false;
    std::int64_t rollbackFrames = 0;
    std::vector<std::string> warnings;

    std::string versionText() const {
        return std::to_string(version[0]) + '.' + std::to_string(version[1]) + '.' +
               std::to_string(version[2]);
    }
};

} // namespace camscope::slippi
