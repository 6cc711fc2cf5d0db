#include "core/formats/slippi/side_events.h"

#include "core/formats/melee/addresses.h"
#include "core/formats/melee/byte_view.h"

#include <algorithm>
#include <cmath>

namespace camscope::slippi {
namespace {

using melee::ByteView;

constexpr std::uint8_t pieceCode = 0x10;
constexpr std::uint8_t geckoListCode = 0x3D;
constexpr std::uint8_t stadiumCode = 0x41;

/// The console's memory could hold no more.
constexpr std::size_t maxGeckoListBytes = std::size_t{24} << 20U;

struct GeckoCode {
    enum Type : std::uint8_t {
        WriteWord = 0x04,
        WriteBytes = 0x06,
        WriteSeries = 0x08,
        Execute = 0xC0,
        Insert = 0xC2,
        Branch = 0xC6,
    };

    GeckoCode(std::uint32_t head, std::uint32_t word)
        : type((head >> 24U) & 0xFEU), address(0x80000000 + (head & 0x1FFFFFFU)), value(word) {}

    std::uint64_t size() const {
        const std::uint64_t count = value;
        if (type == Execute || type == Insert)
            return 8 + 8 * count;
        return type == WriteBytes ? 8 + (count + 7) / 8 * 8 : type == WriteSeries ? 16 : 8;
    }

    /// Whether it changes anything from `first` to `last`.
    bool touches(std::uint32_t first, std::uint32_t last) const {
        const bool writes = type <= WriteSeries || type == Insert || type == Branch;
        return writes && address <= last && std::uint64_t{address} + (type == WriteBytes ? value : 1) > first;
    }

    bool touches(std::uint32_t word) const { return touches(word, word + 3); }

    std::uint32_t type;
    std::uint32_t address;
    std::uint32_t value;
};

void noteCode(const GeckoCode& code, CameraMods& mods) {
    namespace at = melee::address;
    if (code.touches(at::screenKoPlacement))
        mods.changesScreenKos = true;
    else if (code.address == at::shake && code.touches(at::shake))
        mods.hasNoShake = true;
    else if (std::ranges::count(at::widescreenTests, code.address) > 0 && code.touches(code.address))
        mods.isWidescreen = true;
    else if (code.type == GeckoCode::WriteWord && melee::constantAt(code.address) != nullptr)
        mods.constants.emplace_back(code.address, code.value);
    else if (code.address != at::pauseCamera &&
             (code.touches(at::cameraCode, at::cameraCodeLast) || code.touches(at::stage, at::stageLast) ||
              code.touches(at::tuning, at::tuningLast)))
        mods.unknown.push_back(code.address);
}

} // namespace

void SideEvents::startFrame(std::int32_t index, std::string_view event) {
    m_stageEvents.erase(m_stageEvents.lower_bound({index, {}}), m_stageEvents.lower_bound({index + 1, {}}));
    if (event.size() >= 0x0D) {
        m_clock.resize(std::max<std::size_t>(m_clock.size(), index + 1));
        m_clock[index] = ByteView(event).u32(0x09);
    }
}

void SideEvents::read(std::string_view event, std::int32_t frameCount) {
    const auto code = static_cast<std::uint8_t>(event.front());
    const ByteView bytes(event);
    const auto add = [&](StageEvent::Kind kind, float value) {
        const std::int64_t index = std::int64_t{bytes.s32(0x01)} - firstFrameNumber;
        if (index >= 0 && index <= frameCount && std::abs(value) < 1e6F)
            m_stageEvents[{static_cast<std::int32_t>(index), kind}] = value;
    };
    if (code == platformCode && event.size() >= 0x0A) {
        add(bytes.u8(0x05) == 0 ? StageEvent::Kind::RightPlatform : StageEvent::Kind::LeftPlatform,
            bytes.f32(0x06));
    } else if (code == stadiumCode && event.size() >= 0x07) {
        add(StageEvent::Kind::StadiumPhase, bytes.u16(0x05));
    } else if (code == pieceCode && event.size() > 0x203 && bytes.u8(0x203) == geckoListCode &&
               m_geckoList.size() < maxGeckoListBytes) {
        m_geckoList += bytes.slice(0x01, 0x200).substr(0, bytes.u16(0x201));
    }
}

void SideEvents::finish(Replay& replay) const {
    for (const auto& [key, value] : m_stageEvents) {
        if (key.first < replay.frameCount)
            replay.stageEvents.push_back({key.first, key.second, value});
    }
    for (std::int32_t index = 1; index < replay.frameCount && index < std::ssize(m_clock); ++index) {
        if (std::int64_t{m_clock[index]} - m_clock[index - 1] > 1)
            replay.pauses.push_back(index);
    }
    replay.mods = cameraModsIn(m_geckoList);
}

CameraMods cameraModsIn(std::string_view geckoList) {
    const ByteView list(geckoList);
    CameraMods mods;
    for (std::uint64_t at = 0; at + 8 <= list.size();) {
        const GeckoCode code(list.u32(at), list.u32(at + 4));
        noteCode(code, mods);
        at += code.size();
    }
    return mods;
}

} // namespace camscope::slippi
