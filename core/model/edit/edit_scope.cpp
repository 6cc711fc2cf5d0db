#include "core/model/edit/edit_scope.h"

namespace camscope {
namespace {

/// With no rig, every column's field is of that kind, and only its name marks an input.
bool isState(const Field& field) {
    return field.kind == FieldKind::State && !field.name.starts_with("in.");
}

} // namespace

FrameRange EditScope::framesFor(const Field& field) const {
    const FrameRange here{cursor, cursor};
    if (kind == Kind::Range)
        return range.value_or(here);
    // A command that was held would fire on every frame.
    if (kind == Kind::ThisFrame || field.oneShot)
        return here;
    if (kind == Kind::Automatic && isState(field))
        return here;
    const bool isThroughout =
        kind == Kind::Everywhere || (kind == Kind::Automatic && field.kind == FieldKind::Parameter);
    return {isThroughout ? 0 : cursor, FrameRange::open};
}

bool holdsState(const Schema& schema, const Edit& edit) {
    return isState(schema[edit.field]) && edit.frames.first != edit.frames.last;
}

} // namespace camscope
