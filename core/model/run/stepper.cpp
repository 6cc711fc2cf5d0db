#include "camscope/model/stepper.h"

#include "core/model/edit/edit_sweep.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

void writeSettings(const Recording& recording, FrameData& data) {
    const Schema& schema = recording.schema();
    // Implied flags go first, so that a setting of the flag itself wins wherever it stands.
    for (const Setting& setting : recording.settings) {
        if (const auto flag = schema[setting.field].implies)
            data.set(schema[*flag], Value::ofFlag(true));
    }
    for (const Setting& setting : recording.settings)
        data.set(schema[setting.field], setting.value);
}

/// The recording's script and then `edits`, after the edits that they imply.
EditList allEdits(const Recording& recording, const EditList& edits) {
    const Schema& schema = recording.schema();
    const EditList given = scriptAnd(recording, edits);

    EditList all;
    for (const Edit& edit : given) {
        const auto flag = schema[edit.field].implies;
        if (flag && std::ranges::count(recording.settings, *flag, &Setting::field) == 0)
            all.push_back({*flag, Value::ofFlag(true), edit.frames});
    }
    all.insert(all.end(), given.begin(), given.end());
    return all;
}

} // namespace

FrameData settledFrame(const Recording& recording) {
    FrameData data = recording.schema().defaults();
    writeSettings(recording, data);
    return data;
}

EditList scriptAnd(const Recording& recording, const EditList& edits) {
    EditList both = recording.script;
    both.insert(both.end(), edits.begin(), edits.end());
    return both;
}

Stepper::Stepper(const Recording& recording, const EditList& edits, const std::vector<FrameIndex>* rows)
    : m_recording(recording), m_rows(rows), m_frameCount(recording.frameCount),
      m_edits(std::make_unique<EditSweep>(allEdits(recording, edits))), m_settled(settledFrame(recording)),
      m_data(m_settled) {
    const Schema& schema = m_recording.schema();
    for (const Column& column : recording.columns) {
        const Field& field = schema.require(column.name());
        // Every column of a log is state, whatever its name.
        if (field.kind == FieldKind::State)
            m_recordedState.emplace_back(&field, &column);
        else if (isWide(column.type()))
            m_wideFeeds.emplace_back(&field, &column);
        else
            m_feeds.push_back({field.storage, column.cells().data()});
    }
    for (const Field& field : schema.fields()) {
        if (field.follows && recording.findColumn(field.name) == nullptr &&
            std::ranges::count(recording.settings, field.id, &Setting::field) == 0)
            m_followers.push_back(&field);
    }
    if (!atEnd())
        restart();
}

void Stepper::restart() {
    m_data = m_settled;
    m_next = m_editsChangeAt = 0;
    // Frame 0's edits shape the start too, so that an edit from frame 0 does what a setting would.
    loadFrame();
    if (m_recording.rig != nullptr)
        m_recording.rig->start(m_data);
    const Schema& schema = m_recording.schema();
    for (const Setting& setting : m_recording.settings) {
        if (schema[setting.field].kind == FieldKind::State)
            m_data.set(schema[setting.field], setting.value);
    }
}

Stepper::Stepper(Stepper&&) noexcept = default;
Stepper::~Stepper() = default;

void Stepper::resume(FrameIndex frame, std::span<const std::byte> state) {
    m_data.setState(state);
    m_next = frame;
    m_editsChangeAt = frame;
}

std::optional<RunFault> Stepper::step(FrameData* before) {
    loadFrame();
    if (before != nullptr)
        *before = m_data;
    if (const auto fault = m_recording.rig != nullptr ? m_recording.rig->step(m_data) : std::nullopt)
        return describeFault(m_recording, m_data, m_next, *fault);
    ++m_next;
    if (m_recording.playsBack())
        adoptRecordedState();
    return std::nullopt;
}

void Stepper::skip() {
    loadFrame();
    ++m_next;
}

void Stepper::adoptRecordedState() {
    const FrameIndex row = rowAt(m_next - 1);
    for (const auto& [field, column] : m_recordedState) {
        if (!column->isGap(row))
            m_data.set(*field, (*column)[row].narrowedTo(field->type));
    }
}

void Stepper::stepOrThrow() {
    if (const auto fault = step())
        throw Error(fault->message);
}

void Stepper::loadFrame() {
    if (m_next >= m_editsChangeAt)
        findActiveEdits();
    const FrameIndex row = rowAt(m_next);
    for (const Feed& feed : m_feeds)
        m_data.store(feed.storage, feed.cells[row]);
    for (const auto& [field, column] : m_wideFeeds)
        m_data.set(*field, (*column)[row].narrowedTo(field->type));
    for (const Write& write : m_writes)
        m_data.store(write.storage, write.bits);
    for (const Copy& copy : m_copies)
        m_data.store(copy.to, m_data.load(copy.from));
}

void Stepper::findActiveEdits() {
    const Schema& schema = m_recording.schema();
    for (const Edit* edit : m_edits->deciding()) {
        if (const Field& field = schema[edit->field]; field.kind != FieldKind::State)
            m_data.set(field, m_settled.get(field));
    }
    m_edits->moveTo(m_next);
    m_editsChangeAt = m_edits->nextChange();
    m_writes.clear();
    for (const Edit* edit : m_edits->deciding())
        m_writes.push_back({schema[edit->field].storage, edit->value.bits()});

    m_copies.clear();
    for (const Field* field : m_followers) {
        if (field->follows && !m_edits->decides(field->id))
            m_copies.push_back({field->storage, schema[*field->follows].storage});
    }
}

RunFault describeFault(const Recording& recording, const FrameData& data, FrameIndex frame, Fault fault) {
    const std::int64_t number = recording.numberOf(frame);
    if (!fault.field)
        return {frame, std::nullopt, fmt::format("frame {}: {}", number, fault.cause)};
    const Field& field = recording.schema()[*fault.field];
    return {frame, field.id,
            fmt::format("frame {}: {} is {}: {}", number, field.name, toText(data.get(field)), fault.cause)};
}

} // namespace camscope
