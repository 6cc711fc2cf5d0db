#include "tests/app/program.h"
#include "tests/support/support.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace camscope::test;

/// What `render --range` leaves on the disk. Scripts drive it, as QProcess cannot pass every name.
class RenderFilesTest : public QObject {
    Q_OBJECT

    /// Runs `script` in an empty folder, and gives all that it prints. Temporary files go to ./tmp.
    static QString inShell(const QString& script) {
        const QTemporaryDir folder;
        QProcess shell;
        shell.setWorkingDirectory(folder.path());
        shell.setProcessChannelMode(QProcess::MergedChannels);
        const QString prelude = R"(export LC_ALL=C.UTF-8 TMPDIR=$PWD/tmp XDG_RUNTIME_DIR=$PWD; mkdir tmp
            render=("$0" render demo:boss --size 160x120 --range); )";
        shell.start("bash", {"-c", prelude + script, CAMSCOPE_PROGRAM});
        shell.waitForFinished(120'000);
        return shell.readAll();
    }

    static void addVideoEndings() {
        QTest::addColumn<QString>("ending");
        for (const char* ending : {"mp4", "mkv", "webm"})
            QTest::newRow(ending) << ending;
    }

private Q_SLOTS:
    void initTestCase() {
        if (CAMSCOPE_GUI == 0)
            QSKIP("this build cannot render");
        if (inShell("command -v ffmpeg").isEmpty())
            QSKIP("ffmpeg is not installed");
    }

    void aVideoThatDoesNotFitLeavesTheOldFile_data() { addVideoEndings(); }

    /// Writes fail past the limit on file sizes as they do on a full disk.
    void aVideoThatDoesNotFitLeavesTheOldFile() {
        QFETCH(const QString, ending);
        const QString said = inShell("v=v." + ending + R"(; echo old >$v
            (ulimit -f 1; "${render[@]}" 0..19 -o $v); echo "status $?"; head -c 9 $v; find . -name '.cam*')");
        VERIFY_CONTAINS(said, "File too large");
        QVERIFY2(said.endsWith("status 2\nold\n"), qPrintable(said));
    }

    void anInterruptLeavesNothing_data() {
        addVideoEndings();
        QTest::newRow("png") << "png";
    }

    void anInterruptLeavesNothing() {
        QFETCH(const QString, ending);
        QCOMPARE(inShell("v=v." + ending + R"sh(; echo old >$v
            "${render[@]}" 0..1379 -o $v &
            while kill -0 $! && [[ -z $(find . -name '.cam*' -type d) ]]; do sleep 0.02; done
            kill -INT $!; wait $!; echo "status $?"; cat $v; find . -mindepth 1 ! -name tmp ! -name $v)sh"),
                 "status 130\nold\n");
    }

    void linksAndPermissionsStay_data() {
        QTest::addColumn<QString>("names");
        QTest::newRow("video") << "out=v.mp4 file=v.mp4";
        QTest::newRow("numbered PNGs") << "out=v.png file=v-0001.png";
    }

    void linksAndPermissionsStay() {
        QFETCH(const QString, names);
        QCOMPARE(inShell(names + R"(
            : >$file; chmod 600 $file
            "${render[@]}" 0..1 -o $out && [[ -s $file ]] && stat -c %a $file
            : >real; chmod 640 real; ln -sf real $file
            "${render[@]}" 0..1 -o $out && [[ -s real ]] && stat -c %a real && readlink $file
            rm real
            "${render[@]}" 0..1 -o $out && [[ -s real ]] && readlink $file)"),
                 "600\n640\nreal\nreal\n");
    }

    void namesNeedNotBeUtf8() {
        QCOMPARE(inShell(R"(n=$'h\xF6he'; mkdir $n
            "${render[@]}" 0..1 -o $n/$n.mp4 && "${render[@]}" 0..0 -o $n/$n.png && ls -Ab $n)"),
                 "h\\366he-0000.png\nh\\366he.mp4\n");
    }
};

QTEST_GUILESS_MAIN(RenderFilesTest)
#include "render_files_test.moc"
