#include "core/analysis/search/quantities.h"

#include "camscope/model/simulate.h"
#include "camscope/model/stepper.h"
#include "core/analysis/diagnosis/view_quantities.h"
#include "core/model/camera/timebase.h"
#include "core/model/edit/edit_sweep.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace camscope {
namespace {

/// A coordinate on the frame itself or an earlier one, and its sign in a sum.
struct Term {
    const Column* column = nullptr;
    FrameIndex lag = 0;
    double sign = 1;
};

/// For each axis that the recording has, the terms whose sum is that part of the motion's vector.
std::vector<std::vector<Term>> termsOf(const Recording& recording, std::string_view name) {
    std::vector<std::vector<Term>> axes;
    for (const char axis : {'x', 'y', 'z'}) {
        const Column* eye = recording.findColumn(std::string("eye.") + axis);
        const Column* lookAt = recording.findColumn(std::string("look_at.") + axis);
        if (eye == nullptr || eye->type() == ValueType::Text)
            continue;
        if (name == motion::speed)
            axes.push_back({{eye, 0, 1}, {eye, 1, -1}});
        else if (name == motion::acceleration)
            axes.push_back({{eye, 0, 1}, {eye, 1, -1}, {eye, 2, 1}});
        else if (name == motion::distance && lookAt != nullptr)
            axes.push_back({{eye, 0, 1}, {lookAt, 0, -1}});
        else
            return {};
    }
    return axes;
}

/// By a term's lag. Motion is per frame, or per second where a clock says that frames differ in length.
std::array<double, 3> weightsOf(std::string_view name, const Timebase& timebase, FrameIndex frame) {
    const auto lengthOf = [&](FrameIndex step) {
        return timebase.hasClock() ? timebase.secondsAt(step) - timebase.secondsAt(step - 1) : 1;
    };
    const double now = lengthOf(frame);
    if (name == motion::speed)
        return {1 / now, 1 / now, 0};
    const double before = lengthOf(frame - 1);
    if (name == motion::acceleration)
        return {2 / (now * (now + before)), 2 / (now * before), 2 / (before * (now + before))};
    return {1, 0, 0};
}

std::optional<Column> motionColumn(const Recording& recording, std::string_view name) {
    const std::vector<std::vector<Term>> axes = termsOf(recording, name);
    if (axes.empty())
        return std::nullopt;
    std::vector<std::uint32_t> cells(recording.frameCount);
    std::vector<bool> gaps(recording.frameCount);
    const Timebase timebase(recording);
    for (FrameIndex frame = 0; frame < recording.frameCount; ++frame) {
        const std::array<double, 3> weights = weightsOf(name, timebase, frame);
        double squares = 0;
        for (const std::vector<Term>& terms : axes) {
            double sum = 0;
            for (const Term& term : terms) {
                if (frame < term.lag || term.column->isGap(frame - term.lag))
                    gaps[frame] = true;
                else
                    sum += term.sign * weights.at(term.lag) * (*term.column)[frame - term.lag].number();
            }
            squares += sum * sum;
        }
        cells[frame] = Value::ofFloat(static_cast<float>(std::sqrt(squares))).bits();
    }
    return Column(std::string(name), ValueType::Float, std::move(cells), gaps);
}

bool isSet(const Recording& recording, FieldId field) {
    return std::ranges::count(recording.settings, field, &Setting::field) > 0;
}

/// What the script gives `field`, as an edit or by implying it.
EditSweep scriptFor(const Recording& recording, const Field& field) {
    EditList edits;
    const bool mayBeImplied = !isSet(recording, field.id);
    for (const Edit& edit : recording.script) {
        if (mayBeImplied && recording.schema()[edit.field].implies == field.id)
            edits.push_back({field.id, Value::ofFlag(true), edit.frames});
    }
    std::ranges::copy_if(recording.script, std::back_inserter(edits),
                         [&](const Edit& edit) { return edit.field == field.id; });
    return EditSweep(std::move(edits));
}

/// The column `under`, or else the field's setting, with the script applied.
Column scripted(const Recording& recording, const Field& field, const Column* under) {
    EditSweep script = scriptFor(recording, field);
    std::vector<std::uint32_t> cells(recording.frameCount, settledFrame(recording).get(field).bits());
    std::vector<bool> gaps(recording.frameCount);
    for (FrameIndex frame = 0; frame < recording.frameCount; ++frame) {
        if (const Edit* edit = script.at(field.id, frame)) {
            cells[frame] = edit->value.bits();
        } else if (under != nullptr) {
            cells[frame] = (*under)[frame].narrowedTo(field.type).bits();
            gaps[frame] = under->isGap(frame);
        }
    }
    return {field.name, field.type, std::move(cells), gaps};
}

/// A parameter or an input as the rig is fed it, leaving aside any field that it follows.
Column givenColumn(const Recording& recording, const Field& field) {
    const Column* column = recording.findColumn(field.columnName());
    if (column != nullptr && std::ranges::count(recording.script, field.id, &Edit::field) == 0)
        return *column;
    return scripted(recording, field, column);
}

Column fedColumn(const Recording& recording, const Field& field) {
    if (!field.follows || isSet(recording, field.id) || recording.findColumn(field.columnName()) != nullptr)
        return givenColumn(recording, field);
    const Column leader = givenColumn(recording, recording.schema()[*field.follows]);
    return scripted(recording, field, &leader);
}

} // namespace

std::vector<std::string_view> quantityNames(const Recording& recording) {
    std::vector<std::string_view> names;
    for (const std::string_view name : {motion::speed, motion::acceleration, motion::distance}) {
        if (recording.findColumn(name) == nullptr && !termsOf(recording, name).empty())
            names.push_back(name);
    }
    std::ranges::copy(viewed::namesFor(recording), std::back_inserter(names));
    for (const Column& column : recording.columns) {
        if (!column.isInput() || !canSimulate(recording))
            names.emplace_back(column.name());
    }
    for (const Column& note : recording.notes)
        names.emplace_back(note.name());
    const Schema& schema = recording.schema();
    for (const GroupId group : groupsInUse(recording, {})) {
        for (const FieldId field : schema[group].fields) {
            if (schema[field].kind != FieldKind::State)
                names.emplace_back(schema[field].name);
        }
    }
    return names;
}

std::optional<Column> findQuantity(const Recording& recording, std::string_view name) {
    const Field* field = recording.schema().find(name);
    if (field != nullptr && field->kind != FieldKind::State)
        return fedColumn(recording, *field);
    if (const Column* column = recording.findColumn(name))
        return *column;
    if (auto column = viewed::columnOf(recording, name))
        return column;
    return motionColumn(recording, name);
}

} // namespace camscope
