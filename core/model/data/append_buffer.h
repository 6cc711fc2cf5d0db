#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

namespace camscope {

/// An array that only grows. Other threads may read what share() gave them while it goes on growing.
/// A copy costs nothing until it is appended to.
template <class T>
class AppendBuffer {
public:
    AppendBuffer() = default;
    AppendBuffer(const AppendBuffer& other)
        : m_data(other.m_data), m_size(other.m_size), m_capacity(other.m_size) {}
    AppendBuffer(AppendBuffer&&) noexcept = default;
    ~AppendBuffer() = default;

    AppendBuffer& operator=(AppendBuffer other) noexcept {
        std::swap(m_data, other.m_data);
        m_size = other.m_size;
        m_capacity = other.m_capacity;
        return *this;
    }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    std::span<const T> items() const { return {m_data.get(), m_size}; }
    T back() const { return items().back(); }

    void push(T item) {
        if (m_size == m_capacity) [[unlikely]]
            growFor(1);
        m_data.get()[m_size++] = item;
    }

    void append(std::span<const T> items) {
        growFor(items.size());
        std::ranges::copy(items, m_data.get() + m_size);
        m_size += items.size();
    }

    /// Fills up with `item`. It never shrinks.
    void extendTo(std::size_t size, T item) {
        growFor(size - std::min(size, m_size));
        for (; m_size < size; ++m_size)
            m_data.get()[m_size] = item;
    }

    /// What was shared keeps its items.
    void truncate(std::size_t size) { m_capacity = m_size = std::min(size, m_size); }

    void reserve(std::size_t capacity) {
        if (capacity <= m_capacity)
            return;
        // Not zeroed, so that the part which is never used takes no memory.
        const std::shared_ptr<T> larger(std::allocator<T>().allocate(capacity), [capacity](T* data) {
            std::allocator<T>().deallocate(data, capacity);
        });
        std::ranges::copy(items(), larger.get());
        m_data = larger;
        m_capacity = capacity;
    }

    std::shared_ptr<const T> share() const { return m_data; }

private:
    [[gnu::noinline]] void growFor(std::size_t more) {
        if (m_size + more > m_capacity)
            reserve(std::max<std::size_t>(m_size + std::max(more, m_size / 2), 64));
    }

    std::shared_ptr<T> m_data;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

} // namespace camscope
