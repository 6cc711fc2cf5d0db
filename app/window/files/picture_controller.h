#pragma once

#include "app/document/document.h"
#include "app/render/picture_files.h"

namespace camscope {

struct Actions;
class PictureDialog;
class Workspace;
class WorldView;

/// Saves and copies pictures of the views. A save works on a copy of what is open, so the user can go on.
class PictureController : public QObject {
    Q_OBJECT

public:
    PictureController(Document& document, const Actions& actions, Workspace& workspace);

    void save(const PictureRequest& request);

private:
    void ask();
    void askWhere(PictureRequest request);
    void copy(ViewKind view);

    Document& m_document;
    const WorldView& m_world;
    QString m_folder = ".";
    PictureDialog* m_dialog = nullptr; ///< Made when it is first needed.
    JobSlot m_job;
};

} // namespace camscope
