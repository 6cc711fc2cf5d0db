#pragma once

#include "camscope/model/recording.h"
#include "core/base/input_file.h"
#include "core/emulator/inspection.h"
#include "core/emulator/machine.h"
#include "core/emulator/trace/frame_trace.h"
#include "core/formats/profile/profile.h"

namespace camscope::guest {

/// Why a guest did not get through all of its frames.
struct GuestStop {
    FrameIndex frame = 0; ///< The frames before it are valid.
    std::string message;  ///< One line, with the frame and all of `details`.
    /// Nothing if the failure was in the profile rather than in guest code.
    std::optional<Stop::Details> details;
};

/// A profile's guest code, run over a recording's inputs. One thread may use it at a time.
class Emulation {
public:
    enum class Keeps : std::uint8_t {
        History,
        Recording, ///< Needs less memory, but it runs only once and its frames cannot be inspected.
    };

    /// Loads the programs. Throws an Error that begins with the profile's location.
    Emulation(ProfilePtr profile, const RoleFiles& files, const Recording& source,
              Keeps keeps = Keeps::History);
    Emulation(const Emulation&) = delete;
    Emulation& operator=(const Emulation&) = delete;
    ~Emulation();

    const Profile& profile() const;

    /// The inputs, whose rig defines the fields that edits may name: the profile's rig, or else one made for
    /// the profile's fields. The reference lasts until the next run.
    const Recording& inputs() const;

    /// Runs to the end or to a stop. It restarts just before the first frame on which `edits` differ from the
    /// last run's. `progress` may throw to cancel; the frames so far are then kept, and the next run goes on
    /// from there.
    void run(const EditList& edits = {}, const Progress& progress = {});

    /// The inputs with their edits, and the guest's state. This and the functions below need a run first.
    /// With no rig, its fields have the ids of those of inputs(), and it shares the camera of `like` if that
    /// suits.
    Recording recording(const Recording* like = nullptr) const;
    FrameIndex frameCount() const;
    const std::optional<GuestStop>& stop() const;

    /// These look at memory as `frame` left it. A frame that has not been run means the last one that has.
    LastWrite lastWrite(std::string_view field, FrameIndex frame);
    std::optional<Address> locate(std::string_view field, FrameIndex frame);

    /// Runs `frame` again, an instruction at a time. It may also be the frame on which the guest stopped.
    FrameTrace trace(FrameIndex frame);

    /// The bytes round `middle`, moved if need be to lie within memory.
    MemoryPage page(Address middle, std::uint32_t size, FrameIndex frame);

    /// The address that a formula or a field's name stands for. Throws an Error unless it is memory.
    Address addressOf(std::string_view text, FrameIndex frame);

private:
    struct Parts;

    std::unique_ptr<Parts> m_parts;
};

} // namespace camscope::guest
