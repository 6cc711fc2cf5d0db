#pragma once

#include "camscope/model/field.h"

#include <cstddef>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

namespace camscope {

/// All that a rig's step reads and writes, as plain structs.
template <class Parameters, class Inputs, class State>
struct FrameOf {
    Parameters parameters;
    Inputs inputs;
    State state;
};

/// A type-erased FrameOf, for code that knows the rig only by its fields.
class FrameData {
public:
    FrameData() = default;

    template <class Parameters, class Inputs, class State>
    explicit FrameData(const FrameOf<Parameters, Inputs, State>& frame) : m_bytes(sizeof frame) {
        using Frame = FrameOf<Parameters, Inputs, State>;
        static_assert(std::is_trivially_copyable_v<Frame> && std::is_standard_layout_v<Frame>);
        static_assert(alignof(Frame) <= alignof(std::max_align_t));
        std::memcpy(m_bytes.data(), &frame, sizeof frame);
        m_inputsOffset = offsetof(Frame, inputs);
        m_stateOffset = offsetof(Frame, state);
    }

    /// Zeroed, for fields that are known only at run time. Each count is of 64-bit words.
    FrameData(std::size_t parameters, std::size_t inputs, std::size_t state)
        : m_bytes(8 * (parameters + inputs + state)), m_inputsOffset(8 * parameters),
          m_stateOffset(8 * (parameters + inputs)) {}

    template <class Frame>
    Frame& as() {
        return *std::launder(reinterpret_cast<Frame*>(m_bytes.data()));
    }

    template <class Frame>
    const Frame& as() const {
        return *std::launder(reinterpret_cast<const Frame*>(m_bytes.data()));
    }

    Value get(const Field& field) const {
        return {field.type,
                isWide(field.type) ? loadAs<std::uint64_t>(field.storage.offset) : load(field.storage)};
    }

    void set(const Field& field, Value value) { store(field.storage, value.wideBits()); }

    /// Not for a double word.
    std::uint32_t load(Storage storage) const {
        if (storage.width == Storage::Width::Unsigned8)
            return loadAs<std::uint8_t>(storage.offset);
        if (storage.width == Storage::Width::Signed16)
            return static_cast<std::uint32_t>(loadAs<std::int16_t>(storage.offset));
        return loadAs<std::uint32_t>(storage.offset);
    }

    void store(Storage storage, std::uint64_t bits) {
        if (storage.width == Storage::Width::Word)
            storeAs(storage.offset, static_cast<std::uint32_t>(bits));
        else if (storage.width == Storage::Width::Unsigned8)
            storeAs(storage.offset, static_cast<std::uint8_t>(bits));
        else if (storage.width == Storage::Width::Signed16)
            storeAs(storage.offset, static_cast<std::uint16_t>(bits));
        else
            storeAs(storage.offset, bits);
    }

    /// The state struct, members without a field included. This is all that a checkpoint needs.
    std::span<const std::byte> state() const { return std::span(m_bytes).subspan(m_stateOffset); }
    void setState(std::span<const std::byte> state);

    FieldKind kindAt(std::size_t offset) const;
    std::size_t startOf(FieldKind kind) const;
    std::size_t size() const { return m_bytes.size(); }

    /// Where `member` lies in this frame, or nothing if it lies elsewhere.
    std::optional<std::uint32_t> offsetOf(const void* member) const;

private:
    template <class T>
    T loadAs(std::size_t offset) const {
        T value{};
        std::memcpy(&value, &m_bytes[offset], sizeof value);
        return value;
    }

    template <class T>
    void storeAs(std::size_t offset, T value) {
        std::memcpy(&m_bytes[offset], &value, sizeof value);
    }

    std::vector<std::byte> m_bytes;
    std::size_t m_inputsOffset = 0;
    std::size_t m_stateOffset = 0;
};

} // namespace camscope
