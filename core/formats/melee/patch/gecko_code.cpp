#include "camscope/base/error.h"
#include "core/formats/melee/addresses.h"
#include "core/formats/melee/patch/patch.h"
#include "core/rigs/match/rig.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace camscope::melee {
namespace {

using Words = std::vector<std::uint32_t>;

/// What to store, by address.
using Stores = std::map<std::uint32_t, float>;

/// The PowerPC instructions that the code is made of. It uses r3 and r4, which the hooked function may
/// change.
namespace ppc {
constexpr std::uint32_t low(std::uint32_t word) {
    return word & 0xFFFFU;
}

/// lis r3, so that `address` is within a signed 16-bit offset of it.
constexpr std::uint32_t pointNear(std::uint32_t address) {
    return 0x3C600000 + ((address + 0x8000) >> 16U);
}
constexpr std::uint32_t loadFrom(std::uint32_t address) {
    return 0x80830000 + low(address);
} ///< lwz r4
constexpr std::uint32_t storeTo(std::uint32_t address) {
    return 0x90830000 + low(address);
} ///< stw r4
constexpr std::uint32_t setHigh(std::uint32_t word) {
    return 0x3C800000 + (word >> 16U);
} ///< lis r4
constexpr std::uint32_t addLow(std::uint32_t word) {
    return 0x60840000 + low(word);
} ///< ori r4
constexpr std::uint32_t compareWith(std::uint32_t number) {
    return 0x2C040000 + number;
} ///< cmpwi r4
constexpr std::uint32_t skipIfOther(std::uint32_t count) {
    return 0x40820000 + 4 * (count + 1);
} ///< bne
constexpr std::uint32_t leave = 0x4E800020; ///< blr
} // namespace ppc

constexpr std::uint32_t codeHead(std::uint32_t type, std::uint32_t address) {
    return (type << 24U) + (address & 0x1FFFFFFU);
}

void storeEdges(const match::Rect& edges, match::Vec2 centre, std::uint32_t address, Stores& stores) {
    stores[address] = edges.left - centre.x;
    stores[address + 4] = edges.right - centre.x;
    stores[address + 8] = edges.top - centre.y;
    stores[address + 12] = edges.bottom - centre.y;
}

/// The game keeps the bounds and the blast zone relative to the centre, so a new centre means new edges.
Stores storesFor(const StageTuning& stage, std::vector<std::string>& notes) {
    FrameData frame = match::rig().schema().defaults();
    const match::Stage& tuned = frame.as<match::Frame>().parameters.stage = stage.before;
    for (const Change& change : stage.changes)
        frame.set(*change.field, Value::ofFloat(change.to));
    Stores edges;
    storeEdges(tuned.bounds, tuned.offset, address::stage, edges);

    Stores stores;
    for (const Change& change : stage.changes) {
        const std::uint32_t at = addressOf(*change.field);
        const bool movesCentre = change.field->name.starts_with("stage.offset");
        if ((movesCentre || edges.contains(at)) && !(stage.isCentreKnown && stage.blastZone))
            throw Error(
                fmt::format("{} is measured from the stage's centre, which is only a guess here; open the "
                            "replay with your disc (--game)",
                            change.field->name));
        stores[at] = edges.contains(at) ? edges[at] : change.to;
        if (movesCentre && stage.blastZone && !stores.contains(address::blastZone)) {
            stores.insert(edges.begin(), edges.end());
            storeEdges(*stage.blastZone, tuned.offset, address::blastZone, stores);
            notes.push_back(
                fmt::format("On {} the code also writes the bounds and the blast zone, so that they stay "
                            "where they are when the centre moves.",
                            stage.entry->name));
        }
    }
    return stores;
}

void addStage(StageKind kind, const Stores& stores, Words& hook) {
    hook.insert(hook.end(), {ppc::pointNear(address::stageKind), ppc::loadFrom(address::stageKind),
                             ppc::compareWith(static_cast<std::uint32_t>(kind)),
                             ppc::skipIfOther(4 * static_cast<std::uint32_t>(stores.size()))});
    for (const auto& [at, value] : stores) {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        hook.insert(hook.end(),
                    {ppc::setHigh(bits), ppc::addLow(bits), ppc::pointNear(at), ppc::storeTo(at)});
    }
}

std::string textOfCode(const Patch& patch, const std::string& name, const Words& words) {
    std::string code = name + '\n';
    for (std::size_t i = 0; i < words.size(); i += 2)
        code += fmt::format("{:08X} {:08X}\n", words[i], words[i + 1]);
    if (patch.form == Patch::Form::GeckoText)
        return code;
    for (const Patch::Row& row : patch.rows) {
        code += fmt::format("*{}{}{}: {} → {}, at {}\n", row.stage, row.stage.empty() ? "" : ", ",
                            row.change.field->name, oldValueText(row.change),
                            toText(Value::ofFloat(row.change.to)), placesText(row));
    }
    return fmt::format("[Gecko]\n{}*For NTSC 1.02. {}\n\n[Gecko_Enabled]\n{}\n", code, patchWarning, name);
}

[[noreturn]] void refuseEmptyCode(const GameTuning& tuning) {
    std::string text = "there is no edit that a Gecko code could hold";
    for (const LeftOut& left : tuning.leftOut)
        text += fmt::format("; left out: {}: {}", left.edit, left.reason);
    throw Error(text);
}

} // namespace

Patch makeGeckoCode(const GameTuning& tuning, Patch::Form form) {
    Patch patch{.form = form, .suggestedName = "camera-code.ini", .leftOut = tuning.leftOut};
    Words words;
    for (const Change& change : tuning.constants) {
        const std::uint32_t at = addressOf(*change.field);
        words.insert(words.end(), {codeHead(0x04, at), std::bit_cast<std::uint32_t>(change.to)});
        patch.rows.push_back({{}, change, {at}});
    }

    // Each match's start overwrites the stage's numbers, so these are stored by a hook that runs after it.
    Words hook;
    std::vector<std::string_view> stageNames;
    for (const StageTuning& stage : tuning.stages) {
        if (stage.changes.empty())
            continue;
        if (stage.entry == nullptr)
            throw Error(
                fmt::format("{} is for one stage, but it is not known which; open a replay with your disc "
                            "(--game), or a stage file that has the game's name for it",
                            stage.changes.front().field->name));
        addStage(stage.entry->kind, storesFor(stage, patch.notes), hook);
        stageNames.push_back(stage.entry->name);
        for (const Change& change : stage.changes)
            patch.rows.push_back({std::string(stage.entry->name), change, {addressOf(*change.field)}});
    }
    if (!hook.empty()) {
        hook.insert(hook.end(), {ppc::leave, 0}); // The loader puts a jump back in the last word.
        words.insert(words.end(),
                     {codeHead(0xC2, address::setFovReturn), static_cast<std::uint32_t>(hook.size() / 2)});
        words.insert(words.end(), hook.begin(), hook.end());
    }
    if (words.empty())
        refuseEmptyCode(tuning);

    patch.notes.emplace_back(hook.empty()
                                 ? "The code is for NTSC 1.02."
                                 : "The code is for NTSC 1.02. Only one code for stages works at a time, so "
                                   "tune all of yours in one session.");
    patch.bytes =
        textOfCode(patch,
                   fmt::format("$camscope: camera for {}",
                               hook.empty() ? "every stage" : fmt::format("{}", fmt::join(stageNames, ", "))),
                   words);
    return patch;
}

} // namespace camscope::melee
