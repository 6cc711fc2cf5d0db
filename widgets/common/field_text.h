#pragma once

#include "camscope/model/rig.h"

#include <QString>

namespace camscope {

/// A field's name within its group: "pos.x" for "in.subject.3.pos.x".
QString shortName(const Schema& schema, const Field& field);

/// A value as the inspector shows it. With `hex`, a float is its bit pattern.
QString valueText(const Field& field, Value value, bool hex = false);

/// A recorded cell, which may be text, or have more digits than the field holds.
QString valueText(const Field& field, const Column& column, FrameIndex row, bool hex);

/// Reads what a user typed, which for a float may be a bit pattern such as 0x3F800000. Throws Error.
Value parseTyped(const Field& field, const QString& text);

/// `value` moved by `steps` of the field's step, on a round number and within its domain.
Value stepped(const Field& field, Value value, double steps, Qt::KeyboardModifiers modifiers);

/// What to call the frames' numbers from 0, and the source's own numbers where it has others.
std::pair<QString, QString> frameTitles(const Recording& recording);

/// "on frame 5", "on frames 5 to 9" or "from frame 5 on".
QString framesText(const Recording& recording, FrameRange frames);

/// Whether `field` is state that a recorded camera's file lacks, and that its rig has filled in.
bool isFilledIn(const Recording& recording, const Field& field);

/// All that is known of a field on a frame, as rich text.
QString describeField(const FrameSnapshot& snapshot, const EditList& edits, const Field& field);

} // namespace camscope
