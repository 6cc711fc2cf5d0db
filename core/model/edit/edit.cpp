#include "camscope/model/edit.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

std::optional<FrameIndex> parseFrame(std::string_view text) {
    const auto frame = parseNumber<FrameIndex>(trimmed(text));
    return frame >= 0 ? frame : std::nullopt;
}

} // namespace

EditList withEdit(EditList edits, const Edit& edit) {
    std::erase_if(
        edits, [&](const Edit& old) { return old.field == edit.field && edit.frames.contains(old.frames); });
    edits.push_back(edit);
    return edits;
}

const Edit* editAt(const EditList& edits, FieldId field, FrameIndex frame) {
    const Edit* last = nullptr;
    for (const Edit& edit : edits) {
        if (edit.field == field && edit.frames.contains(frame))
            last = &edit;
    }
    return last;
}

std::optional<FrameIndex> firstChange(const EditList& a, const EditList& b) {
    // Drops edits until the lists are equal. They can differ only from the first frame of a dropped edit. Of
    // two edits that differ, dropping the one that starts later gives the latest safe answer.
    std::optional<FrameIndex> first;
    auto left = a.begin();
    auto right = b.begin();
    while (left != a.end() || right != b.end()) {
        if (left != a.end() && right != b.end() && *left == *right) {
            ++left;
            ++right;
            continue;
        }
        const bool dropLeft =
            right == b.end() || (left != a.end() && left->frames.first >= right->frames.first);
        const Edit& dropped = dropLeft ? *left++ : *right++;
        first = std::min(first.value_or(FrameRange::open), dropped.frames.first);
    }
    return first;
}

Edit settingEdit(const Field& field, Value value) {
    return {field.id, value, field.kind == FieldKind::State ? FrameRange{0, 0} : FrameRange{}};
}

Edit parseSetting(const Schema& schema, std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        throw Error("expected NAME=VALUE");
    const Field& field = schema.requireToEdit(trimmed(text.substr(0, equals)));
    if (!field.editable())
        throw Error(fmt::format("{} is worked out afresh on every frame, so it cannot be set", field.name));
    return settingEdit(field, field.parse(text.substr(equals + 1)));
}

EditList parseSettings(const Schema& schema, std::span<const std::string_view> texts) {
    EditList edits;
    for (const std::string_view text : texts)
        edits.push_back(parseSetting(schema, text));
    return edits;
}

Edit parseEdit(const Schema& schema, std::string_view text) {
    const std::size_t colon = text.find(':');
    const auto frames = colon == std::string_view::npos ? std::nullopt : parseFrames(text.substr(0, colon));
    if (!frames)
        throw Error("expected FRAMES:NAME=VALUE, where FRAMES is N, N..M or N.. and counts from 0");
    if (frames->last < frames->first)
        throw Error(fmt::format("the range {} ends before it begins", toText(*frames)));
    Edit edit = within(fmt::format("frame {}", frames->first),
                       [&] { return parseSetting(schema, text.substr(colon + 1)); });
    edit.frames = *frames;
    return edit;
}

std::optional<FrameRange> parseFrames(std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto first = parseFrame(text.substr(0, dots));
    if (!first)
        return std::nullopt;
    if (dots == std::string_view::npos)
        return FrameRange{*first, *first};
    const std::string_view rest = trimmed(text.substr(dots + 2));
    const auto last = rest.empty() ? FrameRange::open : parseFrame(rest);
    return last ? std::optional(FrameRange{*first, *last}) : std::nullopt;
}

std::string toText(FrameRange frames) {
    if (frames.first == frames.last)
        return std::to_string(frames.first);
    if (frames.last == FrameRange::open)
        return fmt::format("{}..", frames.first);
    return fmt::format("{}..{}", frames.first, frames.last);
}

std::string toText(const Schema& schema, const Edit& edit) {
    return fmt::format("{}:{}={}", toText(edit.frames), schema[edit.field].name, toText(edit.value));
}

} // namespace camscope
