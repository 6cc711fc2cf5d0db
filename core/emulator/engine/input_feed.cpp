#include "core/emulator/engine/input_feed.h"

#include "camscope/model/simulate.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/schema/schema_builder.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::guest {
namespace {

/// The profile's fields in their order, and then the inputs that only its formulas name.
Tunables tunablesOf(const Profile& profile) {
    std::vector<Tunable> tunables;
    for (const ProfileField& field : profile.fields) {
        Tunable& tunable = tunables.emplace_back(Tunable{field.name, field.kind, {field.valueType, 0}});
        if (field.kind == FieldKind::Parameter)
            tunable.pinned = field.range;
    }
    for (const auto& [name, type] : profile.unmappedInputs)
        tunables.push_back({name, FieldKind::Input, {type, 0}});
    return std::make_shared<const std::vector<Tunable>>(std::move(tunables));
}

/// Converts to the field's type. A log's column of floats is read as integers if all of its cells happen to
/// be whole.
Value converted(Value value, const Field& field) {
    if (value.type() == field.type)
        return value;
    if (field.type == ValueType::Float)
        return Value::nearest(field.type, value.number());
    // A word that was logged as unsigned has the same bits.
    if (value.type() == ValueType::Int64 && value.wideBits() <= UINT32_MAX)
        return Value::ofInteger(value.asInteger());
    return field.read(toText(value));
}

Column converted(const Column& column, const Field& field, const Recording& source) {
    if (column.type() == field.type)
        return column;
    if (column.type() == ValueType::Text)
        throw Error(field.name + " must be a number, but its column holds text");
    std::vector<std::uint32_t> cells;
    try {
        for (FrameIndex frame = 0; frame < source.frameCount; ++frame)
            cells.push_back(converted(column[frame], field).bits());
    } catch (const Error& error) {
        throw error.within(fmt::format("frame {}", source.numberOf(static_cast<FrameIndex>(cells.size()))));
    }
    return {field.columnName(), field.type, std::move(cells)};
}

/// Takes over the inputs that `inputs` has names for.
void adoptByName(const Recording& source, Recording& inputs) {
    const auto inputNamed = [&](const std::string& name) {
        return name.starts_with("in.") ? inputs.schema().find(name) : nullptr;
    };
    for (const Column& column : source.columns) {
        if (const Field* field = inputNamed(column.name()))
            inputs.columns.push_back(converted(column, *field, source));
    }
    for (const Setting& setting : source.settings) {
        if (const Field* field = inputNamed(source.schema()[setting.field].name))
            inputs.set(field->id, converted(setting.value, *field));
    }
    for (const Edit& edit : source.script) {
        if (const Field* field = inputNamed(source.schema()[edit.field].name))
            inputs.script.push_back({field->id, converted(edit.value, *field), edit.frames});
    }
}

} // namespace

Recording inputsFor(const Profile& profile, const Recording& source) {
    Recording inputs;
    if (profile.rig != nullptr && source.camera().id() == profile.rig->id()) {
        inputs = source;
        inputs.takes.reset();
        inputs.take = {};
        std::erase_if(inputs.columns, [](const Column& column) { return !column.isInput(); });
    } else if (profile.rig != nullptr && canSimulate(source)) {
        throw Error(fmt::format("it is for the rig '{}', but the inputs are for '{}'",
                                profile.rig->info().name, source.rig->info().name));
    } else {
        if (profile.rig == nullptr) {
            inputs.tunables = tunablesOf(profile);
            logged::attachCamera(inputs, {});
        }
        inputs.rig = profile.rig;
        inputs.frameCount = source.frameCount;
        inputs.firstNumber = source.firstNumber;
        inputs.frameStep = source.frameStep;
        inputs.source.name = source.source.name;
        within("the inputs", [&] { adoptByName(source, inputs); });
    }
    inputs.setMode(RunMode::Simulate);
    return inputs;
}

InputFeed::InputFeed(const Recording& inputs, const EditList& edits)
    : m_inputs(inputs), m_edits(scriptAnd(inputs, edits)), m_groups(groupsInUse(inputs, edits)),
      m_isAlwaysGiven(schema().fields().size()), m_stepper(m_inputs, edits), m_start(m_stepper.data()) {
    for (const Column& column : inputs.columns)
        m_isAlwaysGiven[static_cast<std::size_t>(schema().require(column.name()).id)] = true;
    for (const Setting& setting : inputs.settings)
        m_isAlwaysGiven[static_cast<std::size_t>(setting.field)] = true;
    m_edits.moveTo(0);
    for (const Edit* edit : m_edits.deciding())
        m_start.set(schema()[edit->field], edit->value);
}

void InputFeed::drive(const Field& field, Value value) {
    if (!m_driven)
        m_driven = m_stepper.data();
    m_driven->set(field, value);
    m_isAlwaysGiven[static_cast<std::size_t>(field.id)] = true;
    m_stateEdits.clear();
}

void InputFeed::load(FrameIndex frame) {
    if (m_driven)
        return;
    if (frame != m_stepper.next())
        m_stepper.resume(frame, m_start.state());
    m_stepper.skip();
    m_edits.moveTo(frame);
    m_stateEdits.clear();
    for (const Edit* edit : m_edits.deciding()) {
        if (schema()[edit->field].kind == FieldKind::State)
            m_stateEdits.push_back(*edit);
    }
}

bool InputFeed::isGiven(FieldId field) const {
    return m_isAlwaysGiven[static_cast<std::size_t>(field)] || m_edits.decides(field);
}

bool InputFeed::isInUse(FieldId field) const {
    const GroupId group = schema()[field].group;
    const Pool& pool = schema().pool();
    return std::ranges::binary_search(m_groups, group) || (pool.neverEmpty && group == pool.slots.front());
}

} // namespace camscope::guest
