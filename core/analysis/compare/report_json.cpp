#include "core/analysis/compare/report.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace camscope {
namespace {

Json jsonOf(const std::optional<Difference>& difference, const Recording& a) {
    if (!difference)
        return nullptr;
    const auto ulps = ulpsBetween(difference->a, difference->b);
    const double error = errorBetween(difference->a, difference->b);
    return {{"frame", a.firstNumber + difference->frame},
            {"column", difference->column},
            {"a", toJson(difference->a)},
            {"b", toJson(difference->b)},
            {"a_hex", toHex(difference->a)},
            {"b_hex", toHex(difference->b)},
            {"ulps", ulps ? Json(*ulps) : Json()},
            {"error", std::isfinite(error) ? Json(error) : Json("inf")}};
}

Json jsonOf(std::span<const FrameRange> ranges, const Recording& recording) {
    Json list = Json::array();
    for (const FrameRange range : ranges)
        list.push_back({recording.firstNumber + range.first, recording.firstNumber + range.last});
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

Json jsonOf(Divergence divergence) {
    if (divergence == Divergence::None)
        return nullptr;
    return divergence == Divergence::Settings ? "settings"
           : divergence == Divergence::Inputs ? "inputs"
                                              : "camera";
}

Json jsonOf(Alignment alignment) {
    constexpr std::array names{"frame_numbers", "given", "found", "first_frames"};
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
                            {"frame", a.firstNumber + setting.frame},
                            {"a", jsonOf(setting.a)},
                            {"b", jsonOf(setting.b)}});
    }
    return {{"match", !result.first},
            {"offset", toNumberOffset(a, b, result.rowOffset)},
            {"first", jsonOf(result.first, a)},
            {"alignment", jsonOf(result.alignment)},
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
