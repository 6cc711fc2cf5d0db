#include "core/formats/profile/node.h"

#include "core/base/size_limits.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace camscope::profiles {
namespace {

using Json = nlohmann::json;

Json parseJson(std::string_view text) {
    requireShallow(text);
    try {
        return Json::parse(text, nullptr, true, true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw Error("not a profile: " + printable(message.substr(message.find(' ') + 1, 200)));
    }
}

} // namespace

struct Node::Document {
    Json root;
    std::string prefix;
    std::filesystem::path folder;
};

Node Node::parse(std::string_view text, std::string prefix, std::filesystem::path folder) {
    const auto document =
        std::make_shared<const Document>(Document{parseJson(text), std::move(prefix), std::move(folder)});
    if (!document->root.is_object())
        throw Error("a profile must be a JSON object");
    return {document, document->root, {}};
}

std::string Node::key() const {
    return m_document->prefix + m_path;
}

const std::filesystem::path& Node::folder() const {
    return m_document->folder;
}

void Node::fail(const std::string& cause) const {
    throw Error(key() + (m_path.empty() ? "" : ": ") + cause);
}

bool Node::isNull() const {
    return m_value->is_null();
}

bool Node::isText() const {
    return m_value->is_string();
}

bool Node::isList() const {
    return m_value->is_array();
}

bool Node::isNumber() const {
    return m_value->is_number();
}

std::string Node::text() const {
    if (!isText())
        fail("must be text in quotes");
    return m_value->get<std::string>();
}

double Node::number() const {
    if (!isNumber())
        fail("must be a number");
    return m_value->get<double>();
}

std::string Node::json() const {
    return m_value->dump();
}

bool Node::flag() const {
    if (!m_value->is_boolean())
        fail("must be true or false");
    return m_value->get<bool>();
}

std::size_t Node::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) {
        const std::vector<std::string> known(names.begin(), names.end());
        fail(inQuotes(text()) + " is none of " + listOf(known, known.size()));
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::vector<Node> Node::items() const {
    if (!m_value->is_array())
        return {*this};
    std::vector<Node> items;
    for (const Json& item : *m_value)
        items.push_back({m_document, item, fmt::format("{}[{}]", m_path, items.size())});
    return items;
}

const Json& Node::object() const {
    if (!m_value->is_object())
        fail("must be an object in braces");
    return *m_value;
}

Node Node::member(std::string_view name, const Json& value) const {
    return {m_document, value, (m_path.empty() ? "" : m_path + '.') + printable(name.substr(0, 80))};
}

std::vector<std::pair<std::string, Node>> Node::members() const {
    std::vector<std::pair<std::string, Node>> members;
    for (const auto& item : object().items()) {
        if (item.key() != "note")
            members.emplace_back(item.key(), member(item.key(), item.value()));
    }
    return members;
}

void Node::allowOnly(std::span<const std::string_view> keys) const {
    for (const auto& [name, node] : members()) {
        if (std::ranges::find(keys, name) == keys.end())
            node.fail("unknown key; did you mean " + inQuotes(nearestName(name, keys)) + '?');
    }
}

std::optional<Node> Node::find(std::string_view name) const {
    const auto found = object().find(name);
    if (found == m_value->end() || found->is_null())
        return std::nullopt;
    return member(name, *found);
}

Node Node::operator[](std::string_view name) const {
    if (auto found = find(name))
        return *found;
    fail("the key " + inQuotes(name) + " is missing");
}

bool Node::mentions(std::string_view name) const {
    return object().contains(name);
}

std::string Node::textAt(std::string_view name) const {
    const auto found = find(name);
    return found ? found->text() : std::string();
}

bool Node::flagAt(std::string_view name) const {
    const auto found = find(name);
    return found && found->flag();
}

std::vector<Node> Node::itemsAt(std::string_view name) const {
    const auto found = find(name);
    return found ? found->items() : std::vector<Node>();
}

std::vector<Node> Layers::all(std::string_view name) const {
    std::vector<Node> values;
    for (const Node& layer : nodes) {
        if (const auto value = layer.find(name))
            values.push_back(*value);
        else if (layer.mentions(name))
            values.clear();
    }
    return values;
}

std::optional<Node> Layers::find(std::string_view name) const {
    const std::vector<Node> values = all(name);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

Node Layers::operator[](std::string_view name) const {
    const auto value = find(name);
    return value ? *value : nodes.back()[name];
}

std::vector<Node> Layers::joined(std::string_view name) const {
    std::vector<Node> items;
    for (const Node& list : all(name))
        std::ranges::move(list.items(), std::back_inserter(items));
    return items;
}

std::vector<std::pair<std::string, Node>> Layers::merged(std::string_view name) const {
    std::map<std::string, Node> members;
    for (const Node& object : all(name)) {
        for (const auto& [key, node] : object.members()) {
            members.erase(key);
            if (!node.isNull())
                members.emplace(key, node);
        }
    }
    return {members.begin(), members.end()};
}

} // namespace camscope::profiles
