#include "scenes/render/rasterizer.h"

#include "core/model/level/level.h"

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

using Lanes = std::array<double, 4>;

/// A vertex in pixels. Its depth and detail are interpolated linearly on screen.
struct Corner {
    double x = 0;
    double y = 0;
    double depth = 0;
    Lanes detail{};
};

/// A quantity that varies evenly over a triangle.
struct Ramp {
    double atOrigin = 0;
    double perX = 0;
    double perY = 0;

    double at(double x, double y) const { return atOrigin + perX * x + perY * y; }
};

class Raster {
public:
    Raster(const QImage& glyphs, QSize size)
        : m_glyphs(glyphs), m_image(size, QImage::Format_RGB32),
          m_depths(static_cast<std::size_t>(size.width()) * static_cast<std::size_t>(size.height()), 1.0F) {
        if (m_image.isNull())
            throw std::bad_alloc();
        m_image.fill(QColor(backgroundColour));
    }

    QImage take() { return std::move(m_image); }

    void draw(const BatchRecipe& recipe, const std::array<Vertex, 3>& triangle) {
        fill(triangle, recipe, [&](QRgb& pixel, const auto& detailAt) {
            const std::array<float, 4>& own = triangle.front().detail;
            const double cover = recipe.shader == BatchRecipe::Shader::Flat
                                     ? 1
                                     : coverOf(recipe.shader, {detailAt(0), detailAt(1), own[2], own[3]});
            pixel = blended(pixel, triangle.front().colour, cover);
            return true;
        });
    }

    /// What is kept of the level, or else what is cut away.
    void draw(const LevelDraw& draw, bool isGhost) {
        const Level& level = *draw.level;
        for (const std::uint32_t index : isGhost ? draw.ghostChunks : draw.chunks) {
            const Level::Chunk& chunk = level.chunks()[index];
            for (const Level::Corners& corners : level.triangles().subspan(chunk.first, chunk.count)) {
                std::array<QVector3D, 3> places;
                std::ranges::transform(corners, places.begin(), [&](std::uint32_t corner) {
                    const auto [x, y, z] = level.vertices()[corner];
                    return draw.toView.map(QVector3D(x, y, z));
                });
                drawFace(draw, places, isGhost);
            }
        }
    }

private:
    void drawFace(const LevelDraw& draw, const std::array<QVector3D, 3>& places, bool isGhost) {
        std::array<Vertex, 3> triangle;
        std::ranges::transform(places, triangle.begin(), [&](QVector3D place) {
            const QVector4D clip = draw.toClip * QVector4D(place, 1);
            return Vertex{{clip.x(), clip.y(), clip.z(), clip.w()}, {place.x(), place.y(), place.z(), 1}, {}};
        });
        // Scaled up first, as Qt takes a short vector for none.
        const QVector3D normal =
            QVector3D::normal((places[1] - places[0]) * 1e3F, (places[2] - places[0]) * 1e3F);
        fill(triangle, {.isOpaque = !isGhost}, [&](QRgb& pixel, const auto& detailAt) {
            const auto along = [&](int axis) { return static_cast<float>(detailAt(axis) / detailAt(3)); };
            const QVector3D place(along(0), along(1), along(2));
            if ((draw.radius > 0 && draw.isCutAway(place, normal)) != isGhost)
                return false;
            const QVector3D shade = draw.shadeAt(place, normal) * 255;
            const auto byte = [&](int channel) {
                return static_cast<std::uint8_t>(qBound(0.0F, shade[channel] + 0.5F, 255.0F));
            };
            pixel = blended(pixel, {byte(0), byte(1), byte(2)}, isGhost ? LevelDraw::ghostOpacity : 1);
            return true;
        });
    }

    /// `shade` is given each pixel that passes the depth test, and says whether it drew it. It can ask for
    /// each lane of the detail over w, which is the detail itself for lines and glyphs.
    template <class Shade>
    void fill(const std::array<Vertex, 3>& triangle, const BatchRecipe& recipe, const Shade& shade) {
        // What is behind the near plane is cut off, which leaves at most four corners.
        const auto ahead = [](const Vertex& v) { return double{v.clip[2]} + double{v.clip[3]}; };
        std::array<Corner, 4> corners;
        std::size_t count = 0;
        for (std::size_t i = 0; i < triangle.size(); ++i) {
            const Vertex& from = triangle[i];
            const Vertex& to = triangle[(i + 1) % triangle.size()];
            if (!std::ranges::all_of(from.clip, [](float lane) { return std::isfinite(lane); }))
                return;
            if (ahead(from) >= 0)
                corners.at(count++) = cornerBetween(from, to, 0);
            if ((ahead(from) >= 0) != (ahead(to) >= 0))
                corners.at(count++) = cornerBetween(from, to, ahead(from) / (ahead(from) - ahead(to)));
        }
        for (std::size_t i = 2; i < count; ++i)
            scan({corners[0], corners[i - 1], corners[i]}, recipe, shade);
    }

    Corner cornerBetween(const Vertex& from, const Vertex& to, double share) const {
        Lanes clip{};
        Lanes detail{};
        for (std::size_t i = 0; i < clip.size(); ++i) {
            clip[i] = std::lerp(double{from.clip[i]}, double{to.clip[i]}, share);
            detail[i] = std::lerp(double{from.detail[i]}, double{to.detail[i]}, share);
        }
        for (double& lane : detail)
            lane /= clip[3];
        return {(1 + clip[0] / clip[3]) * m_image.width() / 2, (1 - clip[1] / clip[3]) * m_image.height() / 2,
                clip[2] / clip[3], detail};
    }

    /// The first pixel whose middle is at or past `edge`. Triangles that share an edge thus share no pixel.
    static int firstPixelFrom(double edge, int limit) {
        return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, static_cast<double>(limit)));
    }

    template <class Shade>
    void scan(std::array<Corner, 3> corners, const BatchRecipe& recipe, const Shade& shade) {
        const auto [a, b, c] = corners;
        const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        if (!std::isnormal(area))
            return;
        const auto ramp = [area, a = a, b = b, c = c](double atA, double atB, double atC) {
            const double perX = ((atB - atA) * (c.y - a.y) - (atC - atA) * (b.y - a.y)) / area;
            const double perY = ((atC - atA) * (b.x - a.x) - (atB - atA) * (c.x - a.x)) / area;
            return Ramp{atA - perX * a.x - perY * a.y, perX, perY};
        };
        const Ramp depth = ramp(a.depth, b.depth, c.depth);
        std::array<Ramp, 4> details;
        for (std::size_t lane = 0; lane < details.size(); ++lane)
            details[lane] = ramp(a.detail[lane], b.detail[lane], c.detail[lane]);

        std::ranges::sort(corners, {}, &Corner::y);
        const auto& [top, middle, bottom] = corners;
        const auto across = [](const Corner& from, const Corner& to, double y) {
            return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        };
        const int width = m_image.width();
        const int endRow = firstPixelFrom(bottom.y, m_image.height());
        for (int row = firstPixelFrom(top.y, m_image.height()); row < endRow; ++row) {
            const double y = row + 0.5;
            const double one = across(top, bottom, y);
            const double other = y < middle.y ? across(top, middle, y) : across(middle, bottom, y);
            auto* pixels = reinterpret_cast<QRgb*>(m_image.scanLine(row));
            float* depths = &m_depths[static_cast<std::size_t>(row) * static_cast<std::size_t>(width)];
            const int end = firstPixelFrom(std::max(one, other), width);
            for (int column = firstPixelFrom(std::min(one, other), width); column < end; ++column) {
                const double x = column + 0.5;
                const auto here = static_cast<float>(depth.at(x, y));
                if (passes(recipe.depthTest, here, depths[column]) &&
                    shade(pixels[column], [&](int lane) { return details[lane].at(x, y); }) &&
                    recipe.isOpaque)
                    depths[column] = here;
            }
        }
    }

    static bool passes(BatchRecipe::DepthTest test, float depth, float stored) {
        switch (test) {
        case BatchRecipe::DepthTest::Nearer:
            return depth < stored;
        case BatchRecipe::DepthTest::NoFarther:
            return depth <= stored;
        case BatchRecipe::DepthTest::Farther:
            return depth > stored && depth <= 1;
        case BatchRecipe::DepthTest::None:
            break;
        }
        return true;
    }

    /// What line.frag and glyph.frag work out, from the same `detail`.
    double coverOf(BatchRecipe::Shader shader, const Lanes& detail) const {
        if (shader == BatchRecipe::Shader::Line) {
            const auto [along, aside, halfWidth, period] = detail;
            const bool isGap = period > 0 && along / period - std::floor(along / period) > 0.6;
            return isGap ? 0 : std::clamp(halfWidth + 0.5 - std::abs(aside), 0.0, 1.0);
        }
        if (detail[2] == 1)
            return 1;
        const QPoint texel(static_cast<int>(detail[0]), static_cast<int>(detail[1]));
        return m_glyphs.valid(texel) ? qAlpha(m_glyphs.pixel(texel)) / 255.0 : 0;
    }

    static QRgb blended(QRgb under, Rgba colour, double cover) {
        const auto alpha = static_cast<int>(colour.alpha * cover);
        const auto mix = [alpha](int old, int added) {
            return (old * (255 - alpha) + added * alpha + 127) / 255;
        };
        return qRgb(mix(qRed(under), colour.red), mix(qGreen(under), colour.green),
                    mix(qBlue(under), colour.blue));
    }

    const QImage& m_glyphs;
    QImage m_image;
    std::vector<float> m_depths;
};

} // namespace

QImage rasterize(const DrawList& list, const QImage& glyphs, QSize size) {
    Raster raster(glyphs, size);
    for (std::size_t batch = 0; batch < batchCount; ++batch) {
        for (const LevelDraw& level : list.levels) {
            if (const auto kind = static_cast<Batch>(batch); kind == Batch::Solids || kind == Batch::Tints)
                raster.draw(level, kind == Batch::Tints);
        }
        const std::vector<Vertex>& vertices = list.batches[batch];
        for (std::size_t i = 2; i < vertices.size(); i += 3)
            raster.draw(batchRecipes[batch], {vertices[i - 2], vertices[i - 1], vertices[i]});
    }
    return raster.take();
}

} // namespace camscope
