#pragma once

class QWidget;

namespace camscope {

struct Actions;
class Comparing;
class Document;
class Files;
class Inspector;
class Workspace;

/// What a feature of the window plugs into. All of it outlives the feature.
struct WindowParts {
    QWidget& window;
    const Actions& actions;
    Document& document;
    Files& files;
    Workspace& workspace;
    Inspector& inspector;
    Comparing& comparing;
};

} // namespace camscope
