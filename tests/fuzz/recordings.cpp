// The files that open as recordings: traces and logs, Slippi replays, and sessions.

#include "camscope/analysis/check.h"
#include "camscope/model/simulate.h"
#include "core/analysis/events/events.h"
#include "core/formats/demo.h"
#include "core/formats/log/trace_reader.h"
#include "core/formats/log/trace_writer.h"
#include "core/formats/session/reader.h"
#include "core/formats/slippi/import.h"
#include "core/formats/slippi/parser.h"
#include "core/formats/slippi/screen_kos.h"
#include "core/formats/take_choice.h"
#include "core/model/run/excerpt.h"
#include "core/model/run/run.h"
#include "core/model/scene/handle.h"

#include "tests/fuzz/targets.h"
#include "tests/support/forged_session.h"
#include "tests/support/replay_builder.h"

#include <algorithm>

// NOLINTBEGIN(readability-redundant-parentheses): they mark seeds that are split over lines on purpose.
namespace camscope::fuzz {
namespace {

/// A few bytes can ask for a million frames, and running them would find nothing that these do not.
constexpr FrameIndex maxFramesRun = 64;

InputFile fileOf(std::string_view bytes) {
    return InputFile::ofBytes(std::string(bytes));
}

std::string traceOf(const Recording& recording) {
    std::string text;
    writeTrace(recording, [&](std::string_view piece) { text += piece; });
    return text;
}

/// Does with a recording what the window does once it has opened.
void show(const RecordingPtr& recording, const EditList& edits = {}) {
    for (const Column& column : recording->columns)
        require(column.size() == recording->frameCount, "a column has every frame", column.name());
    if (recording->frameCount == 0 || recording->frameCount > maxFramesRun)
        return;
    Run run(recording, edits);
    run.advanceThrough(recording->frameCount - 1);
    const FrameSnapshot snapshot = run.snapshotAt(recording->frameCount - 1);
    std::vector<Handle> handles;
    run.camera().shapes(snapshot);
    snapshot.explain();
    run.camera().addHandles(snapshot, handles);
    walkRun(*recording, edits);
}

void feedTrace(std::string_view input) {
    InputFile file = fileOf(input);
    const auto recording = std::make_shared<const Recording>(TraceReader(file, {}).read().recording);
    std::ranges::for_each(recording->source.warnings, requirePlain);
    show(recording);
    if (recording->frameCount > maxFramesRun ||
        (recording->takes && recording->takes->longestTake() > maxFramesRun))
        return;
    show(std::make_shared<const Recording>(withTake(*recording, {0, 0})));
    if (canSimulate(*recording))
        attempt([&] { check(*recording); });
    const Comparison result = compare(*recording, *recording, {.findOffset = input.size() % 2 == 0});
    require(result.isMatch() || result.rowOffset != 0, "a log matches itself", input);
}

/// A trace with all of its columns and settings is long, and so slow to fuzz. These each have a few.
void addPieces(const Recording& whole, Seeds& seeds) {
    constexpr std::size_t pieceCount = 12;
    constexpr std::size_t maxSettings = 16;
    for (std::size_t first = 0; first < pieceCount; ++first) {
        Recording piece;
        piece.rig = whole.rig;
        piece.ownCamera = whole.ownCamera;
        piece.frameCount = whole.frameCount;
        for (std::size_t i = first; i < whole.columns.size(); i += pieceCount)
            piece.columns.push_back(whole.columns[i]);
        for (std::size_t i = first; i < std::min(whole.settings.size(), pieceCount * maxSettings);
             i += pieceCount)
            piece.settings.push_back(whole.settings[i]);
        seeds.push_back(traceOf(piece));
    }
}

Seeds traceSeeds(Samples samples) {
    using namespace std::string_literals;
    Seeds seeds{
        ("frame;Eye X;Eye Y;Eye Z;Target X;Target Y;Target "
         "Z;FOV\r\n7;1,5;2;3;4;5;6;30\r\n9;1,25;;3;4;5;nan;30\r\n"),
        "# up: z\nframe eye.x eye.y eye.z flags\n0 0x3f800000 1e3 -inf true\nLoaded state 3\n0 1 2 3 false\n",
        "1\t2\t\"a \"\"b\"\"\n c\"\t4\n5\t6\t7\t8",
        (R"({"frame": 0, "eye": [1, 2, NaN], "look_at": {"x": 4, "y": 5, "z": null}, "mode": "free"})"
         "\n"
         R"({"frame": 2, "eye": [1, 2, 3], "list": [[1], 2, 3, 4, 5]})"),
        "\xFF\xFEx\0,\0y\0\n\0001\0,\0002\0\n\0"s,
        ("# rig: match\n# tolerance: 0.5\n# at 1..2: tuning.eye_rate = "
         "0.5\nframe,in.subject.0.state\n0,Active\n1,0\n"),
        ("frame,camera,x,mode,hash\n254,a,5000000.01,=go,0xFFFFFFFFFFFFFFFF\n254,b,1,None,1\n255,a,2,,\n0,a,"
         "3,"
         "x,\n254,a,4,y,2\n"),
        "# frame step: 2\n# set by hand\n# Missed on frames 1..2\nframe,x,y\n0,1,\n0,,2\n4,3,4\n",
        "# rig: match\nframe,fov,note\n0,30,a\n1,30.000000001,\n1,30,b\n",
        "# rig: boss\nframe,count\n0,1\n1,2\n",
        "# rig: room\nframe,eye.x\n0,1\n1,2\n",
    };
    for (const DemoInfo& demo : allDemos()) {
        if (!demo.hasGuest && !demo.isLog)
            addPieces(excerpt(loadDemo(demo.location), {}, {30, 31}), seeds);
    }
    std::ranges::move(startsOf(samples, ".csv", 2000), std::back_inserter(seeds));
    return seeds;
}

void feedSlippi(std::string_view input) {
    InputFile file = fileOf(input);
    const slippi::Replay replay = slippi::parseReplay(file);
    const auto recording = std::make_shared<const Recording>(slippi::importReplay(replay));
    slippi::measureScreenKos(replay, *recording);
    std::ranges::for_each(recording->source.warnings, requirePlain);
    show(recording);
}

Seeds slippiSeeds(Samples samples) {
    test::ReplayBuilder rolledBack;
    for (const std::int32_t frame : {-123, -122, -121, -122, -121}) {
        rolledBack.frameStart(frame).preFrame(frame, 0).postFrame({.frame = frame, .x = 20});
        rolledBack.postFrame({.frame = frame, .player = 1, .follower = true, .offScreen = true});
    }
    Seeds seeds = startsOf(samples, ".slp", 4000);
    seeds.push_back(rolledBack.gameEnd().bytes());
    for (const std::uint16_t stage : {std::uint16_t{2}, std::uint16_t{3}}) {
        test::ReplayBuilder busy(stage);
        busy.geckoCodes({0x043BCCDC, 0x3F000000, 0xC2029000, 1, 0, 0});
        for (std::int32_t frame = -123; frame < -118; ++frame) {
            busy.frameStart(frame, 2 * (frame + 123)).platform(frame, true, 5).stadiumPhase(frame, 3);
            busy.postFrame({.frame = frame, .action = 6, .y = static_cast<float>(frame)});
        }
        seeds.push_back(busy.bytes());
    }
    return seeds;
}

/// No mutation gets past a session's checksums and compression. So an input that is not a session file is
/// taken as bare chunks: each is this mark, a byte for each part of its label, and its content.
constexpr std::string_view bareMark = "\n@@@";
constexpr std::size_t bareLabelBytes = 6;

std::string wrapped(std::string_view bare) {
    test::ForgedSession file;
    while (bare.starts_with(bareMark) && bare.size() >= bareMark.size() + bareLabelBytes) {
        const auto part = [&](std::size_t i) { return static_cast<std::uint8_t>(bare[bareMark.size() + i]); };
        const session::ChunkLabel label{
            static_cast<session::ChunkKind>(part(0)), part(1), {part(2), part(3), part(4), part(5)}};
        bare.remove_prefix(bareMark.size() + bareLabelBytes);
        const std::string_view content = bare.substr(0, bare.find(bareMark));
        file.add(label, content);
        bare.remove_prefix(content.size());
    }
    return file.bytes();
}

/// Without the spare copies of chunks, which would hide a mutation of the first.
std::string unwrapped(std::string_view file) {
    std::string bare;
    session::Damage damage;
    session::Unpacker unpacker;
    for (const session::Chunk& chunk : session::findChunks(file, damage)) {
        const auto& [kind, recording, block] = chunk.label;
        std::string piece(bareMark);
        for (const std::uint32_t part : std::array<std::uint32_t, bareLabelBytes>{
                 static_cast<std::uint8_t>(kind), recording, block.firstRow, block.rowCount,
                 block.firstColumn, block.columnCount})
            piece += static_cast<char>(part);
        piece += unpacker.unpack(chunk);
        if (bare.find(piece) == std::string::npos)
            bare += piece;
    }
    return bare;
}

void feedSession(std::string_view input) {
    InputFile file = fileOf(input.starts_with(bareMark) ? wrapped(input) : input);
    const Session session = readSession(file);
    require(session.cursor >= 0 && session.cursor < session.recordingA().frameCount,
            "the cursor is on a frame");
    for (const RecordingPtr& recording : session.recordings) {
        const bool takesEdits = recording.get() == &session.recordingA() && session.showsRun();
        show(recording, takesEdits ? session.tuning.current().active() : EditList());
    }
}

Seeds sessionSeeds(Samples samples) {
    Seeds seeds;
    for (const std::string& file : startsOf(samples, ".camscope", 16'000))
        seeds.insert(seeds.end(), {file, unwrapped(file)});

    // Revisions, as a live recording makes them.
    for (const std::string_view rig : {"null", R"("match")", R"("boss")", R"("room")"}) {
        using enum session::ChunkKind;
        const std::string first = R"({"revision":0,"set":{"up":"y","handedness":"right","rig":)" +
                                  std::string(rig) + R"(,"columns":[{"name":"eye.x","type":"float"}]}})";
        test::ForgedSession file;
        file.add({Description}, first).add({Rows, 0, {0, 2, 0, 1}}, std::string(11, '\1'));
        file.add({Description},
                 R"({"revision":1,"extend":{"columns":{"keep":1,"add":[{"name":"count","type":"int"}]}}})");
        file.add({Rows, 0, {3, 1, 0, 2}}, std::string(10, '\0'));
        seeds.push_back(unwrapped(file.bytes()));
    }
    return seeds;
}

} // namespace

const FuzzTarget traceTarget{"trace", feedTrace, traceSeeds};
const FuzzTarget slippiTarget{"slippi", feedSlippi, slippiSeeds};
const FuzzTarget sessionTarget{"session", feedSession, sessionSeeds};

} // namespace camscope::fuzz
// NOLINTEND(readability-redundant-parentheses)
