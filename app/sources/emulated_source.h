#pragma once

#include "app/document/document.h"
#include "core/emulator/inspection.h"
#include "core/formats/profile/profile.h"

namespace camscope {

/// What to look at in a guest's memory.
struct GuestQuery {
    FrameIndex frame = 0;
    std::string field{}; ///< Whose writer is wanted; empty for none.
    Address middle = 0;  ///< Of the page; 0 if there has been none yet.
    std::uint32_t pageSize = 0;
    std::optional<std::string> jump{}; ///< An address or a name to move the page to; if empty, `field`.
};

struct GuestAnswer {
    std::optional<guest::LastWrite> write{};
    guest::MemoryPage page{};
    std::optional<Address> destination{}; ///< Where the jump led,
    QString problem{};                    ///< or why it led nowhere.
};

/// A guest in our own emulator, on the inputs of another source. It runs again when they or the edits change.
class EmulatedSource : public Source {
    Q_OBJECT

public:
    /// Adds it once it has run. It becomes B beside its own rig, and otherwise A.
    static std::shared_ptr<EmulatedSource> addTo(Document& document, ProfilePtr profile, RoleFiles files,
                                                 const SourcePtr& inputs);

    /// `edits` are those of `inputs`. It starts with setOpen().
    EmulatedSource(JobRunner& jobs, ProfilePtr profile, RoleFiles files, SourcePtr inputs, EditList edits);

    /// Why its recording ends early or is out of date. Empty if it is neither.
    const QString& problem() const { return m_problem; }

    /// Answers by inspected(), if no newer query comes first. During a run it does not: ask again at ran().
    void inspect(GuestQuery query);

    Source* origin() const override { return m_inputs.get(); }
    bool reruns() const override { return true; }
    void rerun(const EditList& edits) override;
    void setOpen(bool isOpen) override;

Q_SIGNALS:
    void ran();
    void inspected(const camscope::GuestAnswer& answer);

private:
    struct Machine;

    void run();
    void finishRun(const RecordingPtr& result, const QString& problem, const RecordingPtr& unedited = {});
    void followInputs();

    ProfilePtr m_profile;
    RoleFiles m_files;
    SourcePtr m_inputs;
    EditList m_inputEdits; ///< Written into the inputs, for a guest whose fields are not their rig's.
    EditList m_edits;
    std::shared_ptr<Machine> m_machine; ///< Null while the source is closed, as it holds much memory.
    bool m_hasNewerInputs = false;
    QString m_problem;
    JobSlot m_running;
    JobSlot m_inspecting;
};

} // namespace camscope
