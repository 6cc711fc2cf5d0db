#pragma once

#include "app/document/document.h"
#include "app/window/workspace.h"

namespace camscope {

/// Switches to the layout that suits what has been opened or added.
class LayoutController : public QObject {
    Q_OBJECT

public:
    LayoutController(Document& document, const Actions& actions, Workspace& workspace);

private:
    Workspace::Layout suitableLayout() const;

    Document& m_document;
    std::optional<Workspace::Layout> m_suited; ///< The last that was chosen here, rather than by the user.
    std::size_t m_sourceCount = 0;
};

} // namespace camscope
