#pragma once

#include "core/formats/slippi/replay.h"

#include <map>

namespace camscope::slippi {

/// Collects what a replay says beside its fighters: the stage's events, pauses and the list of Gecko codes.
/// Each `event` is whole, from its code byte on. One that makes no sense is passed over.
class SideEvents {
public:
    static constexpr std::uint8_t platformCode = 0x3F;

    /// Takes a Frame Start, which discards the stage's events of any earlier attempt at that frame.
    void startFrame(std::int32_t index, std::string_view event);

    /// Takes any other event. The replay has `frameCount` frames so far.
    void read(std::string_view event, std::int32_t frameCount);

    void finish(Replay& replay) const;

private:
    std::map<std::pair<std::int32_t, StageEvent::Kind>, float> m_stageEvents;
    std::vector<std::uint32_t> m_clock; ///< For each frame, a count that goes on through a pause.
    std::string m_geckoList;
};

CameraMods cameraModsIn(std::string_view geckoList);

} // namespace camscope::slippi
