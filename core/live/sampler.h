#pragma once

#include "camscope/model/recording.h"
#include "core/formats/profile/profile.h"
#include "core/live/status.h"
#include "core/live/target.h"

namespace camscope::live {

/// A value for one of a profile's fields.
struct Assignment {
    std::string field;
    Value value;
};

/// Reads "NAME=VALUE". Throws an Error unless it is a write that the profile allows.
Assignment parseAssignment(const Profile& profile, std::string_view text);

struct SamplerOptions {
    ProfilePtr profile;
    RoleFiles files{}; ///< For a profile whose symbols come from the user's own files.
    Target target{};
    Places places{};                       ///< Where "auto", "pid" and "pine" look.
    std::string sessionFile{};             ///< If given, samples go to this file as they come.
    FrameIndex frameLimit = maxFrameCount; ///< It finishes by itself with this many frames.
};

/// Takes one sample of a running game for each of its frames, on a thread of its own. It connects by itself,
/// and reconnects after any failure. Any thread may call its methods, and only finish() and the destructor
/// block.
class Sampler {
public:
    /// Starts at once, read-only. Throws an Error if the profile's symbols cannot be found or the session
    /// file cannot be written.
    explicit Sampler(SamplerOptions options);
    Sampler(const Sampler&) = delete;
    Sampler& operator=(const Sampler&) = delete;
    ~Sampler();

    Status status() const;

    /// The recording so far: null before the first frame, and the same pointer until there are more frames.
    /// Each snapshot extends the previous one, and shares its cells and its rig.
    RecordingPtr snapshot() const;

    /// Forbidding writes also lets go of held values.
    void allowWrites(bool allowed);

    /// Why `value` can never be written to `field`; nothing if it can.
    std::optional<std::string> whyUnwritable(std::string_view field, Value value) const;

    /// Writes to the game after its next frame. The status tells how that went, and of any refusal.
    void poke(std::string_view field, Value value, PokeMode mode);
    void releaseHeld();

    /// Starts detaching: removes our breakpoints, lets the game run, and completes the file. That can take a
    /// few seconds, after which the condition is Finished.
    void detach();

    /// Detaches, and waits until that is done.
    void finish();

private:
    class Worker;
    std::unique_ptr<Worker> m_worker;
};

} // namespace camscope::live
