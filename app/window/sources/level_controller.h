#pragma once

#include "app/document/document.h"

namespace camscope {

struct Actions;

/// Adds, places and removes levels, each as an undo step.
class LevelController : public QObject {
    Q_OBJECT

public:
    LevelController(Document& document, const Actions& actions, QWidget& window);

    /// One of the same name as a level that is there takes its place.
    void add(const std::vector<std::string>& paths);

private:
    void browse();
    void showDialog();

    /// Runs `make` as a job, and adds what it gives.
    void load(const QString& label, std::function<Levels(const Progress&)> make);

    Document& m_document;
    QWidget& m_window;
    JobSlot m_loading;
};

} // namespace camscope
