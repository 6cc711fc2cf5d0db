#pragma once

#include "core/live/sampler.h"

#include <QProcess>
#include <QTemporaryDir>

/// Real emulators, and the guest that they run for the tests (tests/guests/live/stamp.c).
namespace camscope::test {

/// An emulator with a home folder of its own. It dies with this object, or with the test.
class EmulatorProcess {
public:
    EmulatorProcess(const EmulatorProcess&) = delete;
    EmulatorProcess& operator=(const EmulatorProcess&) = delete;
    ~EmulatorProcess() { kill(); }

    int pid() const { return m_pid; }
    bool isRunning() { return m_process.state() == QProcess::Running && !m_process.waitForFinished(0); }
    void kill();

    live::Target sharedRam() const { return {.kind = live::Target::Kind::Process, .pid = m_pid}; }
    live::Target gdb() const;

    /// For discovery: this process and nothing else.
    live::Places places() const { return {.processes = {m_pid}}; }

protected:
    enum class Network : std::uint8_t { None, Shared };

    EmulatorProcess() = default;

    QString path(const QString& name) const { return m_home.filePath(name); }

    /// Throws an Error if it does not start.
    void start(const QString& program, const QStringList& arguments, Network network = Network::None);

    /// Waits for the GDB socket, without connecting to it.
    void awaitGdb();

private:
    QTemporaryDir m_home;
    QProcess m_process;
    int m_pid = 0;
};

class Dolphin : public EmulatorProcess {
public:
    /// With either kind of GDB, the guest boots only once a debugger connects.
    enum class Debugging : std::uint8_t { None, Gdb, GdbWithoutDebugMode };

    explicit Dolphin(const std::string& guest, Debugging debugging = Debugging::None);
};

/// Runs the PlayStation's stamp guest as fast as it can, from when a debugger first continues it.
class Qemu : public EmulatorProcess {
public:
    Qemu();
};

/// It listens on every interface, so the whole test must be in a network namespace of its own.
class RetroArch : public EmulatorProcess {
public:
    explicit RetroArch(const QString& core);
};

/// The GameCube's stamp guest, whose id is STMP01, and the demo guest of "profile:guest-match".
std::string stampGuest();
std::string matchGuest();

namespace stamp {

/// Offsets from base().
enum Place : std::uint8_t {
    Marker = 0,
    Leading = 4,
    Trailing = 8,
    Delay = 12,
    Record = 16,
    Input = 20,
    Doubled = 24,
    Words = 64
};

constexpr int wordCount = 59;

constexpr Address base(Console console) {
    return console == Console::GameCube ? 0x80400000 : console == Console::Ps1 ? 0x80100000 : 0x100000;
}

constexpr Address breakpoint(Console console) {
    return console == Console::GameCube ? 0x80003100 : 0xBFC00020;
}

enum class Timing : std::uint8_t { Leading, Trailing, Breakpoint, None };

/// Its fields are "count" (the leading counter), "input", "doubled", "delay", and through a pointer "first",
/// "middle" and "last" of the words. `moreKeys` begins with a comma.
std::string profileText(Console console, Timing timing, std::string_view moreKeys = {});
ProfilePtr profile(Console console, Timing timing, std::string_view moreKeys = {});

struct Tally {
    FrameIndex got = 0;
    FrameIndex torn = 0;      ///< Its words are not all of one frame.
    FrameIndex misplaced = 0; ///< Its count is not frame 0's plus its own number.
};

Tally tally(const Recording& recording);

} // namespace stamp

/// Waits until `test` holds for the status, for long enough even on a busy machine.
bool awaitStatus(const live::Sampler& sampler, const std::function<bool(const live::Status&)>& test);
bool awaitCondition(const live::Sampler& sampler, live::Condition condition);
bool awaitMoreFrames(const live::Sampler& sampler, FrameIndex count);

/// The last value of a column that is no gap.
std::optional<double> latest(const live::Sampler& sampler, std::string_view column);

} // namespace camscope::test
