#pragma once

#include <QFrame>

#include <functional>

class QHBoxLayout;
class QLabel;

namespace camscope {

/// A line over the views that says what to try, or what the last edit did. Its height never changes, so that
/// nothing moves under a drag.
class HintLine : public QFrame {
    Q_OBJECT

public:
    struct Button {
        QString text;
        std::function<void()> action;
    };

    struct Hint {
        QString heading;
        QString text;
        std::vector<Button> buttons{};
    };

    explicit HintLine(QWidget* parent = nullptr);

    void setHint(const Hint& hint);
    QString text() const;

private:
    QLabel* m_heading;
    QLabel* m_text;
    QHBoxLayout* m_buttons;
};

} // namespace camscope
