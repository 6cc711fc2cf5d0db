#include "core/model/camera/tunables.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/data/growing_column.h"
#include "core/model/data/notation.h"
#include "core/model/edit/edit_sweep.h"

#include <algorithm>
#include <set>

namespace camscope {
namespace {

/// Cells that no edit covers keep all their digits.
Column editedColumn(const Recording& recording, const Field& field, EditSweep& edits) {
    const Column* old = recording.findColumn(field.columnName());
    GrowingColumn cells(field.columnName(), isReal(field.type) ? ValueType::Double : ValueType::Integer);
    for (FrameIndex row = 0; row < recording.frameCount; ++row) {
        const Edit* edit = edits.at(field.id, row);
        const bool isOld = edit == nullptr && old != nullptr;
        const Value value = isOld ? (*old)[row] : edit != nullptr ? edit->value : field.defaultValue;
        const double number = writtenNumber(value, isOld ? old->notationAt(row) : Notation::None);
        cells.append(isReal(field.type) ? Value::ofDouble(number).wideBits() : value.bits());
    }
    return cells.snapshot();
}

} // namespace

std::string columnNameOf(const Tunable& tunable) {
    return tunable.kind == FieldKind::Parameter ? "in." + tunable.name : tunable.name;
}

bool isEditable(const Tunable& tunable) {
    return tunable.defaultValue.type() <= ValueType::Flag;
}

const Tunable* findTunable(std::span<const Tunable> tunables, std::string_view name) {
    const auto found = std::ranges::find(tunables, name, &Tunable::name);
    return found == tunables.end() ? nullptr : &*found;
}

void requireSound(std::span<const Tunable> tunables) {
    if (tunables.size() > logged::maxFieldCount)
        throw Error("there are more parameters and inputs than the limit of " +
                    std::to_string(logged::maxFieldCount));
    const auto isPlain = [](char c) {
        return isLetter(c) || isDigit(c) || c == '_' || c == '.' || static_cast<unsigned char>(c) > 0x7F;
    };
    std::set<std::string> taken{"frame", "time"};
    for (const Tunable& tunable : tunables) {
        const std::string& name = tunable.name;
        const bool isParameter = tunable.kind == FieldKind::Parameter;
        if (isParameter && (name.empty() || !std::ranges::all_of(name, isPlain)))
            throw Error("the name " + inQuotes(name) + " may hold only letters, digits, '_' and '.'");
        const bool isStatesTime = name == "time" && tunable.kind == FieldKind::State;
        if (!isStatesTime &&
            (!taken.insert(name).second || (isParameter && !taken.insert(columnNameOf(tunable)).second)))
            throw Error("the name " + inQuotes(name) + " is taken");
        if (isEditable(tunable) && !tunable.domain.contains(tunable.defaultValue.number()))
            throw Error("the default of " + inQuotes(name) + " must be " + tunable.domain.describe());
    }
}

Recording withScriptAsColumns(Recording recording) {
    if (!recording.tunables || recording.script.empty())
        return recording;
    EditSweep edits(recording.script);
    for (const Field& field : recording.schema().fields()) {
        if (field.kind == FieldKind::State ||
            std::ranges::count(recording.script, field.id, &Edit::field) == 0)
            continue;
        Column column = editedColumn(recording, field, edits);
        if (const auto old = std::ranges::find(recording.columns, column.name(), &Column::name);
            old != recording.columns.end())
            *old = std::move(column);
        else
            recording.columns.push_back(std::move(column));
    }
    recording.script.clear();
    return recording;
}

} // namespace camscope
