#pragma once

#include "core/console/console.h"

#include <optional>
#include <string>
#include <vector>

namespace camscope::guest {

/// What an instruction reads and writes. Registers are named as the disassembler names them. A vector counts
/// as one register, and so does all of the PS1's GTE.
struct DataFlow {
    enum class Access : std::uint8_t { None, Load, Store };

    std::vector<std::string> reads{};
    std::vector<std::string> writes{};
    Access access = Access::None;
    std::vector<std::string> addressParts{}; ///< The registers that are added to `offset` for that access.
    std::int32_t offset = 0;
    std::optional<Address> target{}; ///< Of a branch or a call, if the instruction itself has it.
    bool isConditionalBranch = false;
};

/// Works them out from the instruction's disassembly, so that the two cannot disagree.
DataFlow dataFlowOf(Console console, std::string_view text);

} // namespace camscope::guest
