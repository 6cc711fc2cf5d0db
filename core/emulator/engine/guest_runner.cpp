#include "core/emulator/engine/guest_runner.h"

#include "core/base/text.h"
#include "core/emulator/engine/stray_fields.h"
#include "core/emulator/memory_scope.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

// NOLINTBEGIN(misc-no-recursion): an item's own actions may not feed, so this goes one level deep.
namespace camscope::guest {
namespace {

void requireFreeHeap(const Profile& profile, const GuestFiles& files, const Memory& memory) {
    if (profile.heapTaken == 0 && std::ranges::count(profile.stubs, "allocate", &ProfileStub::routine) == 0)
        return;
    const auto heap = memory.offsetOf(profile.heap, profile.heapSize);
    if (!heap)
        throw Error(fmt::format("heap: the {} has no such memory", nameOf(profile.console)));
    for (const Program& program : files.programs) {
        for (const Segment& segment : program.segments) {
            const std::uint32_t start = memory.offsetOf(segment.address, segment.size).value_or(0);
            if (program.format != ProgramFormat::RamDump && start < *heap + profile.heapSize &&
                *heap < start + segment.size)
                throw Error(
                    fmt::format("heap: the program uses {:#x}; give a heap that is free", profile.heap));
        }
    }
}

Machine loadMachine(const Profile& profile, const GuestFiles& files) {
    Machine machine(profile.console, profile.floatMode);
    for (const Program& program : files.programs)
        machine.load(program);
    machine.addSymbols(files.symbols);
    requireFreeHeap(profile, files, machine.memory());
    return machine;
}

Address offsetOf(const Collection& collection, std::size_t place) {
    return static_cast<Address>(place) * collection.stride;
}

std::uint32_t slotOf(const Collection& collection, std::size_t place) {
    return collection.first + static_cast<std::uint32_t>(place);
}

std::uint32_t lengthOf(const std::vector<bool>& exists) {
    return static_cast<std::uint32_t>(exists.rend() - std::ranges::find(std::views::reverse(exists), true));
}

void store(MemoryScope& scope, std::optional<Address> address, StoredType type, std::uint32_t bits) {
    if (!address || !scope.store(*address, type, bits))
        throw Error("its items cannot be kept, as one of its addresses is misaligned or no memory");
}

} // namespace

SymbolLookup GuestRunner::lookupIn(const GuestFiles& files, const Profile& profile) {
    return [&files, &profile](std::string_view name) {
        const auto block = profile.blocks.find(name);
        return block != profile.blocks.end() ? block->second : files.addressOf(profile, name);
    };
}

GuestRunner::GuestRunner(const ProfilePtr& profile, const GuestFiles& files)
    : m_files(files), m_machine(loadMachine(*profile, files)),
      m_map(profile, lookupIn(files, *profile), FieldMap::Host::Embedded), m_setup(profile->setup),
      m_frame(profile->frame), m_collections(m_map.collections().begin(), m_map.collections().end()),
      m_presence(m_collections.size()), m_heapTaken(profile->heapTaken), m_exists(m_collections.size()) {
    if (const auto mismatch = m_map.codeMismatch(m_machine.memory()))
        throw Error("identity: this is not the program that the profile is for: " + *mismatch);
    m_strayFields = findStrayFields(m_map, files);
    for (const Program& program : files.programs)
        m_constructors.insert(m_constructors.end(), program.constructors.begin(), program.constructors.end());

    const auto setBase = [&](Address& base, std::optional<Formula> given) {
        link(given, "registers");
        const auto value = given ? given->constant() : base;
        if (!value)
            throw Error("registers: each must be a number or a symbol");
        base = *value;
    };
    setBase(m_machine.bases().stack, profile->stack);
    setBase(m_machine.bases().smallData, profile->smallData);
    setBase(m_machine.bases().smallData2, profile->smallData2);

    link(m_setup);
    link(m_frame);
    for (Collection& collection : m_collections) {
        link(collection.onCreate);
        link(collection.onRemove);
    }
    for (const ProfileStub& stub : profile->stubs)
        addStub(stub);

    for (std::size_t i = 0; i < m_map.fields().size(); ++i) {
        const ProfileField& field = m_map.fields()[i];
        if (!field.isPresence || !field.collection)
            continue;
        const Collection& collection = m_collections[*field.collection];
        auto& [given, state] = m_presence[*field.collection];
        given.resize(collection.count);
        state.resize(collection.count);
        (field.kind == FieldKind::State ? state : given)[field.slot - collection.first] = i;
        if (!collection.links && field.kind != FieldKind::State)
            m_exists[*field.collection].resize(collection.count);
    }
}

const Field& GuestRunner::ownField(std::size_t field) const {
    return m_feed->schema()[m_map.fields()[field].id.value_or(static_cast<FieldId>(field))];
}

void GuestRunner::useFeed(InputFeed& feed) {
    m_feed = &feed;
    const std::span<const ProfileField> fields = m_map.fields();
    m_written.clear();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        m_fieldsById[ownField(i).id] = i;
        if (!fields[i].readOnly && !fields[i].isPresence && feed.isInUse(ownField(i).id))
            m_written.push_back(i);
    }
    std::ranges::stable_partition(m_written, [&](std::size_t i) { return !fields[i].plus; });

    m_fedFirst.clear();
    m_fedBy.clear();
    for (const std::size_t i : m_written) {
        if (fields[i].kind == FieldKind::State)
            continue;
        bool isFedLater = false;
        for (const Action& action : m_frame) {
            if (action.kind == Action::Kind::Feed && matchesGlob(action.glob, fields[i].name)) {
                m_fedBy[&action].push_back(i);
                isFedLater = true;
            }
        }
        if (!isFedLater)
            m_fedFirst.push_back(i);
    }
}

bool GuestRunner::reaches(const Field& field) const {
    const auto mapped = m_fieldsById.find(field.id);
    return (mapped != m_fieldsById.end() && !m_map.fields()[mapped->second].readOnly) ||
           m_namedInFormulas.contains(field.name) ||
           m_namedInFormulas.contains(m_feed->schema().patternOf(field));
}

GuestRunner::State GuestRunner::state() {
    const std::span<const std::uint8_t> registers = m_machine.cpu().registers();
    return {{registers.begin(), registers.end()}, m_heapTaken, m_exists, m_overwritten};
}

void GuestRunner::restore(const State& state) {
    std::ranges::copy(state.registers, m_machine.cpu().registers().begin());
    m_heapTaken = state.heapTaken;
    m_exists = state.exists;
    m_overwritten = state.overwritten;
}

Layout GuestRunner::layout() {
    Layout items = m_map.layout(m_machine.memory());
    for (std::size_t i = 0; i < items.size(); ++i) {
        for (std::size_t place = 0; place < std::min(items[i].size(), m_exists[i].size()); ++place)
            items[i][place] = m_exists[i][place] ? items[i][place] : 0;
    }
    return items;
}

void GuestRunner::mark(Mark mark) {
    mark.firstWrite = m_machine.memory().log().size();
    if (mark.firstWrite > Machine::maxWritesInCall)
        throw Error(fmt::format("more stores than the limit of {} a frame", Machine::maxWritesInCall));
    if (!m_marks.empty() && m_marks.back().firstWrite == mark.firstWrite)
        m_marks.pop_back();
    m_marks.push_back(mark);
}

void GuestRunner::write(std::size_t field, Value value, Author author, const Layout& layout) {
    const ProfileField& own = m_map.fields()[field];
    Mark why{.author = author, .field = field};
    const MemoryScope scope(m_machine.memory(), profile().console);
    std::ranges::copy(scope.bytesOf(own.mask, own.type), why.bits.begin());
    mark(why);
    if (!m_map.write(field, value, layout, m_machine.memory()) && !canHold(own, value) &&
        m_map.locate(field, layout, m_machine.memory())) {
        throw Error(fmt::format("{} is {}, which does not fit the type and mask that {} gives it", own.name,
                                toText(value), own.key));
    }
}

void GuestRunner::feedInputs(std::span<const std::size_t> fields) {
    const Layout items = layout();
    for (const std::size_t i : fields) {
        if (profile().rig == nullptr && !m_feed->isGiven(ownField(i).id)) {
            if (const auto own = m_overwritten.extract(i))
                write(i, own.mapped(), Author::Input, items);
            continue;
        }
        if (profile().rig == nullptr && ownField(i).kind == FieldKind::Parameter) {
            if (const auto own = m_map.read(i, items, m_machine.memory()))
                m_overwritten.emplace(i, *own);
        }
        write(i, m_feed->valueOf(ownField(i)), Author::Input, items);
    }
}

void GuestRunner::feed(const Action& action) {
    if (m_isSettingUp)
        feedStart(action.glob);
    else
        feedInputs(m_fedBy[&action]);
}

/// Items that an input creates wait until frame 0, to match the rig, whose first step creates them.
void GuestRunner::feedStart(std::string_view glob) {
    const auto isFed = [&](std::size_t i) {
        const Field& field = ownField(i);
        return matchesGlob(glob, field.name) && (field.kind != FieldKind::State || m_feed->isGiven(field.id));
    };
    for (std::size_t collection = 0; collection < m_collections.size(); ++collection) {
        const auto& [given, state] = m_presence[collection];
        std::vector<bool> wanted = existing(collection);
        for (std::size_t place = 0; place < std::min(wanted.size(), given.size()); ++place) {
            for (const std::optional<std::size_t> flag : {state[place], given[place]}) {
                if (flag && ownField(*flag).kind != FieldKind::Input && isFed(*flag))
                    wanted[place] = isWanted(*flag);
            }
        }
        if (!given.empty() && baseOf(collection))
            keepItems(collection, wanted);
    }

    std::vector<std::size_t> inputs;
    std::vector<std::size_t> state;
    for (const std::size_t i : m_written) {
        if (isFed(i))
            (ownField(i).kind == FieldKind::State ? state : inputs).push_back(i);
    }
    feedInputs(inputs);
    const Layout items = layout();
    for (const std::size_t i : state)
        write(i, m_feed->valueOf(ownField(i)), Author::Setting, items);
}

void GuestRunner::writeStateEdits() {
    for (const bool ofPresence : {true, false}) {
        for (const Edit& edit : m_feed->stateEdits()) {
            const auto mapped = m_fieldsById.find(edit.field);
            const ProfileField* field =
                mapped == m_fieldsById.end() ? nullptr : &m_map.fields()[mapped->second];
            if (field == nullptr || field->isPresence != ofPresence)
                continue;
            if (!ofPresence) {
                write(mapped->second, edit.value, Author::Edit, layout());
            } else if (field->collection) {
                std::vector<bool> wanted = existing(*field->collection);
                wanted[field->slot - m_collections[*field->collection].first] = edit.value.bits() != 0;
                keepItems(*field->collection, wanted);
            }
        }
    }
}

bool GuestRunner::isWanted(std::size_t presence) const {
    const Schema& schema = m_feed->schema();
    const Field& flag = ownField(presence);
    const auto isSet = [&](GroupId slot) {
        const std::optional<FieldId> other = schema[slot].presence;
        return other && m_feed->valueOf(schema[*other]).bits() != 0;
    };
    const Pool& pool = schema.pool();
    return m_feed->valueOf(flag).bits() != 0 ||
           (pool.neverEmpty && flag.group == pool.slots.front() && std::ranges::none_of(pool.slots, isSet));
}

std::vector<bool> GuestRunner::existing(std::size_t collection) {
    if (!m_exists[collection].empty())
        return m_exists[collection];
    const std::vector<Address> items = layout()[collection];
    std::vector<bool> exists(items.begin(), items.end());
    exists.resize(m_collections[collection].count);
    return exists;
}

std::optional<Address> GuestRunner::baseOf(std::size_t collection) {
    MemoryScope scope(m_machine.memory(), profile().console);
    const std::optional<Formula>& base = m_collections[collection].base;
    return base ? base->evaluate(scope) : std::nullopt;
}

void GuestRunner::keepItems(std::size_t collection, const std::vector<bool>& wanted) {
    const Collection& own = m_collections[collection];
    if (wanted == existing(collection) && (!own.lengthAt || m_exists[collection].empty()))
        return;
    const auto base = baseOf(collection);
    if (!base)
        throw Error(own.key + R"(: its items need a "base" that leads to memory once "setup" is done)");
    if (own.links)
        keepListItems(own, *base, wanted);
    else if (!m_exists[collection].empty())
        keepArrayItems(collection, *base, wanted);
}

/// 0 stands for the list's end.
void GuestRunner::join(const Collection& list, Address earlier, Address later) {
    if (!list.links)
        return;
    const Collection::Links& links = *list.links;
    MemoryScope scope(m_machine.memory(), profile().console);
    mark({.author = Author::Profile, .key = list.key});
    within(list.key, [&] {
        store(scope, earlier != 0 ? earlier + links.next : links.head.evaluate(scope), StoredType::U32,
              later);
        if (later != 0 && links.previous)
            store(scope, later + *links.previous, StoredType::U32, earlier);
        else if (later == 0 && links.tail)
            store(scope, links.tail->evaluate(scope), StoredType::U32, earlier);
    });
}

void GuestRunner::keepListItems(const Collection& list, Address base, const std::vector<bool>& wanted) {
    std::vector<Address> order = m_map.walk(list, m_machine.memory()).value_or(std::vector<Address>());
    for (std::size_t place = 0; place < wanted.size(); ++place) {
        const auto at = std::ranges::find(order, base + offsetOf(list, place));
        if (wanted[place] || at == order.end())
            continue;
        perform(list.onRemove, slotOf(list, place), *at);
        join(list, at == order.begin() ? 0 : at[-1], at + 1 == order.end() ? 0 : at[1]);
        order.erase(at);
    }
    for (std::size_t place = 0; place < wanted.size(); ++place) {
        const Address item = base + offsetOf(list, place);
        if (!wanted[place] || std::ranges::count(order, item) > 0)
            continue;
        join(list, order.empty() ? 0 : order.back(), item);
        join(list, item, 0);
        order.push_back(item);
        perform(list.onCreate, slotOf(list, place), item);
    }
}

void GuestRunner::keepArrayItems(std::size_t array, Address base, const std::vector<bool>& wanted) {
    const Collection& own = m_collections[array];
    const std::vector<bool> existed = std::exchange(m_exists[array], wanted);
    const std::uint32_t oldLength = lengthOf(existed);
    const std::uint32_t length = lengthOf(wanted);
    if (own.lengthAt) {
        MemoryScope scope(m_machine.memory(), profile().console);
        mark({.author = Author::Profile, .key = own.key});
        within(own.key, [&] { store(scope, own.lengthAt->evaluate(scope), own.lengthType, length); });
    }
    for (std::size_t place = 0; place < wanted.size(); ++place) {
        const bool isNewGap = place >= oldLength && place < length;
        if (!wanted[place] && (existed[place] || isNewGap))
            perform(own.onRemove, slotOf(own, place), base + offsetOf(own, place));
    }
    for (std::size_t place = 0; place < wanted.size(); ++place) {
        if (wanted[place] && !existed[place])
            perform(own.onCreate, slotOf(own, place), base + offsetOf(own, place));
    }
}

void GuestRunner::setUp() {
    m_isSettingUp = true;
    m_marks.assign(1, {});
    m_feed->load(0);
    for (const Address constructor : m_constructors)
        m_machine.call(constructor, {}, profile().budget);
    perform(m_setup);
    feedStart("*");
}

void GuestRunner::runFrame(FrameIndex frame) {
    m_isSettingUp = false;
    m_marks.assign(1, {});
    m_feed->load(frame);
    writeStateEdits();
    for (std::size_t collection = 0; collection < m_collections.size(); ++collection) {
        std::vector<bool> wanted;
        for (const std::optional<std::size_t> flag : m_presence[collection].given) {
            if (flag)
                wanted.push_back(isWanted(*flag));
        }
        if (wanted.size() == m_collections[collection].count)
            keepItems(collection, wanted);
    }
    feedInputs(m_fedFirst);
    perform(m_frame);
}

} // namespace camscope::guest
// NOLINTEND(misc-no-recursion)
