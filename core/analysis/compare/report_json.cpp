#include "core/analysis/compare/report.h"
#include "core/analysis/compare/separation.h"
#include "core/formats/take_choice.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace camscope {
namespace {

Json jsonOf(const CellValue& cell) {
    return cell.value.type() == ValueType::Text ? Json(cell.text) : toJson(cell.value);
}

Json hexOf(const CellValue& cell) {
    return cell.value.type() == ValueType::Text ? Json() : Json(toHex(cell.value));
}

Json jsonOf(const std::optional<Difference>& difference, const Recording& a) {
    if (!difference)
        return nullptr;
    const auto ulps = ulpsBetween(difference->a.value, difference->b.value);
    return {{"frame", a.numberOf(difference->frame)},
            {"column", difference->column},
            {"a", jsonOf(difference->a)},
            {"b", jsonOf(difference->b)},
            {"a_hex", hexOf(difference->a)},
            {"b_hex", hexOf(difference->b)},
            {"ulps", ulps ? Json(*ulps) : Json()},
            {"error", std::isfinite(difference->error) ? Json(difference->error) : Json("inf")}};
}

Json jsonOf(const Omission& omission) {
    constexpr std::array kinds{"frames", "cells", "columns", "takes", "camera", "convention"};
    Json ranges = Json::array();
    for (const NumberRange range : omission.ranges)
        ranges.push_back({range.first, range.last});
    return {{"what", kinds.at(static_cast<std::size_t>(omission.kind))},
            {"side", omission.lackingSide == CompareSide::A ? "a" : "b"},
            {"ranges", ranges},
            {"columns", omission.columns},
            {"camera", omission.camera.empty() ? Json() : Json(omission.camera)},
            {"take", omission.take == 0 ? Json() : Json(omission.take)}};
}

Json jsonOf(std::span<const FrameRange> ranges, const Recording& recording) {
    Json list = Json::array();
    for (const FrameRange range : ranges)
        list.push_back({recording.numberOf(range.first), recording.numberOf(range.last)});
    return list;
}

Json jsonOf(const std::optional<Value>& value) {
    return value ? toJson(*value) : Json();
}

Json jsonOf(const std::optional<StepAccount>& account) {
    if (!account)
        return nullptr;
    Json rules = Json::array();
    for (const Rule& rule : account->rules)
        rules.push_back(rule.text);
    return {{"reproduced", account->reproduces}, {"rules", rules}};
}

Json jsonOf(const std::optional<Spread>& spread, const Recording& a) {
    if (!spread)
        return nullptr;
    const auto figure = [](double number) { return std::isfinite(number) ? Json(number) : Json("inf"); };
    return {{"rms", figure(spread->rms)},
            {"max", figure(spread->max)},
            {"max_frame", a.numberOf(spread->maxRow)}};
}

Json jsonOf(Divergence divergence) {
    if (divergence == Divergence::None)
        return nullptr;
    return divergence == Divergence::Settings ? "settings"
           : divergence == Divergence::Inputs ? "inputs"
                                              : "camera";
}

Json jsonOf(Alignment alignment) {
    constexpr std::array names{"frame_numbers", "given", "found", "first_frames", "time"};
    return names.at(static_cast<std::size_t>(alignment));
}

} // namespace

Json jsonOf(const ComparisonReport& report) {
    const Comparison& result = report.comparison;
    const Recording& a = report.a.recording;
    const Recording& b = report.b.recording;

    Json columns = Json::array();
    for (const ColumnResult& column : result.columns) {
        const auto& tolerance = column.tolerance.limit;
        columns.push_back({{"name", column.a.name()},
                           {"tolerance", tolerance ? Json(*tolerance) : Json()},
                           {"differing_frames", column.differingCount},
                           {"first", jsonOf(column.first, a)},
                           {"worst", jsonOf(column.worst, a)}});
    }
    Json settings = Json::array();
    for (const GivenDifference& setting : result.settings) {
        settings.push_back({{"name", setting.name},
                            {"frame", a.numberOf(setting.frame)},
                            {"a", jsonOf(setting.a)},
                            {"b", jsonOf(setting.b)}});
    }
    Json missing = Json::array();
    for (const Omission& omission : result.omissions)
        missing.push_back(jsonOf(omission));
    const std::vector<std::string> cameras = cameraNames(a);
    const Separation separation = separationOf(result);
    return {{"match", result.isMatch()},
            {"complete", result.isComplete},
            {"missing", missing},
            {"take", a.take.take + 1},
            {"camera", cameras.empty() ? Json() : Json(cameras[a.take.camera])},
            {"offset", numberOffsetOf(result)},
            {"first", jsonOf(result.first, a)},
            {"alignment", jsonOf(result.alignment)},
            {"preparation", result.preparation},
            {"distance", jsonOf(spreadOf(separation.distance), a)},
            {"angle", jsonOf(spreadOf(separation.angle), a)},
            {"parted_first", jsonOf(result.divergence)},
            {"first_input", jsonOf(result.firstInput, a)},
            {"first_camera", jsonOf(result.firstCamera, a)},
            {"settings", settings},
            {"why", {{"a", jsonOf(report.a.account)}, {"b", jsonOf(report.b.account)}}},
            {"matching", jsonOf(result.matching, a)},
            {"differing", jsonOf(result.differing, a)},
            {"gaps", jsonOf(result.gaps, a)},
            {"frames_only_in_a", jsonOf(result.rowsOnlyInA, a)},
            {"frames_only_in_b", jsonOf(result.rowsOnlyInB, b)},
            {"only_in_a", result.onlyInA},
            {"only_in_b", result.onlyInB},
            {"ignored", result.ignored},
            {"columns", columns}};
}

} // namespace camscope
