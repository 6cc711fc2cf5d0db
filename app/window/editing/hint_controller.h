#pragma once

#include "app/document/document.h"
#include "core/analysis/effect/edit_effect.h"
#include "core/formats/demo.h"

namespace camscope {

struct Actions;
class Workspace;

/// Fills the line over the views: with what the last edit did, or else with something to try.
class HintController : public QObject {
    Q_OBJECT

public:
    HintController(Document& document, const Actions& actions, Workspace& workspace);

private:
    void refresh();
    void showAdvice();
    void showEffect(const EditEffect& effect, const EditList& made);
    void follow(const Suggestion& suggestion);
    void replace(const EditList& made, const Alternative& alternative);

    Document& m_document;
    Workspace& m_workspace;
    std::vector<DemoInfo> m_demos = allDemos();
    std::pair<EditedRecording, EditedRecording>
        m_explained; ///< Before and after the step that the line is about.
    JobSlot m_job;
};

} // namespace camscope
