#include "camscope/model/recording.h"
#include "core/base/text.h"
#include "core/formats/profile/reader.h"
#include "core/model/camera/logged_camera.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace camscope {

std::string nameInSlot(std::string_view name, std::uint32_t slot) {
    const std::size_t at = ('.' + std::string(name) + '.').find(".N.");
    if (at == std::string::npos)
        return std::string(name);
    return fmt::format("{}{}{}", name.substr(0, at), slot, name.substr(at + 1));
}

namespace profiles {
namespace {

constexpr std::size_t maxFields = logged::maxFieldCount;
constexpr std::size_t maxCollections = 64;
constexpr std::size_t maxNameLength = 200;

/// "eye.{x,y}" gives "eye.x" and "eye.y".
std::vector<std::string> namesIn(const Node& node) {
    const std::string text = node.text();
    if (text.size() > maxNameLength)
        node.fail(fmt::format("longer than the limit of {} characters", maxNameLength));
    const std::size_t open = text.find('{');
    if (open == std::string::npos)
        return {text};
    const std::size_t close = text.find('}', open);
    if (close == std::string::npos)
        node.fail("the '{' has no '}'");
    std::vector<std::string> names;
    for (std::size_t start = open + 1; start <= close;) {
        const std::size_t end = std::min(text.find(',', start), close);
        names.push_back(text.substr(0, open).append(trimmed(text.substr(start, end - start))) +
                        text.substr(close + 1));
        start = end + 1;
    }
    return names;
}

/// It becomes a column's name, which must not break a trace or be a spreadsheet's formula.
void requirePlain(const std::string& name) {
    const auto isStart = [](char c) { return isLetter(c) || c == '_'; };
    const auto isPart = [&](char c) { return isStart(c) || isDigit(c) || c == '.'; };
    if (name.empty() || !isStart(name.front()) || !std::ranges::all_of(name, isPart))
        throw Error(inQuotes(name) + " must begin with a letter, and hold only letters, digits, '_' and '.'");
    if (name == "frame")
        throw Error("'frame' is the name of a trace's first column; choose another");
}

/// Gives `field` its kind, and with a rig also that rig's name and type for it.
void identify(ProfileField& field, const Rig* rig) {
    if (rig == nullptr) {
        requirePlain(field.name);
        field.kind = field.name.starts_with("in.") ? FieldKind::Input : FieldKind::State;
        return;
    }
    const Field& own = rig->schema().require(field.name);
    if (field.isPresence && own.type != ValueType::Flag)
        throw Error(own.name + " is not a flag");
    if ((own.type == ValueType::Float) != (field.type == StoredType::F32)) {
        throw Error(fmt::format("{} is {} in the rig, so its type must {}be f32", own.name,
                                own.type == ValueType::Float ? "a float" : "a whole number",
                                own.type == ValueType::Float ? "" : "not "));
    }
    field.name = own.name;
    field.kind = own.kind;
    field.valueType = own.type;
    field.id = own.id;
}

} // namespace

void Reader::requireField(const std::string& name, ValueType ifUnmapped) {
    if (m_profile.rig != nullptr) {
        m_profile.rig->schema().require(name);
        return;
    }
    requirePlain(name);
    if (!name.starts_with("in."))
        throw Error(inQuotes(name) + " is no input: with no rig, a name in braces must begin with 'in.'");
    if (!m_fieldsByName.contains(name))
        m_profile.unmappedInputs.emplace(name, ifUnmapped);
    if (m_profile.fields.size() + m_profile.unmappedInputs.size() > maxFields)
        throw Error(fmt::format("more fields than the limit of {}", maxFields));
}

void Reader::addField(const Node& nameNode, ProfileField field, const std::string& plus) {
    within(nameNode.key(), [&] { identify(field, m_profile.rig); });
    const std::size_t index = m_fieldsByName.emplace(field.name, m_fieldsByName.size()).first->second;
    // Fields that replace others take time to read too, so they have a looser limit of their own.
    if (m_fieldsByName.size() > maxFields || ++m_fieldsRead > 8 * maxFields)
        nameNode.fail(fmt::format("more fields than the limit of {}", maxFields));
    m_profile.fields.resize(m_fieldsByName.size());
    m_profile.fields[index] = std::move(field);
    m_addends.erase(index);
    if (!plus.empty())
        m_addends.emplace(index, plus);
}

/// All of an entry but its names.
ProfileField Reader::readStorage(const Node& entry, Allowed allowed) {
    ProfileField field;
    field.key = entry.key();
    field.isComputed = entry.find("value").has_value();
    field.address = formula(entry[field.isComputed ? "value" : "address"], allowed);
    field.type = storedTypeIn(entry["type"]);
    field.valueType = field.type == StoredType::F32 ? ValueType::Float : ValueType::Integer;
    field.when = formula(entry.find("when"), allowed);
    field.readableWhen = formula(entry.find("readable_when"), allowed);
    field.readOnly = entry.flagAt("read_only") || field.isComputed;
    field.ticks = entry.flagAt("ticks");
    const std::uint32_t bits = 8 * sizeOf(field.type);
    if (const auto mask = entry.find("mask")) {
        if (field.type == StoredType::F32)
            mask->fail("a float cannot have a mask");
        field.mask = constant(*mask, 1, 0xFFFFFFFF >> (32 - bits));
        if (std::has_single_bit(field.mask))
            field.shift = static_cast<std::uint32_t>(std::countr_zero(field.mask));
    }
    if (const auto shift = entry.find("shift"))
        field.shift = constant(*shift, 0, static_cast<std::uint32_t>(std::countr_zero(field.mask)));

    return field;
}

void Reader::readWatch(const Node& entry) {
    constexpr std::size_t maxWatches = 64;
    entry.allowOnly({"name", "address", "value", "type", "mask", "shift", "when"});
    ProfileField field = readStorage(entry, {});
    field.readOnly = true;
    for (const std::string& name : namesIn(entry["name"])) {
        within(entry["name"].key(), [&] { requirePlain(name); });
        field.name = std::string(watchPrefix) + name;
        std::ranges::transform(field.name, field.name.begin(), lowerCase);
        std::erase_if(m_profile.watches, [&](const ProfileField& old) { return old.name == field.name; });
        if (m_profile.watches.size() == maxWatches)
            entry.fail(fmt::format("more watch fields than the limit of {}", maxWatches));
        m_profile.watches.push_back(field);
        field.address = field.address.plus(sizeOf(field.type));
    }
}

void Reader::readField(const Node& entry, std::optional<std::size_t> collection) {
    entry.allowOnly({"name", "address", "value", "type", "step", "mask", "shift", "when", "readable_when",
                     "ticks", "plus", "read_only"});
    const std::vector<std::string> names = namesIn(entry["name"]);
    ProfileField field = readStorage(entry, {.item = collection.has_value()});
    field.collection = collection;
    const Formula address = field.address;

    const auto step = entry.find("step");
    const std::uint32_t stepBytes = step ? constant(*step) : sizeOf(field.type);
    const auto plus = entry.find("plus");
    const std::vector<std::string> addends = plus ? namesIn(*plus) : std::vector<std::string>(1);
    if (addends.size() != 1 && addends.size() != names.size())
        entry["plus"].fail("must name one field, or as many as \"name\" does");

    const Collection* owner = collection ? &m_profile.collections[*collection] : nullptr;
    if (owner != nullptr && nameInSlot(names.front(), 0) == names.front())
        entry["name"].fail("in an array or a list, a name needs an N, as in \"subject.N.state\"");
    const std::uint32_t first = owner != nullptr ? owner->first : 0;
    for (field.slot = first; field.slot < first + (owner != nullptr ? owner->count : 1); ++field.slot) {
        for (std::uint32_t i = 0; i < names.size(); ++i) {
            const std::string& addend = addends[i % addends.size()];
            field.name = owner != nullptr ? nameInSlot(names[i], field.slot) : names[i];
            field.address = address.plus(i * stepBytes);
            addField(entry["name"], field, nameInSlot(addend, field.slot));
        }
    }
}

void Reader::readCollection(const Layers& entry, bool isList) {
    for (const Node& layer : entry.nodes) {
        if (isList) {
            layer.allowOnly({"name", "count", "first", "fields", "base", "stride", "present", "on_create",
                             "on_remove", "head", "next", "tail", "previous"});
        } else {
            layer.allowOnly({"name", "count", "first", "fields", "base", "stride", "present", "on_create",
                             "on_remove", "length_at", "length_type"});
        }
    }
    Collection collection;
    collection.key = entry.nodes.back().key();
    collection.name = entry["name"].text();
    collection.count = constant(entry["count"], 1, maxFields);
    if (const auto first = entry.find("first"))
        collection.first = constant(*first, 0, 1'000'000);
    if (!isList || entry.find("base")) {
        collection.base = formula(entry["base"]);
        collection.stride = constant(entry["stride"], 1);
    }
    collection.lengthAt = formula(entry.find("length_at"));
    if (const auto type = entry.find("length_type"))
        collection.lengthType = storedTypeIn(*type);
    if (isList) {
        const auto previous = entry.find("previous");
        collection.links = {formula(entry["head"]), constant(entry["next"]), formula(entry.find("tail")),
                            previous ? std::optional(constant(*previous)) : std::nullopt};
    }
    const std::size_t index = m_profile.collections.size();
    m_profile.collections.push_back(collection);
    m_collections.push_back(entry);

    const auto present = entry.find("present");
    for (const Node& name : present ? present->items() : std::vector<Node>()) {
        if (nameInSlot(name.text(), 0) == name.text())
            name.fail("needs an N, as in \"subject.N.present\"");
        ProfileField field;
        field.key = name.key();
        field.collection = index;
        field.isPresence = true;
        for (field.slot = collection.first; field.slot < collection.first + collection.count; ++field.slot) {
            field.name = nameInSlot(name.text(), field.slot);
            addField(name, field, {});
        }
    }
    for (const Node& field : entry.joined("fields"))
        readField(field, index);
}

void Reader::linkSums() {
    for (const auto& [index, name] : m_addends) {
        ProfileField& field = m_profile.fields[index];
        const auto addend = m_fieldsByName.find(name);
        if (addend == m_fieldsByName.end())
            throw Error(field.key + ".plus: the profile has no field " + inQuotes(name));
        if (field.type != StoredType::F32 || m_profile.fields[addend->second].type != StoredType::F32)
            throw Error(field.key + ".plus: both fields must be f32");
        if (m_addends.contains(addend->second))
            throw Error(field.key + ".plus: " + inQuotes(name) + " is itself a sum");
        field.plus = addend->second;
    }
}

void Reader::readLayout() {
    for (const Node& field : m_top.joined("fields"))
        readField(field, std::nullopt);
    for (const std::string_view kind : {"arrays", "lists"}) {
        std::vector<Layers> entries;
        for (const Node& node : m_top.joined(kind)) {
            const auto same = std::ranges::find(entries, node["name"].text(),
                                                [](const Layers& entry) { return entry["name"].text(); });
            (same != entries.end() ? *same : entries.emplace_back()).nodes.push_back(node);
            if (entries.size() > maxCollections)
                node.fail(fmt::format("more {} than the limit of {}", kind, maxCollections));
        }
        for (const Layers& entry : entries)
            readCollection(entry, kind == "lists");
    }
    for (const Node& watch : m_top.joined("watch"))
        readWatch(watch);
    if (m_profile.fields.empty())
        throw Error("fields: a profile needs at least one");
    linkSums();
}

} // namespace profiles
} // namespace camscope
