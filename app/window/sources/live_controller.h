#pragma once

#include "app/sources/live_source.h"

#include <QPointer>

namespace camscope {

struct Actions;
class LiveBar;

/// Asks what to attach to, and works the bar that is shown while a game is attached.
class LiveController : public QObject {
    Q_OBJECT

public:
    LiveController(Document& document, const Actions& actions, LiveBar& bar);

    /// Where the dialog looks for emulators. At first, where they put themselves on this machine.
    void setPlaces(live::Places places) { m_places = std::move(places); }

private:
    void connectControls(const Actions& actions);
    void ask();
    void start(live::SamplerOptions options);
    void follow();
    bool showsGame() const { return sampler() != nullptr && m_document.contents().a.source == m_source; }
    live::Sampler* sampler() const { return m_source.isNull() ? nullptr : m_source->sampler(); }

    Document& m_document;
    LiveBar& m_bar;
    live::Places m_places = live::Places::thisMachine();
    QPointer<LiveSource> m_source;
};

} // namespace camscope
