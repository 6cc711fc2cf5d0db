#include "app/window/sources/guest_inspector.h"

#include "widgets/code/code_panel.h"
#include "widgets/code/hex_view.h"
#include "widgets/code/memory_panel.h"

namespace camscope {

GuestInspector::GuestInspector(CodePanel& code, MemoryPanel& memory)
    : m_code(code), m_memory(memory), m_query{.pageSize = HexView::pageSize} {
    connect(&code, &CodePanel::shown, this, &GuestInspector::ask);
    connect(&code, &CodePanel::stopChosen, this, [this] {
        m_showsStop = true;
        ask();
    });
    connect(&memory, &MemoryPanel::addressEntered, this, [this](const QString& text) {
        m_query.jump = text.toStdString();
        ask();
    });
    connect(&memory.view(), &HexView::pageWanted, this, [this](Address middle) {
        m_query.middle = middle;
        const bool isIdle = !m_isWaiting || m_isPaging;
        ask();
        m_isPaging = isIdle;
    });
    connect(&memory.view(), &HexView::fieldChosen, this, [this](const QString& field) {
        setField(field.toStdString());
        Q_EMIT fieldChosen(field);
    });
}

void GuestInspector::setGuest(EmulatedSource* guest) {
    if (!m_guest.isNull())
        m_guest->disconnect(this);
    m_guest = guest;
    show({});
    m_query.middle = 0;
    m_query.jump.emplace();
    if (guest == nullptr)
        return;
    connect(guest, &EmulatedSource::ran, this, &GuestInspector::ask);
    connect(guest, &EmulatedSource::inspected, this, &GuestInspector::show);
    ask();
}

void GuestInspector::setFrame(FrameIndex frame) {
    if (std::exchange(m_query.frame, frame) == frame)
        return;
    m_showsStop = false;
    ask();
}

void GuestInspector::setWantsCalls(bool wantsCalls) {
    if (std::exchange(m_query.wantsCalls, wantsCalls) == wantsCalls)
        return;
    Q_EMIT callsTraced({});
    ask();
}

void GuestInspector::setField(const std::string& field) {
    if (std::exchange(m_query.field, field) == field)
        return;
    m_showsStop = false;
    m_memory.view().setChosenField(field);
    if (!field.empty())
        m_query.jump.emplace();
    ask();
}

void GuestInspector::ask() {
    using enum GuestQuery::Tracing;
    m_isWaiting = true;
    m_isPaging = false;
    m_query.tracing = !m_code.isVisible() ? None : m_showsStop ? Stop : Write;
    if (!m_guest.isNull())
        m_guest->inspect(m_query);
}

void GuestInspector::show(const GuestAnswer& answer) {
    m_isWaiting = false;
    m_query.jump.reset();
    m_query.middle = answer.destination.value_or(m_query.middle);
    if (!answer.problem.isEmpty())
        m_memory.showProblem(answer.problem);
    // Scrolling through memory asks again, which must not lose the user's place in the code.
    if (!std::exchange(m_isPaging, false))
        m_code.setTrace(answer.trace, answer.write);
    m_code.offerStop(answer.hasStopped);
    Q_EMIT callsTraced(m_query.wantsCalls ? answer.calls : Explanation());
    m_memory.setPage(answer.page);
    if (answer.destination)
        m_memory.view().reveal(*answer.destination);
}

} // namespace camscope
