#pragma once

#include "core/formats/melee/disc/disc.h"
#include "core/formats/melee/fighter_file.h"
#include "core/formats/melee/melee_data.h"
#include "core/formats/slippi/replay.h"

#include <mutex>

namespace camscope::melee {

/// A stage's file, and what it says.
struct FoundStage {
    const StageEntry* entry = nullptr; ///< Null if it is not known which stage this is.
    std::string fileName;
    std::string place; ///< For the user: "GrNBa.dat in melee.rvz".
    std::string bytes;
    std::vector<CollisionLink> programLinks{};
    StageFile contents{};

    /// Of a file on its own.
    static FoundStage of(const StageEntry* entry, const std::string& fileName, std::string bytes);

    StageKind kind() const { return entry != nullptr ? entry->kind : StageKind::Unknown; }

    /// Its numbers and lines, as a recording needs them.
    slippi::MatchData matchData() const;
};

/// The user's own discs, extracted folders, stage files and fighter files, of which a later one wins. Only
/// what is asked for is read. Any thread may use it. Failures are Errors that begin with a path.
class GameFiles {
public:
    /// Stands for a stage that has no id.
    static constexpr int unknownStage = -1;

    /// A stage file whose name does not say which stage it is counts as `unnamedStage`'s, or else is refused.
    explicit GameFiles(const std::vector<std::string>& paths, std::optional<int> unnamedStage = {});

    /// Each goes by a replay's id, and gives nothing if none of the files has it.
    std::optional<FoundStage> findStage(int id) const;
    std::optional<CameraBox> findBox(int internalId) const;

    /// What these files have for `replay`, and built-in numbers for the rest.
    slippi::MatchData dataFor(const slippi::Replay& replay) const;

private:
    struct Layer {
        std::string path;
        std::unique_ptr<Disc> disc{}; ///< Otherwise it is one file: of a stage or of a fighter.
        std::string bytes{};
        std::optional<int> stage{};
        std::optional<int> fighter{};
    };

    static Layer openLayer(const std::string& path, std::optional<int> unnamedStage);
    static std::optional<FoundStage> stageIn(const Layer& layer, int id);
    slippi::MatchData stageDataFor(int id) const;

    std::vector<Layer> m_layers;
    mutable std::recursive_mutex m_mutex; ///< For the discs, and for these two caches.
    mutable std::map<int, slippi::MatchData> m_stages;
    mutable std::map<int, std::optional<CameraBox>> m_boxes;
};

/// The stage file of this name on `disc`, whose own name is `discName`.
FoundStage readStage(Disc& disc, const std::string& discName, const std::string& fileName,
                     const StageEntry* entry);

/// The name under which `disc` has a stage's file, if it does. `stem` has no extension.
std::optional<std::string> stageFileOn(const Disc& disc, std::string_view stem);

} // namespace camscope::melee
