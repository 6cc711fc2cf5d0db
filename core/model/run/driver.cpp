#include "core/model/run/driver.h"

#include "core/model/edit/bake.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

/// Every input in use, and the parameters that already have a column.
std::vector<FieldId> columnsFor(const Recording& recording) {
    const Schema& schema = recording.schema();
    std::vector<FieldId> fields;
    for (const GroupId group : groupsInUse(recording, {})) {
        for (const FieldId id : schema[group].fields) {
            if (schema[id].kind == FieldKind::Input ||
                recording.findColumn(schema[id].columnName()) != nullptr)
                fields.push_back(id);
        }
    }
    return fields;
}

} // namespace

Driver::Driver(const Run& run, FrameIndex last)
    : m_result(bakeEdits(*run.recording(), run.edits())), m_columns(columnsFor(m_result)),
      m_recorder(run.camera().schema(), m_columns, last + 1), m_scripted(settledFrame(m_result)) {
    const Schema& schema = run.camera().schema();
    SourceInfo& source = m_result.source;
    m_result.setMode(RunMode::Simulate);

    Stepper stepper(m_result, {});
    m_snapshot.recording = run.recording();
    m_snapshot.frame = last;
    while (stepper.next() <= last) {
        if (const auto fault = stepper.step(stepper.next() == last ? &m_snapshot.before : nullptr))
            throw Error(fault->message);
        m_recorder.append(stepper.data());
    }
    m_snapshot.after = stepper.data();

    const auto hasColumn = [&](FieldId field) { return std::ranges::count(m_columns, field) > 0; };
    std::erase_if(m_result.settings,
                  [&](const Setting& s) { return schema[s.field].kind == FieldKind::Input; });
    std::erase_if(m_result.script,
                  [&](const Edit& edit) { return edit.frames.first > last || hasColumn(edit.field); });
    for (Edit& edit : m_result.script)
        edit.frames.last = std::min(edit.frames.last, last);
    for (const Field& field : schema.fields()) {
        if (field.kind == FieldKind::Parameter && !hasColumn(field.id))
            m_parameters.push_back(&field);
    }

    source.summary =
        fmt::format("Frames 0 to {} are those of {}. The rest were driven by hand.", last, source.name);
    source.name += " (driven)";
    source.evidence.reset();
    source.lanes.clear();
    std::erase_if(source.cast, [&](const Actor& actor) { return actor.frames.first > last; });
    for (Actor& actor : source.cast) {
        if (actor.frames.contains(last))
            actor.frames.last = FrameRange::open;
    }
}

std::optional<RunFault> Driver::advance(const Controls& controls, std::optional<GroupId> chosen) {
    const Rig& rig = *m_result.rig;
    const Schema& schema = rig.schema();
    const FrameIndex frame = m_snapshot.frame + 1;
    if (frame == maxFrameCount)
        return RunFault{frame, std::nullopt, fmt::format("frame {}: a recording can be no longer", frame)};

    FrameData before = m_snapshot.after;
    for (const FieldId id : m_columns) {
        if (schema[id].oneShot)
            before.set(schema[id], schema[id].defaultValue);
    }
    rig.drive(controls, chosen, before);
    for (const FieldId id : m_columns) {
        if (const auto followed = schema[id].follows)
            before.set(schema[id], before.get(schema[*followed]));
    }
    FrameData after = before;
    if (const auto fault = rig.step(after))
        return describeFault(m_result, after, frame, *fault);

    if (static_cast<double>(m_snapshot.trail.size()) >= Run::trailSeconds * rig.info().framesPerSecond)
        m_snapshot.trail.erase(m_snapshot.trail.begin());
    m_snapshot.trail.push_back(rig.lens(m_snapshot.after));
    m_snapshot.frame = frame;
    m_snapshot.before = std::move(before);
    m_snapshot.after = std::move(after);
    m_recorder.append(m_snapshot.after);
    recordParameters(frame);
    return std::nullopt;
}

void Driver::recordParameters(FrameIndex frame) {
    for (const Field* field : m_parameters) {
        const Value value = m_snapshot.after.get(*field);
        if (value != m_scripted.get(*field)) {
            m_scripted.set(*field, value);
            m_result.script.push_back({field->id, value, {frame, FrameRange::open}});
        }
    }
}

Recording Driver::finish() && {
    const Schema& schema = m_result.schema();
    m_result.frameCount = m_snapshot.frame + 1;
    m_result.columns = std::move(m_recorder).finish();
    m_result.notes.clear(); // They are of frames that have been driven over.
    // A column that always holds its default is dropped, unless it is what marks a slot as in use.
    std::erase_if(m_result.columns, [&](const Column& column) {
        const Field& field = schema.require(column.name());
        return field.kind == FieldKind::Input && !field.follows && schema[field.group].presence != field.id &&
               std::ranges::count(column.cells(), field.defaultValue.bits()) == m_result.frameCount;
    });
    return std::move(m_result);
}

} // namespace camscope
