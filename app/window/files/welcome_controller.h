#pragma once

#include "app/document/document.h"

class QStackedWidget;

namespace camscope {

struct Actions;

/// Adds the welcome page to `pages`, and draws its demos' pictures in the background.
class WelcomeController : public QObject {
    Q_OBJECT

public:
    WelcomeController(Document& document, const Actions& actions, QStackedWidget& pages);

Q_SIGNALS:
    void chosen(const QString& location);

private:
    JobSlot m_drawing;
};

} // namespace camscope
