#pragma once

#include "camscope/model/recording.h"
#include "core/emulator/inspection.h"
#include "core/formats/profile/profile.h"

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace camscope {

class MemoryPanel;
class WriterPanel;

/// Runs a guest on another thread, and keeps the writer and memory panels in step with the cursor. No call
/// waits for the guest, and a newer run cancels an older one.
class GuestWorker : public QObject {
    Q_OBJECT

public:
    /// The panels must outlive it.
    GuestWorker(WriterPanel& writer, MemoryPanel& memory);

    /// Edits, here and below, are of the profile's rig, or if it has none, of the rig of what is recorded().
    void start(ProfilePtr profile, RoleFiles files, RecordingPtr inputs, EditList edits = {});
    void setEdits(EditList edits);

    /// Ends the run at the frame that it has reached, and reports those before it.
    void cancel() { m_cancelled = m_newestRun.load(); }

    /// Drops the guest, and empties the panels.
    void close();

    bool hasGuest() const { return m_request.guest != nullptr; }

    void setCursor(FrameIndex cursor);

    /// By its name; empty for none.
    void setField(const std::string& field);

    /// These signals come on this object's own thread, and only ever for the newest run. Each run ends in
    /// recorded() if any frame stands, and then in finished().
Q_SIGNALS:
    void progressed(double share);
    void recorded(const camscope::RecordingPtr& recording);

    /// `problem` is empty, or says why the guest could not be loaded or where it stopped.
    void finished(const QString& problem);

    /// By the user, in one of the panels.
    void fieldChosen(const QString& field);
    void frameChosen(camscope::FrameIndex frame);

private:
    struct Guest {
        ProfilePtr profile;
        RoleFiles files;
        RecordingPtr inputs;
    };

    /// All that the window wants, so that only the newest need be served.
    struct Request {
        std::shared_ptr<const Guest> guest;
        EditList edits;
        std::uint64_t run = 0;
        FrameIndex cursor = 0;
        std::string field;
        std::string destination; ///< What to scroll to; empty for the chosen field.
        std::uint64_t jump = 0;  ///< Counts the times that scrolling there was asked for.
        std::optional<Address> middle;
    };

    /// What only the worker's thread touches.
    struct Served;

    void post();
    void jumpTo(std::string destination);
    void serve(const std::stop_token& stop);
    void run(const Request& request, Served& served, const std::stop_token& stop);
    void inspect(const Request& request, Served& served);
    void report(const Request& request, std::function<void()> work);

    WriterPanel& m_writer;
    MemoryPanel& m_memory;
    Request m_request;

    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::optional<Request> m_waiting;
    std::atomic<std::uint64_t> m_newestRun = 0;
    std::atomic<std::uint64_t> m_cancelled = 0;
    std::jthread m_thread; ///< Last, so that it is joined before the rest goes.
};

} // namespace camscope
