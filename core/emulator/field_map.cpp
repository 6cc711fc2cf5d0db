#include "core/emulator/field_map.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/base/text.h"
#include "core/emulator/memory_scope.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

// NOLINTBEGIN(misc-no-recursion): a field that is added to another has no "plus" of its own.
namespace camscope::guest {
namespace {

constexpr std::uint32_t allBits = 0xFFFFFFFF;

/// Serves one sample's many small reads from a few large ones.
class LineCache final : public AddressSpace {
public:
    explicit LineCache(AddressSpace& space) : m_space(space) {}

    /// `lines` is sorted. Neighbours are fetched together, and so are lines with one between them.
    void prefetch(std::span<const Address> lines) {
        while (!lines.empty()) {
            const auto last =
                std::ranges::adjacent_find(lines, [](Address a, Address b) { return b - a > 2 * lineSize; });
            const auto count = std::min(static_cast<std::size_t>(last - lines.begin()) + 1, lines.size());
            fetch(lines.front(), lines[count - 1] - lines.front() + lineSize);
            lines = lines.subspan(count);
        }
    }

    bool read(Address address, std::span<std::uint8_t> bytes) override {
        const Address start = address - address % lineSize;
        if (!m_lines.contains(start) && !fetch(start, lineSize))
            m_lines[start].isWhole = false;
        Line& line = m_lines[start];
        if (!line.isWhole || address - start + bytes.size() > lineSize)
            return m_space.read(address, bytes);
        line.wasUsed = true;
        std::ranges::copy(std::span(line.bytes).subspan(address - start, bytes.size()), bytes.begin());
        return true;
    }

    bool write(Address /*address*/, std::span<const std::uint8_t> /*bytes*/) override { return false; }

    std::vector<Address> linesUsed() const {
        std::vector<Address> used;
        for (const auto& [start, line] : m_lines) {
            if (line.wasUsed)
                used.push_back(start);
        }
        return used;
    }

private:
    static constexpr std::uint32_t lineSize = 256;

    struct Line {
        std::array<std::uint8_t, lineSize> bytes{};
        bool isWhole = true;
        bool wasUsed = false;
    };

    bool fetch(Address start, std::uint32_t size) {
        std::vector<std::uint8_t> bytes(size);
        if (!m_space.read(start, bytes))
            return false;
        for (std::uint32_t at = 0; at < size; at += lineSize)
            std::copy_n(&bytes[at], lineSize, m_lines[start + at].bytes.begin());
        return true;
    }

    AddressSpace& m_space;
    std::map<Address, Line> m_lines;
};

struct Linker {
    const SymbolLookup& symbols;
    const Profile& profile;
    FieldMap::Host host;

    /// A formula that is left unlinked has no value.
    void operator()(Formula& formula, const std::string& key) const {
        const auto isBlock = [&](const std::string& name) { return profile.blocks.contains(name); };
        if (host == FieldMap::Host::Embedded || std::ranges::none_of(formula.symbols(), isBlock))
            formula = within(key, [&] { return formula.linked(symbols); });
    }

    void operator()(std::optional<Formula>& formula, const std::string& key) const {
        if (formula)
            (*this)(*formula, key);
    }
};

std::optional<Address> baseOf(const Collection& collection, MemoryScope& scope) {
    if (!collection.base)
        return std::nullopt;
    return collection.base->evaluate(scope);
}

/// Nothing unless `address` is where one of the collection's items lies.
std::optional<std::uint32_t> placeOf(Address address, Address base, const Collection& collection) {
    const std::uint32_t place = (address - base) / collection.stride;
    const bool isItem = (address - base) % collection.stride == 0 && place < collection.count;
    return isItem ? std::optional(place) : std::nullopt;
}

std::string startInHex(std::span<const std::uint8_t> bytes) {
    return toHex(bytes.first(std::min<std::size_t>(bytes.size(), 16)));
}

} // namespace

bool canHold(const ProfileField& field, Value value) {
    if (field.mask == allBits)
        return MemoryScope::extended(value.bits(), field.type) == value.bits();
    return ((value.bits() << field.shift) & field.mask) >> field.shift == value.bits();
}

FieldMap::FieldMap(ProfilePtr profile, const SymbolLookup& symbols, Host host)
    : m_profile(std::move(profile)), m_fields(m_profile->fields), m_collections(m_profile->collections),
      m_frameCounter(m_profile->frameCounter), m_breakpoint(m_profile->breakpoint),
      m_identity(m_profile->identity) {
    const Linker link{symbols, *m_profile, host};
    std::ranges::copy(m_profile->watches, std::back_inserter(m_fields));
    for (ProfileField& field : m_fields) {
        if (host == Host::Embedded)
            field.readableWhen.reset();
        link(field.readableWhen, field.key + ".readable_when");
        link(field.address, field.key + ".address");
        link(field.when, field.key + ".when");
    }
    for (Collection& collection : m_collections) {
        link(collection.base, collection.key + ".base");
        link(collection.lengthAt, collection.key + ".length_at");
        if (collection.links) {
            link(collection.links->head, collection.key + ".head");
            link(collection.links->tail, collection.key + ".tail");
        }
    }
    if (m_frameCounter)
        link(m_frameCounter->address, "frame_counter.address");
    link(m_breakpoint, "breakpoint");
    for (Identity::Bytes& bytes : m_identity.bytes)
        link(bytes.address, "identity.bytes");
    for (Formula& condition : m_identity.holds)
        link(condition, "identity.holds");
}

std::optional<std::size_t> FieldMap::find(std::string_view name) const {
    const Field* own = m_profile->rig != nullptr ? m_profile->rig->schema().find(name) : nullptr;
    const auto found = std::ranges::find(m_fields, own != nullptr ? own->name : name, &ProfileField::name);
    return found == m_fields.end() ? std::nullopt : std::optional<std::size_t>(found - m_fields.begin());
}

std::optional<std::vector<Address>> FieldMap::walk(const Collection& list, AddressSpace& space) const {
    MemoryScope scope(space, m_profile->console);
    const auto head = list.links ? list.links->head.evaluate(scope) : std::nullopt;
    auto item = head ? scope.load(*head, StoredType::U32) : std::nullopt;
    if (!list.links || !item)
        return std::nullopt;
    const auto base = baseOf(list, scope);

    std::vector<Address> items;
    std::unordered_set<Address> met;
    while (item && *item != 0 && items.size() < list.count && met.insert(*item).second) {
        const auto next = scope.load(*item + list.links->next, StoredType::U32);
        if (!next || (list.base && !(base && placeOf(*item, *base, list))))
            break;
        items.push_back(*item);
        item = next;
    }
    return items;
}

std::vector<Address> FieldMap::itemsOf(const Collection& collection, AddressSpace& space) const {
    MemoryScope scope(space, m_profile->console);
    const auto base = baseOf(collection, scope);
    std::vector<Address> items(collection.count);
    if (collection.links) {
        const auto walked = walk(collection, space);
        if (!walked)
            return {};
        for (std::uint32_t i = 0; i < walked->size(); ++i)
            items[collection.base ? placeOf((*walked)[i], base.value_or(0), collection).value_or(i) : i] =
                (*walked)[i];
        return items;
    }

    std::optional<std::uint32_t> length = collection.count;
    if (collection.lengthAt) {
        const auto address = collection.lengthAt->evaluate(scope);
        length = address ? scope.load(*address, collection.lengthType) : std::nullopt;
    }
    if (!base || !length)
        return {};
    for (std::uint32_t i = 0; i < std::min(*length, collection.count); ++i)
        items[i] = *base + i * collection.stride;
    return items;
}

Layout FieldMap::layout(AddressSpace& space) const {
    Layout layout;
    for (const Collection& collection : m_collections)
        layout.push_back(itemsOf(collection, space));
    return layout;
}

std::optional<Address> FieldMap::locate(std::size_t field, const Layout& layout, AddressSpace& space) const {
    return m_fields[field].isComputed ? std::nullopt : evaluate(field, layout, space);
}

std::optional<std::uint32_t> FieldMap::evaluate(std::size_t field, const Layout& layout,
                                                AddressSpace& space) const {
    const ProfileField& own = m_fields[field];
    MemoryScope scope(space, m_profile->console);
    if (own.collection) {
        const std::vector<Address>& items = layout[*own.collection];
        scope.slot = own.slot;
        scope.item = items.empty() ? 0 : items[own.slot - m_collections[*own.collection].first];
    }
    const auto holds = [&](const std::optional<Formula>& test) {
        return !test || test->evaluate(scope).value_or(0) != 0;
    };
    if (own.isPresence || scope.item == 0U || !holds(own.when) || !holds(own.readableWhen))
        return std::nullopt;
    return own.address.evaluate(scope);
}

std::optional<Value> FieldMap::readAt(std::size_t field, Address address, const Layout& layout,
                                      AddressSpace& space) const {
    const ProfileField& own = m_fields[field];
    const auto stored =
        own.isComputed ? address : MemoryScope(space, m_profile->console).load(address, own.type);
    if (!stored)
        return std::nullopt;
    const Value value(own.valueType, (*stored & own.mask) >> own.shift);
    if (!own.plus)
        return own.valueType == ValueType::Flag ? Value::ofFlag(value.bits() != 0) : value;
    const auto addend = read(*own.plus, layout, space);
    return addend ? std::optional(Value::ofFloat(value.asFloat() + addend->asFloat())) : std::nullopt;
}

std::optional<Value> FieldMap::read(std::size_t field, const Layout& layout, AddressSpace& space) const {
    const ProfileField& own = m_fields[field];
    if (own.isPresence && own.collection && !layout[*own.collection].empty()) {
        const Address item = layout[*own.collection][own.slot - m_collections[*own.collection].first];
        return Value(own.valueType, item != 0 ? 1 : 0);
    }
    const auto address = evaluate(field, layout, space);
    return address ? readAt(field, *address, layout, space) : std::nullopt;
}

std::optional<Value> FieldMap::read(std::size_t field, AddressSpace& space) const {
    LineCache cache(space);
    return read(field, layout(cache), cache);
}

Sample FieldMap::sample(AddressSpace& space) {
    LineCache cache(space);
    cache.prefetch(m_linesLastRead);
    const Layout items = layout(cache);
    Sample values(m_fields.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = read(i, items, cache);
    m_linesLastRead = cache.linesUsed();
    return values;
}

bool FieldMap::write(std::size_t field, Value value, const Layout& layout, AddressSpace& space) const {
    const ProfileField& own = m_fields[field];
    const auto address = locate(field, layout, space);
    if (!address || own.readOnly || !canHold(own, value))
        return false;
    MemoryScope scope(space, m_profile->console);
    if (own.plus) {
        const auto addend = read(*own.plus, layout, space);
        return addend &&
               scope.store(*address, own.type, Value::ofFloat(value.asFloat() - addend->asFloat()).bits());
    }
    const auto others = own.mask == allBits ? 0 : scope.load(*address, own.type);
    return others && scope.store(*address, own.type, (*others & ~own.mask) | (value.bits() << own.shift));
}

bool FieldMap::write(std::size_t field, Value value, AddressSpace& space) const {
    LineCache cache(space);
    return write(field, value, layout(cache), space);
}

std::optional<std::uint32_t> FieldMap::frameCounter(AddressSpace& space) const {
    if (!m_frameCounter)
        return std::nullopt;
    MemoryScope scope(space, m_profile->console);
    const auto address = m_frameCounter->address.evaluate(scope);
    return address ? scope.load(*address, m_frameCounter->type) : std::nullopt;
}

std::optional<Address> FieldMap::breakpoint(AddressSpace& space) const {
    MemoryScope scope(space, m_profile->console);
    return m_breakpoint ? m_breakpoint->evaluate(scope) : std::nullopt;
}

std::optional<std::string> FieldMap::identityMismatch(AddressSpace& space) const {
    const auto discHeader = infoOf(m_profile->console).discHeader;
    if (discHeader && (!m_identity.gameId.empty() || m_identity.revision)) {
        std::array<std::uint8_t, 8> header{};
        if (!space.read(*discHeader, header))
            return "the game id cannot be read";
        const std::string id(header.begin(), std::find(header.begin(), header.begin() + 6, 0));
        if (!m_identity.gameId.empty() && id != m_identity.gameId)
            return fmt::format("the game id is {}, not {}", inQuotes(id), inQuotes(m_identity.gameId));
        if (m_identity.revision && header.back() != *m_identity.revision)
            return fmt::format("the revision is {}, not {}", header.back(), *m_identity.revision);
    }
    return codeMismatch(space);
}

std::optional<std::string> FieldMap::codeMismatch(AddressSpace& space) const {
    MemoryScope scope(space, m_profile->console);
    for (const Identity::Bytes& bytes : m_identity.bytes) {
        std::vector<std::uint8_t> found(bytes.expected.size());
        const auto address = bytes.address.evaluate(scope);
        const std::string place = inQuotes(bytes.address.text());
        if (!address || !space.read(*address, found))
            return fmt::format("the bytes at {} cannot be read", place);
        if (found != bytes.expected)
            return fmt::format("the bytes at {} are {}, not {}", place, startInHex(found),
                               startInHex(bytes.expected));
    }
    for (const Formula& condition : m_identity.holds) {
        if (condition.evaluate(scope).value_or(0) == 0)
            return inQuotes(condition.text()) + " does not hold";
    }
    return std::nullopt;
}

} // namespace camscope::guest
// NOLINTEND(misc-no-recursion)
