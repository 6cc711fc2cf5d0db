#include "core/model/edit/edit_scope.h"

namespace camscope {

FrameRange EditScope::framesFor(const Field& field) const {
    const FrameRange here{cursor, cursor};
    if (kind == Kind::Range)
        return range.value_or(here);
    // A command that was held would fire on every frame.
    if (kind == Kind::ThisFrame || field.oneShot)
        return here;
    if (kind == Kind::Automatic && field.kind == FieldKind::State)
        return here;
    const bool isThroughout =
        kind == Kind::Everywhere || (kind == Kind::Automatic && field.kind == FieldKind::Parameter);
    return {isThroughout ? 0 : cursor, FrameRange::open};
}

bool holdsState(const Schema& schema, const Edit& edit) {
    return schema[edit.field].kind == FieldKind::State && edit.frames.first != edit.frames.last;
}

} // namespace camscope
