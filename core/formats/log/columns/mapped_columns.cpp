#include "core/formats/log/columns/mapped_columns.h"

#include "core/base/text.h"
#include "core/formats/log/cells/hex_reading.h"
#include "core/formats/log/columns/column_names.h"
#include "core/model/camera/logged_camera.h"

#include <fmt/core.h>

#include <algorithm>

namespace camscope {
namespace {

using Content = ColumnBuilder::Content;
using Names = std::vector<std::string>;

/// What becomes of one of the file's columns.
struct Role {
    std::string name;
    bool isCamera = false;
    bool isScaled = false;
    std::optional<Content> stated{}; ///< By the map.
};

Names namesOf(const Header& header) {
    Names names = header.names;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i].empty())
            names[i] = fmt::format("column_{}", i + 1);
    }
    return names;
}

/// In the order of logged::cameraColumns, and then the fov.
Names cameraOf(const Mapping& mapping) {
    Names names(mapping.eye.begin(), mapping.eye.end());
    names.insert(names.end(), mapping.lookAt.begin(), mapping.lookAt.end());
    names.push_back(mapping.fov);
    return names;
}

bool hasCamera(const Mapping& mapping) {
    return std::ranges::count(mapping.eye, "") + std::ranges::count(mapping.lookAt, "") == 0;
}

/// One --map serves both files of a comparison, so it gives way to a file that plainly does not need it.
Mapping chooseMapping(const std::optional<Mapping>& asked, std::optional<Orientation> stated,
                      const Names& header, std::size_t headerLine, Names& warnings) {
    Mapping own{.orientation = stated.value_or(Orientation{})};
    if (!asked)
        return own;
    const bool opensAlone = hasCamera(withUsualNames(own, header));
    Names wanted = cameraOf(*asked);
    wanted.push_back(asked->frame);
    const auto missing = std::ranges::find_if(
        wanted, [&](const std::string& name) { return !name.empty() && !findName(header, name); });
    if (missing == wanted.end())
        return *asked;
    if (!opensAlone) {
        const std::vector<std::string_view> offered(header.begin(), header.end());
        failAt(headerLine, fmt::format("the mapping's column {} is not in the header; did you mean {}?",
                                       inQuotes(*missing), inQuotes(nearestName(*missing, offered))));
    }
    warnings.push_back("the mapping is not used, as there is no column " + inQuotes(*missing));
    return own;
}

void nameCamera(const Mapping& mapping, const Names& header, std::size_t headerLine, const Table& table,
                std::vector<Role>& roles) {
    const Names camera = cameraOf(mapping);
    for (std::size_t part = 0; part < camera.size(); ++part) {
        const auto column = findName(header, camera[part]);
        if (!column)
            continue;
        if (roles[*column].isCamera || column == table.frameColumn())
            failAt(headerLine, *column, "the mapping uses " + inQuotes(camera[part]) + " twice");
        const bool isPlace = part < logged::cameraColumns.size();
        roles[*column] = {std::string(isPlace ? logged::cameraColumns.at(part) : "fov"), true, isPlace};
    }
}

void makeNamesUnique(std::vector<Role>& roles, std::optional<std::size_t> frameColumn) {
    std::map<std::string, int> uses{{"frame", 1}};
    for (const Role& role : roles) {
        if (role.isCamera)
            uses[role.name] = 1;
    }
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (roles[i].isCamera || i == frameColumn)
            continue;
        for (int use = ++uses[roles[i].name]; use > 1; use = ++uses[roles[i].name])
            roles[i].name += fmt::format("_{}", use);
    }
}

std::vector<Role> rolesOf(const Mapping& mapping, const Names& header, std::size_t headerLine,
                          const Table& table) {
    std::vector<Role> roles;
    for (const std::string& name : header)
        roles.push_back({cleanName(name)});
    if (hasCamera(mapping)) {
        for (const TripleColumns& triple : triplesIn(header)) {
            for (std::size_t axis = 0; axis < triple.columns.size(); ++axis)
                roles[triple.columns.at(axis)] = {triple.name + '.' + "xyz"[axis], false, true};
        }
        nameCamera(mapping, header, headerLine, table, roles);
    }
    makeNamesUnique(roles, table.frameColumn());
    // One map serves both files of a comparison, so it may name a column that this one lacks.
    for (const auto& [name, isInteger] : mapping.isInteger) {
        if (const auto column = findName(header, name))
            roles[*column].stated = isInteger ? Content::Integers : Content::Reals;
    }
    return roles;
}

Content contentOf(const Role& role, const ColumnBuilder& builder) {
    if (role.stated)
        return *role.stated;
    if (role.isCamera || (role.isScaled && !builder.firstText()))
        return Content::Coordinates;
    return namesBitPattern(role.name) ? Content::BitPattern : Content::Unknown;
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

void addColumns(Table& table, const Header& header, const std::vector<Role>& roles, double scale,
                RowTable& lines, Names& warnings) {
    Names guessed;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        ColumnBuilder& builder = table.columns()[i];
        if (i == table.frameColumn() || (header.names[i].empty() && builder.isEmpty()))
            continue;
        const Role& role = roles[i];
        const Content content = contentOf(role, builder);
        if (const auto misfit = builder.misfitFor(content)) {
            failAt(misfit->line, i,
                   fmt::format("{}: {} is not a {}", role.name, inQuotes(misfit->text),
                               content == Content::Integers ? "whole number" : "number"));
        }
        const Column column = builder.column(role.name, content);
        const bool isScaled = role.isScaled && scale != 1 && column.type() != ValueType::Text;
        lines.columns.push_back(isScaled ? dividedBy(column, scale) : column);
        if (builder.hasFloatBits() && !role.stated)
            guessed.push_back(role.name);
    }
    if (!guessed.empty())
        warnings.push_back("hex is read as the bits of floats in " + listOfNames(guessed) +
                           "; a map's \"types\" can say otherwise");
}

void describe(const Mapping& mapping, SourceInfo& source) {
    source.summary = "The camera is shown as the log has it; no rig is run.";
    source.properties.push_back({"Eye", listOfNames(mapping.eye)});
    source.properties.push_back({"Look-at", listOfNames(mapping.lookAt)});
    source.properties.push_back(
        {"Fov", mapping.fov.empty() ? "not logged, and so an estimate" : inQuotes(mapping.fov)});
    source.properties.push_back({"Axes", fmt::format("{} is up, {}-handed", nameOf(mapping.orientation.up),
                                                     nameOf(mapping.orientation.handedness))});
    if (mapping.scale != 1)
        source.properties.push_back(
            {"Scale", fmt::format("each x, y and z is divided by {}", mapping.scale)});
}

} // namespace

MappedColumns::MappedColumns(const Header& header, const MappingChoice& choice,
                             std::optional<Orientation> stated) {
    const Names names = namesOf(header);
    m_key = headerKey(names);
    m_mapping = chooseMapping(choice.given || !choice.remembered ? choice.given : choice.remembered(m_key),
                              stated, names, header.line, m_warnings);
    m_frameColumn = m_mapping.frame.empty() ? usualFrameColumn(names) : findName(names, m_mapping.frame);
}

Table::Rules MappedColumns::rules(const RowReader& /*rows*/) {
    return {[](std::size_t /*column*/) { return ColumnBuilder(); }};
}

LogPreview MappedColumns::name(Table& table, const Header& header, RowTable& lines,
                               SourceInfo& source) const {
    LogPreview preview{namesOf(header), m_key, table.firstRows(), {}, {}};
    const Names& names = preview.header;
    Mapping& mapping = preview.mapping = withUsualNames(m_mapping, names);
    mapping.frame = m_frameColumn ? names[*m_frameColumn] : "";

    std::ranges::copy(m_warnings, std::back_inserter(source.warnings));
    const std::vector<Role> roles = rolesOf(mapping, names, header.line, table);
    addColumns(table, header, roles, mapping.scale, lines, source.warnings);
    if (const auto column = findName(names, mapping.camera); column && column != m_frameColumn)
        lines.cameraColumn = roles[*column].name;
    if (hasCamera(mapping)) {
        describe(mapping, source);
    } else {
        source.summary = "No camera is recognised among the log's columns.";
        source.warnings.emplace_back("no eye and look-at are recognised; name their columns with --map FILE");
    }

    for (const ColumnBuilder& builder : table.columns())
        preview.holdsText.push_back(builder.firstText().has_value());
    for (Names& row : preview.rows)
        row.resize(names.size());
    return preview;
}

} // namespace camscope
