#include "core/program/request_writer.h"

#include "core/formats/json_value.h"
#include "core/model/camera/tunables.h"
#include "core/model/data/notation.h"
#include "core/program/inputs.h"

#include <fmt/format.h>

#include <cmath>

namespace camscope::program {
namespace {

std::string jsonText(std::string_view text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

RequestWriter::RequestWriter(const Recording& inputs, const EditList& edits, FrameIndex count)
    : m_inputs(inputs), m_stepper(inputs, edits), m_timebase(inputs), m_count(count) {
    const CameraInfo& info = inputs.camera().info();
    if (const Column* clock = inputs.findColumn(info.clock);
        clock != nullptr && std::isfinite((*clock)[0].number()))
        m_startSeconds = writtenNumber((*clock)[0], clock->notationAt(0)) * info.secondsPerTick;
    for (const Tunable& tunable : *inputs.tunables) {
        const std::string name = columnNameOf(tunable);
        const Member& member = m_members.emplace_back(
            Member{',' + jsonText(tunable.name) + ':',
                   isEditable(tunable) ? inputs.schema().find(name) : nullptr, inputs.findColumn(name)});
        if (member.column != nullptr && name != tunable.name)
            m_members.push_back({',' + jsonText(name) + ':', member.field, member.column});
    }
}

void RequestWriter::append(const Member& member, FrameIndex row, std::string& text) const {
    const Column* column = member.column;
    if (column != nullptr && column->isGap(row) && column->name().starts_with(setPrefix))
        return;
    text += member.key;
    const Value value = member.field != nullptr ? m_stepper.data().get(*member.field) : (*column)[row];
    if (value.type() == ValueType::Text)
        text += jsonText(column->textAt(row));
    else if (!std::isfinite(value.number()))
        text += "null";
    else if (value.type() == ValueType::Flag && member.field != nullptr &&
             member.field->kind == FieldKind::Parameter)
        text += value.bits() != 0 ? "true" : "false";
    else if (column != nullptr && isReal(value.type()) && (*column)[row].narrowedTo(value.type()) == value)
        appendText(text,
                   Value::ofDouble(writtenNumber(
                       (*column)[row], column->notationAt(row)))); // Unedited, so with all the file's digits.
    else
        appendText(text, value);
}

bool RequestWriter::appendTo(std::string& text) {
    constexpr std::size_t pieceBytes = 32768;
    while (m_stepper.next() < m_count && text.size() < pieceBytes) {
        const FrameIndex row = m_stepper.next();
        m_stepper.skip();
        fmt::format_to(std::back_inserter(text), R"({{"frame":{},"time":{})", m_inputs.numberOf(row),
                       m_startSeconds + m_timebase.secondsAt(row));
        for (const Member& member : m_members)
            append(member, row, text);
        text += "}\n";
    }
    return m_stepper.next() < m_count;
}

} // namespace camscope::program
