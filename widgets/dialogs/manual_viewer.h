#pragma once

#include <QTextBrowser>

namespace camscope {

/// A window with the manual, which is compiled in. It deletes itself when it closes.
class ManualViewer : public QTextBrowser {
    Q_OBJECT

public:
    explicit ManualViewer(QWidget* parent);

    QVariant loadResource(int type, const QUrl& name) override;

private:
    void follow(const QUrl& link);
    void showContents();
    void showPage(const QUrl& page);
    void scrollToHeading(const QString& anchor);

    QUrl m_page;
};

} // namespace camscope
