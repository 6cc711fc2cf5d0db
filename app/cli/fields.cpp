#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/rigs/registry.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace camscope {
namespace {

/// The groups to list. The pool's first slot stands for all of them.
std::vector<const Group*> listedGroups(const Schema& schema) {
    std::vector<const Group*> groups;
    for (const Group& group : schema.groups()) {
        if (group.slot.value_or(0) == 0)
            groups.push_back(&group);
    }
    return groups;
}

std::string titleOf(const Group& group) {
    return group.slot ? group.title.substr(0, group.title.size() - 1) + 'N' : group.title;
}

std::string headingOf(const Schema& schema, const Group& group) {
    return titleOf(group) + (group.slot ? fmt::format(" (0 to {})", schema.pool().slots.size() - 1) : "");
}

std::string kindOf(const Field& field) {
    return field.derived ? "derived" : std::string(nameOf(field.kind));
}

std::string defaultOf(const Schema& schema, const Field& field) {
    if (field.follows)
        return schema[*field.follows].name;
    return field.derived ? "" : toText(field.defaultValue);
}

std::string helpOf(const Field& field) {
    std::string text(field.help);
    for (const Choice& choice : field.choices)
        text +=
            fmt::format("{} {} {}", &choice == field.choices.data() ? "." : ";", choice.value, choice.label);
    if (field.type != ValueType::Flag && field.choices.empty() && !field.domain.describe().empty())
        text += fmt::format(" ({})", field.domain.describe());
    return text;
}

Json jsonOf(const Schema& schema, const Field& field) {
    const auto textOrNull = [](std::string_view text) { return text.empty() ? Json() : Json(text); };
    const auto limit = [](double number) { return std::isfinite(number) ? Json(number) : Json(); };
    Json choices = Json::array();
    for (const Choice& choice : field.choices)
        choices.push_back({{"value", choice.value}, {"label", choice.label}});
    return {{"name", schema.patternOf(field)},
            {"game_name", textOrNull(field.gameName)},
            {"location", textOrNull(field.location)},
            {"group", titleOf(schema[field.group])},
            {"kind", nameOf(field.kind)},
            {"type", nameOf(field.type)},
            {"unit", textOrNull(field.unit)},
            {"default", field.derived || field.follows ? Json() : toJson(field.defaultValue)},
            {"min", limit(field.domain.low)},
            {"max", limit(field.domain.high)},
            {"choices", choices},
            {"editable", field.editable()},
            {"per_frame", field.perFrame},
            {"help", field.help}};
}

Json jsonOf(const Rig& rig) {
    const Schema& schema = rig.schema();
    Json fields = Json::array();
    for (const Group* group : listedGroups(schema)) {
        for (const FieldId field : group->fields)
            fields.push_back(jsonOf(schema, schema[field]));
    }
    return {{"rig", rig.info().name}, {"slot_count", schema.pool().slots.size()}, {"fields", fields}};
}

std::string textOf(const Rig& rig) {
    const Schema& schema = rig.schema();
    std::string text = fmt::format("{}\n", rig.info().title);
    for (const Group* group : listedGroups(schema)) {
        text += fmt::format("\n{}\n", headingOf(schema, *group));
        for (const FieldId id : group->fields) {
            const Field& field = schema[id];
            text += fmt::format("  {:<31} {:<9} {:<5} {:>10} {:<8} {}{}\n", schema.patternOf(field),
                                kindOf(field), nameOf(field.type), defaultOf(schema, field), field.unit,
                                helpOf(field),
                                field.gameName.empty() ? "" : fmt::format(" [{}]", field.gameName));
        }
    }
    return text;
}

std::string markdownOf(const Rig& rig) {
    const Schema& schema = rig.schema();
    std::string text;
    for (const Group* group : listedGroups(schema)) {
        text += fmt::format("### {}\n\n| Field | Kind | Type | Default | Unit | In the game | Meaning "
                            "|\n|---|---|---|---|---|---|---|\n",
                            headingOf(schema, *group));
        std::string_view lastHelp;
        for (const FieldId id : group->fields) {
            const Field& field = schema[id];
            const bool isSameAsAbove = std::exchange(lastHelp, field.help) == field.help;
            text += fmt::format("| `{}` | {} | {} | {} | {} | {}{} | {} |\n", schema.patternOf(field),
                                kindOf(field), nameOf(field.type), defaultOf(schema, field), field.unit,
                                field.gameName.empty() ? "" : fmt::format("`{}` ", field.gameName),
                                field.location, isSameAsAbove ? "″" : helpOf(field));
        }
        text += '\n';
    }
    return text;
}

} // namespace

ExitStatus printFields(const std::string& rigName, OutputForm form) {
    const Rig& rig = requireRig(rigName);
    if (form == OutputForm::JsonObject)
        printJson(jsonOf(rig));
    else
        printText(form == OutputForm::Markdown ? markdownOf(rig) : textOf(rig));
    return ExitStatus::Fine;
}

} // namespace camscope
