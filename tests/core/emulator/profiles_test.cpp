#include "camscope/model/rig.h"
#include "core/emulator/emulation.h"
#include "core/emulator/field_map.h"
#include "core/emulator/memory_scope.h"
#include "core/emulator/profile_files.h"
#include "core/emulator/sha1.h"

#include "tests/support/follow_guest.h"

#include <QTemporaryDir>

#include <random>

namespace camscope::test {

/// Declared ahead of the raw strings, which moc cannot read.
class ProfilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void worksOutFormulas();
    void namesTheKeyOfEachMistake();
    void samplesThroughPointersInFewReads();
    void walksAListAfreshAndSurvivesALoop();
    void checksIdentities();
    void runsAGuestThatHasNoRig();
    void keepsListsAndArraysAsTheInputsSay();
    void stopsAndKeepsTheFramesBefore();
    void rerunsFromAnEditAsAFreshRunWould();
    void seeksEitherWay();
    void tellsWhoLastWroteAField();
    void refusesOrRunsMutatedProfiles();
};

namespace {

using namespace guest;
using Numbers = std::vector<double>;

/// A GameCube's memory that counts its reads.
class CountedMemory final : public AddressSpace {
public:
    bool read(Address address, std::span<std::uint8_t> bytes) override {
        ++reads;
        return memory.read(address, bytes);
    }

    bool write(Address address, std::span<const std::uint8_t> bytes) override {
        return memory.write(address, bytes);
    }

    void put(Address address, std::uint32_t word) {
        memory.store<std::uint32_t, std::endian::big>(address, word, {});
    }

    Memory memory{regionsOf(Console::GameCube)};
    int reads = 0;
};

ProfilePtr profileWith(const std::string& keys) {
    return parseProfile(R"({"name": "P", "console": "gamecube", )" + keys + '}', "p.json");
}

/// The sample profile, with `keys` on top.
ProfilePtr followWith(const std::string& keys) {
    return parseProfile(R"({"include": "profile-v1.json", )" + keys + '}', "p.json",
                        sourcePath("tests/data"));
}

Emulation follow(const Recording& inputs) {
    return {openProfile(followProfile()), followFiles(), inputs};
}

Numbers columnOf(const Emulation& emulation, std::string_view name) {
    const Recording recording = emulation.recording();
    Numbers numbers;
    for (FrameIndex frame = 0; recording.findColumn(name) != nullptr && frame < recording.frameCount; ++frame)
        numbers.push_back((*recording.findColumn(name))[frame].number());
    return numbers;
}

QString textOf(const Sample& sample) {
    QStringList texts;
    for (const std::optional<Value>& value : sample)
        texts << (value ? qt(toText(*value)) : "-");
    return texts.join(' ');
}

} // namespace

void ProfilesTest::worksOutFormulas() {
    CountedMemory memory;
    memory.put(0x80000010, 0x80000020);
    memory.put(0x80000024, 0xFFFE0102);
    MemoryScope scope(memory, Console::GameCube);
    const auto value = [&](std::string_view text) { return Formula::parse(text).evaluate(scope); };
    QCOMPARE(value("10 - 3 - 2 + 2*0x10"), 37U);
    QCOMPARE(value("1 << 2 + 1 | 1"), 9U);
    QCOMPARE(value("6 & 2 == 2 && -1 < 0 && !(1 >= 2)"), 1U);
    QCOMPARE(value("s16[[0x80000010]+4]"), 0xFFFFFFFEU);
    QCOMPARE(value("u8[0x80000027]"), 2U);
    QCOMPARE(value("u32[0x80000000] && [[0x80000000]]"), 0U);
    for (const char* absent : {"[0x80000000]+4", "u32[0x80000012]", "u8[0x90000000]", "unlinked"})
        QVERIFY2(!value(absent), absent);
}

void ProfilesTest::namesTheKeyOfEachMistake() {
    const std::string fields = R"("fields": [{"name": "a", "address": 4, "type": "u8"}], )";
    const auto field = [](const std::string& keys) { return R"("fields": [{)" + keys + "}]"; };
    const std::vector<std::pair<std::string, const char*>> cases{
        {R"("feilds": [])", "p.json: feilds: unknown key; did you mean 'fields'?"},
        {R"("fields": [])", "fields: a profile needs at least one"},
        {field(R"("name": "a", "type": "u8")"), "fields[0]: the key 'address' is missing"},
        {field(R"("name": "a", "address": 4, "type": "f64")"), "fields[0].type: 'f64' is none of u8,"},
        {field(R"("name": "a", "address": "[4", "type": "u8")"),
         "fields[0].address: expected ']' at character 3"},
        {field(R"("name": "a", "address": "0x100000000", "type": "u8")"), "at most 32 bits"},
        {field(R"("name": "a", "address": "item", "type": "u8")"), "only in an array or a list"},
        {field(R"("name": "=a", "address": 4, "type": "u8")"),
         "fields[0].name: '=a' must begin with a letter"},
        {field(R"("name": "a", "address": 4, "type": "u8", "mask": 256)"),
         "fields[0].mask: must be from 1 to 255"},
        {R"("rig": "match", )" + field(R"("name": "fvo", "address": 4, "type": "f32")"),
         "did you mean 'fov'?"},
        {R"("rig": "match", )" + field(R"("name": "fov", "address": 4, "type": "u8")"), "must be f32"},
        {fields + R"("symbols": {"a": "b", "b": "a"})", "'a' is defined by way of itself"},
        {fields + R"("frame": [{"cal": "f"}])", "frame[0].cal: unknown key; did you mean 'call'?"},
        {fields + R"("stubs": [{"function": 4, "do": "f"}])", "stubs[0].do: a stub cannot call"},
        {fields + R"("blocks": {"big": "0x100000", "more": 1})", "blocks.more: the blocks do not fit"},
        {fields + R"("note": )" + std::string(70, '[') + std::string(70, ']'), "limit of 64 levels"},
        {fields + R"("breakpoint": ")" + std::string(70, '[') + '"', "breakpoint: nested deeper"},
    };
    for (const auto& mistake : cases)
        VERIFY_CONTAINS(errorFrom([&] { profileWith(mistake.first); }), mistake.second);

    const QTemporaryDir folder;
    const std::string path = folder.filePath("loop.json").toStdString();
    writeFile(path, R"({"include": "loop.json"})");
    VERIFY_CONTAINS(errorFrom([&] { openProfile(path); }), "does a profile include itself?");
}

void ProfilesTest::samplesThroughPointersInFewReads() {
    FieldMap map(profileWith(R"("blocks": {"ours": 4},
        "frame_counter": {"address": "0x80400004", "type": "u32", "moves": "before"},
        "fields": [{"name": "eye.{x,y}", "address": "[0x80400010]+0x14", "type": "f32"},
                   {"name": "top", "address": "[0x80400010]+0x1C", "type": "f32", "plus": "eye.y"},
                   {"name": "kind", "address": "0x80400100", "type": "u16", "mask": "0x0F00", "shift": 8},
                   {"name": "mine", "address": "ours", "type": "u8"}])"));
    CountedMemory game;
    game.put(0x80400004, 9);
    game.put(0x80400100, 0xABCD1234);
    QCOMPARE(map.frameCounter(game), 9U);
    QCOMPARE(textOf(map.sample(game)), "- - - 11 -");
    QVERIFY(!map.write(0, Value::ofFloat(1), game));

    game.put(0x80400010, 0x80500000);
    QVERIFY(map.write(1, Value::ofFloat(2), game) && map.write(2, Value::ofFloat(5), game));
    QVERIFY(map.write(3, Value::ofInteger(3), game) && !map.write(3, Value::ofInteger(16), game));
    QCOMPARE((game.memory.load<std::uint32_t, std::endian::big>(0x80400100)), 0xA3CD1234);
    QCOMPARE((game.memory.load<std::uint32_t, std::endian::big>(0x8050001C)), Value::ofFloat(3).bits());
    QCOMPARE(textOf(map.sample(game)), "0 2 5 3 -");
    game.reads = 0;
    map.sample(game);
    QCOMPARE(game.reads, 2);

    for (const Address bad : {0x80500001U, 0x817FFFF0U, 0xFFFFFFF0U}) {
        game.put(0x80400010, bad);
        QCOMPARE(textOf(map.sample(game)), "- - - 3 -");
    }
}

void ProfilesTest::walksAListAfreshAndSurvivesALoop() {
    FieldMap map(profileWith(R"("lists": [{"name": "l", "head": "0x80000100", "next": 0, "count": 3,
        "base": "0x80000200", "stride": 16, "present": "t.N.here",
        "fields": [{"name": "t.N.next", "address": "item+3", "type": "u8"}]}])"));
    CountedMemory game;
    QCOMPARE(textOf(map.sample(game)), "0 0 0 - - -");
    game.put(0x80000100, 0x80000220);
    game.put(0x80000220, 0x80000200);
    game.put(0x80000200, 0x80000220);
    QCOMPARE(textOf(map.sample(game)), "1 0 1 32 - 0");
    game.put(0x80000220, 0x80000204);
    QCOMPARE(textOf(map.sample(game)), "0 0 1 - - 4");
}

void ProfilesTest::checksIdentities() {
    const FieldMap map(
        followWith(R"("fields": null, "arrays": null, "symbols": {"oldest": 0, "newest": 0, "things": 0},
        "identity": {"game_id": "GALE01", "revision": 2, "bytes": {"address": "0x80003100", "hex": "7c08"}})"));
    CountedMemory game;
    QCOMPARE(map.identityMismatch(game), "the game id is '', not 'GALE01'");
    game.put(0x80000000, 0x47414C45);
    game.put(0x80000004, 0x30310001);
    QCOMPARE(map.identityMismatch(game), "the revision is 1, not 2");
    game.put(0x80000004, 0x30310002);
    QCOMPARE(map.identityMismatch(game), "the bytes at '0x80003100' are 0000, not 7c08");
    game.put(0x80003100, 0x7C0802A6);
    QVERIFY(!map.identityMismatch(game));

    QCOMPARE(sha1Of("abc"), "a9993e364706816aba3e25717850c26c9cd0d89d");
    QCOMPARE(sha1Of(std::string(1'000'000, 'a')), "34aa973cd4c4daa4f61eeb2bdbad27316534016f");
    const auto refusal = [](const std::string& keys, const RoleFiles& files) {
        return errorFrom([&] { Emulation(followWith(keys), files, walk(1)); });
    };
    VERIFY_CONTAINS(refusal(R"("note": 0)", {}), "give it as --file game=PATH");
    VERIFY_CONTAINS(refusal(R"("programs": {"role": "game", "sha1": ")" + sha1Of("") + "\"}", followFiles()),
                    "its SHA-1 is");
    VERIFY_CONTAINS(refusal(R"("identity": {"holds": "roll == 4"})", followFiles()),
                    "'roll == 4' does not hold");
    VERIFY_CONTAINS(refusal(R"("frame": "cameraUpdat")", followFiles()), "'cameraUpdate'");
    VERIFY_CONTAINS(refusal(R"("heap": {"address": "0x80003000", "size": 4096})", followFiles()),
                    "heap: the program uses");
}

void ProfilesTest::runsAGuestThatHasNoRig() {
    Emulation emulation = follow(walk(4));
    emulation.run(parseEdits(emulation.inputs(), {"2:distance=20", "1..2:in.luck=4"}));
    QCOMPARE(columnOf(emulation, "look_at.x"), (Numbers{0, 1, 2.5, 4.25}));
    QCOMPARE(columnOf(emulation, "eye.z"), (Numbers{10, 10, 20, 20}));
    QCOMPARE(columnOf(emulation, "luck"), (Numbers{1, 5, 5, 1}));
    QCOMPARE(columnOf(emulation, "ready"), (Numbers{1, 1, 1, 1}));
    QCOMPARE(columnOf(emulation, "in.player.x"), (Numbers{0, 2, 4, 6}));
    const Recording recording = emulation.recording();
    QCOMPARE(recording.source.provenance, Provenance::Emulated);
    QVERIFY(recording.schema().find("eye.x") != nullptr);
}

void ProfilesTest::keepsListsAndArraysAsTheInputsSay() {
    Emulation emulation = follow(walk(5));
    emulation.run(parseEdits(emulation.inputs(), {"0..3:in.thing.2.present=1", "1..3:in.thing.0.present=1",
                                                  "2:in.thing.0.present=0", "1..3:in.thing.1.present=1",
                                                  "1..2:in.shelf.2.present=1", "0..:in.shelf.2.load=5",
                                                  "2..3:in.shelf.0.present=1", "0..:in.shelf.0.load=3"}));
    QCOMPARE(columnOf(emulation, "forwards"), (Numbers{3, 312, 32, 321, 0}));
    QCOMPARE(columnOf(emulation, "backwards"), (Numbers{3, 213, 23, 123, 0}));
    QCOMPARE(columnOf(emulation, "thing.0.present"), (Numbers{0, 1, 0, 1, 0}));
    QCOMPARE(columnOf(emulation, "thing.1.age"), (Numbers{0, 1, 2, 3, 0}));
    QCOMPARE(columnOf(emulation, "shelf_sum"), (Numbers{0, 2005, 1008, 3, 0}));
}

void ProfilesTest::stopsAndKeepsTheFramesBefore() {
    Emulation emulation = follow(walk(80));
    const auto stopFor = [&](std::string_view edit) {
        emulation.run(parseEdits(emulation.inputs(), {edit}));
        return qt(emulation.stop().value_or(GuestStop{}).message);
    };
    const QString message = stopFor("64:in.mishap=1");
    for (const char* part : {"frame 64: ", "0x70000000", "(cameraUpdate+", "stw"})
        VERIFY_CONTAINS(message, part);
    QCOMPARE(columnOf(emulation, "frames").size(), 64U);
    QCOMPARE(emulation.lastWrite("frames", 70).after, Value::ofInteger(64));
    VERIFY_CONTAINS(stopFor("5:in.mishap=2"), "frame 5: the game panicked, in the stub at PC");
    VERIFY_CONTAINS(stopFor("7:in.shy=2"), "frame 7: in.shy is 2, which does not fit");
    QCOMPARE(stopFor("0..:in.mishap=3"), "");
    QCOMPARE(columnOf(emulation, "luck"), Numbers(80, 0));
}

void ProfilesTest::rerunsFromAnEditAsAFreshRunWould() {
    const Recording inputs = walk(200);
    Emulation reused = follow(inputs);
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
    const std::array names{"distance", "in.thing.1.present", "in.thing.3.present", "in.shelf.1.present",
                           "look_at.x"};
    EditList edits;
    for (int round = 0; round < 30; ++round) {
        const auto first = static_cast<FrameIndex>(random() % 200);
        const Field& field = reused.inputs().schema().require(names.at(random() % names.size()));
        if (round % 4 == 3)
            edits.erase(edits.begin());
        edits.push_back({field.id, Value::nearest(field.type, 1 + round), {first, first + 40}});
        const double cancelAt = static_cast<double>(random() % 100) / 100;
        errorFrom([&] {
            reused.run(edits, [&](double share) {
                if (share > cancelAt)
                    throw Error("cancelled");
            });
        });
        reused.lastWrite("eye.x", static_cast<FrameIndex>(random() % 200));
        reused.run(edits);

        Emulation fresh = follow(inputs);
        fresh.run(edits);
        QCOMPARE(traceText(reused.recording()), traceText(fresh.recording()));
    }

    double firstShare = 1;
    edits.push_back(parseEdits(reused.inputs(), {"170:distance=3"}).front());
    reused.run(edits, [&](double share) { firstShare = std::min(firstShare, share); });
    QCOMPARE(firstShare, 160.0 / 200);
}

void ProfilesTest::seeksEitherWay() {
    Emulation emulation = follow(walk(300));
    emulation.run();
    const Address counter = emulation.addressOf("cam+31", 0);
    QCOMPARE(emulation.addressOf("frames", 0) + 3, counter);
    for (const FrameIndex frame : {299, 0, 255, 31, 32, 200, 63, 64, 288}) {
        const MemoryPage page = emulation.page(counter, 256, frame);
        QCOMPARE(page.bytes.at(counter - page.start), (frame + 1) % 256);
        QVERIFY(page.changed.at(counter - page.start));
        QCOMPARE(page.changed.at(counter - page.start - 1), frame == 255);
        const auto label = std::ranges::find(page.labels, "frames", &MemoryPage::Label::field);
        QCOMPARE(label->value, Value::ofInteger(frame + 1));
    }
    VERIFY_CONTAINS(errorFrom([&] { emulation.addressOf("0x10", 0); }), "no memory at 0x00000010");
}

void ProfilesTest::tellsWhoLastWroteAField() {
    Emulation emulation = follow(walk(300));
    emulation.run(parseEdits(emulation.inputs(), {"150:distance=10", "40:in.player.x=1"}));

    const LastWrite unchanged = emulation.lastWrite("steady", 209);
    QCOMPARE(unchanged.frame, 110);
    QCOMPARE(unchanged.before, Value::ofInteger(7));
    QCOMPARE(unchanged.after, Value::ofInteger(7));
    QVERIFY(unchanged.symbol.starts_with("steady+") && unchanged.callerSymbol.starts_with("cameraUpdate+"));
    QVERIFY(emulation.trace(110).instructions.at(unchanged.pc).text.starts_with("stw"));
    QCOMPARE(emulation.lastWrite("steady", 10).before, Value::ofInteger(0));

    const auto author = [&](std::string_view field, FrameIndex frame) {
        const LastWrite write = emulation.lastWrite(field, frame);
        return qt(describeAuthor(write)).section('+', 0, 0) + ' ' + QString::number(write.frame.value_or(-1));
    };
    QCOMPARE(author("steady", 9), "written by camscope: the stub for allocate -1");
    QCOMPARE(author("distance", 149), "written by cameraCreate -1");
    QCOMPARE(author("distance", 299), "written by camscope: edit 150");
    QCOMPARE(author("in.player.x", 40), "written by camscope: edit 40");
    QCOMPARE(author("in.player.x", 41), "written by camscope: input 41");
    QCOMPARE(author("ready", 299), "written by cameraCreate -1"); // Its byte holds an input too.
    QCOMPARE(author("spare", 299), "not written since the program was loaded -1");
    QVERIFY(!emulation.lastWrite("thing.0.age", 5).address);
}

void ProfilesTest::refusesOrRunsMutatedProfiles() {
    const std::string original = contentsOf(followProfile());
    const Recording inputs = walk(3);
    const std::array<std::string_view, 12> pieces{"0",  "9",    "4000", "-", "[",          "N",
                                                  "+1", "null", "*0",   "{", "+0xFFFFFFF", "item"};
    std::mt19937 random(2); // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
    int ran = 0;
    for (int round = 0; round < 600; ++round) {
        std::string text = original;
        const std::size_t at =
            std::min(text.find_first_of("\"0123456789", random() % text.size()), text.size());
        text.replace(at, random() % 4 / 3, pieces.at(random() % pieces.size()));
        const QString error = errorFrom([&] {
            Emulation emulation(parseProfile(text, "p.json"), followFiles(), inputs);
            emulation.run();
            emulation.lastWrite("eye.x", 1);
            ++ran;
        });
        QVERIFY2(!error.contains('\n'), qPrintable(error));
    }
    QVERIFY(ran > 30 && ran < 570);
}

} // namespace camscope::test

QTEST_GUILESS_MAIN(camscope::test::ProfilesTest)
#include "profiles_test.moc"
