#pragma once

#include "core/formats/melee/byte_view.h"

#include <optional>
#include <vector>

namespace camscope::melee {

/// Whether a file that starts with these bytes has the header of an HsdFile.
bool isHsdFile(std::string_view start);

/// One of the game's .dat or .usd files: structures that point at each other, and names for some of them.
/// Every offset here counts from the start of the file, as a hex editor shows it, and so do those in Errors.
class HsdFile {
public:
    using Offset = std::uint32_t;

    /// Structures of one size, one after another.
    struct Array {
        Offset start = 0;
        std::uint32_t count = 0;
        std::uint32_t stride = 0;

        Offset operator[](std::uint32_t index) const { return start + index * stride; }
    };

    struct Root {
        std::string_view name;
        Offset offset = 0;
    };

    /// `bytes` must outlive it.
    explicit HsdFile(std::string_view bytes);

    /// The header and the structures, without the tables after them.
    const ByteView& data() const { return m_data; }

    const std::vector<Root>& roots() const { return m_roots; }
    std::optional<Offset> findRoot(std::string_view name) const;

    /// Where the pointer at `field` leads; nothing if it is null.
    std::optional<Offset> pointer(Offset field) const;

    /// The array whose pointer is at `field` and whose count comes next.
    Array array(Offset field, std::uint32_t stride) const;

    /// A float that is finite and of a size that makes sense in the game.
    float number(Offset field) const;

private:
    ByteView m_data;
    std::vector<Offset> m_pointerFields; ///< Sorted.
    std::vector<Root> m_roots;
};

} // namespace camscope::melee
