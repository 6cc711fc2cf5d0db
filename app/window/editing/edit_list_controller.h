#pragma once

#include "app/document/document.h"

class QComboBox;

namespace camscope {

struct Actions;
class RecordList;
class Timeline;
class Workspace;

/// Shows the edits of the chosen variant as a list and as bars on the timeline, and makes the changes that
/// the user asks for in either. It also keeps the Variants menu.
class EditListController : public QObject {
    Q_OBJECT

public:
    EditListController(Document& document, const Actions& actions, Workspace& workspace);

private:
    void connectList();
    void connectVariants();
    void showList();
    void showTuning();
    void fillCompareMenu();

    void changeEdit(std::size_t edit, const QString& label, const std::function<void(ListedEdit&)>& change,
                    Gesture gesture = newGesture());
    void retype(std::size_t edit, int column, const QString& text);
    void chooseVariant(std::size_t variant);
    void askForName(const QString& title, const QString& suggestion,
                    const std::function<void(std::string)>& take);
    void copyAsArguments();
    void paste();

    Document& m_document;
    const Actions& m_actions;
    Workspace& m_workspace;
    Timeline& m_timeline;
    QWidget* m_panel;
    QComboBox* m_variants;
    RecordList* m_list;
    bool m_hasEdits = false;
};

} // namespace camscope
