#pragma once

#include "camscope/base/progress.h"
#include "core/formats/melee/game_files.h"

/// How a camera does over many replays, before and after a tuning.
namespace camscope {

/// One unbroken stay of a fighter outside the picture.
struct OffScreenSpell {
    std::string who;
    FrameIndex first = 0;
    FrameIndex frames = 0;
    FrameIndex addedFrames = 0; ///< Those on which the fighter was on screen before the tuning.

    /// What the tuning added counts first, and then the length.
    bool isWorseThan(const OffScreenSpell& other) const {
        return std::pair(addedFrames, frames) > std::pair(other.addedFrames, other.frames);
    }
};

/// Fighters that are in a KO, a respawn or their entrance are left out.
struct OffScreenTime {
    std::int64_t frames = 0; ///< Summed over the fighters.
    std::optional<OffScreenSpell> worst;
};

struct ReplayRow {
    std::string file;    ///< As openSource() takes it.
    std::string error{}; ///< If there is one, the rest is empty.
    int stageId = 0;
    std::string stage{};
    std::vector<std::string> fighters{};
    std::vector<std::string> warnings{};
    bool hasStandInStage = false; ///< Its stage's bounds are a guess, and so are its figures.
    FrameIndex frameCount = 0;
    std::int64_t fighterFrames = 0; ///< In play: what time off screen is a share of.
    OffScreenTime before{};
    std::optional<OffScreenTime> after{}; ///< Absent if no edit acts on this replay.

    const OffScreenTime& latest() const { return after ? *after : before; }
};

struct ReplayTotal {
    std::int64_t scored = 0;
    std::int64_t failed = 0;
    std::int64_t fighterFrames = 0;
    std::int64_t before = 0;
    std::int64_t after = 0;

    void add(const ReplayRow& row);
};

struct ReplayBatch {
    static constexpr std::size_t maxReplays = 100'000;

    std::vector<std::string> paths;                 ///< Replays, archives, and folders to search for both.
    std::shared_ptr<const melee::GameFiles> game{}; ///< May be null.

    /// The edits for a replay of this stage, which may be null. It is called from several threads.
    std::function<EditList(const melee::StageEntry*)> editsFor{};
};

/// A row for each replay, in the order of the paths and then by name. It uses every core, and holds one
/// replay for each at a time. A bad replay is a row; going past the limit is an Error. Only this thread calls
/// `progress`.
std::vector<ReplayRow> scoreReplays(const ReplayBatch& batch, const Progress& progress = {});

/// Writes the rows as CSV, whole or not at all. Throws an Error that begins with `path`.
void saveReplayTable(std::span<const ReplayRow> rows, bool hasEdits, const std::string& path);

} // namespace camscope
