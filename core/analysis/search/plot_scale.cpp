#include "core/analysis/search/plot_scale.h"

#include <fmt/format.h>

#include <cmath>

namespace camscope {

Extent scaleWithoutSpikes(std::span<const Extent> columns) {
    constexpr std::size_t columnsPerSpike = 25;
    constexpr double flattening = 4;
    Extent all;
    std::vector<double> lows;
    std::vector<double> highs;
    for (const Extent& column : columns) {
        all.add(column);
        if (!column.isEmpty()) {
            lows.push_back(column.low);
            highs.push_back(column.high);
        }
    }
    if (all.isEmpty())
        return all;
    std::ranges::sort(lows);
    std::ranges::sort(highs, std::greater());
    const std::size_t spikes = lows.size() / columnsPerSpike;
    const double usual = highs[spikes] - lows[spikes];
    // Where the rest is flat anyway, but for rounding, the spikes are all there is to see.
    if (!(usual > 0.002 * std::abs(highs[spikes])) || all.high - all.low < flattening * usual)
        return all;
    return {std::max(all.low, lows[spikes] - usual / 2), std::min(all.high, highs[spikes] + usual / 2),
            all.hasNonFinite};
}

std::vector<double> roundTicks(const Extent& scale, int most) {
    if (scale.isEmpty())
        return {};
    const double least = (scale.high - scale.low) / std::max(1, most);
    if (!std::isnormal(least))
        return {scale.low};
    const double decade = std::pow(10, std::floor(std::log10(least)));
    const double step = decade * (least <= decade       ? 1
                                  : least <= 2 * decade ? 2
                                  : least <= 5 * decade ? 5
                                                        : 10);
    const double first = std::ceil(scale.low / step);
    std::vector<double> ticks;
    for (int i = 0; i <= most && (first + i) * step <= scale.high; ++i)
        ticks.push_back((first + i) * step + 0.0);
    // One number alone gives no scale.
    return ticks.size() > 1 ? ticks : std::vector{scale.low, scale.high};
}

std::string tickText(double tick, std::span<const double> ticks) {
    const auto text = [](double number, int digits) {
        const bool isWhole = std::abs(number) < 1e9 && std::abs(number) >= std::pow(10, digits);
        return isWhole ? fmt::format("{:.0f}", number) : fmt::format("{:.{}g}", number, digits);
    };
    int digits = 4;
    while (digits < 17 && std::ranges::adjacent_find(
                              ticks, {}, [&](double each) { return text(each, digits); }) != ticks.end())
        ++digits;
    return text(tick, ticks.size() == 1 ? 7 : digits);
}

} // namespace camscope
