#include "core/analysis/compare/separation.h"

#include "core/analysis/compare/same_world.h"
#include "core/model/camera/computed_column.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/pose.h"

#include <algorithm>

namespace camscope {
namespace {

double degreesBetween(const Pose& a, const Pose& b, bool withRoll) {
    const auto squared = [](Point v) { return dot(v, v); };
    // By chords, since an arc cosine would lose the small angles that matter most.
    const double chord = withRoll ? std::sqrt((squared(a.forward - b.forward) + squared(a.up - b.up) +
                                               squared(cross(a.forward, a.up) - cross(b.forward, b.up))) /
                                              2)
                                  : lengthOf(a.forward - b.forward);
    return 2 * std::asin(chord > 2 ? 1 : chord / 2) * degreesPerRadian;
}

bool isNamed(std::span<const ToleranceRule> rules, std::string_view name, std::span<const ColumnPair> pairs) {
    const auto isOwnColumn = [&](const ColumnPair& pair) { return pair.a.name() == name; };
    return std::ranges::any_of(
               rules, [&](const ToleranceRule& rule) { return rule.glob == name && rule.tolerance.limit; }) &&
           std::ranges::none_of(pairs, isOwnColumn);
}

ColumnPair pairFor(const Column& values, const Comparison& comparison, std::span<const ToleranceRule> rules) {
    std::vector<FrameIndex> rows(comparison.b->frameCount, Column::noRow);
    for (FrameIndex row = comparison.shared.first; row <= comparison.shared.last; ++row)
        rows[row + comparison.rowOffset] = row;
    ComputedColumn zeros(values.name());
    for (FrameIndex row = 0; row < values.size(); ++row)
        zeros.append(0, values.isGap(row));
    const auto rule = std::ranges::find(rules.rbegin(), rules.rend(), values.name(), &ToleranceRule::glob);
    return {.a = zeros.finish(),
            .b = values.gathered(rows),
            .tolerance = rule->tolerance,
            .takesTolerance = true,
            .isMeasure = true};
}

bool isOfPart(const CameraLayout& layout, const ColumnPair& pair, std::span<const CameraPart> parts) {
    return std::ranges::any_of(parts, [&](CameraPart part) {
        return layout.has(part) && std::ranges::count(layout.columns.at(part), pair.a.name()) > 0;
    });
}

/// Those that the angle between the views stands for. A roll that only one side knows is not among them.
std::vector<CameraPart> directionPartsOf(const Comparison& comparison) {
    using enum CameraPart;
    const auto [a, b] = layoutsToCompare(*comparison.a, *comparison.b);
    if (knowsRoll(a) && knowsRoll(b))
        return {LookAt, Forward, Up, Quaternion, Angles, Pitch, Yaw, Roll, Matrix};
    return {LookAt, Forward};
}

} // namespace

std::vector<Column> Separation::columns() const {
    std::vector<Column> all;
    for (const std::optional<Column>* column : {&distance, &angle}) {
        if (*column)
            all.push_back(**column);
    }
    return all;
}

Separation separationOf(const Comparison& comparison) {
    const auto [layoutA, layoutB] = layoutsToCompare(*comparison.a, *comparison.b);
    if (!layoutA.has(CameraPart::Eye) || !layoutB.has(CameraPart::Eye))
        return {};
    const PoseColumns a(layoutA, comparison.a->columns);
    const PoseColumns b(layoutB, comparison.b->columns);
    const bool withRoll = knowsRoll(layoutA) && knowsRoll(layoutB);
    ComputedColumn distance{std::string(measure::distance)};
    ComputedColumn angle{std::string(measure::angle)};
    for (FrameIndex row = 0; row < comparison.a->frameCount; ++row) {
        const FrameIndex other = row + comparison.rowOffset;
        const bool isGap = !comparison.shared.contains(row) || a.isGap(row) || b.isGap(other);
        // The same numbers are the same pose, even where they are NaN.
        const bool isSame = isGap || a.hasSameCells(row, b, other);
        const Pose first = isSame ? Pose() : a.at(row);
        const Pose second = isSame ? Pose() : b.at(other);
        distance.append(isSame ? 0 : lengthOf(first.eye - second.eye), isGap);
        angle.append(isSame ? 0 : degreesBetween(first, second, withRoll), isGap);
    }
    return {distance.finish(),
            directionOf(layoutA) && directionOf(layoutB) ? std::optional(angle.finish()) : std::nullopt};
}

std::optional<Spread> spreadOf(const std::optional<Column>& column) {
    Spread spread;
    FrameIndex count = 0;
    for (FrameIndex row = 0; column && row < column->size(); ++row) {
        if (column->isGap(row))
            continue;
        const double amount = std::isnan((*column)[row].number()) ? HUGE_VAL : (*column)[row].number();
        if (count++ == 0 || amount > spread.max)
            spread = {spread.rms, amount, row};
        spread.rms += amount * amount;
    }
    spread.rms = std::sqrt(spread.rms / std::max(count, 1));
    return count > 0 ? std::optional(spread) : std::nullopt;
}

void applyMeasureRules(std::span<const ToleranceRule> rules, const Comparison& comparison,
                       std::vector<ColumnPair>& pairs) {
    using enum CameraPart;
    const bool byDistance = isNamed(rules, measure::distance, pairs);
    const bool byAngle = isNamed(rules, measure::angle, pairs);
    if (!byDistance && !byAngle)
        return;
    const Separation separation = separationOf(comparison);
    const CameraLayout layout = logged::layoutOf(*comparison.a);
    const auto replace = [&](const Column& values, std::vector<CameraPart> parts) {
        std::erase_if(pairs, [&](const ColumnPair& pair) { return isOfPart(layout, pair, parts); });
        pairs.insert(pairs.begin(), pairFor(values, comparison, rules));
    };
    if (byAngle && separation.angle)
        replace(*separation.angle, directionPartsOf(comparison));
    if (!byDistance || !separation.distance)
        return;
    replace(*separation.distance, {Eye});
    for (ColumnPair& pair : pairs) {
        if (!pair.tolerance.limit && isOfPart(layout, pair, std::array{LookAt, Subject})) {
            pair.tolerance = pairs.front().tolerance;
            pair.takesTolerance = true;
        }
    }
}

} // namespace camscope
