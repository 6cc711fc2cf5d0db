#include "core/base/text.h"
#include "core/emulator/engine/guest_runner.h"
#include "core/emulator/memory_scope.h"
#include "core/math/ps2_random.h"

#include <fmt/format.h>

#include <algorithm>

// NOLINTBEGIN(misc-no-recursion): an item's own actions may not feed, so this goes one level deep.
namespace camscope::guest {
namespace {

/// Thrown by a stub that ends the whole call.
class CallEnded : public std::exception {};

/// Memory in which stores are a stub's.
class StubSpace final : public AddressSpace {
public:
    explicit StubSpace(StubCall& call) : m_call(call) {}

    bool read(Address address, std::span<std::uint8_t> bytes) override {
        return m_call.memory().read(address, bytes);
    }

    bool write(Address address, std::span<const std::uint8_t> bytes) override {
        m_call.write(address, bytes);
        return true;
    }

private:
    StubCall& m_call;
};

} // namespace

class GuestRunner::Scope final : public MemoryScope {
public:
    Scope(GuestRunner& runner, AddressSpace& space, const StubCall* stub = nullptr)
        : MemoryScope(space, runner.profile().console), m_feed(*runner.m_feed), m_stub(stub) {}

    bool isInStub() const { return m_stub != nullptr; }

    std::optional<std::uint32_t> field(std::string_view name) override {
        const Field* found =
            slot ? m_feed.schema().find(nameInSlot(name, *slot)) : m_feed.schema().find(name);
        return found != nullptr ? std::optional(m_feed.valueOf(*found).bits()) : std::nullopt;
    }

    std::optional<std::uint32_t> argument(std::uint32_t index) override {
        return isInStub() ? std::optional(m_stub->integer(static_cast<int>(index))) : std::nullopt;
    }

    std::uint32_t valueOf(const Formula& formula, const std::string& key) {
        if (const auto value = formula.evaluate(*this))
            return *value;
        throw Error(fmt::format("{}: {} meets a null pointer, or an address that is misaligned or no memory",
                                key, inQuotes(formula.text())));
    }

    void storeOrThrow(Address address, StoredType type, std::uint32_t bits, const std::string& key) const {
        if (!store(address, type, bits))
            throw Error(fmt::format("{}: the address {:#x} is misaligned or no memory", key, address));
    }

private:
    const InputFeed& m_feed;
    const StubCall* m_stub;
};

void GuestRunner::link(Formula& formula, const std::string& key) {
    formula = within(key, [&] { return formula.linked(symbols()); });
    for (const std::string& name : formula.fields())
        m_namedInFormulas.insert(name);
}

void GuestRunner::link(std::optional<Formula>& formula, const std::string& key) {
    if (formula)
        link(*formula, key);
}

void GuestRunner::link(ActionList& actions) {
    for (Action& action : actions) {
        for (Formula* formula : {&action.target, &action.from, &action.size})
            link(*formula, action.key);
        link(action.when, action.key);
        link(action.store, action.key);
        for (Formula& value : action.values)
            link(value, action.key);
        for (Formula& value : action.floats)
            link(value, action.key);
    }
}

CallResult GuestRunner::allocate(StubCall& call) {
    constexpr std::uint64_t alignment = 16;
    const std::uint64_t size = (std::max(call.integer(0), 1U) + alignment - 1) / alignment * alignment;
    if (size > profile().heapSize - m_heapTaken)
        throw Error(fmt::format("the heap has no room for {} more bytes; give a larger \"heap\"", size));
    const Address block = profile().heap + m_heapTaken;
    call.write(block, std::vector<std::uint8_t>(size));
    m_heapTaken += static_cast<std::uint32_t>(size);
    return {block};
}

Stub GuestRunner::routineOf(const ProfileStub& stub) {
    if (stub.routine.empty())
        return {};
    if (stub.routine == "allocate")
        return [this](StubCall& call) { return allocate(call); };
    if (stub.counter) {
        return
            [this, counter = *stub.counter, key = stub.key, random = ps2::Random()](StubCall& call) mutable {
                StubSpace space(call);
                Scope scope(*this, space, &call);
                const Address address = scope.valueOf(counter, key);
                const std::uint32_t made = scope.load(address, StoredType::U32).value_or(0);
                scope.storeOrThrow(address, StoredType::U32, made + 1, key);
                return CallResult{static_cast<std::uint32_t>(random.draw(made))};
            };
    }
    std::vector<std::string_view> names = libraryStubNames();
    if (std::ranges::count(names, stub.routine) > 0)
        return libraryStub(stub.routine);
    names.insert(names.end(), {"allocate", "draw"});
    throw Error(fmt::format("{}.routine: there is no routine {}; did you mean '{}'?", stub.key,
                            inQuotes(stub.routine), nearestName(stub.routine, names)));
}

CallResult GuestRunner::answer(const ProfileStub& stub, const Stub& routine, StubCall& call) {
    if (!stub.stop.empty())
        throw Error(printable(stub.stop));
    StubSpace space(call);
    Scope scope(*this, space, &call);
    for (const Action& action : stub.actions)
        perform(action, scope);
    CallResult result = routine ? routine(call) : CallResult{};
    if (stub.returns)
        result.integer = scope.valueOf(*stub.returns, stub.key);
    if (stub.returnsFloat)
        result.floatBits = scope.valueOf(*stub.returnsFloat, stub.key);
    if (stub.endsCall)
        throw CallEnded();
    return result;
}

void GuestRunner::addStub(ProfileStub stub) {
    const auto isUnknown = [&](const std::string& name) {
        return m_machine.symbols().find(name) == nullptr && !m_files.found.contains(name);
    };
    if (stub.optional && std::ranges::any_of(stub.function.symbols(), isUnknown))
        return;
    link(stub.function, stub.key);
    link(stub.actions);
    for (std::optional<Formula>* formula : {&stub.returns, &stub.returnsFloat, &stub.counter})
        link(*formula, stub.key);
    const auto address = stub.function.constant();
    if (!address)
        throw Error(stub.key + ".function: must be a number or a symbol");
    m_stubAddresses.insert(*address);
    m_machine.stub(*address, [this, stub, routine = routineOf(stub)](StubCall& call) {
        try {
            return answer(stub, routine, call);
        } catch (const Error& error) {
            throw m_machine.stopHere(Stop::Cause::Break, std::string(error.what()) + ", in the stub");
        }
    });
}

void GuestRunner::call(const Action& action, Scope& scope) {
    CallArguments arguments;
    for (const Formula& value : action.values)
        arguments.integers.push_back(scope.valueOf(value, action.key));
    for (const Formula& value : action.floats)
        arguments.floats.push_back(scope.valueOf(value, action.key));
    const Address function = scope.valueOf(action.target, action.key);

    mark({.author = Author::Guest, .key = action.key});
    CallResult result;
    try {
        result = m_machine.call(function, arguments, profile().budget).result;
    } catch (const CallEnded&) {
        result = {};
    } catch (const Stop&) {
        throw;
    } catch (const Error& error) {
        throw error.within(action.key);
    }
    if (action.store) {
        mark({.author = Author::Profile, .key = action.key});
        scope.storeOrThrow(scope.valueOf(*action.store, action.key), StoredType::U32, result.integer,
                           action.key);
    }
}

void GuestRunner::performOnce(const Action& action, Scope& scope) {
    if (action.when && action.when->evaluate(scope).value_or(0) == 0)
        return;
    if (!scope.isInStub())
        mark({.author = Author::Profile, .key = action.key});

    if (action.kind == Action::Kind::Call) {
        call(action, scope);
    } else if (action.kind == Action::Kind::Feed) {
        feed(action);
    } else if (action.kind == Action::Kind::Write) {
        Address address = scope.valueOf(action.target, action.key);
        for (const Formula& value : action.values) {
            scope.storeOrThrow(address, action.type, scope.valueOf(value, action.key), action.key);
            address += sizeOf(action.type);
        }
    } else {
        const Address to = scope.valueOf(action.target, action.key);
        const std::uint32_t size = scope.valueOf(action.size, action.key);
        const bool fits = m_machine.memory().offsetOf(to, size).has_value();
        std::vector<std::uint8_t> bytes(fits ? size : 0);
        if (action.kind == Action::Kind::Copy &&
            !scope.space().read(scope.valueOf(action.from, action.key), bytes))
            throw Error(action.key + ".from: not all of those bytes are memory");
        if (!fits || !scope.space().write(to, bytes))
            throw Error(fmt::format("{}: not all of the {} bytes at {:#x} are memory", action.key, size, to));
    }
}

void GuestRunner::perform(const Action& action, Scope& scope) {
    if (!action.each) {
        performOnce(action, scope);
        return;
    }
    Scope itemScope = scope;
    std::uint32_t slot = m_collections[*action.each].first;
    const Layout items = layout();
    for (const Address item : items[*action.each]) {
        itemScope.slot = slot++;
        itemScope.item = item;
        if (item != 0)
            performOnce(action, itemScope);
    }
}

void GuestRunner::perform(const ActionList& actions, std::optional<std::uint32_t> slot,
                          std::optional<Address> item) {
    Scope scope(*this, m_machine.memory());
    scope.slot = slot;
    scope.item = item;
    for (const Action& action : actions)
        perform(action, scope);
}

} // namespace camscope::guest
// NOLINTEND(misc-no-recursion)
