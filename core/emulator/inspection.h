#pragma once

#include "camscope/model/frames.h"
#include "camscope/model/value.h"
#include "core/emulator/processors.h"

/// What an emulated run tells about its guest's memory. It is plain data, which any thread may keep.
namespace camscope::guest {

/// Why some bytes were written.
enum class Author : std::uint8_t {
    Nobody, ///< They are as the program was loaded.
    Guest,
    HostStub,
    Input,   ///< camscope, for an input or a parameter.
    Setting, ///< camscope, for the state at the start.
    Edit,
    Profile, ///< camscope, for an action, or to link a list.
};

/// The last store to a field, whether or not it changed the value.
struct LastWrite {
    std::string field;
    std::optional<Address> address{}; ///< Nothing if the field is not in memory; `note` then says why.
    std::string note{};
    Author author = Author::Nobody;
    std::optional<std::int64_t> frame{}; ///< In the recording's own numbers. Nothing for the set-up.
    std::optional<Value> before{};
    std::optional<Value> after{};
    std::string key{}; ///< The profile's action that was being done, if any.

    /// For the guest and for stubs.
    Address pc = 0;
    Address caller = 0;
    std::string symbol{};
    std::string callerSymbol{};
    std::size_t store = 0; ///< Its place among the stores of its frame.
};

/// "written by camscope: input", "written by smooth+0x1c", and so on.
std::string describeAuthor(const LastWrite& write);

/// A stretch of memory as a frame left it.
struct MemoryPage {
    struct Label {
        std::string field;
        Address address = 0;
        std::uint32_t size = 0;
        std::optional<Value> value;
    };

    std::int64_t frame = 0; ///< In the recording's own numbers.
    Address start = 0;
    Address regionStart = 0; ///< The memory that it is a part of.
    std::uint32_t regionSize = 0;
    std::vector<std::uint8_t> bytes{};
    std::vector<bool> changed{}; ///< For each byte: it was different after the frame before.
    std::vector<Label> labels{}; ///< In the order of their addresses.
};

} // namespace camscope::guest
