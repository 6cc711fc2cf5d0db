#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace camscope {

struct Rgba {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;
};

/// Already projected, so that drawing and picking share one projection.
struct Vertex {
    std::array<float, 4> clip{};
    std::array<float, 4> detail{}; ///< The batch's shader says what this holds.
    Rgba colour;
};

/// A picture takes one draw call for each of these, in this order, however many shapes it has.
enum class Batch : std::uint8_t { Solids, Tints, HiddenLines, Lines, FlatLines, Glyphs };

constexpr std::size_t batchCount = 6;

/// Triangles, by Batch.
using Batches = std::array<std::vector<Vertex>, batchCount>;

} // namespace camscope
