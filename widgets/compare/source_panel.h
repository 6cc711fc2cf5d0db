#pragma once

#include <QTextBrowser>

namespace camscope {

struct Recording;

/// Says what is on screen and how it is known: the source, its provenance, its evidence and its warnings.
class SourcePanel : public QTextBrowser {
    Q_OBJECT

public:
    explicit SourcePanel(QWidget* parent = nullptr);

    /// `second` is camera B, if it has a source of its own.
    void setRecordings(const Recording& first, const Recording* second);

private:
    QString m_html;
};

} // namespace camscope
