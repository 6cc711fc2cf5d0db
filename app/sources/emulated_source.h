#pragma once

#include "app/document/document.h"
#include "app/sources/rerun_source.h"
#include "core/emulator/inspection.h"
#include "core/emulator/trace/frame_trace.h"
#include "core/formats/profile/profile.h"

namespace camscope {

/// What to look at in a guest's memory.
struct GuestQuery {
    FrameIndex frame = 0;
    std::string field{}; ///< Whose writer is wanted; empty for none.
    Address middle = 0;  ///< Of the page; 0 if there has been none yet.
    std::uint32_t pageSize = 0;
    std::optional<std::string> jump{}; ///< An address or a name to move the page to; if empty, `field`.

    /// Which frame to run again, an instruction at a time.
    enum class Tracing : std::uint8_t {
        None,
        Write, ///< That of the field's last write, or else `frame`.
        Stop,
    };
    Tracing tracing = Tracing::None;
    bool wantsCalls = false;
};

struct GuestAnswer {
    std::optional<guest::LastWrite> write{};
    guest::MemoryPage page{};
    std::optional<Address> destination{}; ///< Where the jump led,
    QString problem{};                    ///< or why it led nowhere.
    std::shared_ptr<const guest::FrameTrace> trace{};
    Explanation calls{}; ///< Of the query's frame.
    bool hasStopped = false;
};

/// A guest in our own emulator, on the inputs of another source. It runs again when they or the edits change.
class EmulatedSource : public RerunSource {
    Q_OBJECT

public:
    /// Adds it once it has run. It becomes B beside its own rig, and otherwise A, with `ownEdits`.
    static std::shared_ptr<EmulatedSource> addTo(Document& document, ProfilePtr profile, RoleFiles files,
                                                 const SourcePtr& inputs, const EditList& ownEdits = {});

    /// `edits` are those of `inputs`. It starts with setOpen().
    EmulatedSource(JobRunner& jobs, ProfilePtr profile, RoleFiles files, const SourcePtr& inputs,
                   const EditList& edits, const EditList& ownEdits = {});

    const ProfilePtr& profile() const { return m_profile; }
    const RoleFiles& files() const { return m_files; }

    /// Answers by inspected(), if no newer query comes first. During a run it does not: ask again at ran().
    void inspect(GuestQuery query);

    Rerun rerunner() const override;
    DriveStart driveFrom(const Run& run, FrameIndex last) const override;
    bool canBeDriven() const override { return m_profile->rig != nullptr || !m_profile->pad.empty(); }

Q_SIGNALS:
    void inspected(const camscope::GuestAnswer& answer);

protected:
    std::shared_ptr<Engine> makeEngine() const override;
    void noteOutcome(const Outcome& outcome) override;

private:
    struct Guest;

    Recording editedInputs() const;

    ProfilePtr m_profile;
    RoleFiles m_files;
    EditList m_inputEdits; ///< Written into the inputs, for a guest whose fields are not their rig's.
    JobSlot m_inspecting;
};

} // namespace camscope
