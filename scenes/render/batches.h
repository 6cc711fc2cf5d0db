#pragma once

#include "scenes/render/level_draw.h"

#include <array>
#include <cstdint>
#include <vector>

namespace camscope {

/// As 0xRRGGBB: what is behind a scene, and what is round a picture that does not fill its view.
constexpr std::uint32_t backgroundColour = 0x12151A;
constexpr std::uint32_t letterboxColour = 0x08090C;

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

/// How a batch is drawn, by OpenGL for a view and by rasterize() for a picture.
struct BatchRecipe {
    enum class Shader : std::uint8_t { Flat, Line, Glyph };
    enum class DepthTest : std::uint8_t { Nearer, NoFarther, Farther, None };

    Shader shader = Shader::Flat;
    DepthTest depthTest = DepthTest::Nearer;
    bool isOpaque = false; ///< Only then does it write the depth.
};

constexpr std::array<BatchRecipe, batchCount> batchRecipes{{
    {BatchRecipe::Shader::Flat, BatchRecipe::DepthTest::Nearer, true},
    {BatchRecipe::Shader::Flat, BatchRecipe::DepthTest::Nearer},
    {BatchRecipe::Shader::Line, BatchRecipe::DepthTest::Farther},
    {BatchRecipe::Shader::Line, BatchRecipe::DepthTest::NoFarther},
    {BatchRecipe::Shader::Line, BatchRecipe::DepthTest::None},
    {BatchRecipe::Shader::Glyph, BatchRecipe::DepthTest::None},
}};

/// Triangles, by Batch.
using Batches = std::array<std::vector<Vertex>, batchCount>;

/// All that a back end draws. The levels come first, and what is cut out of them follows the solids.
struct DrawList {
    std::vector<LevelDraw> levels;
    Batches batches;
};

} // namespace camscope
