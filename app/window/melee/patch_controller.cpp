#include "app/window/melee/patch_controller.h"

#include "app/sources/game_setting.h"
#include "app/window/actions.h"
#include "app/window/files/recent_files.h"
#include "app/window/melee/document_tuning.h"
#include "core/formats/melee/open_melee.h"
#include "widgets/common/qt_text.h"
#include "widgets/melee/patch_dialog.h"

#include <QAction>
#include <QFileDialog>

namespace camscope {
namespace {

using melee::Patch;

melee::FoundStage originalOf(const Document& document) {
    const Source& a = *document.contents().a.source;
    if (auto found = melee::originalFor(a.location(), *a.recording(), *GameSetting::instance().open()))
        return std::move(*found);
    throw Error("A stage file is a copy of your own, so choose your disc or this stage's file.");
}

Patch patchOf(const Document& document, Patch::Form form) {
    const melee::GameTuning tuning = gameTuningOf(document);
    if (tuning.stages.empty())
        throw Error("Camera A is no longer Melee's.");
    return form == Patch::Form::StageFile ? melee::patchStage(originalOf(document), tuning)
                                          : melee::makeGeckoCode(tuning, form);
}

PatchDialog::Offer offerOf(const Document& document, Patch::Form form) {
    try {
        return {patchOf(document, form), {}};
    } catch (const Error& error) {
        return {std::nullopt, toQt(error.what())};
    }
}

} // namespace

PatchController::PatchController(Document& document, const Actions& actions, QWidget& window)
    : m_document(document), m_window(window) {
    connect(actions.exportForGame, &QAction::triggered, this, &PatchController::ask);
    // The dialog is modal, but a file can still be read anew.
    connect(&document, &Document::changed, this, &PatchController::showPatches);
}

void PatchController::ask() {
    m_dialog = new PatchDialog(&m_window);
    m_dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(m_dialog, &PatchDialog::saveRequested, this, &PatchController::askWhere);
    connect(m_dialog, &PatchDialog::originalRequested, this, &PatchController::askForOriginal);
    showPatches();
    m_dialog->chooseBestForm();
    m_dialog->open();
}

void PatchController::showPatches() {
    if (!m_dialog.isNull())
        m_dialog->setOffers(offerOf(m_document, Patch::Form::StageFile),
                            offerOf(m_document, Patch::Form::GeckoText));
}

void PatchController::askForOriginal() {
    const QString path = recent_files::browseForGame(m_dialog);
    if (path.isEmpty() || m_dialog.isNull())
        return;
    try {
        GameSetting::instance().use(path.toStdString(), melee::stageOf(m_document.recording()));
        showPatches();
    } catch (const Error& error) {
        m_dialog->showFailure(toQt(error.what()));
    }
}

void PatchController::askWhere(bool isStageFile, const QString& name) {
    auto* dialog =
        new QFileDialog(m_dialog, isStageFile ? tr("Save the Stage File") : tr("Save the Gecko Code"), {},
                        isStageFile ? tr("Stage files (*.dat *.usd)") : tr("Gecko codes (*.ini *.txt)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(name).suffix());
    dialog->selectFile(QDir(recent_files::lastFolder()).absoluteFilePath(name));
    connect(dialog, &QFileDialog::fileSelected, this, &PatchController::save);
    dialog->open();
}

void PatchController::save(const QString& path) {
    if (m_dialog.isNull())
        return;
    std::vector<std::string> inputs = GameSetting::instance().paths();
    for (const SourceEntry& entry : m_document.contents().sources)
        inputs.push_back(entry.source->location());
    try {
        melee::savePatch(patchOf(m_document, melee::patchFormOf(path.toStdString())), path.toStdString(),
                         inputs);
        m_dialog->showSaved(path);
    } catch (const Error& error) {
        m_dialog->showFailure(toQt(error.what()));
    }
}

} // namespace camscope
