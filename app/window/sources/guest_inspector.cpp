#include "app/window/sources/guest_inspector.h"

#include "widgets/code/hex_view.h"
#include "widgets/code/memory_panel.h"
#include "widgets/code/writer_panel.h"

namespace camscope {

GuestInspector::GuestInspector(WriterPanel& writer, MemoryPanel& memory)
    : m_writer(writer), m_memory(memory), m_query{.pageSize = HexView::pageSize} {
    connect(&memory, &MemoryPanel::addressEntered, this, [this](const QString& text) {
        m_query.jump = text.toStdString();
        ask();
    });
    connect(&memory.view(), &HexView::pageWanted, this, [this](Address middle) {
        m_query.middle = middle;
        ask();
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
    if (std::exchange(m_query.frame, frame) != frame)
        ask();
}

void GuestInspector::setField(const std::string& field) {
    if (std::exchange(m_query.field, field) == field)
        return;
    m_memory.view().setChosenField(field);
    if (!field.empty())
        m_query.jump.emplace();
    ask();
}

void GuestInspector::ask() {
    if (!m_guest.isNull())
        m_guest->inspect(m_query);
}

void GuestInspector::show(const GuestAnswer& answer) {
    m_query.jump.reset();
    m_query.middle = answer.destination.value_or(m_query.middle);
    if (!answer.problem.isEmpty())
        m_memory.showProblem(answer.problem);
    m_writer.setWrite(answer.write);
    m_memory.setPage(answer.page);
    if (answer.destination)
        m_memory.view().reveal(*answer.destination);
}

} // namespace camscope
