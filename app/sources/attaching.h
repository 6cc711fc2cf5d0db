#pragma once

#include "app/document/autosave.h"
#include "app/document/open_file.h"
#include "app/window/window_parts.h"
#include "core/live/sampler.h"

#include <QElapsedTimer>
#include <QTimer>

#include <thread>

namespace camscope {

class LiveBar;
class Saver;

/// Shows a running game as a recording that grows, with its rig as camera B, and turns edits into writes to
/// it.
class Attaching : public QObject {
    Q_OBJECT

public:
    Attaching(const WindowParts& parts, Saver& saver);

    /// By then the work has been saved or given up.
    ~Attaching() override;

    /// The caller gives it a parent. It shows itself while there is a game to tell of.
    LiveBar* bar() const { return m_bar; }

    /// Where the dialog looks for emulators. At first, where they put themselves on this machine.
    void setPlaces(live::Places places) { m_places = std::move(places); }

    bool isAttached() const { return m_sampler != nullptr; }

Q_SIGNALS:
    void attachedChanged();
    /// An empty `reason` withdraws the last.
    void refused(const QString& reason);

private:
    /// For the game to take the place of what is open.
    enum class Leave : std::uint8_t { Needed, Asked, Given };

    void connectBar();
    void ask();
    void start(live::SamplerOptions options);
    void tick();
    void show(const RecordingPtr& snapshot);
    OpenFile fileOf(const RecordingPtr& snapshot);
    void follow();
    void poke(const EditList& edits);
    void finish();
    void abandon();

    WindowParts m_parts;
    Saver& m_saver;
    LiveBar* m_bar;
    live::Places m_places = live::Places::thisMachine();
    AutosavePtr m_file;
    std::unique_ptr<live::Sampler> m_sampler;
    std::jthread m_leaving; ///< Waits for an abandoned sampler, so that the window need not.
    RecordingPtr m_shown;
    bool m_hasWildState = false; ///< Some state so far is not a value that the rig can hold.
    Leave m_leave = Leave::Needed;
    bool m_hasUncountedFrames = false; ///< They came during a save, or in the grace after it.
    bool m_isActing = false;           ///< What the document now reports is this object's own doing.
    QElapsedTimer m_sinceSave;
    QTimer m_timer;
};

} // namespace camscope
