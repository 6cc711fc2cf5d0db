#pragma once

#include <optional>
#include <stdexcept>

namespace camscope::test {

/// The value that a test cannot go on without. If there is none, the exception fails the test.
template <class T>
T required(std::optional<T> value) {
    if (!value)
        throw std::logic_error("a value that the test needs is missing");
    return std::move(*value);
}

} // namespace camscope::test
