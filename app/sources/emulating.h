#pragma once

#include "app/sources/guest_worker.h"
#include "app/window/window_parts.h"

namespace camscope {

struct Arrival;

/// Runs a guest on the inputs that the window has open, shows it as camera B, and hands it every edit.
class Emulating : public QObject {
    Q_OBJECT

public:
    explicit Emulating(const WindowParts& parts);

    void start(ProfilePtr profile, RoleFiles files);
    /// Its last run stays open, as a recording that edits no longer reach.
    void close();

    GuestWorker& worker() { return m_worker; }

Q_SIGNALS:
    /// Empty once the guest runs to its end.
    void stopped(const QString& problem);

private:
    struct Guest {
        ProfilePtr profile;
        RoleFiles files;
    };

    void connectWorker();
    void ask();
    void arrive(const Arrival& arrival);
    void run();
    void followEdits();
    void show(const RecordingPtr& recording);
    void showPanels(bool shown);

    WindowParts m_parts;
    WriterPanel* m_writer;
    MemoryPanel* m_memory;
    GuestWorker m_worker;
    std::optional<Guest> m_guest;
    std::optional<Guest> m_lastGuest; ///< Offered again, since a profile takes many tries to get right.
    std::optional<Guest> m_awaitingInputs;
    std::string m_awaitedInputs;
    const Rig* m_guestRig = nullptr; ///< Whose fields the edits name.
    EditList m_edits;
    bool m_isOnShow = false;
    bool m_hasMadeRoom = false;
};

} // namespace camscope
