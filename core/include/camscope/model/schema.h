#pragma once

#include "camscope/model/field.h"
#include "camscope/model/frame_data.h"

#include <functional>
#include <map>
#include <vector>

namespace camscope {

/// Fields that belong together.
struct Group {
    GroupId id{};
    std::string title;
    std::optional<int> slot;         ///< N, if this is one of the rig's pool. Unused slots are not shown.
    std::optional<FieldId> presence; ///< The flag that makes a slot exist.
    std::vector<FieldId> fields;
};

/// The numbered things that a rig has any number of: subjects, rooms.
struct Pool {
    std::string_view noun; ///< As in field names: "subject" for "in.subject.3.state".
    std::vector<GroupId> slots;
    bool neverEmpty = false;        ///< While no slot is mentioned, the rig takes slot 0 to exist.
    std::optional<FieldId> current; ///< The state that holds the number of the slot which matters now.
};

/// All of a rig's fields, in the order of a trace's columns.
class Schema {
public:
    std::span<const Field> fields() const { return m_fields; }
    std::span<const Group> groups() const { return m_groups; }
    const Pool& pool() const { return m_pool; }

    const Field& operator[](FieldId id) const { return m_fields[static_cast<std::size_t>(id)]; }
    const Group& operator[](GroupId id) const { return m_groups[static_cast<std::size_t>(id)]; }

    /// A frame with every field at its default.
    const FrameData& defaults() const { return m_defaults; }

    /// By its name or its column's name; null if there is none.
    const Field* find(std::string_view name) const;

    /// As find(), but throws an Error that suggests the nearest name.
    const Field& require(std::string_view name) const;

    /// As require(), but a parameter wins over a result of the same name, as with a program's `fov`.
    const Field& requireToEdit(std::string_view name) const;

    /// Whether `name` is a slot's field whose number is too high for the pool.
    bool isBeyondPool(std::string_view name) const;

    /// The field stored at `member` of `frame`, or the first field within it; null if there is none.
    const Field* fieldAt(const FrameData& frame, const void* member) const;

    /// The pool's slots that exist in `frame`.
    std::vector<GroupId> presentSlots(const FrameData& frame) const;

    const Group* findGroup(std::string_view title) const;

    /// The field's name with "N" for its slot.
    std::string patternOf(const Field& field) const;

private:
    friend class SchemaBuilder;

    std::vector<Field> m_fields;
    std::vector<Group> m_groups;
    Pool m_pool;
    FrameData m_defaults;
    std::map<std::string, FieldId, std::less<>> m_byName;
};

} // namespace camscope
