#include "camscope/analysis/check.h"
#include "camscope/formats/save.h"
#include "camscope/model/simulate.h"
#include "core/analysis/compare/sides.h"
#include "core/formats/demo.h"
#include "core/formats/session/chunks.h"
#include "core/model/run/run.h"

#include "tests/core/formats/session_samples.h"
#include "tests/support/required.h"

using namespace camscope;
using namespace camscope::test;
using session::ChunkKind;

namespace {

namespace fs = std::filesystem;

QString warningsOf(const Session& session) {
    QStringList lines;
    for (const std::string& warning : session.recordings.front()->source.warnings)
        lines << qt(warning);
    return lines.join('\n');
}

std::vector<session::Chunk> chunksOf(std::string_view bytes) {
    session::Damage damage;
    return session::findChunks(bytes, damage);
}

void putWord(std::string& bytes, std::size_t offset, std::uint32_t word) {
    for (std::size_t i = 0; i < 4; ++i)
        bytes[offset + i] = static_cast<char>(word >> (8 * i));
}

/// Sets a word of the header of `size` bytes at `start`, and mends the header's checksum.
void forge(std::string& bytes, std::size_t start, std::size_t size, std::size_t at, std::uint32_t word) {
    putWord(bytes, start + at, word);
    putWord(bytes, start + size - 4, session::crc32(std::string_view(bytes).substr(start, size - 4)));
}

/// `bytes` with `change` made to each chunk, and right checksums.
std::string rewritten(const std::string& bytes, const fs::path& scratch,
                      const std::function<void(session::ChunkLabel&, std::string&)>& change) {
    session::ChunkWriter file(scratch);
    session::Unpacker unpacker;
    for (session::Chunk chunk : chunksOf(bytes)) {
        std::string content(unpacker.unpack(chunk));
        change(chunk.label, content);
        file.write(chunk.label, content);
    }
    file.commit();
    return contentsOf(scratch);
}

/// Does with a session what the commands and the window do. Only an Error may come of it.
void use(const Session& session) {
    const Recording& a = session.recordingA();
    QVERIFY(session.cursor >= 0 && session.cursor < a.frameCount);
    QVERIFY(!session.range || session.range->last < a.frameCount);
    for (const RecordingPtr& recording : session.recordings) {
        const EditList edits = recording.get() == &a ? session.tuning.current().active() : EditList();
        const Recording runnable = withAdoptableState(*recording);
        Run run(std::make_shared<const Recording>(runnable));
        run.advanceThrough(0);
        const FrameSnapshot snapshot = run.snapshotAt(0);
        for (const Solid& solid : snapshot.camera().shapes(snapshot).solids)
            QVERIFY(!solid.style.layer.name.empty() && !solid.style.legendEntry.isBlank());
        for (const Lane& lane : recording->source.lanes)
            QVERIFY(std::ranges::is_sorted(lane.spans, {}, [](const LaneSpan& s) { return s.frames.last; }));
        errorFrom([&] { traceText(recordRun(*recording, edits)); });
        errorFrom([&] { check(*recording, edits); });
    }
}

} // namespace

class SessionTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    std::string m_path;

    Session reopened() const { return sessionIn(contentsOf(m_path)); }

    Session withText(const std::string& from, const std::string& to) const {
        return sessionIn(
            rewritten(bytesOf(fullSession()), m_path, [&](auto& /*label*/, std::string& content) {
                if (const std::size_t at = content.find(from); at != std::string::npos)
                    content.replace(at, from.size(), to);
            }));
    }

private Q_SLOTS:
    void init() {
        m_folder = std::make_unique<QTemporaryDir>();
        m_path = m_folder->filePath("work.camscope").toStdString();
    }

    void checksumIsTheStandardOne() {
        QCOMPARE(session::crc32("123456789"), 0xCBF4'3926U);
        QCOMPARE(session::crc32("The quick brown fox jumps over the lazy dog"), 0x414F'A339U);
    }

    void keepsEverything() { compareSessions(sessionIn(bytesOf(fullSession())), fullSession()); }

    void opensVersion1() {
        Session stored = fullSession();
        // Version 1 had no place for these, and said less of how a log was read.
        Recording log = *stored.recordings.front();
        std::erase_if(log.source.properties,
                      [](const Property& line) { return line.label == "Roll" || line.label == "Time"; });
        stored.recordings.front() = std::make_shared<const Recording>(log);
        SavedComparison& comparison = stored.comparison.emplace(required(fullSession().comparison));
        comparison.settings.overlap = comparison.settings.shownTakesOnly = false;
        compareSessions(sessionIn(contentsOf(sourcePath("tests/data/session-v1.camscope"))), stored);
    }

    void keepsEveryDemo() {
        for (const DemoInfo& demo : allDemos()) {
            const Recording recording = openSource(demo.location).recording;
            saveRecording(recording, m_path);
            QCOMPARE(Dump(openSource(m_path).recording).text(), Dump(recording).text());
        }
    }

    void opensByContentWithTheChosenEdits() {
        const std::string path = m_folder->filePath("renamed.csv").toStdString();
        Session session = fullSession();
        saveSession(session, path);
        QCOMPARE(openSource(path).recording.script.size(), 2U);
        QVERIFY(openSource(path).recording.script.back() == session.tuning.current().edits[0].edit);

        session.comparison = SavedComparison{{1, true}};
        saveSession(session, path);
        QCOMPARE(openSource(path).recording.script.size(), 1U);
    }

    void keepsALegendEntryThatNoRigHas() {
        static constexpr LegendEntry own{"Dropped", {1, 2, 3}, true};
        Recording recording = noise(3, 1);
        recording.source.lanes = {{.title = "Live", .spans = {{{1, 1}, {own}}}}};
        const LegendEntry read = sessionIn(bytesOf(sessionOf(recording)))
                                     .recordingA()
                                     .source.lanes.at(0)
                                     .spans.at(0)
                                     .mark.legendEntry;
        QVERIFY(read.label == own.label && read.dashed && read.colour.blue == 3);
    }

    void legendEntriesOfOneFileDoNotLimitTheNext() {
        Recording recording = noise(2000, 1);
        for (const char* file : {"a", "b", "c"}) {
            Lane lane{.title = "Live"};
            for (FrameIndex frame = 0; frame < recording.frameCount; ++frame)
                lane.extend(frame, {{ShortText(file + std::to_string(frame)), hue::green}});
            recording.source.lanes = {lane};
            QVERIFY(sessionIn(bytesOf(sessionOf(recording))).recordingA().source.lanes.at(0).spans ==
                    lane.spans);
        }
    }

    void aLongLabelIsCutBetweenCharacters() {
        const std::string start(58, 'x');
        QCOMPARE(ShortText(start + "öö").text(), start);
    }

    void appendsRowsColumnsAndChanges() {
        const Recording whole = *fullSession().recordings[1];
        Recording early = head(whole, 2);
        early.columns.erase(early.columns.begin());
        early.script.clear();
        early.settings.clear();
        early.source = {};

        SessionAppender appender(m_path);
        QVERIFY(!fs::exists(m_path));
        appender.append(early);
        QCOMPARE(qt(traceText(reopened().recordingA())), qt(traceText(early)));
        VERIFY_CONTAINS(warningsOf(reopened()), "the recording was interrupted");
        const std::string before = contentsOf(m_path);
        appender.append(whole);
        QVERIFY(contentsOf(m_path).starts_with(before));
        Recording unfinished = reopened().recordingA();
        unfinished.source.warnings.pop_back();
        QCOMPARE(Dump(unfinished).text(), Dump(whole).text());
        appender.finish();
        compareSessions(reopened(), sessionOf(whole));
    }

    void startsAgainForASnapshotThatIsNoExtension() {
        SessionAppender appender(m_path);
        for (const Recording& snapshot : {noise(9, 2), noise(5, 2), noise(7, 2, 2), noise(8, 1, 2)}) {
            appender.append(snapshot);
            QCOMPARE(qt(traceText(reopened().recordingA())), qt(traceText(snapshot)));
        }
    }

    void growsInStepWithTheRecording() {
        const Recording whole = loadDemo("demo:room");
        Recording growing = whole;
        const Field& field = whole.schema().require(whole.columns.front().name());
        SessionAppender appender(m_path);
        std::vector<std::uintmax_t> sizes;
        for (FrameIndex count = 1; count <= 300; ++count) {
            growing.script.push_back({field.id, field.defaultValue, {count, count}});
            appender.append(head(growing, count));
            sizes.push_back(fs::file_size(m_path));
        }
        QVERIFY(sizes[299] - sizes[199] < (sizes[100] - sizes[0]) * 11 / 10);
        QVERIFY(reopened().recordingA().script == growing.script);
    }

    void opensPastDamagedRows() {
        const Recording whole = noise(40'000, 2);
        std::string bytes = bytesOf(sessionOf(whole));
        const std::size_t offset = chunksOf(bytes).at(3).offset;
        for (const bool isCut : {false, true}) {
            isCut ? void(bytes.erase(offset + 200, 999)) : void(++bytes[offset + 100]);
            const Session read = sessionIn(bytes);
            VERIFY_CONTAINS(warningsOf(read), QString("chunk 3 at byte %1").arg(offset));
            VERIFY_CONTAINS(warningsOf(read), "frames 4096 to 8191 are lost");
            const Column& column = read.recordingA().columns.at(1);
            QVERIFY(!column.isGap(4095) && column.isGap(4096) && column.isGap(8191) && !column.isGap(9999));
            QVERIFY(agrees(read.recordingA(), whole));
        }
    }

    void aShortSessionThatIsCutOpensItsStart() {
        const std::string bytes = bytesOf(sessionOf(noise(600, 8)));
        const FrameIndex left = sessionIn(bytes.substr(0, bytes.size() / 2)).recordingA().frameCount;
        QVERIFY2(left >= 200 && left <= 300, qPrintable(QString::number(left)));
    }

    void anyOneDamagedByteIsNamedAndCostsNoWork() {
        const Session whole = fullSession();
        const std::string bytes = bytesOf(whole);
        for (std::size_t offset = 0; offset < bytes.size(); offset += offset < 60 ? 1 : 11) {
            std::string damaged = bytes;
            damaged[offset] ^= 0x10;
            writeFile(m_path, damaged);
            const Session read = *openSource(m_path).session;
            VERIFY_CONTAINS(warningsOf(read), "byte");
            if (read.recordings.size() == 2 || read.recordingA().rig == &match::rig())
                QVERIFY(read.tuning == whole.tuning && read.view == whole.view);
            else
                QVERIFY(read.tuning == Tuning());
        }
    }

    void cutsAndHolesOpenOnlyWhatIsTrue() {
        const Recording whole = noise(13'000, 1);
        const std::string bytes = bytesOf(sessionOf(whole));
        std::mt19937 random = seeded();
        int openedCount = 0;
        for (int round = 0; round < 90; ++round) {
            std::string damaged = bytes;
            const std::size_t offset = random() % (round < 30 ? 700 : bytes.size());
            const std::size_t length = 8 + random() % 9000;
            if (round % 3 == 0)
                damaged.resize(offset + 1);
            else
                damaged.replace(offset, length, round % 3 == 1 ? length : 0, '\0');
            writeFile(m_path, damaged);
            std::shared_ptr<const Session> read;
            const QString error = errorFrom([&] { read = openSource(m_path).session; });
            if (!read) {
                QVERIFY2(round % 3 == 0 && error.contains("no recording in this session file"),
                         qPrintable(error));
                continue;
            }
            VERIFY_CONTAINS(warningsOf(*read), "byte");
            QVERIFY(agrees(read->recordingA(), whole));
            ++openedCount;
        }
        QVERIFY(openedCount > 60);
    }

    void refusesANewerVersion() {
        std::string bytes = bytesOf(fullSession());
        bytes[session::signature.size()] = 7;
        putWord(bytes, 12, session::crc32(std::string_view(bytes).substr(0, 12)));
        VERIFY_CONTAINS(errorFrom([&] { sessionIn(bytes); }),
                        "version 7, and this camscope reads up to version 2");
    }

    void refusesHugeClaims() {
        const std::string bytes = bytesOf(sessionOf(noise(2, 100)));
        const auto errorFor = [&](std::size_t chunk, std::size_t at, std::uint32_t word) {
            std::string forged = bytes;
            forge(forged, chunksOf(bytes).at(chunk).offset, session::chunkHeaderBytes, at, word);
            return errorFrom([&] { sessionIn(forged); });
        };
        VERIFY_CONTAINS(errorFor(2, 12, 9'000'000), "limit of 128 MiB plus 100 times");
        VERIFY_CONTAINS(errorFor(2, 16, ~0U), "limit of 10000000 frames");
        VERIFY_CONTAINS(errorFor(2, 24, ~0U), "limit of 256 MiB a chunk");
        VERIFY_CONTAINS(errorFor(0, 24, 50'000'000), "limit of 128 MiB plus 100 times");
    }

    void reopensWhatCompressesToNothing() {
        Recording recording = noise(1, 0);
        recording.frameCount = maxFrameCount;
        for (const char* name : {"a", "b", "c", "d", "e"})
            recording.columns.emplace_back(name, ValueType::Float, std::vector<std::uint32_t>(maxFrameCount));
        logged::attachCamera(recording, {});
        const std::string bytes = bytesOf(sessionOf(std::move(recording)));
        const Session read = sessionIn(bytes);
        QCOMPARE(read.recordingA().frameCount, maxFrameCount);
        QCOMPARE(warningsOf(read), "");

        std::string unpadded = bytes.substr(0, session::fileHeaderBytes);
        for (const session::Chunk& chunk : chunksOf(bytes)) {
            if (chunk.label.kind != ChunkKind::Padding)
                unpadded += bytes.substr(chunk.offset, session::chunkHeaderBytes + chunk.packed.size());
        }
        VERIFY_CONTAINS(errorFrom([&] { sessionIn(unpadded); }), "limit of 128 MiB");
    }

    void leavesOutWhatItCannotUse() {
        VERIFY_CONTAINS(warningsOf(withText("tuning.eye_rate", "tuning.later")), "no field 'tuning.later'");
        VERIFY_CONTAINS(warningsOf(withText("in.subject.0.pos.x\",\"type", "in.later\",\"type")),
                        "the column 'in.later' is left out");
        VERIFY_CONTAINS(warningsOf(withText("[[2,3],", "[[0,3],")), "does not come after");
        VERIFY_CONTAINS(warningsOf(withText("\"chosen\":1", "\"chosen\":" + std::string(99, '['))),
                        "64 levels");
        QCOMPARE(withText("\"chosen\":1", "\"chosen\":2").tuning.chosen, 0U);
        QCOMPARE(withText("\"cursor\":3", "\"cursor\":99").cursor, 3);
        QCOMPARE(qt(withText("\"hp\"", "\"=1+1,x\"").recordings[0]->columns.back().name()), "c_1_1_x");
        QCOMPARE(qt(withText("\"hp\"", "\"eye.x\"").recordings[0]->columns.back().name()), "eye.x_2");
    }

    void neverFeedsARigWhatItRefuses() {
        Recording recording = parseTrace("# rig: match\nframe\n0\n1\n");
        recording.columns.emplace_back("in.subject.0.pos.x", ValueType::Float,
                                       std::vector{Value::ofFloat(2).bits(), 0x7FC0'0000U});
        const Session read = sessionIn(bytesOf(sessionOf(recording)));
        VERIFY_CONTAINS(warningsOf(read), "frame 1: 'in.subject.0.pos.x' cannot be nan");
        const Column& column = read.recordingA().columns.at(0);
        QVERIFY(column.isGap(1) && column[1] == Value::ofFloat(2));
    }

    void survivesAnyValueUnderRightChecksums() {
        const std::array<std::string, 12> values{
            "-1",   "0",    "1",  "2147483647", "1e308", "18446744073709551615",
            "null", "true", "[]", "{}",         "\"\"",  "\"recorded\""};
        const std::string bytes = bytesOf(fullSession());
        std::mt19937 random = seeded();
        int usedCount = 0;
        for (int round = 0; round < 400; ++round) {
            const auto pick = random();
            const auto spoil = [&](const session::ChunkLabel& label, std::string& content) {
                if (content.empty() || label.kind != static_cast<ChunkKind>("DDWR"[round % 4]))
                    return;
                const std::size_t at = pick % content.size();
                const std::size_t start = content.find_first_of(":[", at) + 1;
                if (label.kind == ChunkKind::Rows)
                    content[at] = static_cast<char>(pick >> 16U);
                else if (start > 0 && content[start] != '[' && content[start] != '{')
                    content.replace(start, content.find_first_of(",]}", start) - start,
                                    values.at((pick >> 16U) % values.size()));
            };
            errorFrom([&] {
                use(sessionIn(rewritten(bytes, m_path, spoil)));
                ++usedCount;
            });
        }
        QVERIFY(usedCount > 350);
    }
};

QTEST_APPLESS_MAIN(SessionTest)
#include "session_test.moc"
