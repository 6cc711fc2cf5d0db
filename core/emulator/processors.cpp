#include "core/emulator/processors.h"

#include "core/emulator/gekko/disassembler.h"
#include "core/emulator/gekko/gekko.h"
#include "core/emulator/mips/disassembler.h"
#include "core/emulator/r3000/r3000.h"
#include "core/emulator/r5900/r5900.h"

#include <algorithm>

namespace camscope::guest {

std::unique_ptr<Cpu> makeCpu(Console console, Memory& memory, FloatMode floatMode) {
    switch (infoOf(console).processor) {
    case Processor::R3000:
        return makeR3000(memory);
    case Processor::R5900:
        return makeR5900(memory, floatMode);
    case Processor::Gekko:
        break;
    }
    return makeGekko(memory);
}

std::string disassemble(Console console, std::uint32_t word, Address address) {
    return infoOf(console).processor == Processor::Gekko ? disassembleGekko(word, address)
                                                         : disassembleMips(console, word, address);
}

std::vector<ListedInstruction> listingAround(Console console, AddressSpace& memory, Address address,
                                             int before, int after) {
    std::vector<ListedInstruction> listing;
    for (int step = -before; step <= after; ++step) {
        const Address at = (address & ~Address{3}) + 4 * static_cast<Address>(step);
        std::array<std::uint8_t, 4> bytes{};
        if (!memory.read(at, bytes))
            continue;
        if (!isBigEndian(console))
            std::ranges::reverse(bytes);
        std::uint32_t word = 0;
        for (const std::uint8_t byte : bytes)
            word = word << 8U | byte;
        listing.push_back({at, word, disassemble(console, word, at)});
    }
    return listing;
}

} // namespace camscope::guest
