#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/level/level_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <istream>
#include <tiny_obj_loader.h>

namespace camscope {
namespace {

/// Cutting a polygon into triangles takes time that grows with the square of this.
constexpr std::size_t maxFaceCorners = 1024;

/// Hands the library a file's lines, each once it is checked. Left to itself, the library reads "nan" as 0,
/// drops a face with a wrong index, and has no limit.
class CheckedObjLines : public std::streambuf {
public:
    explicit CheckedObjLines(InputFile& file) : m_file(file) {
        if (file.peek(3) == "\xEF\xBB\xBF")
            file.skip(3);
    }

    /// A face may come before its vertices, so this must wait for the end.
    void requireIndicesInRange() const {
        if (m_highestIndex > m_vertices)
            throw Error(fmt::format("line {}: there is no vertex {}; the file has {}", m_highestIndexLine,
                                    m_highestIndex, m_vertices));
    }

protected:
    int_type underflow() override {
        if (m_file.peek(1).empty())
            return traits_type::eof();
        m_line.clear();
        try {
            while (appendLine() && m_line.ends_with('\\'))
                m_line.back() = ' ';
            m_line.resize(std::min(m_line.find('#'), m_line.size()));
            check(m_line);
        } catch (const Error& error) {
            throw error.within(fmt::format("line {}", m_lineNumber));
        }
        m_line += '\n';
        setg(m_line.data(), m_line.data(), m_line.data() + m_line.size());
        return traits_type::to_int_type(m_line.front());
    }

private:
    /// False if the file ends with it.
    bool appendLine() {
        ++m_lineNumber;
        for (std::string_view piece; !(piece = m_file.peek(128)).empty(); m_file.skip(piece.size())) {
            const auto end = static_cast<std::size_t>(
                std::ranges::find_if(piece, [](char c) { return c == '\n' || c == '\r'; }) - piece.begin());
            m_line += piece.substr(0, end);
            if (m_line.size() > InputFile::maxLineBytes)
                throw Error("it is past the limit of 1 MiB a line");
            if (end < piece.size()) {
                m_file.skip(end);
                m_file.skip(m_file.peek(2) == "\r\n" ? 2 : 1);
                return true;
            }
        }
        return false;
    }

    static std::string_view takeWord(std::string_view& text) {
        const auto isSpace = [](char c) { return c == ' ' || c == '\t'; };
        const std::string_view::iterator first = std::ranges::find_if_not(text, isSpace);
        const std::string_view word(first, std::find_if(first, text.end(), isSpace));
        text = {word.end(), text.end()};
        return word;
    }

    void check(std::string_view line) {
        const std::string_view keyword = takeWord(line);
        if (keyword == "v")
            checkVertex(line);
        else if (keyword == "f")
            checkFace(line);
        else if (keyword != "o" && keyword != "g" && keyword != "vt" && keyword != "vn")
            m_line.clear();
        requireLevelSize(m_triangles, static_cast<std::size_t>(m_vertices));
    }

    void checkVertex(std::string_view line) {
        ++m_vertices;
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = takeWord(line);
            if (word.empty())
                throw Error("a vertex needs three numbers");
            if (!std::isfinite(parseNumber<double>(word.substr(word.starts_with('+') ? 1 : 0)).value_or(NAN)))
                throw Error(fmt::format("a vertex has {}, which is not a finite number{}", inQuotes(word),
                                        word.find(',') != std::string_view::npos
                                            ? "; export it with decimal points, not commas"
                                            : ""));
        }
    }

    void checkFace(std::string_view line) {
        std::size_t corners = 0;
        for (std::string_view word; !(word = takeWord(line)).empty(); ++corners) {
            const auto index = parseNumber<std::int32_t>(word.substr(0, word.find('/')));
            if (!index || *index == 0 || *index < -m_vertices)
                throw Error(fmt::format("there is no vertex {}", inQuotes(word)));
            if (*index > m_highestIndex) {
                m_highestIndex = *index;
                m_highestIndexLine = m_lineNumber;
            }
        }
        if (corners < 3 || corners > maxFaceCorners)
            throw Error(
                fmt::format("a face needs from 3 to {} corners, and has {}", maxFaceCorners, corners));
        m_triangles += corners - 2;
    }

    InputFile& m_file;
    std::string m_line;
    std::size_t m_lineNumber = 0;
    std::size_t m_triangles = 0;
    std::int32_t m_vertices = 0;
    std::int32_t m_highestIndex = 0;
    std::size_t m_highestIndexLine = 0;
};

} // namespace

Mesh readObjMesh(InputFile& file) {
    CheckedObjLines lines(file);
    std::istream stream(&lines);
    stream.exceptions(std::ios::badbit); // Or else the stream would swallow what the checks throw.
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warning, &error, &stream, nullptr, true, false))
        throw Error("not an OBJ file that can be read: " + printable(error.substr(0, error.find('\n'))));
    lines.requireIndicesInRange();

    Mesh mesh;
    const std::vector<double>& numbers = attributes.vertices;
    mesh.vertices.reserve(numbers.size() / 3);
    for (std::size_t i = 2; i < numbers.size(); i += 3)
        mesh.vertices.push_back({numbers[i - 2], numbers[i - 1], numbers[i]});
    for (const tinyobj::shape_t& shape : shapes) {
        const auto part = static_cast<std::uint32_t>(mesh.parts.size());
        const auto cornerAt = [&](std::size_t i) {
            return static_cast<std::uint32_t>(shape.mesh.indices[i].vertex_index);
        };
        mesh.parts.emplace_back(ShortText(trimmed(shape.name)).text());
        for (std::size_t i = 2; i < shape.mesh.indices.size(); i += 3)
            mesh.faces.push_back({{cornerAt(i - 2), cornerAt(i - 1), cornerAt(i)}, part});
    }
    return mesh;
}

} // namespace camscope
