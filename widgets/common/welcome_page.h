#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace camscope {

/// What the window offers while nothing is open: a drop target, the demos and recent files.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    struct Entry {
        QString location;
        QString title;
        QString detail;
    };

    WelcomePage(const QList<Entry>& demos, const QList<Entry>& guestDemos, const QStringList& recentFiles,
                QWidget* parent = nullptr);

Q_SIGNALS:
    void chosen(const QString& location);
    void browseRequested();

private:
    QVBoxLayout* makeList(const QString& heading, const QList<Entry>& entries);
};

} // namespace camscope
