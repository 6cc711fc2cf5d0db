#pragma once

#include "camscope/base/error.h"

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace camscope::profiles {

/// A JSON value in a profile, with its key. Reading it as the wrong type throws an Error that names the key.
class Node {
public:
    using Keys = std::initializer_list<std::string_view>;

    /// `prefix` goes before every key. Paths are relative to `folder`.
    static Node parse(std::string_view text, std::string prefix, std::filesystem::path folder);

    std::string key() const;
    const std::filesystem::path& folder() const;

    [[noreturn]] void fail(const std::string& cause) const;

    bool isNull() const;
    bool isText() const;
    bool isNumber() const;
    bool isList() const;

    std::string text() const;
    double number() const;
    bool flag() const;
    std::string json() const;

    /// The place of the text among `names`.
    std::size_t choice(std::span<const std::string_view> names) const;

    /// A list's items. Any other value counts as a list of one.
    std::vector<Node> items() const;
    std::vector<std::pair<std::string, Node>> members() const;

    /// Refuses any other key but "note", and suggests the nearest.
    void allowOnly(std::span<const std::string_view> keys) const;
    void allowOnly(Keys keys) const { allowOnly(std::span(keys.begin(), keys.size())); }

    /// A null counts as absent.
    std::optional<Node> find(std::string_view name) const;
    Node operator[](std::string_view name) const;
    bool mentions(std::string_view name) const;

    std::string textAt(std::string_view name) const; ///< Empty if it is absent.
    bool flagAt(std::string_view name) const;        ///< False if it is absent.
    std::vector<Node> itemsAt(std::string_view name) const;

private:
    struct Document;

    Node(std::shared_ptr<const Document> document, const nlohmann::json& value, std::string path)
        : m_document(std::move(document)), m_value(&value), m_path(std::move(path)) {}

    Node member(std::string_view name, const nlohmann::json& value) const;
    const nlohmann::json& object() const;

    std::shared_ptr<const Document> m_document;
    const nlohmann::json* m_value;
    std::string m_path;
};

/// A stack of JSON objects in which later ones override earlier ones, as a profile overrides those that it
/// includes.
struct Layers {
    std::vector<Node> nodes;

    /// Each layer's value for `name`, since the last that was null.
    std::vector<Node> all(std::string_view name) const;

    std::optional<Node> find(std::string_view name) const;
    Node operator[](std::string_view name) const;

    /// The lists under `name`, one after another.
    std::vector<Node> joined(std::string_view name) const;

    /// The members of the objects under `name`, but for those that are replaced or removed.
    std::vector<std::pair<std::string, Node>> merged(std::string_view name) const;
};

} // namespace camscope::profiles
