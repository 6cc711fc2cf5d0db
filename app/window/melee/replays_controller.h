#pragma once

#include "app/sources/file_source.h"
#include "app/window/melee/document_tuning.h"

namespace camscope {

struct Actions;
class ReplaysWindow;

/// Scores many replays under the document's tuning, again whenever that changes, and opens their worst
/// moments.
class ReplaysController : public QObject {
    Q_OBJECT

public:
    ReplaysController(Document& document, const Actions& actions, QWidget& window);

    /// Takes a folder, an archive of several replays, or more files than can be opened together.
    bool take(const QStringList& paths);

    void saveTable(const QString& path);

private:
    void show(const QStringList& paths);
    void makeTable();
    void browse();
    void score();
    void followTuning();
    void askWhere();
    void visit(const QString& location, FrameIndex frame);
    void showMoment(const FileReading& reading, FrameIndex frame);

    Document& m_document;
    QWidget& m_window;
    ReplaysWindow* m_table = nullptr;
    std::vector<std::string> m_paths;
    melee::GameTuning m_tuning;      ///< What the table was last scored with.
    QTimer m_settling;               ///< Waits for a drag to end.
    std::weak_ptr<Source> m_visited; ///< The replay that was last opened from the table,
    Tuning m_visitedTuning;          ///< and the edits that it was given.
    JobSlot m_scoring;
    JobSlot m_opening;
};

} // namespace camscope
