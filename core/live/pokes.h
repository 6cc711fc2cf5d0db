#pragma once

#include "core/live/link.h"

#include <mutex>

namespace camscope::live {

/// The writes that the user has asked for. serve() is for the sampler's thread and the rest for any; none of
/// those ever waits for the game.
class Pokes {
public:
    explicit Pokes(const guest::FieldMap& map) : m_map(map) {}

    void allow(bool allowed);
    std::optional<std::string> whyUnwritable(std::string_view field, Value value) const;
    void request(std::string_view field, Value value, PokeMode mode);
    void releaseHeld();

    /// Fills in its part of `status`.
    void describe(Status& status) const;

    /// Makes the writes that are due, and tells `written` of each. `isNewFrame` if the link has just given
    /// one.
    void serve(Link& link, bool isNewFrame, const std::function<void(std::size_t, Value)>& written);

private:
    struct Poke {
        std::uint64_t serial = 0;
        std::size_t field = 0;
        PokeReport report;
        bool isActive = true; ///< It has yet to be written, or is held.
        int framesUntilVerdict = 0;
        std::optional<Value> stored{}; ///< What was read back. It may be rounded, for a field with "plus".

        void refuse(std::string reason);
    };

    void write(Poke& poke, Link& link, const std::function<void(std::size_t, Value)>& written);
    bool isStillWanted(const Poke& poke) const;

    const guest::FieldMap& m_map;
    mutable std::mutex m_mutex;
    bool m_isAllowed = false;
    std::uint64_t m_lastSerial = 0;
    std::vector<Poke> m_pokes; ///< One for each field, newest last.
};

} // namespace camscope::live
