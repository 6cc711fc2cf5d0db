#pragma once

#include "camscope/model/field.h"

#include <functional>

class QAbstractItemView;
class QModelIndex;

namespace camscope {

/// Pops up `field`'s labelled values under a cell, with a last entry that opens the cell for typing any
/// other.
void showChoiceMenu(QAbstractItemView& view, const QModelIndex& cell, const Field& field, Value current,
                    const std::function<void(Value)>& choose);

} // namespace camscope
