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

/// Takes one sample of a running game for each of its frames, on a thread of its own. It connects, and after
/// any trouble reconnects, unaided. Its methods are for any thread, and only finish() and the destructor
/// wait.
class Sampler {
public:
    /// Starts at once, read-only. Throws an Error if the profile's symbols or the session file will not do.
    explicit Sampler(SamplerOptions options);
    Sampler(const Sampler&) = delete;
    Sampler& operator=(const Sampler&) = delete;
    ~Sampler();

    Status status() const;

    /// All so far; null before the first frame, and the same pointer until there is more. It shares its cells
    /// with the last one, has the same rig, and differs only in what follows that one's frames.
    RecordingPtr snapshot() const;

    /// Forbidding writes also lets go of held values.
    void allowWrites(bool allowed);

    /// Why the game's `field` cannot be given `value` whatever the game does; nothing if it can.
    std::optional<std::string> whyUnwritable(std::string_view field, Value value) const;

    /// Writes to the game after its next frame. The status tells how that went, and of any refusal.
    void poke(std::string_view field, Value value, PokeMode mode);
    void releaseHeld();

    /// Begins to leave: our breakpoints go, the game runs on, and the file is completed. That can take a few
    /// seconds, after which the condition is Finished.
    void detach();

    /// Detaches, and waits until that is done.
    void finish();

private:
    class Worker;
    std::unique_ptr<Worker> m_worker;
};

} // namespace camscope::live
