#include "app/window/sources/level_controller.h"

#include "app/window/actions.h"
#include "app/window/files/recent_files.h"
#include "camscope/base/error.h"
#include "core/formats/level/level_file.h"
#include "widgets/common/qt_text.h"
#include "widgets/dialogs/level_dialog.h"

#include <QAction>
#include <QFileDialog>

namespace camscope {

LevelController::LevelController(Document& document, const Actions& actions, QWidget& window)
    : m_document(document), m_window(window), m_loading(document.jobs()) {
    connect(actions.addLevel, &QAction::triggered, this, &LevelController::browse);
    connect(actions.placeLevel, &QAction::triggered, this, &LevelController::showDialog);
    connect(&document, &Document::opened, &m_loading, &JobSlot::cancel);
}

void LevelController::browse() {
    const QString path = QFileDialog::getOpenFileName(&m_window, tr("Add Level"), recent_files::lastFolder(),
                                                      tr("Meshes (*.glb *.gltf *.obj);;All files (*)"));
    if (!path.isEmpty())
        add({path.toStdString()});
}

void LevelController::add(const std::vector<std::string>& paths) {
    load(tr("Add Level"),
         [paths, choice = LevelChoice().suitedTo(m_document.recording())](const Progress& progress) {
             Levels levels;
             for (const std::string& path : paths)
                 addLevel(levels, loadLevel(path, choice, progress));
             return levels;
         });
}

void LevelController::showDialog() {
    auto* dialog = new LevelDialog(m_document.contents().levels, &m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &LevelDialog::removed, this, [this](const LevelPtr& level) {
        m_document.change(tr("Remove Level"),
                          [&](Contents& contents) { std::erase(contents.levels, level); });
    });
    connect(dialog, &LevelDialog::placed, this,
            [this](const LevelPtr& level, const LevelPlacement& placement) {
                load(tr("Place Level"), [level, placement](const Progress& /*progress*/) {
                    Mesh mesh = level->toMesh();
                    placement.applyTo(mesh);
                    return Levels{std::make_shared<const Level>(level->name(), std::move(mesh))};
                });
            });
    dialog->open();
}

void LevelController::load(const QString& label, std::function<Levels(const Progress&)> make) {
    const auto addAll = [this, label](const Levels& made) {
        try {
            m_document.change(label, [&](Contents& contents) {
                for (const LevelPtr& level : made)
                    addLevel(contents.levels, level);
            });
        } catch (const Error& error) {
            m_document.refuse(toQt(error.what()));
        }
    };
    m_loading.start(tr("Loading the level"), [addAll, make = std::move(make)](const Job& job) {
        return [addAll, made = make(job.progress)] { addAll(made); };
    });
}

} // namespace camscope
