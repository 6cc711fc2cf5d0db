#include "core/formats/log/mapped_columns.h"

#include "core/base/text.h"
#include "core/formats/log/column_names.h"
#include "core/rigs/log/rig.h"

#include <fmt/core.h>

#include <algorithm>

namespace camscope {
namespace {

using Caveat = ColumnBuilder::Caveat;
using Names = std::vector<std::string>;

constexpr std::array<std::pair<Caveat, std::string_view>, 3> caveatTexts{
    {{Caveat::Rounded, "numbers are rounded to 32-bit floats, which cannot hold all their digits, in "},
     {Caveat::Wrapped, "numbers from 2147483648 up keep their 32 bits, and so show as negative, in "},
     {Caveat::FloatBits, "hex is read as the bits of floats in "}}};

/// What becomes of one of the file's columns.
struct Role {
    std::string name;
    bool isCamera = false;
    bool isScaled = false;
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
        if (roles[*column].isCamera || column == table.frameColumn)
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
    makeNamesUnique(roles, table.frameColumn);
    return roles;
}

void addColumns(Table& table, const Header& header, const std::vector<Role>& roles, double scale,
                Recording& recording) {
    std::map<Caveat, Names> caveats;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        ColumnBuilder& builder = table.columns[i];
        if (const auto& bad = builder.unreadable()) {
            const std::string cause = inQuotes(bad->text) + " is not a number that 32 bits can hold";
            if (roles[i].isCamera)
                failAt(bad->line, i, fmt::format("{}: {}", roles[i].name, cause));
            table.warnings.push_back(fmt::format("line {}, column {}: {}, so {} is left out", bad->line,
                                                 i + 1, cause, inQuotes(roles[i].name)));
        } else if (i != table.frameColumn && !(header.names[i].empty() && builder.isEmpty())) {
            recording.columns.push_back(
                builder.finish(roles[i].name, table.frames, roles[i].isScaled ? scale : 1));
            caveats[builder.caveat()].push_back(roles[i].name);
        }
    }
    for (const auto& [caveat, text] : caveatTexts) {
        if (caveats.contains(caveat))
            table.warnings.push_back(std::string(text) + listOfNames(caveats[caveat]));
    }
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

Table readMappedColumns(RowReader& rows, const MappingChoice& choice, std::optional<Orientation> stated,
                        Recording& recording, LogPreview& preview) {
    const Header& header = rows.header();
    Names names = namesOf(header);
    preview.key = headerKey(names);
    Names warnings;
    Mapping mapping =
        chooseMapping(choice.given || !choice.remembered ? choice.given : choice.remembered(preview.key),
                      stated, names, header.line, warnings);

    const auto frameColumn = mapping.frame.empty() ? usualFrameColumn(names) : findName(names, mapping.frame);
    Table table = readTable(rows, {frameColumn, [](std::size_t /*column*/) { return ColumnBuilder(); }});
    std::ranges::move(warnings, std::back_inserter(table.warnings));
    names = namesOf(header);
    mapping = withUsualNames(std::move(mapping), names);
    mapping.frame = frameColumn ? names[*frameColumn] : "";

    addColumns(table, header, rolesOf(mapping, names, header.line, table), mapping.scale, recording);
    recording.frameCount = table.frames.frameCount();
    logged::attachRig(recording, mapping.orientation);
    if (hasCamera(mapping)) {
        describe(mapping, recording.source);
    } else {
        recording.source.summary = "No camera is recognised among the log's columns.";
        table.warnings.emplace_back("no eye and look-at are recognised; name their columns with --map FILE");
    }

    for (const ColumnBuilder& builder : table.columns)
        preview.holdsText.push_back(builder.unreadable().has_value());
    preview.rows = std::move(table.firstRows);
    for (Names& row : preview.rows)
        row.resize(names.size());
    preview.header = std::move(names);
    preview.mapping = std::move(mapping);
    return table;
}

} // namespace camscope
