#pragma once

#include "app/sources/emulated_source.h"

#include <QPointer>

namespace camscope {

class MemoryPanel;
class CodePanel;

/// Keeps the code and memory panels on one frame and one field of a guest. No call waits for the guest.
class GuestInspector : public QObject {
    Q_OBJECT

public:
    GuestInspector(CodePanel& code, MemoryPanel& memory);

    /// Null empties the panels.
    void setGuest(EmulatedSource* guest);
    EmulatedSource* guest() const { return m_guest; }

    void setFrame(FrameIndex frame);

    /// By its name.
    void setField(const std::string& field);

    /// Whether callsTraced() is wanted for each frame.
    void setWantsCalls(bool wantsCalls);

Q_SIGNALS:
    /// By the user, in the memory panel.
    void fieldChosen(const QString& field);
    void callsTraced(const camscope::Explanation& calls);

private:
    void ask();
    void show(const GuestAnswer& answer);

    CodePanel& m_code;
    MemoryPanel& m_memory;
    QPointer<EmulatedSource> m_guest;
    GuestQuery m_query;
    bool m_showsStop = false;
    bool m_isWaiting = false;
    bool m_isPaging = false; ///< The last query was only for another page of memory.
};

} // namespace camscope
