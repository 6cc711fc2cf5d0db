#pragma once

#include "camscope/formats/mapping.h"

#include <QDialog>

namespace camscope {

/// A dialog whose answer says how to read a log.
class MappingQuestion : public QDialog {
public:
    using QDialog::QDialog;

    virtual Mapping mapping() const = 0;
};

} // namespace camscope
