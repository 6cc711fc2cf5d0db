// What users write by hand: profiles, address formulas, search expressions and map files.

#include "camscope/formats/mapping.h"
#include "core/analysis/search/search.h"
#include "core/formats/log/trace_reader.h"
#include "core/formats/profile/profile.h"

#include "tests/fuzz/targets.h"

#include <algorithm>

namespace camscope::fuzz {
namespace {

/// Memory that has null pointers, holes and every other value.
class AnyMemory : public Formula::Scope {
public:
    AnyMemory() {
        slot = 3;
        item = 0x8000'1000;
    }

    std::optional<std::uint32_t> load(Address address, StoredType /*type*/) override {
        return address % 7 == 3 ? std::nullopt : std::optional(address << 16U);
    }

    std::optional<std::uint32_t> field(std::string_view /*name*/) override { return 0x8000'0000; }
    std::optional<std::uint32_t> argument(std::uint32_t index) override { return ~index; }
};

void workOut(const Formula& formula) {
    AnyMemory memory;
    const auto value = formula.linked([](std::string_view) { return 0x8000'2000; }).evaluate(memory);
    if (const auto constant = formula.constant())
        require(value == constant, "a constant has one value", formula.text());
}

/// Reading a profile opens the files that it includes, so only built-in ones are let through. An escape
/// could spell the key in another way.
bool mayIncludeAFile(std::string_view text) {
    constexpr std::string_view key = R"("include")";
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        if (!text.substr(at + key.size()).starts_with(R"(: "profile:)"))
            return true;
    }
    return text.find("\\u") != std::string_view::npos;
}

const Recording& searched() {
    static const Recording recording = [] {
        InputFile file = InputFile::ofBytes("# rig: boss\nframe,count,camera_id,eye.x,eye.y,note\n"
                                            "0,-2147483648,1,nan,1,go\n1,21,2,inf,,\n3,0,1,-0.0,1e39,stop\n");
        return TraceReader(file, {}).read().recording;
    }();
    return recording;
}

void search(std::string_view expression) {
    const Recording& recording = searched();
    FrameIndex earliest = 0;
    for (const FrameRange frames : findFrames(recording, expression)) {
        require(earliest <= frames.first && frames.first <= frames.last && frames.last < recording.frameCount,
                "matches are in order and in the recording", expression);
        earliest = frames.last + 1;
    }
}

void readProfile(std::string_view input) {
    attempt([&] { workOut(Formula::parse(input)); });
    attempt([&] { parseMapping(input); });
    if (mayIncludeAFile(input))
        return;
    const ProfilePtr profile = parseProfile(input, "fuzzed.json");
    for (const ProfileField& field : profile->fields)
        workOut(field.address);
}

Seeds searchSeeds(Samples /*samples*/) {
    return {
        "count > 20 && camera_id == Boss || frame % 2 << 1 ^ 3 | 4",
        "count & 0x40 && !prev(prev(count / 0) & 0x40)",
        R"(abs("eye.y" - prev(eye.y)) >= 1.5e-3 || isnan(min(eye.x, -1, max(2, 3))))",
    };
}

Seeds profileSeeds(Samples samples) {
    Seeds seeds{
        "[[camera] + 0x14] - 8 + N * 4",
        "(u8[item + 2] & 0x40) != 0 && {eye.x} >> 3 < s16[arg0] || !1",
        R"({"name": "My game", "console": "gamecube",
            "frame_counter": {"address": "0x80400004", "type": "u32", "moves": "before"},
            "fields": [{"name": "eye.x", "address": "[0x80400010]+0x14", "type": "f32"}]})",
    };
    std::ranges::move(builtIn("profiles/"), std::back_inserter(seeds));
    std::ranges::move(startsOf(samples, ".json", 4000), std::back_inserter(seeds));
    return seeds;
}

} // namespace

const FuzzTarget profileTarget{"profile", readProfile, profileSeeds};
const FuzzTarget searchTarget{"search", search, searchSeeds};

} // namespace camscope::fuzz
