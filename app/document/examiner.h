#pragma once

#include "app/document/background_task.h"
#include "app/document/findings.h"

#include <QTimer>

namespace camscope {

/// Keeps the findings up with something that changes, on another thread and with no more than half of its
/// time.
class Examiner : public QObject {
    Q_OBJECT

public:
    /// `ask` is called when a pass is about to start, and gives nothing if there is to be none.
    explicit Examiner(std::function<std::optional<Inquiry>()> ask);

    /// A pass that is under way is left to finish, so that the findings follow a drag or a live game.
    void examineSoon();

    /// Abandons a pass that is under way.
    void interrupt();
    void forget();

    const Findings& findings() const { return m_findings; }

Q_SIGNALS:
    void findingsChanged();
    void failed(const QString& reason);

private:
    void examineNow();

    std::function<std::optional<Inquiry>()> m_ask;
    Findings m_findings;
    bool m_isAtWork = false;
    bool m_isDue = false;
    QTimer m_pause;
    BackgroundTask m_task;
};

} // namespace camscope
