#pragma once

#include "app/window/sources/guest_inspector.h"

namespace camscope {

struct Actions;
class Banner;
class Workspace;

/// Asks what to emulate, and shows the Code and Memory tabs of a guest that is open.
class GuestController : public QObject {
    Q_OBJECT

public:
    /// `banner` is for a guest that has stopped early.
    GuestController(Document& document, const Actions& actions, Workspace& workspace, Banner& banner);

private:
    void ask();
    void start(const std::string& inputs);
    void followDocument();
    void followCursor();

    /// The guest's frame number less A's.
    std::int64_t numberOffset() const;

    Document& m_document;
    Workspace& m_workspace;
    Banner& m_banner;
    CodePanel* m_code;
    MemoryPanel* m_memory;
    GuestInspector m_inspector;
    ProfilePtr
        m_profile; ///< The last, which is offered again, since a profile takes many tries to get right.
    RoleFiles m_files;
    QString m_problems;
    JobSlot m_readingInputs;
};

} // namespace camscope
