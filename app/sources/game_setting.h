#pragma once

#include "camscope/formats/open.h"
#include "core/formats/melee/game_files.h"

#include <QObject>

namespace camscope {

/// The user's own copy of Melee, which every replay that is opened takes its numbers from: a disc that is
/// remembered, and over it any files that were given since the program started. Any thread may read it.
class GameSetting : public QObject {
    Q_OBJECT

public:
    static GameSetting& instance();

    /// A later one wins.
    std::vector<std::string> paths() const;

    /// Throws an Error that begins with one of the paths.
    std::shared_ptr<const melee::GameFiles> open() const;

    /// Remembers a disc, and adds anything else for now. Throws an Error, and changes nothing, if `path` is
    /// not Melee's. A stage file whose name does not say which stage it is counts as `stage`'s, or else the
    /// next replay's.
    void use(const std::string& path, const melee::StageEntry* stage);

    /// The same, but not even a disc is remembered.
    void addForNow(const std::string& path, const melee::StageEntry* stage = nullptr);

    void forget();

    /// Does nothing unless `opened` is a replay. If the files cannot be read, it says so in a warning.
    void applyTo(Opened& opened);

Q_SIGNALS:
    void changed();

private:
    GameSetting() = default;

    mutable std::mutex m_mutex;
    std::vector<std::string> m_files;
    std::optional<int> m_unnamedStage;
};

} // namespace camscope
