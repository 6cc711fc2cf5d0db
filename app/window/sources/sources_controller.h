#pragma once

#include "app/sources/opening.h"

namespace camscope {

struct Actions;
class SourceList;

/// The Sources panel, and all that adds a file to an open document or changes how one is read.
class SourcesController : public QObject {
    Q_OBJECT

public:
    SourcesController(Document& document, const Actions& actions, SourceList& list);

    /// Both read the file in the background.
    void add(const QString& location);
    void compareWith(const QString& location);

private:
    void read(const QString& location, const std::function<void(const FileReading&)>& then);
    void showContents();
    void chooseA(int row);
    void chooseB(int row);
    void askForNeededMapping();
    void askForMapping(const FileSource& file, bool wantsColumns);

    Document& m_document;
    SourceList& m_list;
    bool m_isAsking = false;
    std::list<JobSlot> m_readings; ///< One each, so that adding a file does not cancel the last.
};

} // namespace camscope
