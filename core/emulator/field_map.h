#pragma once

#include "core/emulator/address_space.h"
#include "core/formats/profile/profile.h"

#include <algorithm>

namespace camscope::guest {

/// The symbols of the profile's programs and symbol files, for attaching. No file is read unless a field,
/// the counter, the breakpoint or the identity needs one. Throws an Error that names the key or the role.
SymbolLookup symbolsForAttaching(const Profile& profile, const RoleFiles& files);

/// A value for each of FieldMap::all(); nothing for one that is not present.
using Sample = std::vector<std::optional<Value>>;

inline bool hasNoValue(std::span<const std::optional<Value>> values) {
    return std::ranges::all_of(values, [](const std::optional<Value>& value) { return !value; });
}

/// For each array and list, the address of each item by its N less `first`, or 0 where there is none.
/// One that cannot be reached is empty.
using Layout = std::vector<std::vector<Address>>;

/// Whether `value` would read back unchanged from the field's type and mask.
bool canHold(const ProfileField& field, Value value);

/// Reads and writes a profile's fields in any address space. Pointers and lists are followed afresh each
/// time, and whatever the memory holds, nothing here throws but the constructor and the space itself.
class FieldMap {
public:
    /// Whose memory is read. The profile's blocks exist only in the embedded emulator, so fields in them are
    /// not present when attached.
    enum class Host : std::uint8_t { Attached, Embedded };

    /// Throws an Error that names the key if the profile uses a symbol that `symbols` lacks.
    explicit FieldMap(ProfilePtr profile, const SymbolLookup& symbols = {}, Host host = Host::Attached);

    const Profile& profile() const { return *m_profile; }
    std::span<const ProfileField> fields() const { return all().first(m_profile->fields.size()); }

    /// The fields, and then the watch fields. An index is a place in this list.
    std::span<const ProfileField> all() const { return m_fields; }
    std::span<const Collection> collections() const { return m_collections; }

    /// By its name or its column's name.
    std::optional<std::size_t> find(std::string_view name) const;

    /// Reads every field. It begins by fetching, in a few merged blocks, what the last sample needed.
    Sample sample(AddressSpace& space);

    /// Whether none of the fields is present.
    bool isEmpty(const Sample& sample) const { return hasNoValue(std::span(sample).first(fields().size())); }

    std::optional<Value> read(std::size_t field, AddressSpace& space) const;

    /// Changes only the field's own bytes, and under a mask only its bits. False if the field is not
    /// present, is read-only, or cannot hold `value`.
    [[nodiscard]] bool write(std::size_t field, Value value, AddressSpace& space) const;

    /// Nothing if the profile has none, or it cannot be read.
    std::optional<std::uint32_t> frameCounter(AddressSpace& space) const;
    std::optional<Address> breakpoint(AddressSpace& space) const;

    /// Why the game in `space` is not the profile's, going by its game id, revision and bytes; nothing if it
    /// passes. The serial is not in memory, so the caller must check that.
    std::optional<std::string> identityMismatch(AddressSpace& space) const;

    /// The same, but ignores the game id and revision, which only a booted disc has.
    std::optional<std::string> codeMismatch(AddressSpace& space) const;

    /// The steps of read() and write(), for a caller that handles many fields at once.
    Layout layout(AddressSpace& space) const;
    std::optional<Address> locate(std::size_t field, const Layout& layout, AddressSpace& space) const;
    std::optional<Value> read(std::size_t field, const Layout& layout, AddressSpace& space) const;
    std::optional<Value> readAt(std::size_t field, Address address, const Layout& layout,
                                AddressSpace& space) const;
    [[nodiscard]] bool write(std::size_t field, Value value, const Layout& layout, AddressSpace& space) const;

    /// A linked list's items, from its head. Nothing if the head cannot be read.
    std::optional<std::vector<Address>> walk(const Collection& list, AddressSpace& space) const;

private:
    /// Its address, or the value of a computed one. Nothing unless it is present.
    std::optional<std::uint32_t> evaluate(std::size_t field, const Layout& layout, AddressSpace& space) const;
    std::vector<Address> itemsOf(const Collection& collection, AddressSpace& space) const;

    ProfilePtr m_profile;
    std::vector<ProfileField> m_fields; ///< The profile's, with their symbols linked. Likewise below.
    std::vector<Collection> m_collections;
    std::optional<FrameCounter> m_frameCounter;
    std::optional<Formula> m_breakpoint;
    Identity m_identity;
    std::vector<Address> m_linesLastRead;
};

} // namespace camscope::guest
