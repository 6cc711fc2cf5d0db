#pragma once

#include "camscope/model/value.h"

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace camscope {

/// A field's place in its rig's schema.
enum class FieldId : std::uint16_t {};

/// A group's place in its rig's schema. A group is also what a user selects: a subject, a room, the stage.
enum class GroupId : std::uint16_t {};

enum class FieldKind : std::uint8_t { Parameter, Input, State };

/// Where a field lies in its rig's frame struct.
struct Storage {
    enum class Width : std::uint8_t { Unsigned8, Signed16, Word, DoubleWord };

    std::uint32_t offset = 0;
    Width width = Width::Word;
};

/// The numbers that a field accepts.
struct Domain {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    bool includesLow = true;
    bool includesHigh = true;

    bool contains(double number) const;

    /// "from -1 to 1", "above 0"; empty if there is no limit.
    std::string describe() const;
};

/// A name for one value of an integer field.
struct Choice {
    std::int32_t value = 0;
    std::string_view label;
};

/// One number of a rig. The inspector, trace columns, `--set` and the docs' tables all come from this.
struct Field {
    std::string name;
    std::string gameName; ///< The game's own name, where one is known.
    std::string location; ///< Where the game keeps it, such as "subject+0x08".
    std::string_view unit;
    std::string_view help;
    FieldId id{};
    GroupId group{};
    FieldKind kind = FieldKind::Parameter;
    ValueType type = ValueType::Float;
    Value defaultValue;
    Domain domain;
    std::span<const Choice> choices;
    double step = 1; ///< A change that is just visible: one pixel of a drag.
    Storage storage;

    bool derived = false;  ///< State that each step works out afresh, so that writing it does nothing.
    bool perFrame = false; ///< A parameter that a trace may also give as the column "in.NAME".
    bool oneShot = false;  ///< An input that is a command: it is meant for one frame at a time.

    std::optional<FieldId> follows;  ///< An input that takes that field's value unless it is given.
    std::optional<FieldId> implies;  ///< A flag that is set wherever this field is.
    std::optional<FieldId> governor; ///< The parameter that this state is taken from, or eases toward.

    /// Set for one of a rig's few main values. If it is finite, it is the range that is worth trying.
    std::optional<Domain> pinned;

    bool editable() const { return !derived; }

    /// The name of the trace column that holds this field.
    std::string columnName() const { return kind == FieldKind::Parameter ? "in." + name : name; }

    bool accepts(Value value) const;

    /// Throws an Error that names the field unless it accepts `value`.
    void require(Value value) const;

    /// Reads a number or the label of a choice. Throws an Error that names the field if it is neither.
    Value read(std::string_view text) const;

    /// As read(), but the value must also be one that the field accepts.
    Value parse(std::string_view text) const;

    /// The label of `value`, or nothing if no choice has it.
    std::string_view labelOf(Value value) const;
};

/// "parameter", "input" or "state".
std::string_view nameOf(FieldKind kind);

} // namespace camscope
