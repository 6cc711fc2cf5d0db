#pragma once

#include "camscope/model/frames.h"

#include <QObject>

#include <optional>

namespace camscope {

struct Actions;
class BackgroundTask;
class Document;
class Files;

/// The File menu's work: the dialogs that choose what to open, and exporting.
class FileMenu : public QObject {
    Q_OBJECT

public:
    FileMenu(QWidget& window, const Actions& actions, Document& document, Files& files, BackgroundTask& task);

    void open(const QString& location, const QString& other = {});
    void browse();

    /// Writes what is shown, edits and all, in the background. A `range` is written with its starting state.
    void exportTrace(const std::string& path, std::optional<FrameRange> range = {});

Q_SIGNALS:
    void exported(const QString& note);
    void refused(const QString& reason);

private:
    QString askForFile(const QString& title);
    void askWhereToExport(std::optional<FrameRange> range);
    void askForMapping(std::size_t file);
    void fillRecentMenu();

    QWidget& m_window;
    const Actions& m_actions;
    Document& m_document;
    Files& m_files;
    BackgroundTask& m_task;
};

} // namespace camscope
