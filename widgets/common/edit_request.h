#pragma once

#include "camscope/model/edit.h"

#include <QString>

namespace camscope {

/// Changes with the same gesture are one undo step.
enum class Gesture : std::uint32_t {};

inline Gesture newGesture() {
    static std::uint32_t count = 0;
    return static_cast<Gesture>(++count);
}

/// Edits that a widget asks to have added.
struct EditRequest {
    EditList edits;
    QString label; ///< For the undo menu.
    Gesture gesture = newGesture();
};

} // namespace camscope
