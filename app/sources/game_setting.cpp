#include "app/sources/game_setting.h"

#include "camscope/base/error.h"
#include "core/formats/melee/open_melee.h"
#include "widgets/common/qt_text.h"

#include <QFile>
#include <QSettings>

namespace camscope {
namespace {

constexpr const char* discKey = "melee/disc";

/// The path in full, once it is known to be Melee's.
std::string checkedGamePath(const std::string& path) {
    const melee::GameFiles checked({path}, melee::GameFiles::unknownStage);
    return std::filesystem::absolute(path).string();
}

bool isUnnamedStage(const std::string& path) {
    return melee::stageOfFile(std::filesystem::path(path).filename().string()) == nullptr &&
           melee::kindOfPath(path) == melee::PathKind::StageFile;
}

} // namespace

GameSetting& GameSetting::instance() {
    static GameSetting setting;
    return setting;
}

std::vector<std::string> GameSetting::paths() const {
    const std::scoped_lock lock(m_mutex);
    std::vector<std::string> all = m_files;
    if (const QString disc = QSettings().value(discKey).toString(); !disc.isEmpty())
        all.insert(all.begin(), disc.toStdString());
    return all;
}

std::shared_ptr<const melee::GameFiles> GameSetting::open() const {
    std::unique_lock lock(m_mutex);
    const std::optional<int> unnamedStage = m_unnamedStage;
    lock.unlock();
    return std::make_shared<const melee::GameFiles>(paths(), unnamedStage);
}

void GameSetting::use(const std::string& path, const melee::StageEntry* stage) {
    if (melee::kindOfPath(path) != melee::PathKind::Disc) {
        addForNow(path, stage);
        return;
    }
    QSettings().setValue(discKey, toQt(checkedGamePath(path)));
    {
        const std::scoped_lock lock(m_mutex);
        std::erase_if(m_files, [](const std::string& file) {
            return melee::kindOfPath(file) == melee::PathKind::Disc;
        });
    }
    Q_EMIT changed();
}

void GameSetting::addForNow(const std::string& path, const melee::StageEntry* stage) {
    const std::string file = checkedGamePath(path);
    {
        const std::scoped_lock lock(m_mutex);
        std::erase(m_files, file);
        if (isUnnamedStage(file)) {
            std::erase_if(m_files, isUnnamedStage);
            m_unnamedStage = stage != nullptr ? std::optional(stage->id) : std::nullopt;
        }
        m_files.push_back(file);
    }
    Q_EMIT changed();
}

void GameSetting::forget() {
    QSettings().remove(discKey);
    {
        const std::scoped_lock lock(m_mutex);
        m_files.clear();
    }
    Q_EMIT changed();
}

void GameSetting::applyTo(Opened& opened) {
    if (!opened.replay || paths().empty())
        return;
    {
        const std::scoped_lock lock(m_mutex);
        m_unnamedStage = m_unnamedStage.value_or(opened.replay->stageId);
    }
    try {
        melee::applyGame(opened, *open());
    } catch (const Error& error) {
        opened.recording.source.warnings.push_back(
            std::string("the built-in numbers are used in place of your disc's, because of ") + error.what());
    }
}

} // namespace camscope
