#pragma once

#include "core/emulator/engine/history.h"
#include "core/emulator/engine/input_feed.h"
#include "core/emulator/field_map.h"
#include "core/emulator/machine.h"
#include "core/emulator/profile_files.h"

#include <set>

namespace camscope::guest {

/// Does what a profile says, on a machine of its own: the set-up, and then a frame at a time.
class GuestRunner {
public:
    /// All that a run depends on besides memory.
    struct State {
        std::vector<std::uint8_t> registers;
        std::uint32_t heapTaken = 0;
        std::vector<std::vector<bool>> exists; ///< The items of each array that has "present".
        std::map<std::size_t, Value> overwritten;
    };

    /// Loads the programs. `files` must outlive it. Throws an Error that names the key.
    GuestRunner(const ProfilePtr& profile, const GuestFiles& files);
    GuestRunner(const GuestRunner&) = delete;
    GuestRunner& operator=(const GuestRunner&) = delete;
    ~GuestRunner() = default;

    Machine& machine() { return m_machine; }
    const FieldMap& map() const { return m_map; }
    SymbolLookup symbols() const { return lookupIn(m_files, profile()); }
    bool isStub(Address address) const { return m_stubAddresses.contains(address); }

    /// `feed` must last until the next call.
    void useFeed(InputFeed& feed);

    /// The feed's field that corresponds to `field` of the map.
    const Field& ownField(std::size_t field) const;

    /// Whether a value that is given to `field` is written to the guest.
    bool reaches(const Field& field) const;

    /// The fields at fixed addresses in RAM that no program has loaded, and that are not in the heap.
    const std::vector<std::string>& strayFields() const { return m_strayFields; }

    /// These leave their stores in the memory's log, which must be empty before, and throw a Stop or another
    /// Error if the guest cannot go on.
    void setUp();
    void runFrame(FrameIndex frame);

    /// The reasons for the stores that the last of those calls logged.
    const std::vector<Mark>& marks() const { return m_marks; }

    State state();
    void restore(const State& state);

    /// The map's layout, without the unused items of arrays.
    Layout layout();

private:
    class Scope;

    /// The flags that say whether an item exists: the map's fields, by the item's place.
    struct Presence {
        std::vector<std::optional<std::size_t>> given;
        std::vector<std::optional<std::size_t>> state;
    };

    static SymbolLookup lookupIn(const GuestFiles& files, const Profile& profile);

    // guest_runner_actions.cpp
    void link(Formula& formula, const std::string& key);
    void link(std::optional<Formula>& formula, const std::string& key);
    void link(ActionList& actions);
    void addStub(ProfileStub stub);

    Stub routineOf(const ProfileStub& stub);
    CallResult answer(const ProfileStub& stub, const Stub& routine, StubCall& call);
    CallResult allocate(StubCall& call);
    void perform(const ActionList& actions, std::optional<std::uint32_t> slot = {},
                 std::optional<Address> item = {});
    void perform(const Action& action, Scope& scope);
    void performOnce(const Action& action, Scope& scope);
    void call(const Action& action, Scope& scope);

    // guest_runner.cpp
    void mark(Mark mark);
    void feed(const Action& action);
    void feedStart(std::string_view glob);
    void feedInputs(std::span<const std::size_t> fields);
    void write(std::size_t field, Value value, Author author, const Layout& layout);
    void writeStateEdits();
    bool isWanted(std::size_t presence) const;
    void keepItems(std::size_t collection, const std::vector<bool>& wanted);
    void keepListItems(const Collection& list, Address base, const std::vector<bool>& wanted);
    void keepArrayItems(std::size_t array, Address base, const std::vector<bool>& wanted);
    void join(const Collection& list, Address earlier, Address later);
    std::vector<bool> existing(std::size_t collection);
    std::optional<Address> baseOf(std::size_t collection);

    const Profile& profile() const { return m_map.profile(); }

    const GuestFiles& m_files;
    Machine m_machine;
    FieldMap m_map;
    std::vector<Address> m_constructors;
    ActionList m_setup; ///< The profile's, with their symbols linked. Likewise below.
    ActionList m_frame;
    std::vector<Collection> m_collections;
    std::set<Address> m_stubAddresses;
    std::set<std::string, std::less<>> m_namedInFormulas;
    std::vector<Presence> m_presence;
    std::vector<std::string> m_strayFields;

    InputFeed* m_feed = nullptr;
    std::map<FieldId, std::size_t> m_fieldsById;
    std::vector<std::size_t> m_written;  ///< The fields in use that have bytes to write. Sums come last.
    std::vector<std::size_t> m_fedFirst; ///< The inputs and parameters among them that no action feeds.
    std::map<const Action*, std::vector<std::size_t>> m_fedBy;

    bool m_isSettingUp = false;
    std::uint32_t m_heapTaken = 0;
    std::vector<std::vector<bool>> m_exists;
    std::map<std::size_t, Value>
        m_overwritten; ///< With no rig: the guest's own value of each edited parameter.
    std::vector<Mark> m_marks;
};

} // namespace camscope::guest
