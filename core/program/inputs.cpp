#include "core/program/inputs.h"

#include "camscope/base/error.h"
#include "camscope/model/stepper.h"
#include "core/base/text.h"
#include "core/model/camera/camera_parts.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/tunables.h"
#include "core/model/data/column_recorder.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::program {
namespace {

Recording emptyRecordingOf(const Rig& rig) {
    Recording recording;
    recording.rig = &rig;
    return recording;
}

std::vector<const Field*> fieldsInUse(const Recording& source, FieldKind kind) {
    std::vector<const Field*> fields;
    for (const GroupId group : groupsInUse(source, {})) {
        for (const FieldId id : source.schema()[group].fields) {
            if (source.schema()[id].kind == kind)
                fields.push_back(&source.schema()[id]);
        }
    }
    return fields;
}

/// As `source` has them on its first frame, if it is of that rig.
std::vector<Tunable> parametersOf(const Rig& rig, const Recording& source) {
    if (source.rig != nullptr && source.rig != &rig)
        throw Error(fmt::format("it shares the fields of the rig '{}', but the inputs are for '{}'",
                                rig.info().name, source.rig->info().name));
    const Recording own = source.rig != nullptr ? source : emptyRecordingOf(rig);
    const FrameData values = settledFrame(own);
    std::vector<Tunable> parameters;
    for (const Field* field : fieldsInUse(own, FieldKind::Parameter)) {
        parameters.push_back({field->name,
                              field->kind,
                              values.get(*field),
                              {field->domain.low, field->domain.high},
                              field->pinned,
                              std::string(field->help)});
    }
    return parameters;
}

/// An edit that was made of `old` must stay valid, so its limits only widen.
void update(Tunable& old, Tunable fresh) {
    if (old.defaultValue.type() != fresh.defaultValue.type())
        throw Error("the parameter " + inQuotes(old.name) +
                    " has changed its type; close the program's source and run it anew");
    fresh.domain = {std::min(old.domain.low, fresh.domain.low), std::max(old.domain.high, fresh.domain.high)};
    old = std::move(fresh);
}

std::vector<Tunable> allParameters(const Declaration& declaration, const Recording& source,
                                   const Tunables& earlier) {
    std::vector<Tunable> parameters;
    for (Tunable old : earlier ? *earlier : std::vector<Tunable>()) {
        if (declaration.rig == nullptr) {
            old.pinned.reset();
            old.help = "The program no longer declares this";
        }
        if (old.kind == FieldKind::Parameter)
            parameters.push_back(std::move(old));
    }
    for (const Tunable& fresh : declaration.parameters) {
        if (const auto old = std::ranges::find(parameters, fresh.name, &Tunable::name);
            old != parameters.end())
            update(*old, fresh);
        else
            parameters.push_back(fresh);
    }
    for (Tunable& shared :
         declaration.rig != nullptr ? parametersOf(*declaration.rig, source) : std::vector<Tunable>()) {
        if (findTunable(parameters, shared.name) == nullptr)
            parameters.push_back(std::move(shared));
    }
    return parameters;
}

/// A column for each piece of state that `source` sets, with gaps on the frames on which it does not.
std::vector<Column> stateSetBy(const Recording& source) {
    EditList edits;
    for (const Setting& setting : source.settings)
        edits.push_back({setting.field, setting.value, {0, 0}});
    std::ranges::copy(source.script, std::back_inserter(edits));
    std::vector<Column> columns;
    for (const Field* field : fieldsInUse(source, FieldKind::State)) {
        std::vector<std::uint32_t> cells;
        std::vector<bool> gaps;
        for (const Edit& edit : edits) {
            if (edit.field != field->id)
                continue;
            cells.resize(source.frameCount);
            gaps.resize(source.frameCount, true);
            for (FrameIndex row = edit.frames.first; row <= std::min(edit.frames.last, source.frameCount - 1);
                 ++row) {
                cells[row] = edit.value.bits();
                gaps[row] = false;
            }
        }
        if (!cells.empty())
            columns.emplace_back(std::string(setPrefix) + field->name, field->type, std::move(cells), gaps);
    }
    return columns;
}

/// All that the rig of `source` would be fed, whether from columns, settings or its script.
std::vector<Column> inputsOfRig(const Recording& source, const Declaration& declaration) {
    std::vector<FieldId> fields;
    std::ranges::transform(fieldsInUse(source, FieldKind::Input), std::back_inserter(fields), &Field::id);
    for (const Field* field : fieldsInUse(source, FieldKind::Parameter)) {
        const bool isScripted =
            declaration.rig != nullptr && std::ranges::count(source.script, field->id, &Edit::field) > 0;
        if (isScripted || source.findColumn(field->columnName()) != nullptr)
            fields.push_back(field->id);
    }
    ColumnRecorder recorder(source.schema(), fields, source.frameCount);
    for (Stepper stepper(source, {}); !stepper.atEnd();) {
        stepper.skip();
        recorder.append(stepper.data());
    }
    std::vector<Column> columns = std::move(recorder).finish();
    if (declaration.rig != nullptr)
        std::ranges::move(stateSetBy(source), std::back_inserter(columns));
    return columns;
}

const Tunable* parameterIn(const Column& column, std::span<const Tunable> parameters) {
    return column.isInput() && column.type() != ValueType::Text
               ? findTunable(parameters, column.name().substr(3))
               : nullptr;
}

std::vector<Column> inputsOfLog(const Recording& source, std::span<const Tunable> parameters) {
    const bool marksInputs = std::ranges::any_of(source.columns, [&](const Column& column) {
        return column.isInput() && parameterIn(column, parameters) == nullptr;
    });
    const CameraLayout layout = logged::layoutOf(source);
    const auto isOfCamera = [&](const Column& column) {
        return std::ranges::any_of(layout.columns, [&](const auto& entry) {
            return entry.first != CameraPart::Subject && entry.first != CameraPart::Time &&
                   std::ranges::count(entry.second, column.name()) > 0;
        });
    };
    std::vector<Column> columns;
    std::ranges::copy_if(source.columns, std::back_inserter(columns), [&](const Column& column) {
        if (column.isInput() || column.name().starts_with(setPrefix))
            return true;
        if (source.source.program && source.tunables) {
            const Tunable* known = findTunable(*source.tunables, column.name());
            return known != nullptr && known->kind == FieldKind::Input;
        }
        return !marksInputs && !isOfCamera(column) && column.name() != "time" && column.name() != whyColumn;
    });
    return columns;
}

/// A coordinate that happens to be whole in every row of a log must still take an edit of 0.5.
Tunable inputOf(Column& column, bool isOfLog) {
    const std::string name = column.name();
    if (isOfLog && column.type() == ValueType::Integer &&
        (name.ends_with(".x") || name.ends_with(".y") || name.ends_with(".z")))
        column = column.convertedTo(ValueType::Double);
    const bool isPassedOn = column.type() > ValueType::Double || name.starts_with(setPrefix);
    return {name,
            FieldKind::Input,
            {isPassedOn              ? ValueType::Text
             : isReal(column.type()) ? ValueType::Float
                                     : column.type(),
             0}};
}

/// State that is set has gaps by design.
std::vector<std::string> namesWithGaps(std::span<const Column> inputs) {
    std::vector<std::string> names;
    for (const Column& column : inputs) {
        if (column.hasGaps() && !column.name().starts_with(setPrefix))
            names.push_back(column.name());
    }
    return names;
}

/// The declared axes and rate, and else those of the source, with its clock and its subject.
CameraLayout layoutFor(const Declaration& declaration, const Recording& source) {
    const CameraLayout own =
        logged::layoutOf(declaration.rig != nullptr ? emptyRecordingOf(*declaration.rig) : source);
    CameraLayout layout = declaration.layout;
    if (!layout.convention && !layout.up && !layout.handedness)
        layout =
            withFallback(layout, {.convention = own.convention, .up = own.up, .handedness = own.handedness});
    layout =
        withFallback(layout, {.metresPerUnit = own.metresPerUnit, .rate = own.rate, .aspect = own.aspect});
    const CameraInfo& info = source.camera().info();
    if (!info.subject.empty())
        layout.columns[CameraPart::Subject] = {info.subject + ".x", info.subject + ".y", info.subject + ".z"};
    if (!info.clock.empty()) {
        layout.columns[CameraPart::Time] = {info.clock};
        layout.secondsPerTick = info.secondsPerTick;
    }
    return layout;
}

/// The ground belongs to no rig, so it stays in the picture.
Shapes stageOf(const Shapes& scenery) {
    Shapes stage;
    for (Solid solid : scenery.solids) {
        solid.style.owner.reset();
        if (solid.style.layer == common::stageLayer)
            stage.solids.push_back(std::move(solid));
    }
    return stage;
}

} // namespace

Recording inputsFor(const Declaration& declaration, const Recording& source, const Tunables& earlier) {
    const std::vector<Tunable> parameters = allParameters(declaration, source, earlier);
    Recording inputs;
    inputs.frameCount = source.frameCount;
    inputs.firstNumber = source.firstNumber;
    inputs.frameStep = source.frameStep;
    std::vector<Tunable> tunables;
    for (Column& column :
         source.rig != nullptr ? inputsOfRig(source, declaration) : inputsOfLog(source, parameters)) {
        if (const Tunable* parameter = parameterIn(column, parameters)) {
            const ValueType type = parameter->defaultValue.type();
            column = column.convertedTo(isReal(type) && isReal(column.type()) ? column.type() : type);
        } else if (findTunable(parameters, column.name()) != nullptr) {
            inputs.source.warnings.push_back("the column " + inQuotes(column.name()) +
                                             " is not sent, as a parameter has its name");
            continue;
        } else {
            tunables.push_back(inputOf(column, source.rig == nullptr));
        }
        inputs.columns.push_back(std::move(column));
    }
    if (const std::vector<std::string> held = namesWithGaps(inputs.columns); !held.empty())
        inputs.source.warnings.push_back("inputs have gaps, where the program is sent the last value: " +
                                         listOf(held, 3, inQuotes));
    if (const Column* clock = source.findColumn(source.camera().info().clock);
        clock != nullptr && inputs.findColumn(clock->name()) == nullptr)
        inputs.columns.push_back(*clock);

    std::ranges::copy(parameters, std::back_inserter(tunables));
    requireSound(tunables);
    inputs.tunables = std::make_shared<const std::vector<Tunable>>(std::move(tunables));
    logged::attachCamera(inputs, layoutFor(declaration, source));
    inputs.setMode(RunMode::Simulate);
    inputs.source.ownFrameOffset = source.source.ownFrameOffset;
    inputs.source.hasFrameNumbers = source.source.hasFrameNumbers;
    inputs.source.scenery = stageOf(source.source.scenery);
    return inputs;
}

} // namespace camscope::program
