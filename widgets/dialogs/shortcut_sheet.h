#pragma once

class QMenuBar;
class QWidget;

namespace camscope {

/// Opens a sheet of what the mouse does, and of every shortcut in `menus`.
void showShortcutSheet(const QMenuBar& menus, QWidget* parent);

} // namespace camscope
