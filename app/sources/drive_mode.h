#pragma once

#include "app/document/stopwatch.h"

#include <QTimer>

#include <memory>

namespace camscope {

class Document;
class Driver;

/// Feeds the keyboard and a gamepad to the rig at the game's rate, and shows each frame in the document.
class DriveMode : public QObject {
    Q_OBJECT

public:
    explicit DriveMode(Document& document);
    ~DriveMode() override;

    bool isDriving() const { return m_session != nullptr; }
    void start(Driver driver);

    /// Opens what was driven, as a new recording, in the document.
    void stop();

Q_SIGNALS:
    void drivingChanged(bool driving);

    /// The rows of the overlay that shows the controls; none once driving ends.
    void overlayChanged(const QStringList& rows);
    void faulted(const QString& message);

private:
    struct Session;

    void tick();
    void end();
    QStringList overlay() const;

    Document& m_document;
    std::unique_ptr<Session> m_session;
    QTimer m_timer;
    Stopwatch m_clock;
};

} // namespace camscope
