#pragma once

#include <QString>

#include <functional>

class QLabel;
class QLayout;
class QWidget;

namespace camscope {

/// Says why a dialog cannot be accepted, or what to beware of. Its name is "problem".
QLabel* makeProblemLabel();

/// The texts and the file filter of a Browse button.
struct Browsing {
    QString button;
    QString title; ///< Of the file dialog, and the button's tooltip.
    QString filter{};
};

/// `field` beside such a button, which gives `take` the path that is chosen.
QLayout* withBrowseButton(QWidget* field, const Browsing& browsing, std::function<void(const QString&)> take);

} // namespace camscope
