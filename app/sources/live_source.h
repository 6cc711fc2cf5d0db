#pragma once

#include "app/document/autosave.h"
#include "app/document/document.h"
#include "core/live/sampler.h"

namespace camscope {

/// A running game, as a recording that grows. While it is attached, an edit is a write to the game.
/// Its frames go to an autosave of their own as they come, until a session file or autosave has them all.
class LiveSource : public Source {
    Q_OBJECT

public:
    /// Adds it at its first frame, as A with its rig as B. Both throw an Error if it cannot start.
    static std::shared_ptr<LiveSource> addTo(Document& document, live::SamplerOptions options);
    LiveSource(JobRunner& jobs, live::SamplerOptions options);
    ~LiveSource() override;

    /// Null once it has detached.
    live::Sampler* sampler() const { return m_sampler.get(); }
    void setPokeMode(std::function<live::PokeMode()> mode) { m_pokeMode = std::move(mode); }

    bool isIrreplaceable() const override { return true; }
    bool isAttached() const override { return m_sampler != nullptr; }
    void write(const EditRequest& request, const FrameSnapshot& shown) override;

    /// A running game has no undo, so it is given the values that it had before.
    void cancelWrite(Gesture gesture) override;
    void setOpen(bool isOpen) override;
    void noteStored(const RecordingPtr& stored) override;

Q_SIGNALS:
    /// Many times a second while it is attached, after any new frames.
    void polled(const camscope::live::Status& status);

private:
    void poll();
    void poke(const EditList& edits);
    void leave();

    AutosavePtr m_journal;
    std::shared_ptr<live::Sampler> m_sampler;
    std::function<live::PokeMode()> m_pokeMode;
    bool m_hasInvalidState = false; ///< Some state so far is not a value that the rig can hold.
    bool m_isOpen = false;
    Gesture m_gesture{};
    EditList m_overwritten; ///< What the game held before that gesture wrote to it.
    QTimer m_timer;
    JobSlot m_leaving;
};

} // namespace camscope
