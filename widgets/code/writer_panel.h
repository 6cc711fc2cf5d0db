#pragma once

#include "core/emulator/inspection.h"

#include <QTextBrowser>

namespace camscope {

/// The instruction that last wrote the chosen field of an emulated guest.
class WriterPanel : public QTextBrowser {
    Q_OBJECT

public:
    explicit WriterPanel(QWidget* parent = nullptr);

    /// Nothing while no field is chosen.
    void setWrite(const std::optional<guest::LastWrite>& write);

Q_SIGNALS:
    /// In the recording's own numbers.
    void frameChosen(qint64 number);

private:
    QString m_html;
};

} // namespace camscope
