#pragma once

#include "camscope/model/schema.h"

#include <array>
#include <cstdint>
#include <type_traits>

namespace camscope {

/// How a member of type T appears as a field. Specialise it for a console's own number types.
template <class T>
struct FieldTraits {
    static_assert(std::is_enum_v<T> || std::is_same_v<T, float> || std::is_same_v<T, std::int32_t> ||
                      std::is_same_v<T, std::int16_t> || std::is_same_v<T, std::uint8_t> ||
                      std::is_same_v<T, bool>,
                  "specialise FieldTraits for this type");

    static constexpr ValueType type = std::is_same_v<T, float>  ? ValueType::Float
                                      : std::is_same_v<T, bool> ? ValueType::Flag
                                                                : ValueType::Integer;
};

/// The fields that were just declared. Each call applies to all of them.
class Declared {
public:
    explicit Declared(std::span<Field> fields) : m_fields(fields) {}

    FieldId id() const { return m_fields.front().id; }

    Declared& unit(std::string_view unit);
    Declared& step(double step);
    Declared& range(double low, double high);
    Declared& above(double low);
    Declared& below(double high);
    Declared& choices(std::span<const Choice> choices);
    Declared& derived();
    Declared& perFrame();
    Declared& oneShot();
    Declared& follows(FieldId other);
    Declared& implies(FieldId flag);
    Declared& pinned(Domain range = {});

    /// The game's name. A vector's components get their ".x", ".y" and ".z" added.
    Declared& game(std::string_view name);

    /// The offset in one of the game's structs. A vector's components lie four bytes apart.
    Declared& at(std::string_view block, std::uint32_t offset);
    Declared& at(std::uint32_t address) { return at({}, address); }

private:
    template <class T>
    Declared& assign(T Field::*member, const T& value);

    std::span<Field> m_fields;
};

/// Declares fields by pointing at the members of defaults(). A member gives its field's type and default,
/// and whether it is a parameter, an input or state.
class SchemaBuilder {
public:
    explicit SchemaBuilder(FrameData defaults);

    template <class Frame>
    const Frame& defaults() const {
        return m_schema.m_defaults.as<Frame>();
    }

    /// The fields that follow belong to this group. Naming a group again goes on with it.
    void group(std::string_view title);

    /// The fields that follow belong to the pool's slot `index`. Slots are first named in order.
    void slot(std::string_view noun, int index);

    /// Makes `flag` the field that says whether the current slot exists.
    void presence(FieldId flag);

    /// These name fields that have been declared.
    void pin(std::string_view name, double low, double high);
    void governs(std::string_view parameter, std::string_view state);
    void currentSlotIs(FieldId state) { m_schema.m_pool.current = state; }

    void poolIsNeverEmpty() { m_schema.m_pool.neverEmpty = true; }

    template <class T>
    Declared add(std::string name, const T& member, std::string_view help) {
        static_assert(sizeof(T) == 1 || sizeof(T) == 2 || sizeof(T) == 4);
        append(std::move(name), offsetOf(&member), FieldTraits<T>::type, sizeof(T), help);
        return last(1);
    }

    /// For a field that is known only at run time. It takes the next word of its kind in the defaults.
    Declared add(std::string name, FieldKind kind, Value defaultValue, std::string_view help);

    /// Declares NAME.x, NAME.y and, if `vector` has them, NAME.z and NAME.w, up to `most` of them.
    template <class Vector>
    Declared addVector(const std::string& name, const Vector& vector, std::string_view help, int most = 4) {
        const std::size_t before = m_schema.m_fields.size();
        add(name + ".x", vector.x, help);
        add(name + ".y", vector.y, help);
        if constexpr (requires { vector.z; }) {
            if (most >= 3)
                add(name + ".z", vector.z, help);
        }
        if constexpr (requires { vector.w; }) {
            if (most >= 4)
                add(name + ".w", vector.w, help);
        }
        return last(m_schema.m_fields.size() - before);
    }

    Schema finish() &&;

private:
    std::uint32_t offsetOf(const void* member) const;
    void append(std::string name, std::uint32_t offset, ValueType type, std::size_t size,
                std::string_view help);
    Declared last(std::size_t count) { return Declared(std::span(m_schema.m_fields).last(count)); }
    Field& declared(std::string_view name);
    Group& currentGroup() { return m_schema.m_groups.at(static_cast<std::size_t>(m_group)); }

    Schema m_schema;
    GroupId m_group{};
    std::array<std::size_t, 3> m_wordsTaken{}; ///< By FieldKind.
};

} // namespace camscope
