#pragma once

#include "app/document/document.h"

namespace camscope {

struct Actions;

/// Writes track A as a trace.
class ExportController : public QObject {
    Q_OBJECT

public:
    ExportController(Document& document, const Actions& actions, QWidget& window);

    /// In the background, edits and all. A `range` is written with its starting state.
    void exportTrace(const std::string& path, std::optional<FrameRange> range = {});

private:
    void askWhere(std::optional<FrameRange> range);

    Document& m_document;
    QWidget& m_window;
    JobSlot m_job;
};

} // namespace camscope
