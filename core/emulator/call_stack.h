#pragma once

#include "core/console/console.h"

#include <vector>

namespace camscope::guest {

/// Where a called function returns to. No console has memory there.
constexpr Address returnSentinel = 0xFFFFFFF0;

/// The calls that have not returned, as the CPU saw them made. The link register cannot tell this: it is
/// stale once a function has made a call of its own.
class CallStack {
public:
    void clear() {
        m_calls.assign(1, {});
        m_caller = returnSentinel;
    }

    /// A jump has led to `target`. It was a call if it left the address after it, `next`, in the link
    /// register.
    [[gnu::always_inline]] void noteJump(Address target, Address next, Address link, Address stack) {
        if (link == next && target != next) [[unlikely]]
            push({link, stack});
        else if (target == m_caller) [[unlikely]]
            pop(stack);
    }

    /// The running function has returned with no jump, as a stub does.
    void noteReturn() { pop(UINT32_MAX); }

    std::size_t depth() const { return m_calls.size() - 1; }

    /// Where the running function returns to.
    Address caller() const { return m_caller; }

    /// That, and so on outward, as far as the function that camscope called.
    std::vector<Address> callers() const {
        std::vector<Address> addresses;
        for (std::size_t i = depth(); i > 0; --i)
            addresses.push_back(m_calls[i].returnsTo);
        return addresses;
    }

private:
    static constexpr std::size_t maxDepth = 65536;

    struct Call {
        Address returnsTo = returnSentinel;
        Address stack = 0;
    };

    [[gnu::noinline]] void push(Call call) {
        // Calls whose frames are gone were left by a long jump.
        while (depth() > 0 && (m_calls.back().stack < call.stack || depth() == maxDepth))
            m_calls.pop_back();
        m_calls.push_back(call);
        m_caller = call.returnsTo;
    }

    /// A function that calls itself may also branch to that address, but then its frame is still there.
    [[gnu::noinline]] void pop(Address stack) {
        if (depth() > 0 && stack >= m_calls.back().stack)
            m_calls.pop_back();
        m_caller = m_calls.back().returnsTo;
    }

    std::vector<Call> m_calls{1};
    Address m_caller = returnSentinel; ///< The last call's, kept at hand since every jump and store reads it.
};

} // namespace camscope::guest
