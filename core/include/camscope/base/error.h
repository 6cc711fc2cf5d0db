#pragma once

#include <stdexcept>
#include <string>

namespace camscope {

/// Bad input. The message is one line that a user can act on. Callers prefix it with their context through
/// within().
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    Error within(const std::string& place) const { return Error(place + ": " + what()); }
};

/// Runs `work`, and puts `place` in front of any Error that it throws.
template <class Work>
auto within(const std::string& place, Work&& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw error.within(place);
    }
}

} // namespace camscope
