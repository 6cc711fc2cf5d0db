#include "core/formats/log/columns/mapped_columns.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/log/cells/float_bits.h"
#include "core/formats/log/cells/hex_reading.h"
#include "core/formats/log/cells/time_stamp.h"
#include "core/formats/log/columns/column_names.h"
#include "core/formats/log/columns/describe_camera.h"
#include "core/formats/log/columns/usual_names.h"
#include "core/model/camera/pose.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace camscope {
namespace {

using Content = ColumnBuilder::Content;
using Names = std::vector<std::string>;

/// The file's own, but where the map gives another.
Names namesOf(const Header& header, const Mapping& mapping = {}) {
    Names names = header.names;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i].empty())
            names[i] = fmt::format("column_{}", i + 1);
    }
    const Names own = names;
    for (const auto& [name, newName] : mapping.newNames) {
        if (const auto column = findName(own, name);
            column && !newName.empty() && std::ranges::count(names, newName) == 0)
            names[*column] = newName;
    }
    return names;
}

Names columnsNamedBy(const Mapping& mapping) {
    Names names;
    for (const auto& entry : mapping.layout.columns)
        std::ranges::copy(entry.second, std::back_inserter(names));
    names.push_back(mapping.frame);
    std::erase(names, "");
    return names;
}

/// One --map serves both files of a comparison, so it gives way to a file that plainly does not need it.
Mapping chooseMapping(const Mapping& asked, const Header& header, Names& warnings) {
    const Names names = namesOf(header, asked);
    std::set<std::size_t> used;
    for (const std::string& name : columnsNamedBy(asked)) {
        const std::optional<std::size_t> column = findName(names, name);
        if (column && !used.insert(*column).second)
            failAt(header.line, *column, "the mapping uses " + inQuotes(name) + " twice");
        if (column)
            continue;
        const CameraLayout own = withUsualNames({}, namesOf(header));
        if (!directionOf(own) && !awaitsConvention(own)) {
            const std::vector<std::string_view> offered(names.begin(), names.end());
            failAt(header.line, fmt::format("the mapping's column {} is not in the header; did you mean {}?",
                                            inQuotes(name), inQuotes(nearestName(name, offered))));
        }
        warnings.push_back("the mapping is not used, as there is no column " + inQuotes(name));
        return {};
    }
    return asked;
}

/// For the columns that must hold numbers, our name for each.
std::map<std::string, std::string> numericColumns(const CameraLayout& layout, const CameraLayout& stated) {
    using enum CameraPart;
    std::map<std::string, std::string> numeric;
    for (const auto& [part, names] : layout.columns) {
        const bool isNeeded = part == Eye || part == LookAt || part == Forward || part == Fov ||
                              part == Quaternion || (part == rotationOf(layout) && !layout.has(LookAt)) ||
                              (stated.has(part) && part != Time);
        for (std::size_t i = 0; isNeeded && layout.has(Eye) && i < names.size(); ++i)
            numeric[names[i]] = infoOf(part).columnName(i);
    }
    return numeric;
}

/// In floats if they hold every quotient, as with most fixed point, and otherwise in doubles.
Column dividedBy(const Column& column, double scale) {
    const auto isWord = [](std::uint64_t bits) { return bits <= UINT32_MAX; };
    // Fixed point is signed, however it was printed.
    const bool wraps = column.type() == ValueType::Int64 && std::ranges::all_of(column.wideCells(), isWord);
    int exponent = 0;
    const bool isPowerOfTwo = std::frexp(scale, &exponent) == 0.5;
    GrowingColumn quotients(column.name(), ValueType::Double);
    bool fitsFloats = true;
    for (FrameIndex row = 0; row < column.size(); ++row) {
        Value value = wraps ? Value::ofInteger(column[row].asInteger()) : column[row];
        if (value.type() == ValueType::Double && isPrintOfFloat(value.number(), column.notationAt(row)))
            value = value.narrowedTo(ValueType::Float);
        // Every way of printing a float must give the same quotient: 123.45 / 100 is 1.2345.
        const double quotient =
            (isPowerOfTwo ? value.number() : writtenNumber(value, Notation::None)) / scale;
        fitsFloats = fitsFloats && (static_cast<float>(quotient) == quotient || std::isnan(quotient));
        if (column.isGap(row))
            quotients.appendGap();
        else
            quotients.append(Value::ofDouble(quotient).wideBits());
    }
    return quotients.snapshot().narrowedTo(fitsFloats ? ValueType::Float : ValueType::Double);
}

/// Turns a table's cells into columns, which keep the file's names until rename().
class LogColumns {
public:
    LogColumns(Table& table, const Header& header, const Mapping& mapping, Names& warnings)
        : m_mapping(mapping), m_names(namesOf(header, mapping)),
          m_usual(withUsualNames(mapping.layout, m_names)) {
        if (m_usual.has(CameraPart::Eye)) {
            for (const TripleColumns& triple : triplesIn(m_names)) {
                for (std::size_t axis = 0; axis < triple.columns.size(); ++axis)
                    m_coordinates[m_names[triple.columns.at(axis)]] = triple.name + '.' + "xyz"[axis];
            }
        }
        build(table, header, warnings);
        readFloatBits(warnings);
    }

    std::vector<Column> columns;

    /// The column of stamps that was made a clock of nanoseconds, if the camera has no other.
    std::optional<std::string> readStamps() {
        const bool isStated = m_mapping.layout.has(CameraPart::Time);
        for (Column& column : columns) {
            const bool isCandidate = m_usual.has(CameraPart::Time)
                                         ? m_usual.columns[CameraPart::Time].front() == column.name()
                                         : !m_mapping.layout.rate;
            if (!isCandidate || column.type() != ValueType::Text)
                continue;
            if (std::optional<Column> stamps = stampsIn(column))
                return (column = std::move(*stamps)).name();
            if (isStated)
                throw Error("the time " + inQuotes(column.name()) +
                            " must be numbers, or stamps such as 2025-03-14T10:20:31.1");
        }
        return std::nullopt;
    }

    void scale(const CameraLayout& layout) {
        std::set<std::string> scaled;
        for (const auto& entry : m_coordinates)
            scaled.insert(entry.first);
        for (const auto& [part, names] : layout.columns) {
            for (const std::string& name : names) {
                if (infoOf(part).isPlace())
                    scaled.insert(name);
                else if (part != CameraPart::Forward && part != CameraPart::Up)
                    scaled.erase(name);
            }
        }
        for (Column& column : columns) {
            if (m_mapping.scale != 1 && scaled.contains(column.name()) && column.type() != ValueType::Text)
                column = dividedBy(column, m_mapping.scale);
        }
    }

    /// Gives the columns their final names, and returns each by the one that it had.
    std::map<std::string, std::string> rename(const CameraLayout& layout) {
        std::map<std::string, std::string> newNames = namesOfParts(layout);
        std::map<std::string, int> uses{{"frame", 1}};
        for (const auto& entry : newNames)
            uses[entry.second] = 1;
        for (Column& column : columns) {
            const auto coordinate = m_coordinates.find(column.name());
            const auto [entry, isNew] = newNames.try_emplace(column.name(), coordinate != m_coordinates.end()
                                                                                ? coordinate->second
                                                                                : cleanName(column.name()));
            std::string& name = entry->second;
            for (int use = isNew ? ++uses[name] : 1; use > 1; use = ++uses[name])
                name += fmt::format("_{}", use);
            column = column.renamed(name);
        }
        return newNames;
    }

private:
    Content contentOf(const std::string& name, const ColumnBuilder& builder, bool isNumeric) const {
        if (const std::optional<ColumnType> stated = statedTypeOf(m_mapping, name))
            return stated == ColumnType::Float ? Content::Reals : Content::Integers;
        if (isNumeric || (m_coordinates.contains(name) && !builder.firstText()))
            return Content::Coordinates;
        return namesBitPattern(cleanName(name)) ? Content::BitPattern : Content::Unknown;
    }

    void build(Table& table, const Header& header, Names& warnings) {
        const std::map<std::string, std::string> numeric = numericColumns(m_usual, m_mapping.layout);
        Names guessed;
        for (std::size_t i = 0; i < m_names.size(); ++i) {
            ColumnBuilder& builder = table.columns()[i];
            if (i == table.frameColumn() || (header.names[i].empty() && builder.isEmpty()))
                continue;
            const std::string& name = m_names[i];
            const auto part = numeric.find(name);
            const Content content = contentOf(name, builder, part != numeric.end());
            const std::string shown = part != numeric.end() ? part->second : cleanName(name);
            if (const auto misfit = builder.misfitFor(content)) {
                failAt(misfit->line, i,
                       fmt::format("{}: {} is not a {}", shown, inQuotes(misfit->text),
                                   content == Content::Integers ? "whole number" : "number"));
            }
            columns.push_back(builder.column(name, content));
            if (builder.hasFloatBits() && !statedTypeOf(m_mapping, name))
                guessed.push_back(shown);
        }
        if (!guessed.empty())
            warnings.push_back("hex is read as the bits of floats in " + listOfNames(guessed) +
                               "; a map's \"types\" can say otherwise");
    }

    /// No world is a thousand million units away on each axis, so such an eye is printed as its bits.
    bool isEyeInBits() const {
        if (!m_usual.has(CameraPart::Eye) || m_mapping.scale != 1)
            return false;
        std::set<std::optional<bool>> verdicts;
        for (const std::string& name : m_usual.columns.at(CameraPart::Eye)) {
            const Column* column = findColumn(columns, name);
            verdicts.insert(column == nullptr || isReal(column->type()) ? false
                                                                        : looksLikeFloatBits(*column));
        }
        return verdicts.contains(true) && !verdicts.contains(false);
    }

    void readFloatBits(Names& warnings) {
        const bool isLikely = isEyeInBits();
        const std::map<std::string, std::string> numeric = numericColumns(m_usual, m_mapping.layout);
        Names guessed;
        for (Column& column : columns) {
            const std::optional<ColumnType> stated = statedTypeOf(m_mapping, column.name());
            const bool isGuessed =
                isLikely && !stated &&
                (m_coordinates.contains(column.name()) || numeric.contains(column.name())) &&
                looksLikeFloatBits(column).value_or(true);
            if (isGuessed)
                guessed.push_back(column.name());
            if (isGuessed || stated == ColumnType::FloatBits)
                column = within(inQuotes(column.name()), [&] { return floatsWithBitsOf(column); });
        }
        if (!guessed.empty())
            warnings.push_back("integers are read as the bits of floats in " + listOfNames(guessed) +
                               "; a map's \"types\" can say so of others, or say otherwise");
    }

    /// A part keeps a name by which it would be found again, and otherwise takes ours.
    std::map<std::string, std::string> namesOfParts(const CameraLayout& layout) const {
        using enum CameraPart;
        const CameraLayout usual = withUsualNames({}, m_names);
        std::map<std::string, std::string> newNames;
        for (const auto& [part, names] : layout.columns) {
            const bool isUsual = usual.has(part) && usual.columns.at(part) == names;
            const bool isAlwaysOurs = part == Eye || part == LookAt || part == Forward || part == Up ||
                                      part == Matrix ||
                                      (part == Fov && fovAxisIn(names.front()) != FovAxis::Horizontal) ||
                                      (part == Subject && !m_coordinates.contains(names.front()));
            for (std::size_t i = 0; layout.has(Eye) && (isAlwaysOurs || !isUsual) && i < names.size(); ++i)
                newNames[names[i]] = infoOf(part).columnName(i);
        }
        return newNames;
    }

    const Mapping& m_mapping;
    Names m_names;
    CameraLayout m_usual;
    std::map<std::string, std::string> m_coordinates; ///< Each x, y and z, with our spelling of it.
};

CameraLayout renamed(CameraLayout layout, const Names& header,
                     const std::map<std::string, std::string>& newNames) {
    for (auto& entry : layout.columns) {
        for (std::string& name : entry.second)
            name = newNames.at(name);
    }
    for (auto& [name, labels] : std::exchange(layout.labels, {})) {
        const std::optional<std::size_t> column = findName(header, name);
        if (const auto found = column ? newNames.find(header[*column]) : newNames.end();
            found != newNames.end())
            layout.labels[found->second] = std::move(labels);
    }
    return layout;
}

} // namespace

MappedColumns::MappedColumns(const Header& header, const MappingChoice& choice, const CameraLayout& stated)
    : m_key(headerKey(namesOf(header))) {
    const std::optional<Mapping> asked =
        choice.given || !choice.remembered ? choice.given : choice.remembered(m_key);
    if (asked)
        m_mapping = chooseMapping(*asked, header, m_warnings);
    // What was answered once for such a header does not outweigh what is said now.
    if (!choice.given && (stated.convention || choice.convention || header.convention))
        m_mapping.layout.convention.reset();

    CameraLayout& layout = m_mapping.layout;
    m_conventionReason = layout.convention   ? "as you chose"
                         : stated.convention ? "as the file says"
                         : choice.convention ? "as --convention says"
                                             : "since the file has " + inQuotes(header.conventionSign);
    layout = withFallback(withFallback(layout, stated),
                          {.convention = choice.convention ? choice.convention : header.convention});

    const Names names = namesOf(header, m_mapping);
    m_frameColumn = m_mapping.frame.empty() ? usualFrameColumn(names) : findName(names, m_mapping.frame);
    // STROOP's name for the frame. Any other timer would not count up from the first column.
    if (!m_frameColumn && header.startsWithCounter && squashed(names.front()) == "timer")
        m_frameColumn = 0;
}

Table::Rules MappedColumns::rules(const RowReader& /*rows*/) {
    return {[](std::size_t /*column*/) { return ColumnBuilder(); }};
}

MappedColumns::Named MappedColumns::name(Table& table, const Header& header, RowTable& lines,
                                         SourceInfo& source) const {
    std::ranges::copy(m_warnings, std::back_inserter(source.warnings));
    const Names names = namesOf(header, m_mapping);
    LogColumns log(table, header, m_mapping, source.warnings);
    CameraLayout stated = m_mapping.layout;
    if (const std::optional<std::string> stamps = log.readStamps()) {
        stated.columns[CameraPart::Time] = {*stamps};
        stated.secondsPerTick = 1e-9;
    }
    Names unnamed;
    for (const std::string& name : names) {
        if (findColumn(log.columns, name) != nullptr &&
            (header.isMissing || header.positional.contains(name)))
            unnamed.push_back(name);
    }
    const FoundCamera found = findCamera(log.columns, stated, unnamed);
    log.scale(found.layout);
    const std::map<std::string, std::string> newNames = log.rename(found.layout);
    lines.columns = std::move(log.columns);
    if (const auto column = findName(names, m_mapping.camera); column && newNames.contains(names[*column]))
        lines.cameraColumn = newNames.at(names[*column]);

    if (found.layout.has(CameraPart::Eye)) {
        describeCamera(found, m_conventionReason, source);
        if (m_mapping.scale != 1)
            source.properties.push_back(
                {"Scale", fmt::format("each x, y and z is divided by {}", m_mapping.scale)});
    } else {
        source.summary = "No camera is recognised among the log's columns.";
        source.warnings.emplace_back(noCameraWarning);
    }

    LogPreview preview{names,
                       m_key,
                       table.firstRows(),
                       {},
                       m_mapping,
                       found.layout,
                       !found.layout.has(CameraPart::Eye) ||
                           (!directionOf(found.layout) && !awaitsConvention(found.layout) &&
                            hasSpareVector(found.layout, names))};
    preview.mapping.frame = table.frameColumn() ? names[table.frameColumn().value_or(0)] : "";
    for (const ColumnBuilder& builder : table.columns())
        preview.holdsText.push_back(builder.firstText().has_value());
    for (Names& row : preview.rows)
        row.resize(names.size());
    return {std::move(preview), renamed(found.layout, names, newNames)};
}

} // namespace camscope
