#pragma once

#include "core/console/console.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace camscope {

/// How a game stores a number.
enum class StoredType : std::uint8_t { U8, S8, U16, S16, U32, S32, F32 };

/// As a profile spells them.
constexpr std::array<std::string_view, 7> storedTypeNames{"u8", "s8", "u16", "s16", "u32", "s32", "f32"};

constexpr std::uint32_t sizeOf(StoredType type) {
    return type <= StoredType::S8 ? 1 : type <= StoredType::S16 ? 2 : 4;
}

/// Gives the address of a program's symbol, or nothing if there is none.
using SymbolLookup = std::function<std::optional<Address>(std::string_view name)>;

/// An address or another 32-bit number, as a profile writes it: "[camera] + 0x14". See
/// docs/reference/profiles.md.
class Formula {
public:
    /// The memory and variables that a formula reads. If one is missing, the formula has no value.
    class Scope {
    public:
        virtual ~Scope() = default;

        /// A signed type is extended to 32 bits.
        virtual std::optional<std::uint32_t> load(Address address, StoredType type) = 0;

        /// The bits of "{name}".
        virtual std::optional<std::uint32_t> field(std::string_view /*name*/) { return std::nullopt; }
        virtual std::optional<std::uint32_t> argument(std::uint32_t /*index*/) { return std::nullopt; }

        std::optional<std::uint32_t> slot; ///< "N".
        std::optional<Address> item;       ///< "item".
    };

    /// Gives the formula that a name stands for, or null to leave it to the programs' symbols.
    using Definitions = std::function<const Formula*(std::string_view name)>;

    Formula() : Formula(0) {}
    explicit Formula(std::uint32_t number);

    /// Throws an Error that says what is wrong and at which character.
    static Formula parse(std::string_view text, const Definitions& definitions = {});

    /// As it was written.
    const std::string& text() const { return m_text; }

    Formula plus(std::uint32_t offset) const;

    /// With each symbol replaced by its address. Throws an Error that names one that `lookup` lacks.
    Formula linked(const SymbolLookup& lookup) const;

    std::vector<std::string> symbols() const;
    std::vector<std::string> fields() const;
    bool usesItem() const; ///< Or "N".
    bool usesArguments() const;

    /// Nothing if it meets a null pointer, an address that is no memory, or a symbol that is not linked.
    std::optional<std::uint32_t> evaluate(Scope& scope) const;

    /// Its value, if that depends on nothing.
    std::optional<std::uint32_t> constant() const;

private:
    enum class Operation : std::uint8_t;
    class Parser;

    /// In postfix order.
    struct Term {
        Operation operation{};
        std::uint32_t number = 0;
        std::string name{};

        std::optional<std::uint32_t> valueIn(Scope& scope) const;
        std::optional<std::uint32_t> appliedTo(std::uint32_t value, Scope& scope) const;
        std::optional<std::uint32_t> appliedTo(std::optional<std::uint32_t> left,
                                               std::optional<std::uint32_t> right) const;
    };

    /// Works out the part that ends before `end`, and moves `end` to where that part begins.
    std::optional<std::uint32_t> evaluateBefore(std::size_t& end, Scope& scope) const;
    std::vector<std::string> namesOf(Operation operation) const;

    std::string m_text;
    std::vector<Term> m_terms;
};

} // namespace camscope
