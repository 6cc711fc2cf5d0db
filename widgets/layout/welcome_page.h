#pragma once

#include <QScrollArea>

class QLabel;
class QLayout;

namespace camscope {

/// What the window offers while nothing is open: where each kind of user starts, recent files and the demos.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    static constexpr QSize pictureSize{208, 124};

    struct Demo {
        QString location;
        QString title;
        QString detail;
    };

    WelcomePage(const QList<Demo>& demos, const QStringList& recentFiles, QWidget* parent = nullptr);

    /// `picture` is `pictureSize`, or some multiple of it.
    void setPicture(qsizetype demo, const QImage& picture);

Q_SIGNALS:
    void chosen(const QString& location);
    void browseRequested();

private:
    QWidget* makeIntroduction(const QStringList& recentFiles);
    QWidget* makeCard(const Demo& demo);

    QList<QLabel*> m_pictures;
};

} // namespace camscope
