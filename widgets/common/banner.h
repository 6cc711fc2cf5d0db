#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace camscope {

/// A message across the top of the window. It blocks nothing.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    /// With a `remedy`, the message has a button with that text. An empty one hides the banner.
    void showMessage(const QString& message, const QString& remedy = {});

    /// Empty while it is hidden.
    QString message() const;

Q_SIGNALS:
    void remedyChosen();

private:
    QLabel* m_text;
    QPushButton* m_remedy;
};

} // namespace camscope
