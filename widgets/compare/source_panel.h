#pragma once

#include "camscope/model/recording.h"

#include <QTextBrowser>

namespace camscope {

/// Says what is on screen and how it is known: the source, its provenance, its evidence and its warnings.
class SourcePanel : public QTextBrowser {
    Q_OBJECT

public:
    explicit SourcePanel(QWidget* parent = nullptr);

    /// `second` is camera B, if it has a source of its own, and else null.
    void setRecordings(RecordingPtr first, RecordingPtr second);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    RecordingPtr m_first;
    RecordingPtr m_second;
    QString m_html;
    bool m_showsFigures = false; ///< Those behind the evidence.
};

} // namespace camscope
