#pragma once

#include "app/sources/emulated_source.h"

#include <QPointer>

namespace camscope {

class MemoryPanel;
class WriterPanel;

/// Keeps the writer and memory panels on one frame and one field of a guest. No call waits for the guest.
class GuestInspector : public QObject {
    Q_OBJECT

public:
    GuestInspector(WriterPanel& writer, MemoryPanel& memory);

    /// Null empties the panels.
    void setGuest(EmulatedSource* guest);
    EmulatedSource* guest() const { return m_guest; }

    void setFrame(FrameIndex frame);

    /// By its name.
    void setField(const std::string& field);

Q_SIGNALS:
    /// By the user, in the memory panel.
    void fieldChosen(const QString& field);

private:
    void ask();
    void show(const GuestAnswer& answer);

    WriterPanel& m_writer;
    MemoryPanel& m_memory;
    QPointer<EmulatedSource> m_guest;
    GuestQuery m_query;
};

} // namespace camscope
