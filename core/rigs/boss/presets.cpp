#include "core/rigs/boss/presets.h"

namespace camscope::boss {
namespace {

/// Every preset names the same fields, so that each undoes the one before.
using Settings = std::array<std::string_view, 10>;

constexpr Settings skeith{
    "volume=1",     "camera_exists=1", "transfer.y=1000", "transfer.z=200",      "pitch=0",
    "pitch_base=0", "pitch_span=1",    "sway_enabled=0",  "death.distance=2000", "death.height=2000"};

constexpr Settings innis{
    "volume=2",     "camera_exists=1", "transfer.y=900", "transfer.z=200",      "pitch=0",
    "pitch_base=0", "pitch_span=1",    "sway_enabled=0", "death.distance=3500", "death.height=100"};

constexpr Settings kyvia{
    "volume=2",       "camera_exists=1",       "transfer.y=1050", "transfer.z=450",      "pitch=0.26",
    "pitch_base=0.6", "pitch_span=0.39999998", "sway_enabled=1",  "death.distance=2000", "death.height=2000"};

constexpr Settings magus{
    "volume=2",     "camera_exists=0", "transfer.y=1000", "transfer.z=200",      "pitch=0",
    "pitch_base=0", "pitch_span=1",    "sway_enabled=0",  "death.distance=2000", "death.height=2000"};

constexpr Settings fidchell{
    "volume=3",     "camera_exists=1", "transfer.y=1500", "transfer.z=250",      "pitch=0",
    "pitch_base=0", "pitch_span=1",    "sway_enabled=0",  "death.distance=2000", "death.height=2000"};

constexpr Settings gorre{
    "volume=3",     "camera_exists=1", "transfer.y=1500", "transfer.z=200",      "pitch=0",
    "pitch_base=0", "pitch_span=1",    "sway_enabled=0",  "death.distance=2000", "death.height=2000"};

constexpr std::array<Preset, 6> bosses{{
    {"Skeith", "Infection's only boss: the defaults", skeith},
    {"Innis", "Mutation: a little nearer, and a low, distant view of its death", innis},
    {"Kyvia", "Mutation, first fight: high up, looking down, and the pad may sway", kyvia},
    {"Magus", "Mutation: no boss camera, so camera 1 stays active", magus},
    {"Fidchell", "Outbreak: farther back and a little higher", fidchell},
    {"Gorre", "Outbreak: farther back", gorre},
}};

} // namespace

std::span<const Preset> presets() {
    return bosses;
}

} // namespace camscope::boss
