#pragma once

#include "core/formats/profile/node.h"
#include "core/formats/profile/profile.h"

namespace camscope::profiles {

/// What a formula may use besides numbers, symbols and memory.
struct Allowed {
    bool item = false;
    bool fields = false;
    bool arguments = false;
};

/// Reads the parts of a profile that are made of formulas. The profile's console and rig must be set.
class Reader {
public:
    /// Reads the heap, the blocks and the symbols.
    Reader(const Layers& top, Profile& profile);

    Formula formula(const Node& node, Allowed allowed = {});
    std::optional<Formula> formula(const std::optional<Node>& node, Allowed allowed = {});
    std::uint32_t constant(const Node& node, std::uint32_t least = 0, std::uint32_t most = 0xFFFFFFFF);

    /// The fields, arrays and lists. They come before any action, which may name them.
    void readLayout();
    void readActions();

private:
    void readHeap();
    const Formula* definitionOf(std::string_view name);
    Formula parse(const Node& node);
    Formula parseText(const std::string& text);
    Formula floatFormula(const Node& node, Allowed allowed);
    void requireField(const std::string& name, ValueType ifUnmapped);

    void readCollection(const Layers& entry, bool isList);
    void readField(const Node& entry, std::optional<std::size_t> collection);
    ProfileField readStorage(const Node& entry, Allowed allowed);
    void readWatch(const Node& entry);
    void addField(const Node& nameNode, ProfileField field, const std::string& plus);
    void linkSums();

    Action readAction(const Node& entry, Allowed allowed);
    ActionList readActions(const std::optional<Node>& list, Allowed allowed);
    ProfileStub readStub(const Node& entry);

    const Layers& m_top;
    Profile& m_profile;
    std::map<std::string, Node, std::less<>> m_unreadSymbols;
    std::vector<std::string> m_symbolsBeingRead;
    std::map<const Formula*, std::size_t> m_symbolBytes; ///< With the symbols that each uses written out.
    std::size_t m_formulaBytes = 0;                      ///< Likewise, of all formulas so far.
    std::map<std::string, std::size_t, std::less<>> m_fieldsByName;
    std::map<std::size_t, std::string> m_addends; ///< Each field's "plus", until all fields are read.
    std::vector<Layers> m_collections;            ///< In the order of Profile::collections.
    std::size_t m_fieldsRead = 0;
};

StoredType storedTypeIn(const Node& node);

} // namespace camscope::profiles
