#pragma once

#include "app/document/document.h"
#include "app/document/examiner.h"
#include "app/document/stage.h"
#include "core/formats/session/session.h"

namespace camscope {

struct Actions;
class ComparePanel;

/// Chooses which of the open files' cameras the document shows, as A, and which it is held against, as B.
class Comparing : public QObject {
    Q_OBJECT

public:
    Comparing(Document& document, const Actions& actions, ComparePanel& panel);

    /// Unless `saved` says otherwise: with one file, its rig's camera is held against its recorded one; with
    /// two, their recorded cameras are, where they have them, unless edits call for the rig. Without `frame`,
    /// two files open where they part.
    void open(std::vector<OpenFile> files, Work work, std::optional<FrameIndex> frame,
              const std::optional<SavedComparison>& saved = {});

    /// Holds what the document shows against the last of `files`.
    void compareWithLast(std::vector<OpenFile> files);
    void compareWithVariant(std::size_t variant);
    void compareAs(std::vector<OpenFile> files, const SavedComparison& saved);

    /// Takes newer readings of the same files, and keeps the cursor, the edits and the choice of sides.
    void reload(std::vector<OpenFile> files);

    /// As reload(), for files that have only gained frames.
    void extend(std::vector<OpenFile> files);

    /// As extend(), for one file on disk. A cursor on the last frame goes on to the new last.
    void grow(std::vector<OpenFile> files, std::size_t file);

    /// Asks for another take of A.
    void chooseTake(TakeIndex take);

    /// Leaves the other takes and cameras out of the verdict.
    void keepToShownTake();

    /// What a session file keeps: the recordings, and the comparison among them.
    void store(Session& session) const;

    /// Whether the document shows one of the files, rather than something that was driven.
    bool showsFile() const;
    Side firstSide() const;
    OpenFile firstFile() const;

    /// A, or if that is observed, the rig's run on its inputs where it has a rig. showRig() makes that A.
    Side rigSide() const;
    void showRig();

    /// After an edit these lag the run for a moment.
    const Findings& findings() const { return m_examiner.findings(); }
    Companions companions() const;

Q_SIGNALS:
    void findingsChanged();
    void takeWanted(std::size_t file, camscope::TakeIndex take);

private:
    /// Falls back on the file's other camera if it lacks that one.
    const Side& sideOf(SideChoice choice) const;
    std::optional<Candidate> secondCandidate() const;
    std::vector<SideChoice> allChoices() const;
    void adopt(const SavedComparison& saved);
    void showSides();
    void choose(int first, std::optional<int> second);
    void followWork();
    std::optional<Inquiry> inquire();
    void showFindings();
    void goToDifference(bool forward);

    Document& m_document;
    ComparePanel& m_panel;
    std::vector<OpenFile> m_files;
    SideChoice m_first;
    std::optional<SideChoice> m_second;
    std::size_t m_variantCount = 1;
    std::shared_ptr<const Run> m_growingSecond; ///< B's run while the files grow, which the findings lag.
    QString m_choiceProblem;                    ///< Why what is typed in the panel cannot be read.
    bool m_seeksFirstDifference = false;
    bool m_hasSoughtTake = false;
    Examiner m_examiner;
};

} // namespace camscope
