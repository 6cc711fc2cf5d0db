#include "core/base/output_file.h"
#include "core/formats/melee/disc/image.h"
#include "core/formats/melee/game_files.h"
#include "core/formats/melee/patch/patch.h"
#include "core/formats/melee/stage_tour.h"
#include "core/formats/slippi/packed_replays.h"
#include "core/rigs/match/rig.h"

#include "tests/fuzz/targets.h"
#include "tests/support/replay_builder.h"

#include <fstream>

namespace camscope::fuzz {
namespace {

/// A disc or a zip archive is read at random, which takes a real file.
InputFile seekableFileOf(std::string_view input) {
    static const std::filesystem::path path = temporaryIn(std::filesystem::temp_directory_path());
    std::ofstream(path, std::ios::binary) << input;
    InputFile file(path);
    std::filesystem::remove(path);
    return file;
}

void feedDisc(std::string_view input) {
    attempt([&] {
        constexpr std::uint64_t mostBytes = 1U << 19U;
        const auto image = melee::openDiscImage(seekableFileOf(input));
        const std::size_t count = std::min(image->size(), mostBytes);
        require(image->read(0, count).size() == count, "a disc gives as many bytes as are asked for");
    });
    const auto disc = melee::Disc::ofImage(seekableFileOf(input));
    if (const auto name = melee::stageFileOn(*disc, "GrNBa"))
        melee::readStage(*disc, "disc", *name, melee::stageOfFile(*name));
}

/// The smallest of each container: a disc with only a header and an empty file table.
Seeds discSeeds(Samples samples) {
    using namespace std::string_literals;
    std::string iso(0x600, '\0');
    iso.replace(0, 8, "GALE01\0\2"s).replace(0x1C, 4, "\xC2\x33\x9F\x3D");
    iso.replace(0x424, 8, "\0\0\x05\0\0\0\0\x28"s);
    iso.replace(0x500, 33, "\1\0\0\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\x05\x80\0\0\0\x40GrNBa.dat"s);
    std::string ciso = "CISO\0\x06\0\0\1"s;
    ciso.resize(0x8000);

    std::uint32_t low = 1;
    std::uint32_t high = 0;
    for (const unsigned char byte : iso)
        high = (high + (low = (low + byte) % 65521)) % 65521;
    std::string gcz =
        "\x01\xC0\x0B\xB1\0\0\0\0\0\x06\0\0\0\0\0\0\0\x06\0\0\0\0\0\0\0\x06\0\0\1\0\0\0\0\0\0\0\0\0\0\x80"s;
    for (const std::uint32_t part : {low, low >> 8U, high, high >> 8U})
        gcz += static_cast<char>(part);

    Seeds seeds = startsOf(samples, ".rvz", 100'000);
    seeds.insert(seeds.end(), {iso, ciso + iso, gcz + iso});
    return seeds;
}

void feedHsd(std::string_view input) {
    attempt([&] { melee::readCameraBox(melee::HsdFile(input)); });
    const melee::FoundStage stage =
        melee::FoundStage::of(melee::stageWithId(2), "GrIz.dat", std::string(input));
    const Recording tour = melee::tourOf(stage.matchData());
    require(melee::patchStage(stage, melee::GameTuning::of(tour, {})).bytes == input,
            "with no edit, a copy is identical");
    const std::array<std::string_view, 3> edits{"stage.fov=35", "stage.bounds.left=-300", "stage.offset.y=1"};
    const melee::GameTuning tuning = melee::GameTuning::of(tour, parseSettings(match::rig().schema(), edits));
    require(melee::patchStage(stage, tuning).bytes.size() == input.size(), "a copy keeps its size");
}

Seeds hsdSeeds(Samples samples) {
    return startsOf(samples, ".dat", 100'000);
}

void feedArchive(std::string_view input) {
    InputFile file = seekableFileOf(input);
    if (!isArchive(file.peek(512)))
        return;
    slippi::PackedReplays replays(file, "archive");
    while (replays.next())
        attempt([&] { replays.read(); });
}

/// A short replay, stored as it is in a Zstandard frame and in a zip archive's entry.
Seeds archiveSeeds(Samples /*samples*/) {
    using namespace std::string_literals;
    const std::string replay = test::ReplayBuilder().postFrame({}).gameEnd().bytes();
    const auto little = [](std::size_t number, std::size_t bytes) {
        std::string text;
        for (std::size_t i = 0; i < bytes; ++i)
            text += static_cast<char>(number >> (8 * i));
        return text;
    };
    const std::string size = little(replay.size(), 4);
    return {"\x28\xB5\x2F\xFD\0\x58"s + little(replay.size() * 8 + 1, 3) + replay,
            "PK\3\4\x0A"s + std::string(13, '\0') + size + size + little(5, 4) + "a.slp" + replay};
}

} // namespace

const FuzzTarget discTarget{"disc", feedDisc, discSeeds};
const FuzzTarget hsdTarget{"hsd", feedHsd, hsdSeeds};
const FuzzTarget archiveTarget{"archive", feedArchive, archiveSeeds};

} // namespace camscope::fuzz
