#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/emulator/programs/image.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::guest {
namespace {

constexpr std::size_t mib = std::size_t{1} << 20U;
constexpr std::string_view psxExeMagic = "PS-X EXE";
constexpr std::string_view overlayMagic = "MWo3";
constexpr std::uint32_t dolHeaderSize = 0x100;
constexpr std::uint32_t dolEntryAt = 0xE0;

Error tooLarge() {
    return Error("is larger than the limit of 256 MiB for a guest program");
}

Image imageWithMagic(const Program& program, std::string_view magic) {
    if (!program.file->starts_with(magic))
        throw damageAt(0, fmt::format("the file does not start with \"{}\"", magic));
    return {*program.file, std::endian::little};
}

void readPsxExe(Program& program) {
    const Image image = imageWithMagic(program, psxExeMagic);
    program.console = Console::Ps1;
    program.entry = image.word(0x10);
    program.bases.smallData = image.word(0x14);
    const std::uint32_t size = image.word(0x1C);
    addSegment(program, {image.word(0x18), size, image.slice(0x800, size, "the program", 0x1C)}, 0x18);
    addSegment(program, {image.word(0x28), image.word(0x2C)}, 0x28);

    // A header may put the stack in a development kit's 8 MiB. That relies on RAM mirrors that are not
    // emulated, so it is ignored.
    const Address stack = (image.word(0x30) + image.word(0x34)) & ~Address{7};
    if (image.word(0x30) != 0 && isMapped(Console::Ps1, stack - 8, 8))
        program.bases.stack = stack;
}

/// The instruction at `address` in a GameCube program; 0 if the file has none there.
std::uint32_t instructionAt(const Program& program, Address address) {
    for (const Segment& segment : program.segments) {
        if (const std::uint64_t into = address - segment.address; into + 4 <= segment.bytes.size())
            return Image(segment.bytes, std::endian::big).word(into);
    }
    return 0;
}

/// The value that the code at `start` gives register `number` with `lis`, and then `ori` or `addi`; or 0.
Address valueSetAt(const Program& program, Address start, std::uint32_t number) {
    constexpr std::uint32_t lis = 0x3C00;
    constexpr std::uint32_t ori = 0x6000;
    constexpr std::uint32_t addi = 0x3800;
    for (std::uint32_t i = 0; i < 64; ++i) {
        const std::uint32_t first = instructionAt(program, start + 4 * i);
        if (first >> 16U != (lis | number << 5U))
            continue;
        const std::uint32_t second = instructionAt(program, start + 4 * i + 4);
        if (second >> 16U == (ori | number << 5U | number))
            return first << 16U | (second & 0xFFFFU);
        if (second >> 16U == (addi | number << 5U | number))
            return (first << 16U) + static_cast<std::int16_t>(second);
    }
    return 0;
}

/// The SDK's start-up code first calls __init_registers. Other programs set the registers at the entry point
/// itself.
Address valueSetAtStartUp(const Program& program, std::uint32_t number) {
    const std::uint32_t first = instructionAt(program, program.entry);
    const bool isCall = (first & 0xFC000003U) == 0x48000001U;
    const Address callee = program.entry + (static_cast<std::int32_t>((first & ~3U) << 6U) >> 6);
    const Address value = isCall ? valueSetAt(program, callee, number) : 0;
    return value != 0 ? value : valueSetAt(program, program.entry, number);
}

void readDol(Program& program) {
    const Image image(*program.file, std::endian::big);
    program.console = Console::GameCube;
    program.entry = image.word(dolEntryAt);
    // This goes first because its range can enclose data sections.
    addSegment(program, {image.word(0xD8), image.word(0xDC)}, 0xD8);
    for (std::uint32_t at = 0; at < 0x48; at += 4) {
        const std::uint32_t size = image.word(0x90 + at);
        addSegment(program, {image.word(0x48 + at), size, image.slice(image.word(at), size, "a section", at)},
                   0x48 + at);
    }
    if (image.word(0x90) == 0 && instructionAt(program, program.entry) == 0)
        throw damageAt(0x90, "there is no code to load");

    const Address stack = valueSetAtStartUp(program, 1) & ~Address{7};
    program.bases = {.stack = isMapped(Console::GameCube, stack - 8, 8) ? stack : 0,
                     .smallData = valueSetAtStartUp(program, 13),
                     .smallData2 = valueSetAtStartUp(program, 2)};
}

void readOverlay(Program& program) {
    const Image image = imageWithMagic(program, overlayMagic);
    program.console = Console::Ps2;
    const std::string_view name = image.slice(0x20, 32, "the overlay's name", 0x20);
    program.overlayName = name.substr(0, name.find('\0'));

    const Address address = image.word(8);
    const auto size = static_cast<std::uint32_t>(image.size());
    image.slice(0, std::uint64_t{image.word(0x0C)} + image.word(0x10), "the code and data", 0x0C);
    addSegment(program, {address, size, *program.file}, 8);
    addSegment(program, {address + size, image.word(0x14)}, 0x14);

    const std::uint32_t tableSize = image.word(0x1C) - image.word(0x18);
    const Image table(image.slice(image.word(0x18) - address, tableSize, "the constructor table", 0x18),
                      std::endian::little);
    if (tableSize % 4 != 0)
        throw damageAt(0x1C, "the constructor table ends in the middle of an entry");
    for (std::uint32_t at = 0; at < tableSize; at += 4) {
        if (table.word(at) != 0)
            program.constructors.push_back(table.word(at));
    }
}

Console consoleOfDump(std::string_view bytes) {
    constexpr std::uint32_t gameCubeDiscMagic = 0xC2339F3D;
    if (bytes.size() == 2 * mib)
        return Console::Ps1;
    if (bytes.size() != 24 * mib && bytes.size() != 32 * mib)
        throw Error(fmt::format("has {} bytes, but a RAM dump has 2, 24 or 32 MiB", bytes.size()));
    if (bytes.size() == 24 * mib || Image(bytes, std::endian::big).word(0x1C) == gameCubeDiscMagic)
        return Console::GameCube;
    throw Error("is a 32 MiB RAM dump, which may be a PS2's or a GameCube's: name the console");
}

void readDump(Program& program, std::optional<Console> console) {
    const std::string_view bytes = *program.file;
    program.console = console ? *console : consoleOfDump(bytes);
    const Region ram = infoOf(program.console).ram();
    const bool isPadded = !bytes.empty() && bytes.size() == infoOf(program.console).paddedDumpSize;
    if (bytes.size() != ram.size && !isPadded)
        throw Error(fmt::format("has {} bytes, but a dump of a {}'s RAM has {} MiB", bytes.size(),
                                nameOf(program.console), ram.size / mib));
    addSegment(program, {ram.start, ram.size, bytes.substr(0, ram.size)}, 0);
}

/// A DOL has no magic number, so this goes by how many of three fields look right.
int likenessToDol(std::string_view bytes) {
    if (bytes.size() < dolHeaderSize)
        return 0;
    const Image image(bytes, std::endian::big);
    const std::array signs{image.word(0) >= dolHeaderSize && image.word(0) < bytes.size(),
                           isMapped(Console::GameCube, image.word(0x48), 4),
                           isMapped(Console::GameCube, image.word(dolEntryAt), 4)};
    return static_cast<int>(std::ranges::count(signs, true));
}

/// It has no magic, but its links are 0 on disc, and its version gives where its table of sections starts.
bool isRelModule(std::string_view bytes) {
    const auto word = [&](std::size_t offset) {
        std::uint32_t value = 0;
        for (const char byte : bytes.substr(offset, 4))
            value = value << 8U | static_cast<std::uint8_t>(byte);
        return value;
    };
    constexpr std::array<std::uint32_t, 3> headerSizes{0x40, 0x48, 0x4C};
    return bytes.size() >= 0x40 && word(4) == 0 && word(8) == 0 && word(0x1C) - 1 < 3 &&
           word(0x10) == headerSizes.at(word(0x1C) - 1);
}

ProgramFormat formatOf(std::string_view bytes) {
    if (bytes.starts_with(elfMagic))
        return ProgramFormat::Elf;
    if (bytes.starts_with(psxExeMagic))
        return ProgramFormat::PsxExe;
    if (bytes.starts_with(overlayMagic))
        return ProgramFormat::Overlay;
    if (bytes.starts_with("PK\3\4"))
        throw Error("is a zip file; if it is a PCSX2 state, unpack it and use its eeMemory.bin");
    if (isRelModule(bytes))
        throw Error(
            "is a REL module, which has no addresses until the game loads it; use a dump of the game's RAM "
            "while it is loaded, with Dolphin's symbol map");
    const bool hasDumpSize = bytes.size() == 2 * mib || bytes.size() == 24 * mib || bytes.size() == 32 * mib;
    if (likenessToDol(bytes) >= (hasDumpSize ? 3 : 2))
        return ProgramFormat::Dol;
    if (hasDumpSize)
        return ProgramFormat::RamDump;
    throw damageAt(0, "this is not an ELF, PS-X EXE, DOL or overlay file, nor a RAM dump of 2, 24 or 32 MiB");
}

} // namespace

std::uint32_t Image::number(std::uint64_t offset, std::size_t size) const {
    if (offset + size > m_bytes.size())
        throw damageAt(offset, fmt::format("the file is cut short, at {} bytes", m_bytes.size()));
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const std::size_t place = m_order == std::endian::big ? i : size - 1 - i;
        value = value << 8U | static_cast<std::uint8_t>(m_bytes[offset + place]);
    }
    return value;
}

std::string_view Image::slice(std::uint64_t offset, std::uint64_t size, std::string_view what,
                              std::uint64_t toldAt) const {
    if (size == 0)
        return {};
    if (offset + size > m_bytes.size())
        throw damageAt(toldAt,
                       fmt::format("{} would take 0x{:X} bytes from 0x{:X}, but the file ends at 0x{:X}",
                                   what, size, offset, m_bytes.size()));
    return m_bytes.substr(offset, size);
}

Error damageAt(std::uint64_t offset, const std::string& cause) {
    return Error(fmt::format("offset 0x{:X}: {}", offset, cause));
}

void addSegment(Program& program, const Segment& segment, std::uint64_t toldAt) {
    if (segment.size == 0)
        return;
    if (!isMapped(program.console, segment.address, segment.size))
        throw damageAt(toldAt, fmt::format("0x{:X} bytes at address 0x{:08X} do not fit a {}'s memory",
                                           segment.size, segment.address, nameOf(program.console)));
    program.segments.push_back(segment);
}

void Program::copyInto(Memory& memory) const {
    for (const Segment& segment : segments) {
        const auto offset = memory.offsetOf(segment.address, segment.size);
        if (!offset)
            throw Error(fmt::format("there is no memory at 0x{:08X} to load into", segment.address));
        const auto room = memory.bytes().subspan(*offset, segment.size);
        const auto copied = std::ranges::copy(segment.bytes.substr(0, room.size()), room.begin());
        std::fill(copied.out, room.end(), 0);
    }
}

void fillInBases(BaseRegisters& bases, Console console, const Symbols& symbols) {
    const auto fillIn = [&](Address& base, std::string_view name) {
        if (const Symbol* symbol = symbols.find(name); symbol != nullptr && base == 0)
            base = symbol->address;
    };
    const auto registers = infoOf(console).smallDataRegisters;
    fillIn(bases.smallData, registers[0].symbol);
    if (registers.size() > 1)
        fillIn(bases.smallData2, registers[1].symbol);
}

Program parseProgram(std::string bytes, const ProgramHints& hints) {
    if (bytes.size() > maxProgramBytes)
        throw tooLarge();
    Program program{.format = hints.format ? *hints.format : formatOf(bytes)};
    program.file = std::make_shared<const std::string>(std::move(bytes));
    switch (program.format) {
    case ProgramFormat::Elf:
        readElf(program, hints.console);
        break;
    case ProgramFormat::PsxExe:
        readPsxExe(program);
        break;
    case ProgramFormat::Dol:
        readDol(program);
        break;
    case ProgramFormat::Overlay:
        readOverlay(program);
        break;
    case ProgramFormat::RamDump:
        readDump(program, hints.console);
        break;
    }
    if (hints.console && *hints.console != program.console)
        throw Error(
            fmt::format("is a {} program, not a {} one", nameOf(program.console), nameOf(*hints.console)));
    return program;
}

Program loadProgram(const std::filesystem::path& path, const ProgramHints& hints) {
    return within(printable(path.string()), [&] { return parseProgram(readProgramFile(path), hints); });
}

std::string readProgramFile(const std::filesystem::path& path) {
    InputFile file(path);
    if (file.size() > maxProgramBytes)
        throw tooLarge();
    std::string bytes;
    bytes.reserve(file.size());
    for (auto block = file.peek(mib); !block.empty(); block = file.peek(mib)) {
        if (bytes.size() + block.size() > maxProgramBytes)
            throw tooLarge();
        bytes += block;
        file.skip(block.size());
    }
    return bytes;
}

} // namespace camscope::guest
