#pragma once

#include "app/document/background_task.h"
#include "app/render/picture_files.h"

class QProgressDialog;

namespace camscope {

class Document;
class PictureDialog;
class WorldView;

/// Saves and copies pictures of the views. A save works on a copy of what is open, so the user can go on.
class Pictures : public QObject {
    Q_OBJECT

public:
    /// `companions` gives the runs that the views are drawing beside the document's.
    Pictures(QWidget& window, const Document& document, const WorldView& world,
             std::function<Companions()> companions);

    /// These need something to be open.
    void ask();
    void save(const PictureOrder& order);
    void copy(ViewKind view);

Q_SIGNALS:
    /// A note for the status line.
    void finished(const QString& note);
    void failed(const QString& message);

private:
    void askWhere(PictureOrder order);
    void showProgress(const QString& title, double share);

    QWidget& m_window;
    const Document& m_document;
    const WorldView& m_world;
    std::function<Companions()> m_companions;
    QString m_folder = ".";
    PictureDialog* m_dialog = nullptr; ///< Both are made when they are first needed.
    QProgressDialog* m_progress = nullptr;
    bool m_isSaving = false;
    BackgroundTask m_task; ///< Its own, since opening a file must not cancel a video.
};

} // namespace camscope
