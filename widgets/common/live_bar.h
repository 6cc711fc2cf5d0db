#pragma once

#include "core/live/status.h"

#include <QFrame>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace camscope {

/// One row that tells how attaching is going, and has its controls. Its setters emit nothing.
class LiveBar : public QFrame {
    Q_OBJECT

public:
    explicit LiveBar(QWidget* parent = nullptr);

    /// Cheap enough for every tick of the window.
    void setStatus(const live::Status& status);

    void setFollowing(bool following);
    bool isFollowing() const;
    live::PokeMode pokeMode() const;

Q_SIGNALS:
    void followingChanged(bool following);
    void writesAllowedChanged(bool allowed);
    void releaseRequested();
    void detachRequested();

private:
    class Line;

    QLabel* m_badge;
    Line* m_message;
    QLabel* m_counts;
    Line* m_poke;
    QCheckBox* m_follow;
    QCheckBox* m_allow;
    QComboBox* m_mode;
    QPushButton* m_release;
    QPushButton* m_detach;
};

} // namespace camscope
