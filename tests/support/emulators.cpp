#include "tests/support/emulators.h"

#include "tests/support/support.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QStandardPaths>
#include <QThread>

#include <csignal>
#include <sched.h>
#include <sys/prctl.h>

namespace camscope::test {
namespace {

bool awaitTrue(const std::function<bool()>& test) {
    for (const QDeadlineTimer deadline(30'000); !deadline.hasExpired(); QThread::msleep(5)) {
        if (test())
            return true;
    }
    return false;
}

} // namespace

void EmulatorProcess::kill() {
    m_process.kill();
    m_process.waitForFinished();
}

live::Target EmulatorProcess::gdb() const {
    return {.kind = live::Target::Kind::GdbSocket, .place = path("gdb.sock").toStdString()};
}

void EmulatorProcess::start(const QString& program, const QStringList& arguments, Network network) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
        environment.insert(name, m_home.path());
    m_process.setProcessEnvironment(environment);
    m_process.setStandardOutputFile(path("log"));
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setChildProcessModifier([network] {
        // Where namespaces are forbidden it still has only a socket in its private folder.
        if (network == Network::None && ::unshare(CLONE_NEWNET) != 0)
            ::unshare(CLONE_NEWUSER | CLONE_NEWNET);
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
    // Debian keeps Dolphin among the games, which root's PATH leaves out.
    const QString game = QStandardPaths::findExecutable(program, {"/usr/games"});
    m_process.start(game.isEmpty() ? program : game, arguments);
    if (!m_process.waitForStarted())
        throw Error(program.toStdString() + " did not start: " + m_process.errorString().toStdString());
    m_pid = static_cast<int>(m_process.processId());
}

void EmulatorProcess::awaitGdb() {
    if (!awaitTrue([this] { return QFileInfo::exists(path("gdb.sock")) || !isRunning(); }) || !isRunning())
        throw Error("no GDB socket appeared: " + contentsOf(path("log").toStdString()));
}

Dolphin::Dolphin(const std::string& guest, Debugging debugging) {
    QStringList settings{"Analytics.Enabled=False",          "Analytics.PermissionAsked=True",
                         "AutoUpdate.UpdateTrack=",          "General.UseDiscordPresence=False",
                         "Interface.UsePanicHandlers=False", "Core.CPUThread=False",
                         "DSP.Backend=No Audio Output"};
    if (debugging != Debugging::None)
        settings << "General.GDBSocket=" + path("gdb.sock");
    if (debugging == Debugging::Gdb)
        settings << "Interface.DebugModeEnabled=True";
    QStringList arguments{"-u", path("user"), "-p", "headless", "-v", "Null", "-e", qt(guest)};
    for (const QString& setting : settings)
        arguments << "-C"
                  << "Dolphin." + setting;
    start("dolphin-emu-nogui", arguments);
    if (debugging != Debugging::None)
        awaitGdb();
}

Qemu::Qemu() {
    start("qemu-system-mipsel",
          {"-M", "mipssim", "-m", "8", "-bios", QString(CAMSCOPE_TEST_GUESTS) + "/stamp-ps1.bin", "-display",
           "none", "-serial", "null", "-monitor", "none", "-nic", "none", "-S", "-gdb",
           "unix:" + path("gdb.sock") + ",server=on,wait=off"});
    awaitGdb();
}

RetroArch::RetroArch(const QString& core) {
    writeFile(path("ra.cfg").toStdString(), R"(video_driver = "null"
audio_driver = "null"
input_driver = "null"
menu_driver = "null"
network_cmd_enable = "true"
vrr_runloop_enable = "true"
audio_enable = "false"
pause_nonactive = "false"
config_save_on_exit = "false"
gamemode_enable = "false"
)");
    writeFile(path("stamp.exe").toStdString(), "stamp");
    start("retroarch", {"-c", path("ra.cfg"), "-L", core, path("stamp.exe")}, Network::Shared);
}

std::string stampGuest() {
    return CAMSCOPE_TEST_GUESTS "/stamp-gamecube.elf";
}

std::string matchGuest() {
    return CAMSCOPE_TEST_GUESTS "/../../resources/guests/match.elf";
}

namespace stamp {

std::string profileText(Console console, Timing timing, std::string_view moreKeys) {
    QString keys = qt(moreKeys);
    if (timing == Timing::Trailing)
        keys += R"(, "frame_counter": {"address": "game+8", "type": "u32", "moves": "after"})";
    else if (timing != Timing::None)
        keys += R"(, "frame_counter": {"address": "game+4", "type": "u32", "moves": "before"})";
    if (timing == Timing::Breakpoint)
        keys += QString(R"(, "breakpoint": "%1")").arg(breakpoint(console));
    return QString(R"({"name": "Stamps", "console": "%1", "symbols": {"game": "%2"}, "fields": [
        {"name": "count", "address": "game+4", "type": "u32"},
        {"name": "delay", "address": "game+12", "type": "u32"},
        {"name": "{input,doubled}", "address": "game+20", "type": "s32"},
        {"name": "{first,middle,last}", "address": "[game+16]", "step": 116, "type": "u32"}]%3})")
        .arg(qt(nameOf(console)))
        .arg(base(console))
        .arg(keys)
        .toStdString();
}

ProfilePtr profile(Console console, Timing timing, std::string_view moreKeys) {
    return parseProfile(profileText(console, timing, moreKeys), "stamps.json");
}

Tally tally(const Recording& recording) {
    const Column& count = *recording.findColumn("count");
    Tally tally;
    for (FrameIndex frame = 0; frame < recording.frameCount; ++frame) {
        if (count.isGap(frame))
            continue;
        const auto differs = [&](const char* name) {
            return (*recording.findColumn(name))[frame] != count[frame];
        };
        ++tally.got;
        tally.torn += differs("first") || differs("middle") || differs("last") ? 1 : 0;
        tally.misplaced += count[frame].asInteger() != count[0].asInteger() + frame ? 1 : 0;
    }
    return tally;
}

} // namespace stamp

bool awaitStatus(const live::Sampler& sampler, const std::function<bool(const live::Status&)>& test) {
    if (awaitTrue([&] { return test(sampler.status()); }))
        return true;
    const live::Status status = sampler.status();
    qWarning("%s (%s)", status.message.c_str(), status.counts.describe().c_str());
    return false;
}

bool awaitCondition(const live::Sampler& sampler, live::Condition condition) {
    return awaitStatus(sampler, [&](const live::Status& status) { return status.condition == condition; });
}

bool awaitMoreFrames(const live::Sampler& sampler, FrameIndex count) {
    const auto got = [](const live::Status& status) { return status.counts.frames - status.counts.missed; };
    const FrameIndex goal = got(sampler.status()) + count;
    return awaitStatus(sampler, [&](const live::Status& status) { return got(status) >= goal; });
}

std::optional<double> latest(const live::Sampler& sampler, std::string_view column) {
    const RecordingPtr recording = sampler.snapshot();
    const Column* found = recording ? recording->findColumn(column) : nullptr;
    for (FrameIndex frame = found != nullptr ? recording->frameCount - 1 : -1; frame >= 0; --frame) {
        if (!found->isGap(frame))
            return (*found)[frame].number();
    }
    return std::nullopt;
}

} // namespace camscope::test
