#pragma once

#include <QTabWidget>

namespace camscope {

/// The tabs of one area of the window. A tab can be dragged to another of these. It only reports what the
/// user asks for.
class PanelTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit PanelTabs(QWidget* parent = nullptr);

    /// Only the panel in front needs its room, which matters on a small screen.
    QSize minimumSizeHint() const override;

    bool eventFilter(QObject* watched, QEvent* event) override;

Q_SIGNALS:
    void dropped(QWidget* panel);
    void menuRequested(QWidget* panel, QPoint globalPosition);
    void doubleClicked();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void dragCurrentTab();
};

} // namespace camscope
