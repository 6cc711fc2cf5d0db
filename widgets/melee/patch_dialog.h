#pragma once

#include "core/formats/melee/patch/patch.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;
class QTabBar;
class QTreeWidget;

namespace camscope {

/// Shows what a tuning would change in the game, as a stage file or as a Gecko code, before either is saved.
class PatchDialog : public QDialog {
    Q_OBJECT

public:
    /// A patch, or why there can be none.
    struct Offer {
        std::optional<melee::Patch> patch;
        QString problem;
    };

    explicit PatchDialog(QWidget* parent);

    void setOffers(Offer stageFile, Offer geckoCode);

    /// The stage file, unless the code can hold more of the tuning.
    void chooseBestForm();

    void showSaved(const QString& path);
    void showFailure(const QString& message);

Q_SIGNALS:
    /// `name` is one to suggest.
    void saveRequested(bool isStageFile, const QString& name);
    void originalRequested();

private:
    bool showsCode() const;
    const Offer& chosen() const;
    void showChosen();
    void copy(const std::string& text, const QString& note);

    Offer m_stageFile;
    Offer m_geckoCode;
    QTabBar* m_forms;
    QTreeWidget* m_sheet;
    QPlainTextEdit* m_code;
    QPlainTextEdit* m_notes;
    QLabel* m_problem;
    QLabel* m_outcome;
    QPushButton* m_chooseOriginal;
    QPushButton* m_copyCode;
    QPushButton* m_copySheet;
    QPushButton* m_save;
};

} // namespace camscope
