#include "camscope/model/frame_data.h"

#include <algorithm>
#include <cassert>

namespace camscope {

void FrameData::setState(std::span<const std::byte> state) {
    assert(state.size() == m_bytes.size() - m_stateOffset);
    std::ranges::copy(state, &m_bytes[m_stateOffset]);
}

FieldKind FrameData::kindAt(std::size_t offset) const {
    if (offset >= m_stateOffset)
        return FieldKind::State;
    return offset >= m_inputsOffset ? FieldKind::Input : FieldKind::Parameter;
}

std::size_t FrameData::startOf(FieldKind kind) const {
    return kind == FieldKind::State ? m_stateOffset : kind == FieldKind::Input ? m_inputsOffset : 0;
}

std::optional<std::uint32_t> FrameData::offsetOf(const void* member) const {
    const std::uintptr_t offset =
        reinterpret_cast<std::uintptr_t>(member) - reinterpret_cast<std::uintptr_t>(m_bytes.data());
    return offset < m_bytes.size() ? std::optional(static_cast<std::uint32_t>(offset)) : std::nullopt;
}

} // namespace camscope
