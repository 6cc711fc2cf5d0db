#include "app/window/sources/live_controller.h"

#include "app/window/actions.h"
#include "widgets/common/live_bar.h"
#include "widgets/common/qt_text.h"
#include "widgets/dialogs/attach_dialog.h"

#include <QAction>

namespace camscope {

LiveController::LiveController(Document& document, const Actions& actions, LiveBar& bar)
    : m_document(document), m_bar(bar) {
    bar.hide();
    connect(actions.attach, &QAction::triggered, this, &LiveController::ask);
    connect(&document, &Document::changed, this, [this] { m_bar.setVisible(sampler() != nullptr); });
    connect(&document.view(), &ViewState::cursorMoved, this, [this](FrameIndex frame) {
        if (showsGame() && frame < m_document.recording().frameCount - 1)
            m_bar.setFollowing(false);
    });
    connectControls(actions);
}

void LiveController::connectControls(const Actions& actions) {
    // The bar and these actions are there only while there is a sampler.
    const auto allowWrites = [this](bool allowed) {
        sampler()->allowWrites(allowed);
        Q_EMIT m_document.problemReported({});
    };
    connect(&m_bar, &LiveBar::writesAllowedChanged, this, allowWrites);
    connect(&m_bar, &LiveBar::followingChanged, this, &LiveController::follow);
    connect(&m_bar, &LiveBar::releaseRequested, this, [this] { sampler()->releaseHeld(); });
    connect(&m_bar, &LiveBar::detachRequested, this, [this] { sampler()->detach(); });
    connect(actions.detach, &QAction::triggered, &m_bar, &LiveBar::detachRequested);
    connect(actions.allowWrites, &QAction::triggered, this,
            [=, this] { allowWrites(!sampler()->status().writesAllowed); });
    connect(actions.followLive, &QAction::triggered, this,
            [this] { m_bar.setFollowing(!m_bar.isFollowing()); });
    connect(actions.last, &QAction::triggered, this, [this] { m_bar.setFollowing(true); });
}

void LiveController::ask() {
    auto* dialog = new AttachDialog(m_places, m_bar.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { start(dialog->options()); });
    dialog->open();
}

void LiveController::start(live::SamplerOptions options) {
    try {
        m_source = LiveSource::addTo(m_document, std::move(options)).get();
    } catch (const Error& error) {
        Q_EMIT m_document.problemReported(toQt(error.what()));
        return;
    }
    m_source->setPokeMode([this] { return m_bar.pokeMode(); });
    connect(m_source, &LiveSource::polled, this, [this](const live::Status& status) {
        m_bar.setStatus(status);
        follow();
    });
    m_bar.setStatus(sampler()->status());
    m_bar.setFollowing(true);
    m_bar.show();
}

void LiveController::follow() {
    if (showsGame() && m_bar.isFollowing() && !m_document.isDriving())
        m_document.view().setCursor(maxFrameCount);
}

} // namespace camscope
