#include "core/formats/slippi/parser.h"

#include "tests/support/forged_session.h"
#include "tests/support/support.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

namespace {

using Maker = std::function<std::string()>;

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

std::string times(std::size_t count, std::string_view text) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i)
        all += text;
    return all;
}

/// `count` copies of `pattern`, in which "%1" goes up from 0 by `step`.
std::string counted(int count, const QString& pattern, int step = 1) {
    std::string all;
    for (int i = 0; i < count; ++i)
        all += pattern.arg(i * step).toStdString();
    return all;
}

std::string littleEndian(std::size_t size, std::initializer_list<std::size_t> numbers) {
    std::string bytes;
    for (const std::size_t number : numbers) {
        for (std::size_t i = 0; i < size; ++i)
            bytes += static_cast<char>(number >> (8 * i));
    }
    return bytes;
}

/// A PS1 program with one segment of `segmentBytes`, and `symbolCount` symbols that share one name.
std::string elf(std::size_t segmentBytes, std::size_t symbolCount = 0, std::size_t nameBytes = 0) {
    constexpr std::size_t start = 0x8001'0000;
    constexpr std::size_t symbolsAt = 204;
    const std::string symbols = times(symbolCount, littleEndian(4, {0, start, 4, 0x1'0002}));
    return "\177ELF\1\1\1" + std::string(9, '\0') + littleEndian(2, {2, 8}) +
           littleEndian(4, {1, start, 52, 84, 0}) + littleEndian(2, {52, 32, 1, 40, 3, 0}) +
           littleEndian(4, {1, 0, start, 0, 0, segmentBytes, 7, 4}) + std::string(40, '\0') +
           littleEndian(4, {0, 2, 0, 0, symbolsAt, symbols.size(), 2, 0, 0, 16}) +
           littleEndian(4, {0, 3, 0, 0, symbolsAt + symbols.size(), nameBytes, 0, 0, 0, 0}) + symbols +
           std::string(nameBytes, 'a');
}

/// The start of a session file whose log has `columnCount` columns.
ForgedSession described(int columnCount) {
    ForgedSession file;
    file.add({session::ChunkKind::Description},
             R"({"revision":0,"set":{"up":"y","handedness":"right","columns":[)" +
                 counted(columnCount - 1, R"({"name":"c%1","type":"float"},)") +
                 R"({"name":"last","type":"float"}]}})");
    return file;
}

std::string sessionWithRowAt(std::uint32_t row, int columnCount) {
    return described(columnCount)
        .add({session::ChunkKind::Rows, 0, {row, 1, 0, 1}}, std::string(5, '\0'))
        .bytes();
}

/// A session file whose chunks each say that they unpack to `claimed` bytes, and do to `real` bytes.
std::string inflating(int chunkCount, std::size_t claimed, std::size_t real) {
    ForgedSession file = described(1);
    for (int i = 0; i < chunkCount; ++i)
        file.add({session::ChunkKind::Rows, 0, {0, 1, 0, 1}}, claimed, ForgedSession::packedZeros(real));
    return file.bytes();
}

std::string profileWith(const std::string& members) {
    return R"({"name": "Limits", "console": "ps1", )" + members + '}';
}

/// `command` has FILE for the file that `make` gives, which zeros then bring up to `size`.
void add(const char* name, const QString& command, const QString& words, const Maker& make,
         std::size_t size = 0) {
    QTest::newRow(name) << command << words << make << size;
}

void addLogs() {
    const QString info = "info FILE";
    // Only the count ahead ends its message here. Reading the rows instead takes about a second.
    const QString counting = "line 10000002: more than the limit of 10000000 frames\n";
    add("rows", info, counting, [] { return "a,b\n" + times(10'001, times(1000, "1,1\n")); });
    add("rows that start long", info, counting, [] {
        return "a,b\n" + times(5000, "1," + std::string(100, ' ') + "1\n") +
               times(10'000, times(1000, "1,1\n"));
    });
    add("frame number", info, "limit of 10000000 frames",
        [] { return "frame,a,b\n0,1,1\n2000000000,1,1\n"; });
    add("missing frames", info, "limit of 100 frames a row",
        [] { return "frame,a,b\n0,1,1\n9999999,1,1\n"; });
    add("columns", info, "4097 columns are more than the limit of 4096",
        [] { return "frame" + counted(4096, ",c%1") + "\n0" + times(4096, ",1") + '\n'; });
    add("columns with no header", info, "9001 columns are more than the limit of 4096",
        [] { return '0' + times(9000, ",1") + '\n'; });
    add("lines of nothing but names", info, "not a trace",
        [] { return times(8, times(500'000, "a,") + '\n'); });
    add("line", info, "limit of 1 MiB a line", [] { return "frame,a,b\n0,1," + std::string(mebibyte, '1'); });
    add(
        "endless line", info, "limit of 1 MiB a line", [] { return "frame,a,b\n" + times(100, "0,1,1\n"); },
        4096 * mebibyte);
    add("nested log", info, "limit of 64 levels",
        [] { return R"({"a":)" + std::string(500'000, '[') + '\n'; });
    add("sparse JSON log", info, "limit of 8 cells a byte",
        [] { return '{' + counted(4000, R"("c%1":1,)") + "\"a\":1}\n" + times(100'000, "{\"a\":1}\n"); });
    add("log past memory", info, "does not fit in memory: it needs", [] {
        return "# frame step: 1\nframe" + counted(4000, ",c%1") + '\n' +
               counted(700, "%1" + QString(4000, ',') + "1\n", 99);
    });
    add("71st subject", info, "limit of 70 subjects",
        [] { return "# rig: match\nframe,in.subject.70.state\n0,1\n"; });
    add("subject index", info, "limit of 70 subjects",
        [] { return "# rig: match\nframe,in.subject.99999999999999999999.state\n0,1\n"; });
    add("subject index in a setting", info, "limit of 70 subjects",
        [] { return "# rig: match\n# set in.subject.4294967296.state = 1\nframe,fov\n0,1\n"; });
    add("replay that claims 4 GB", info, "has no list of event sizes",
        [] { return std::string(slippi::signature) + "\xFF\xFF\xFF\xFF"; });
}

void addSessions() {
    const QString info = "info FILE";
    const QString allowance = "limit of 128 MiB plus 100 times";
    add("session's frame number", info, "limit of 10000000 frames", [] { return sessionWithRowAt(~0U, 1); });
    add("session's columns", info, "limit of 4096 columns", [] { return sessionWithRowAt(0, 4097); });
    add("session's cells", info, allowance, [] { return sessionWithRowAt(9'999'999, 4096); });
    add("chunk", info, "limit of 256 MiB a chunk", [] { return inflating(1, ~0U, 5); });
    add("session that inflates", info, allowance,
        [] { return inflating(64, 256 * mebibyte, 256 * mebibyte); });
    add("session that inflates past its claim", info, "its stated limit of 1000 bytes", [] {
        return ForgedSession()
            .add({session::ChunkKind::Description}, 1000, ForgedSession::packedZeros(16'384 * mebibyte))
            .bytes();
    });
    add("nested session", info, "limit of 64 levels", [] {
        return ForgedSession().add({session::ChunkKind::Description}, std::string(mebibyte, '[')).bytes();
    });
    add(
        "session past memory", info, "does not fit in memory: it needs 4096 MiB",
        [] { return described(1).bytes(); }, 4096 * mebibyte);
}

void addMapFiles() {
    const QString map = "info demo:match --map FILE";
    add(
        "map file", map, "limit of 1 MiB a map file", [] { return "{"; }, 4096 * mebibyte);
    add("nested map file", map, "limit of 64 levels", [] { return std::string(mebibyte, '['); });
    add("nesting after a quote in a comment", map, "limit of 64 levels",
        [] { return "// \"\n/* ]]] */" + std::string(65, '['); });
    add("long list in a map file", map, "must be three columns",
        [] { return R"({"eye":[)" + times(300'000, "{},") + "{}]}"; });
}

void addProfiles() {
    const QString emulate = "emulate FILE --inputs demo:room -o -";
    add(
        "profile", emulate, "limit of 1 MiB a profile", [] { return "{"; }, 4096 * mebibyte);
    add("nested profile", emulate, "limit of 64 levels", [] { return std::string(mebibyte, '['); });
    add("long list in a profile", emulate, "fields[0]",
        [] { return profileWith(R"("fields":[)" + times(300'000, "{},") + "{}]"); });
    add("formula", emulate, "limit of 4096 bytes",
        [] { return profileWith(R"("breakpoint":")" + std::string(500'000, 'x') + '"'); });
    add("formulas that inflate", emulate, "limit of 1 MiB", [] {
        return profileWith(R"("symbols":{"a":")" + times(120, "x+") + R"(x"},"identity":{"holds":[)" +
                           times(250'000, R"("a",)") + "1]}");
    });
}

void addPrograms() {
    const QString call = "call FILE main";
    add(
        "program", call, "limit of 256 MiB", [] { return elf(16); }, 256 * mebibyte + 1);
    add("segment that claims 4 GB", call, "do not fit a ps1's memory", [] { return elf(0xFFFF'FFF0); });
    add("symbol names that inflate", call, "limit of 4 times the file's size",
        [] { return elf(16, 1000, 250'000); });
}

} // namespace

/// The limits of docs/reference/limits.md, met by the real program with 1 GB of memory.
class LimitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void refuses_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("words");
        QTest::addColumn<Maker>("make");
        QTest::addColumn<std::size_t>("size");
        addLogs();
        addSessions();
        addMapFiles();
        addProfiles();
        addPrograms();
    }

    void refuses() {
        QFETCH(const QString, command);
        QFETCH(const QString, words);
        QFETCH(const Maker, make);
        QFETCH(const std::size_t, size);
        const QTemporaryDir folder;
        const std::string path = folder.filePath("FILE").toStdString();
        writeFile(path, make());
        if (size > 0)
            std::filesystem::resize_file(path, size);

        QProcess program;
        program.setWorkingDirectory(folder.path());
        program.start("prlimit", QStringList{"--as=1000000000", CAMSCOPE_PROGRAM} + command.split(' '));
        QVERIFY(program.waitForFinished(60'000));
        const QString message = program.readAllStandardError();
        VERIFY_CONTAINS(message, words);
        VERIFY_CONTAINS(message, "FILE: ");
        QCOMPARE(message.count('\n'), 1);
        QCOMPARE(program.exitCode(), 2);
        QCOMPARE(program.readAllStandardOutput(), "");
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limits_test.moc"
