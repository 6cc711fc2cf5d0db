#include "camscope/formats/trace_reader.h"

#include "camscope/model/error.h"
#include "camscope/model/text.h"
#include "camscope/rigs/registry.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

std::string_view unquoted(std::string_view cell) {
    cell = trimmed(cell);
    const bool isQuoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
    return isQuoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

void splitCells(std::string_view line, std::vector<std::string_view>& cells) {
    cells.clear();
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.find(',', start), line.size());
        cells.push_back(unquoted(line.substr(start, end - start)));
        start = end + 1;
    }
}

/// What follows `keyword`, if `comment` begins with it.
std::optional<std::string_view> after(std::string_view comment, std::string_view keyword) {
    if (!equalIgnoringCase(comment.substr(0, keyword.size()), keyword))
        return std::nullopt;
    return trimmed(comment.substr(keyword.size()));
}

/// A "#" line that means something. Anything looser, such as "# set up by hand", is a comment.
struct Directive {
    enum class Kind : std::uint8_t { Rig, Tolerance, Set, At };

    Kind kind;
    std::string text;
    std::size_t line = 0;
};

std::optional<Directive> directiveIn(std::string_view comment) {
    const auto isAssignment = [](std::string_view text) {
        const std::size_t equals = text.find('=');
        return equals != std::string_view::npos &&
               trimmed(text.substr(0, equals)).find(' ') == std::string_view::npos;
    };
    if (const auto text = after(comment, "rig:"))
        return Directive{Directive::Kind::Rig, std::string(*text)};
    if (const auto text = after(comment, "tolerance:"))
        return Directive{Directive::Kind::Tolerance, std::string(*text)};
    if (const auto text = after(comment, "set "); text && isAssignment(*text))
        return Directive{Directive::Kind::Set, std::string(*text)};
    if (const auto text = after(comment, "at ")) {
        const std::size_t colon = text->find(':');
        if (colon != std::string_view::npos && parseFrames(text->substr(0, colon)) &&
            isAssignment(text->substr(colon + 1)))
            return Directive{Directive::Kind::At, std::string(*text)};
    }
    return std::nullopt;
}

double parseTolerance(std::string_view text) {
    const double tolerance = parseNumber<double>(text).value_or(-1);
    if (!std::isfinite(tolerance) || tolerance < 0)
        throw Error("the tolerance must be a number that is 0 or more, not " + inQuotes(text));
    return tolerance;
}

class TraceReader {
public:
    explicit TraceReader(InputFile& file) : m_file(file) {}

    Recording read() && {
        if (m_file.peek(byteOrderMark.size()) == byteOrderMark)
            m_file.skip(byteOrderMark.size());
        if (!nextRow())
            throw Error("has no header row: it is not a trace or a Slippi replay");
        if (std::ranges::count(m_cells, "frame") == 0) {
            fail("not a trace or a Slippi replay: a trace's header row is separated by commas and has a "
                 "'frame' column");
        }
        applyDirectives();
        readHeader();
        while (nextRow())
            readRow();
        return finish();
    }

private:
    struct Track {
        std::size_t index;
        const Field* field;
        std::vector<std::uint32_t> cells;
    };

    /// A column for a slot that the pool does not have. The error waits for the frame that first uses it.
    struct Excess {
        std::size_t index;
        std::string message;
    };

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("line {}: {}", m_line, cause));
    }

    [[noreturn]] void failAt(std::size_t column, std::string_view cause) const {
        throw Error(fmt::format("line {}, column {}: {}", m_line, column + 1, cause));
    }

    std::optional<std::string_view> nextLine() {
        ++m_line;
        try {
            return m_file.readLine();
        } catch (const Error& error) {
            fail(error.what());
        }
    }

    /// Splits the next line that is neither blank nor a comment into `m_cells`.
    bool nextRow() {
        while (auto line = nextLine()) {
            m_lineIsWhole = line->ends_with('\n');
            const std::string_view text = trimmed(line->substr(0, line->size() - (m_lineIsWhole ? 1 : 0)));
            if (text.starts_with('#')) {
                noteComment(trimmed(text.substr(1)));
            } else if (!text.empty()) {
                splitCells(text, m_cells);
                return true;
            }
        }
        return false;
    }

    void noteComment(std::string_view comment) {
        auto directive = directiveIn(comment);
        if (!directive)
            return;
        if (m_columnCount > 0)
            fail(inQuotes(comment) + " must come before the header row");
        directive->line = m_line;
        m_directives.push_back(std::move(*directive));
    }

    void applyDirectives() {
        // The rig may be named last, but the other lines are read by its fields.
        std::ranges::sort(m_directives, {}, [](const Directive& d) { return std::pair(d.kind, d.line); });
        if (m_directives.empty() || m_directives.front().kind != Directive::Kind::Rig)
            fail("no rig is named before the header row; add a line such as '# rig: match'");
        for (const Directive& directive : m_directives)
            within(fmt::format("line {}", directive.line), [&] { apply(directive); });
    }

    void apply(const Directive& directive) {
        switch (directive.kind) {
        case Directive::Kind::Rig: {
            const Rig* rig = &requireRig(directive.text);
            if (m_recording.rig != nullptr && m_recording.rig != rig)
                throw Error("a second rig is named");
            m_recording.rig = rig;
            break;
        }
        case Directive::Kind::Tolerance:
            m_recording.tolerance = parseTolerance(directive.text);
            break;
        case Directive::Kind::Set: {
            const Edit setting = parseSetting(m_recording.rig->schema(), directive.text);
            m_recording.set(setting.field, setting.value);
            break;
        }
        case Directive::Kind::At:
            m_recording.script.push_back(parseEdit(m_recording.rig->schema(), directive.text));
            break;
        }
    }

    void readHeader() {
        if (m_cells.size() > maxColumnCount)
            fail(fmt::format("{} columns are more than the limit of {}", m_cells.size(), maxColumnCount));
        m_columnCount = m_cells.size();
        m_headerLine = m_line;
        for (std::size_t i = 0; i < m_cells.size(); ++i) {
            try {
                readName(i);
            } catch (const Error& error) {
                if (!m_recording.rig->schema().isBeyondPool(m_cells[i]))
                    failAt(i, error.what());
                m_excess.push_back({i, error.what()});
            }
        }
    }

    void readName(std::size_t index) {
        const std::string_view name = m_cells[index];
        if (name.empty())
            throw Error("the column has no name");
        if (std::ranges::find(m_cells, name) - m_cells.begin() != static_cast<std::ptrdiff_t>(index))
            throw Error(inQuotes(name) + " is a column twice");
        if (name == "frame") {
            m_frameColumn = index;
            return;
        }

        const Field& field = m_recording.rig->schema().require(name);
        if (field.kind == FieldKind::Parameter && (!field.perFrame || name != field.columnName())) {
            throw Error(fmt::format("{0} is a parameter: give it as '# set {0} = VALUE'{1}", field.name,
                                    field.perFrame ? " or as the column " + field.columnName() : ""));
        }
        if (field.kind == FieldKind::Input &&
            std::ranges::count(m_recording.settings, field.id, &Setting::field) > 0)
            throw Error(field.name + " is both a column and a '# set' line; keep one of them");
        m_tracks.push_back({index, &field, {}});
    }

    void readRow() {
        const FrameIndex frame = m_recording.frameCount;
        if (m_cells.size() != m_columnCount)
            fail(fmt::format("the row has {} cells but the header has {}{}", m_cells.size(), m_columnCount,
                             m_lineIsWhole ? "" : "; the file seems to be cut off"));
        if (frame == maxFrameCount)
            fail(fmt::format("more than the limit of {} frames", maxFrameCount));
        if (parseValue(m_cells[m_frameColumn], ValueType::Integer) != Value::ofInteger(frame)) {
            failAt(m_frameColumn, fmt::format("expected frame {}, not {}; frames count up from 0", frame,
                                              inQuotes(m_cells[m_frameColumn])));
        }
        for (const Excess& excess : m_excess) {
            if (m_cells[excess.index] != "0")
                failAt(excess.index, fmt::format("frame {}: {}", frame, excess.message));
        }

        for (Track& track : m_tracks) {
            try {
                // Recorded state is whatever was logged, NaN included: finding that is what `check` is for.
                const Field& field = *track.field;
                const std::string_view cell = m_cells[track.index];
                track.cells.push_back(
                    (field.kind == FieldKind::State ? field.read(cell) : field.parse(cell)).bits());
            } catch (const Error& error) {
                failAt(track.index, fmt::format("frame {}: {}", frame, error.what()));
            }
        }
        ++m_recording.frameCount;
    }

    Recording finish() {
        m_line = m_headerLine;
        if (!m_excess.empty())
            failAt(m_excess.front().index, m_excess.front().message);
        if (m_recording.frameCount == 0)
            fail("no frames follow the header row");
        for (Track& track : m_tracks) {
            track.cells.shrink_to_fit();
            m_recording.columns.emplace_back(track.field->columnName(), track.field->type,
                                             std::move(track.cells));
        }
        m_recording.source.summary = "The rig is run over this trace's inputs.";
        return std::move(m_recording);
    }

    InputFile& m_file;
    Recording m_recording;
    std::vector<Directive> m_directives;
    std::vector<Track> m_tracks;
    std::vector<Excess> m_excess;
    std::vector<std::string_view> m_cells;
    std::size_t m_line = 0;
    std::size_t m_headerLine = 0;
    std::size_t m_columnCount = 0;
    std::size_t m_frameColumn = 0;
    bool m_lineIsWhole = true;
};

} // namespace

Recording readTrace(InputFile& file) {
    return TraceReader(file).read();
}

} // namespace camscope
