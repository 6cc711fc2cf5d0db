#pragma once

#include "camscope/model/frames.h"
#include "camscope/model/schema.h"

#include <vector>

namespace camscope {

/// A parameter or an input takes `value` on `frames`. State is written just before each of their steps.
struct Edit {
    FieldId field{};
    Value value;
    FrameRange frames;

    friend bool operator==(const Edit&, const Edit&) = default;
};

/// Where edits overlap, the later one wins.
using EditList = std::vector<Edit>;

/// `edits` with `edit` appended, and without those that it overrides entirely.
EditList withEdit(EditList edits, const Edit& edit);

/// The edit that decides `field` on `frame`, or null.
const Edit* editAt(const EditList& edits, FieldId field, FrameIndex frame);

/// The earliest frame on which the two lists may act differently; nothing if they are equal.
std::optional<FrameIndex> firstChange(const EditList& a, const EditList& b);

/// The edit that sets `field` as a "# set" line would: state at the start, anything else throughout.
Edit settingEdit(const Field& field, Value value);

/// Reads "NAME=VALUE" as a settingEdit(). Throws Error.
Edit parseSetting(const Schema& schema, std::string_view text);
EditList parseSettings(const Schema& schema, std::span<const std::string_view> texts);

/// Reads "FRAMES:NAME=VALUE", where FRAMES is "N", "N..M" or "N..". Throws Error.
Edit parseEdit(const Schema& schema, std::string_view text);

/// Nothing unless `text` is "N", "N..M" or "N..". M may be below N.
std::optional<FrameRange> parseFrames(std::string_view text);

/// The forms that parseFrames() and parseEdit() read.
std::string toText(FrameRange frames);
std::string toText(const Schema& schema, const Edit& edit);

} // namespace camscope
