#pragma once

#include "core/emulator/inspection.h"

#include <QLabel>

namespace camscope {

/// Says what last wrote the chosen field of an emulated guest.
class WriterLabel : public QLabel {
    Q_OBJECT

public:
    explicit WriterLabel(QWidget* parent = nullptr);

    /// Nothing while no field is chosen.
    void setWrite(const std::optional<guest::LastWrite>& write);

Q_SIGNALS:
    /// In the recording's own numbers.
    void frameChosen(qint64 number);
};

} // namespace camscope
