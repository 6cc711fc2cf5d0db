#pragma once

#include "camscope/app/background_task.h"
#include "camscope/app/findings.h"

#include <QTimer>

namespace camscope {

struct Actions;
class ComparePanel;
class Document;

/// Chooses which of the open files' cameras the document shows and which it is held against, and keeps the
/// findings up with the document's run.
class Comparing : public QObject {
    Q_OBJECT

public:
    Comparing(Document& document, const Actions& actions, ComparePanel& panel);

    /// With one file, its rig's camera is held against its recorded one. With two, their recorded cameras
    /// are, where they have them, unless `edits` call for the rig. Without `frame`, two files open where they
    /// part.
    void open(std::vector<OpenFile> files, const EditList& edits, std::optional<FrameIndex> frame);

    /// Holds what the document shows against the last of `files`.
    void compareWithLast(std::vector<OpenFile> files);

    /// Takes newer readings of the same files, and keeps the cursor, the edits and the choice of sides.
    void reload(std::vector<OpenFile> files);

    /// Empty until the first are ready. After an edit they lag the run for a moment.
    const Findings& findings() const { return m_findings; }

Q_SIGNALS:
    void findingsChanged();

private:
    struct Pick {
        std::size_t file = 0;
        bool recorded = false;

        friend bool operator==(const Pick&, const Pick&) = default;
    };

    /// Falls back on the file's other camera if it lacks that one.
    const Side& sideOf(Pick pick) const;
    std::vector<Pick> allPicks() const;
    void showSides();
    void choose(int first, std::optional<int> second);
    void forget();
    void examineSoon();
    void examineNow();
    void adopt(Findings findings);
    void goToDifference(bool forward);

    Document& m_document;

    ComparePanel& m_panel;
    std::vector<OpenFile> m_files;
    Pick m_first;
    std::optional<Pick> m_second;
    bool m_seeksFirstDifference = false;
    Findings m_findings;
    QTimer m_pause;
    BackgroundTask m_task;
};

} // namespace camscope
