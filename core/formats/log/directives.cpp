#include "core/formats/log/directives.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/log/cells/cell.h"
#include "core/formats/log/mistyped_directives.h"
#include "core/formats/log/rows/line_reader.h"
#include "core/model/camera/layout_settings.h"
#include "core/model/data/sampling_lane.h"
#include "core/rigs/registry.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace camscope {
namespace {

/// What follows `keyword`, if `comment` begins with it.
std::optional<std::string_view> after(std::string_view comment, std::string_view keyword) {
    if (!equalIgnoringCase(comment.substr(0, keyword.size()), keyword))
        return std::nullopt;
    return trimmed(comment.substr(keyword.size()));
}

bool isAssignment(std::string_view text) {
    const std::size_t equals = text.find('=');
    return equals != std::string_view::npos &&
           trimmed(text.substr(0, equals)).find(' ') == std::string_view::npos;
}

/// "up: z" or "angle unit: radians". Anything else with such a key, as in "rate: about 60", is prose.
std::optional<LayoutSetting> layoutSettingIn(std::string_view comment) {
    constexpr std::size_t longestKey = 16;
    if (comment.find(':') > longestKey)
        return std::nullopt;
    std::string key(trimmed(takeUpTo(comment, ":")));
    std::ranges::transform(key, key.begin(), [](char c) { return c == ' ' ? '_' : lowerCase(c); });
    std::string_view text = trimmed(comment);
    for (const std::string_view unit : {"hz", "fps"}) {
        if (key == "rate" && text.size() > unit.size() &&
            equalIgnoringCase(text.substr(text.size() - unit.size()), unit))
            text = trimmed(text.substr(0, text.size() - unit.size()));
    }
    try {
        CameraLayout unused;
        return readLayoutSetting(key, text, unused) ? std::optional(LayoutSetting{key, std::string(text)})
                                                    : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

double parseTolerance(std::string_view text) {
    const double tolerance = parseNumber<double>(text).value_or(-1);
    if (!std::isfinite(tolerance) || tolerance < 0)
        throw Error("the tolerance must be a number that is 0 or more, not " + inQuotes(text));
    return tolerance;
}

} // namespace

std::optional<std::string_view> commentIn(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with("\"#"))
        line.remove_prefix(1);
    if (!line.starts_with('#') || line.starts_with("#N/A"))
        return std::nullopt;
    return trimmed(line.substr(1, line.find_last_not_of(",;|\t \"")));
}

std::optional<Directives::Directive> Directives::directiveIn(std::string_view comment) {
    if (const auto text = after(comment, "rig:"))
        return Directive{Kind::Rig, std::string(*text)};
    if (const auto text = after(comment, "tolerance:"))
        return Directive{Kind::Tolerance, std::string(*text)};
    if (const auto text = after(comment, "first frame:"))
        return Directive{Kind::FirstFrame, std::string(*text)};
    if (const auto text = after(comment, "frame step:"); text && parseNumber<std::int32_t>(*text) > 0)
        return Directive{Kind::FrameStep, std::string(*text)};
    if (const auto text = after(comment, "camera column:"); text && text->find(' ') == std::string_view::npos)
        return Directive{Kind::CameraColumn, std::string(*text)};
    if (const auto text = after(comment, "float bits:"); text && text->find(' ') == std::string_view::npos)
        return Directive{Kind::FloatBits, std::string(*text)};
    if (auto setting = layoutSettingIn(comment))
        return Directive{Kind::Layout, std::move(setting->text), std::move(setting->key)};
    if (const auto text = after(comment, "set "); text && isAssignment(*text) && !isProseAboutSetting(*text))
        return Directive{Kind::Set, std::string(*text)};
    if (const auto text = after(comment, "at ")) {
        const std::size_t colon = text->find(':');
        if (colon != std::string_view::npos && parseFrames(text->substr(0, colon)) &&
            isAssignment(text->substr(colon + 1)))
            return Directive{Kind::At, std::string(*text)};
    }
    return std::nullopt;
}

void Directives::add(std::string_view comment, std::size_t line) {
    if (auto directive = directiveIn(comment)) {
        directive->line = line;
        m_directives.push_back(std::move(*directive));
        m_given.emplace(comment);
    } else if (!m_provenance.add(comment) && !addSampling(comment) && mayBeMistypedDirective(comment)) {
        m_comments.emplace_back(comment, line);
    }
}

void Directives::addLate(std::string_view comment, std::size_t line) {
    if (m_given.contains(comment) || addSampling(comment))
        return;
    const std::optional<Directive> directive = directiveIn(comment);
    if (!directive)
        refuseMistyped(comment, line);
    // A game may well note its lens between the rows.
    else if (std::ranges::count(std::array{"fov", "aspect", "near", "rate"}, directive->key) == 0)
        failAt(line, inQuotes(comment) + " must come before the header row");
}

bool Directives::addSampling(std::string_view comment) {
    constexpr std::string_view words = " on frames ";
    const std::size_t at = comment.find(words);
    const auto frames =
        at == std::string_view::npos ? std::nullopt : parseFrames(comment.substr(at + words.size()));
    for (const LegendEntry& entry :
         {sampling::missed, sampling::unsettled, sampling::absent, sampling::unread}) {
        if (frames && frames->first <= frames->last && comment.substr(0, at) == entry.label.text()) {
            m_sampling[frames->first] = {*frames, {entry}};
            return true;
        }
    }
    return false;
}

void Directives::refuseMistyped(std::string_view comment, std::size_t line) const {
    if (const auto meant = directiveMeantBy(comment, m_rig))
        failAt(line, fmt::format("{} is a mistyped directive; write '# {}', or reword it if it is a comment",
                                 inQuotes(comment), *meant));
}

Lane Directives::samplingLane(FrameIndex frameCount) const {
    Lane lane{.title = std::string(sampling::laneTitle)};
    for (const auto& [first, span] : m_sampling) {
        if (first < frameCount && (lane.spans.empty() || first > lane.spans.back().frames.last))
            lane.spans.push_back({{first, std::min(span.frames.last, frameCount - 1)}, span.mark});
    }
    return lane;
}

std::optional<std::string> Directives::unusedEditWarning(std::int64_t frameCount) const {
    const auto unused = m_editLines.lower_bound(static_cast<FrameIndex>(frameCount));
    if (unused == m_editLines.end())
        return std::nullopt;
    return fmt::format(
        "line {}: '# at {}' covers no frame: such lines count frames from 0, whatever the frame column says, "
        "so the last is {} (such lines: {})",
        unused->second, unused->first, frameCount - 1, std::distance(unused, m_editLines.end()));
}

void Directives::assumeRig(const std::string& name) {
    if (std::ranges::count(m_directives, Kind::Rig, &Directive::kind) == 0)
        m_directives.push_back({Kind::Rig, name});
}

void Directives::apply(Recording& recording, std::size_t headerLine) {
    // The rig may be named last, but the other lines are read by its fields.
    std::ranges::sort(m_directives, {}, [](const Directive& d) { return std::pair(d.kind, d.line); });
    // A mistyped "# rig" line would otherwise show only as its absence.
    if (!m_directives.empty() && m_directives.front().kind == Kind::Rig)
        within(fmt::format("line {}", m_directives.front().line),
               [&] { m_rig = &requireRig(m_directives.front().text); });
    for (const auto& [comment, line] : std::exchange(m_comments, {}))
        refuseMistyped(comment, line);
    for (const Directive& directive : std::exchange(m_directives, {})) {
        if (recording.rig == nullptr && (directive.kind == Kind::Set || directive.kind == Kind::At))
            failAt(headerLine, "no rig is named before the header row; add a line such as '# rig: match'");
        within(fmt::format("line {}", directive.line), [&] { apply(directive, recording); });
    }
}

void Directives::apply(const Directive& directive, Recording& recording) {
    switch (directive.kind) {
    case Kind::Rig: {
        const Rig* rig = &requireRig(directive.text);
        if (recording.rig != nullptr && recording.rig->id() != rig->id())
            throw Error("a second rig is named");
        recording.rig = rig;
        break;
    }
    case Kind::Tolerance:
        recording.tolerance = parseTolerance(directive.text);
        break;
    case Kind::FirstFrame:
        recording.firstNumber = frameNumberIn(parseCell(directive.text));
        break;
    case Kind::FrameStep:
        m_frameStep = parseNumber<std::int32_t>(directive.text);
        break;
    case Kind::CameraColumn:
        m_cameraColumn = directive.text;
        break;
    case Kind::FloatBits:
        m_floatBits.push_back(directive.text);
        break;
    case Kind::Layout:
        readLayoutSetting(directive.key, directive.text, m_layout);
        break;
    case Kind::Set: {
        const Edit setting = parseSetting(recording.schema(), directive.text);
        recording.set(setting.field, setting.value);
        break;
    }
    case Kind::At:
        recording.script.push_back(parseEdit(recording.schema(), directive.text));
        m_editLines.emplace(recording.script.back().frames.first, directive.line);
        break;
    }
}

} // namespace camscope
