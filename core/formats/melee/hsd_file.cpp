#include "core/formats/melee/hsd_file.h"

#include "camscope/base/error.h"
#include "core/formats/melee/disc/disc.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope::melee {
namespace {

constexpr std::uint32_t hsdHeaderBytes = 0x20;

/// Where each part of the file begins.
struct HsdLayout {
    explicit HsdLayout(ByteView header)
        : end(header.u32(0)), relocations(std::uint64_t{hsdHeaderBytes} + header.u32(4)),
          roots(relocations + std::uint64_t{4} * header.u32(8)),
          imports(roots + std::uint64_t{8} * header.u32(12)),
          names(imports + std::uint64_t{8} * header.u32(16)) {}

    std::uint64_t end;
    std::uint64_t relocations;
    std::uint64_t roots;
    std::uint64_t imports;
    std::uint64_t names;
};

} // namespace

bool isHsdFile(std::string_view start) {
    if (start.size() < hsdHeaderBytes)
        return false;
    const HsdLayout layout{ByteView(start)};
    return layout.end <= Disc::maxFileBytes && layout.roots < layout.imports && layout.names < layout.end;
}

HsdFile::HsdFile(std::string_view bytes) : m_data(bytes) {
    if (!isHsdFile(bytes))
        throw Error("offset 0x0: this is not one of Melee's files: the sizes in its header do not add up");
    const ByteView file(bytes);
    const HsdLayout layout(file);
    if (layout.end != bytes.size())
        throw Error(fmt::format("offset 0x0: the file {}: it has {} bytes, but its header says {}",
                                layout.end > bytes.size() ? "is cut off" : "is too long", bytes.size(),
                                layout.end));
    m_data = ByteView(bytes.substr(0, layout.relocations));

    const auto placeAt = [&](std::uint64_t entry, std::uint64_t room, const char* what) {
        const std::uint64_t place = std::uint64_t{hsdHeaderBytes} + file.u32(entry);
        if (place + room > m_data.size())
            throw Error(fmt::format("offset 0x{:X}: {} lies outside the file's data", entry, what));
        return static_cast<Offset>(place);
    };
    for (std::uint64_t at = layout.relocations; at < layout.roots; at += 4)
        m_pointerFields.push_back(placeAt(at, 4, "a pointer that is listed here"));
    std::ranges::sort(m_pointerFields);
    for (std::uint64_t at = layout.roots; at < layout.imports; at += 8)
        m_roots.push_back({file.text(layout.names + file.u32(at + 4)), placeAt(at, 0, "a root")});
}

std::optional<HsdFile::Offset> HsdFile::findRoot(std::string_view name) const {
    const auto found = std::ranges::find(m_roots, name, &Root::name);
    return found == m_roots.end() ? std::nullopt : std::optional(found->offset);
}

std::optional<HsdFile::Offset> HsdFile::pointer(Offset field) const {
    const std::uint64_t target = std::uint64_t{hsdHeaderBytes} + m_data.u32(field);
    if (!std::ranges::binary_search(m_pointerFields, field))
        return std::nullopt;
    if (target > m_data.size())
        throw Error(
            fmt::format("offset 0x{:X}: a pointer leads to 0x{:X}, outside the data, which ends at 0x{:X}",
                        field, target, m_data.size()));
    return static_cast<Offset>(target);
}

HsdFile::Array HsdFile::array(Offset field, std::uint32_t stride) const {
    const std::optional<Offset> start = pointer(field);
    if (!start)
        return {};
    const std::uint32_t count = m_data.u32(field + 4);
    if (std::uint64_t{count} * stride > m_data.size() - *start)
        throw Error(fmt::format("offset 0x{:X}: a count of {} reaches outside the file's data", field + 4,
                                m_data.s32(field + 4)));
    return {*start, count, stride};
}

float HsdFile::number(Offset field) const {
    constexpr float largest = 1e9F;
    const float value = m_data.f32(field);
    if (!(std::abs(value) <= largest))
        throw Error(fmt::format("offset 0x{:X}: {} is not a number that the game could use", field, value));
    return value;
}

} // namespace camscope::melee
