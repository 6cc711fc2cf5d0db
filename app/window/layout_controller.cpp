#include "app/window/layout_controller.h"

#include "app/window/actions.h"

#include <QAction>

namespace camscope {

LayoutController::LayoutController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document) {
    connect(&document, &Document::opened, this, [this, &actions, &workspace] {
        workspace.switchTo(m_suited.emplace(suitableLayout()));
        if (!m_document.recording().source.warnings.empty() && m_suited != Workspace::Layout::Comparing)
            actions.showSource->trigger();
    });
    // Choosing another A or B changes nothing, or the panel in which that is done could vanish.
    connect(&document, &Document::changed, this, [this, &workspace] {
        const std::size_t count = m_document.contents().sources.size();
        if (std::exchange(m_sourceCount, count) < count && m_suited && m_suited != suitableLayout())
            workspace.switchTo(m_suited.emplace(suitableLayout()));
    });
}

Workspace::Layout LayoutController::suitableLayout() const {
    const Contents& contents = m_document.contents();
    const auto isGuest = [](const Source* source) {
        return source->reruns() && source->recording()->source.provenance == Provenance::Emulated;
    };
    if (isGuest(contents.a.source) || (contents.b && isGuest(contents.b->source)))
        return Workspace::Layout::Debugging;
    if (contents.b && !contents.b->variant && !contents.a.source->isAttached())
        return Workspace::Layout::Comparing;
    const bool isUneditedReplay = m_document.recording().source.provenance == Provenance::Reconstructed &&
                                  m_document.run().edits().empty();
    return m_document.takesEdits() && !isUneditedReplay ? Workspace::Layout::Tuning
                                                        : Workspace::Layout::Watching;
}

} // namespace camscope
