#pragma once

#include "app/window/bookmarking.h"
#include "app/window/edit_listing.h"
#include "app/window/fitting.h"

namespace camscope {

class Comparing;
class Workspace;

/// Adds the edit list, the bookmarks and the fit to the workspace.
class TuningPanels : public QObject {
    Q_OBJECT

public:
    TuningPanels(QWidget& window, Document& document, const Actions& actions, Workspace& workspace,
                 Comparing& comparing);

Q_SIGNALS:
    void noted(const QString& note);
    void refused(const QString& reason);

private:
    void askForFit();

    Document& m_document;
    Comparing& m_comparing;
    EditListing m_edits;
    Bookmarking m_bookmarks;
    Fitting m_fitting;
    bool m_hasEdits = false;
};

} // namespace camscope
