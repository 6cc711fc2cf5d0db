#include "core/formats/profile/reader.h"

#include "camscope/model/rig.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope::profiles {
namespace {

constexpr std::size_t maxSymbolDepth = 16;

/// A formula holds a copy of each symbol that it uses, and each item of an array a copy of its formulas.
constexpr std::size_t maxFormulaBytes = 4096;
constexpr std::size_t maxBytesOfAllFormulas = std::size_t{1} << 20U;
constexpr std::uint32_t heapAlignment = 16;

/// In the order of Action::Kind.
constexpr std::array<std::string_view, 5> verbs{"call", "write", "copy", "zero", "feed"};

Action::Kind kindOf(const Node& action) {
    const auto* verb = std::ranges::find_if(verbs, [&](std::string_view v) { return action.mentions(v); });
    if (verb == verbs.end()) {
        action.allowOnly({"call", "write", "copy", "zero", "feed", "when", "each", "args", "floats", "store",
                          "type", "value", "from", "size"});
        action.fail("an action needs one of the keys call, write, copy, zero and feed");
    }
    return static_cast<Action::Kind>(verb - verbs.begin());
}

} // namespace

StoredType storedTypeIn(const Node& node) {
    return static_cast<StoredType>(node.choice(storedTypeNames));
}

Reader::Reader(const Layers& top, Profile& profile) : m_top(top), m_profile(profile) {
    for (const auto& [name, value] : top.merged("symbols")) {
        if (value.isList())
            std::ranges::transform(value.items(), std::back_inserter(profile.searches[name]), &Node::text);
        else
            m_unreadSymbols.emplace(name, value);
    }
    readHeap();
    for (const auto& symbol : m_unreadSymbols)
        definitionOf(symbol.first);
}

void Reader::readHeap() {
    Region heap = infoOf(m_profile.console).spareRam;
    if (const auto given = m_top.find("heap")) {
        given->allowOnly({"address", "size"});
        heap = {constant((*given)["address"]), constant((*given)["size"], heapAlignment, 32U << 20U)};
        if (heap.start % heapAlignment != 0)
            (*given)["address"].fail("must be a multiple of 16");
    }
    m_profile.heap = heap.start;
    m_profile.heapSize = heap.size / heapAlignment * heapAlignment;
    for (const auto& [name, size] : m_top.merged("blocks")) {
        if (m_unreadSymbols.contains(name))
            size.fail("\"symbols\" has this name too");
        m_profile.blocks.emplace(name, heap.start + m_profile.heapTaken);
        m_profile.heapTaken +=
            (constant(size, 1, heap.size) + heapAlignment - 1) / heapAlignment * heapAlignment;
        if (m_profile.heapTaken > m_profile.heapSize)
            size.fail("the blocks do not fit in the heap; give a larger \"heap\"");
    }
}

const Formula* Reader::definitionOf(std::string_view name) {
    if (const auto read = m_profile.symbols.find(name); read != m_profile.symbols.end()) {
        m_formulaBytes += m_symbolBytes[&read->second];
        return &read->second;
    }
    const auto unread = m_unreadSymbols.find(name);
    if (unread == m_unreadSymbols.end())
        return nullptr;
    if (std::ranges::count(m_symbolsBeingRead, name) > 0)
        throw Error(inQuotes(name) + " is defined by way of itself");
    if (m_symbolsBeingRead.size() == maxSymbolDepth)
        throw Error(fmt::format("symbols use each other deeper than the limit of {}", maxSymbolDepth));
    m_symbolsBeingRead.emplace_back(name);
    const std::size_t before = m_formulaBytes;
    Formula defined = parse(unread->second);
    m_symbolsBeingRead.pop_back();
    const Formula* kept = &m_profile.symbols.emplace(name, std::move(defined)).first->second;
    m_symbolBytes[kept] = m_formulaBytes - before;
    return kept;
}

Formula Reader::parseText(const std::string& text) {
    const std::size_t before = m_formulaBytes;
    m_formulaBytes += text.size();
    Formula parsed = Formula::parse(text, [&](std::string_view name) { return definitionOf(name); });
    if (m_formulaBytes - before > maxFormulaBytes)
        throw Error(fmt::format("longer, with its symbols, than the limit of {} bytes", maxFormulaBytes));
    if (m_formulaBytes > maxBytesOfAllFormulas)
        throw Error("the formulas, with their symbols, come to more than the limit of 1 MiB");
    return parsed;
}

Formula Reader::parse(const Node& node) {
    if (node.isText())
        return within(node.key(), [&] { return parseText(node.text()); });
    const double number = node.isNumber() ? node.number() : 0.5;
    if (number != std::floor(number) || number < -0x1p31 || number >= 0x1p32)
        node.fail("must be a whole number of at most 32 bits, or a formula in quotes");
    return Formula(static_cast<std::uint32_t>(static_cast<std::int64_t>(number)));
}

Formula Reader::formula(const Node& node, Allowed allowed) {
    Formula result = parse(node);
    if (!allowed.item && result.usesItem())
        node.fail("'N' and 'item' mean something only in an array or a list, or with \"each\"");
    if (!allowed.arguments && result.usesArguments())
        node.fail("'arg0' to 'arg7' mean something only in a stub");
    for (const std::string& name : result.fields()) {
        if (!allowed.fields)
            node.fail("a field in braces means something only in an action or a stub");
        within(node.key(),
               [&] { requireField(allowed.item ? nameInSlot(name, 1) : name, ValueType::Integer); });
    }
    return result;
}

std::optional<Formula> Reader::formula(const std::optional<Node>& node, Allowed allowed) {
    return node ? std::optional(formula(*node, allowed)) : std::nullopt;
}

Formula Reader::floatFormula(const Node& node, Allowed allowed) {
    if (const auto number = node.isNumber() ? node.number() : parseNumber<double>(node.text()))
        return Formula(Value::nearest(ValueType::Float, *number).bits());
    for (const std::string& name : parse(node).fields()) {
        if (m_profile.rig == nullptr && !allowed.item)
            within(node.key(), [&] { requireField(name, ValueType::Float); });
    }
    return formula(node, allowed);
}

std::uint32_t Reader::constant(const Node& node, std::uint32_t least, std::uint32_t most) {
    const auto number = formula(node).constant();
    if (!number)
        node.fail("must be a plain number");
    if (*number < least || *number > most)
        node.fail(fmt::format("must be from {} to {}", least, most));
    return *number;
}

Action Reader::readAction(const Node& entry, Allowed allowed) {
    Action action;
    action.key = entry.key();
    allowed.fields = true;
    if (entry.isText()) {
        action.target = formula(entry, allowed);
        return action;
    }

    action.kind = kindOf(entry);
    if (const auto each = entry.find("each")) {
        const auto& all = m_profile.collections;
        const auto found = std::ranges::find(all, each->text(), &Collection::name);
        if (found == all.end())
            each->fail("no array or list is named " + inQuotes(each->text()));
        if (allowed.item)
            each->fail("this action is already for one item");
        action.each = found - all.begin();
        allowed.item = true;
    }
    switch (action.kind) {
    case Action::Kind::Call:
        entry.allowOnly({"call", "args", "floats", "store", "when", "each"});
        for (const Node& argument : entry.itemsAt("args"))
            action.values.push_back(formula(argument, allowed));
        for (const Node& argument : entry.itemsAt("floats"))
            action.floats.push_back(floatFormula(argument, allowed));
        action.store = formula(entry.find("store"), allowed);
        break;
    case Action::Kind::Write:
        entry.allowOnly({"write", "type", "value", "when", "each"});
        if (const auto type = entry.find("type"))
            action.type = storedTypeIn(*type);
        for (const Node& value : entry["value"].items()) {
            action.values.push_back(action.type == StoredType::F32 ? floatFormula(value, allowed)
                                                                   : formula(value, allowed));
        }
        break;
    case Action::Kind::Copy:
        entry.allowOnly({"copy", "from", "size", "when", "each"});
        action.from = formula(entry["from"], allowed);
        action.size = formula(entry["size"], allowed);
        break;
    case Action::Kind::Zero:
        entry.allowOnly({"zero", "size", "when", "each"});
        action.size = formula(entry["size"], allowed);
        break;
    case Action::Kind::Feed:
        entry.allowOnly({"feed", "when"});
        action.glob = entry["feed"].text();
        if (std::ranges::none_of(m_profile.fields,
                                 [&](const ProfileField& f) { return matchesGlob(action.glob, f.name); }))
            entry["feed"].fail("no field matches " + inQuotes(action.glob));
        break;
    }
    if (action.kind != Action::Kind::Feed)
        action.target = formula(entry[verbs.at(static_cast<std::size_t>(action.kind))], allowed);
    action.when = formula(entry.find("when"), allowed);
    return action;
}

ActionList Reader::readActions(const std::optional<Node>& list, Allowed allowed) {
    ActionList actions;
    for (const Node& entry : list ? list->items() : std::vector<Node>()) {
        actions.push_back(readAction(entry, allowed));
        if (allowed.arguments && actions.back().kind == Action::Kind::Call)
            entry.fail("a stub cannot call a function");
        if ((allowed.arguments || allowed.item) && actions.back().kind == Action::Kind::Feed)
            entry.fail(R"(only "setup" and "frame" can feed)");
    }
    return actions;
}

ProfileStub Reader::readStub(const Node& entry) {
    entry.allowOnly({"function", "optional", "do", "returns", "returns_float", "routine", "counter", "stop",
                     "ends_call"});
    constexpr Allowed inStub{.fields = true, .arguments = true};
    ProfileStub stub;
    stub.key = entry.key();
    stub.function = formula(entry["function"]);
    stub.optional = entry.flagAt("optional");
    stub.actions = readActions(entry.find("do"), inStub);
    stub.returns = formula(entry.find("returns"), inStub);
    if (const auto result = entry.find("returns_float"))
        stub.returnsFloat = floatFormula(*result, inStub);
    stub.routine = entry.textAt("routine");
    if (stub.routine == "draw")
        stub.counter = formula(entry["counter"], inStub);
    stub.stop = entry.textAt("stop");
    stub.endsCall = entry.flagAt("ends_call");
    return stub;
}

void Reader::readActions() {
    for (std::size_t i = 0; i < m_collections.size(); ++i) {
        m_profile.collections[i].onCreate = readActions(m_collections[i].find("on_create"), {.item = true});
        m_profile.collections[i].onRemove = readActions(m_collections[i].find("on_remove"), {.item = true});
    }
    std::map<std::string, std::size_t> places;
    for (const Node& entry : m_top.joined("stubs")) {
        ProfileStub stub = readStub(entry);
        const std::size_t place = places.emplace(stub.function.text(), places.size()).first->second;
        m_profile.stubs.resize(places.size());
        m_profile.stubs[place] = std::move(stub);
    }
    m_profile.setup = readActions(m_top.find("setup"), {});
    m_profile.frame = readActions(m_top.find("frame"), {});
}

} // namespace camscope::profiles
