#include "core/emulator/programs/image.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::guest {
namespace {

constexpr std::uint32_t mipsMachine = 8;
constexpr std::uint32_t powerPcMachine = 20;

struct ProgramHeader {
    static constexpr std::uint32_t load = 1;
    static constexpr std::uint32_t note = 4;
    static constexpr std::uint32_t mipsRegisterInfo = 0x70000000;
    static constexpr std::uint32_t mipsAbiFlags = 0x70000003;

    std::uint64_t at; ///< In the file.
    std::uint32_t type, offset, address, fileSize, memorySize;
};

struct Section {
    static constexpr std::uint32_t symbolTable = 2;
    static constexpr std::uint32_t mipsRegisterInfo = 0x70000006;

    std::uint64_t at; ///< In the file.
    std::uint32_t type, address, offset, size, link;
    std::string_view name{};
};

Image imageOf(std::string_view bytes) {
    const Image identity(bytes, std::endian::little);
    if (!bytes.starts_with(elfMagic))
        throw damageAt(0, "this is not an ELF file");
    if (identity.byte(4) != 1)
        throw damageAt(4, "this is not a 32-bit ELF file, so it is for none of the three consoles");
    if (identity.byte(5) != 1 && identity.byte(5) != 2)
        throw damageAt(5, fmt::format("the byte order is {}, not 1 or 2", identity.byte(5)));
    const Image image(bytes, identity.byte(5) == 1 ? std::endian::little : std::endian::big);
    image.slice(0, 0x34, "the ELF header", 0);
    if (image.half(0x10) != 2)
        throw damageAt(0x10, "this ELF file is not an executable that is linked to fixed addresses");
    return image;
}

Console consoleOf(const Image& image, std::optional<Console> expected) {
    const std::uint32_t machine = image.half(0x12);
    const bool bigEndian = image.byte(5) == 2;
    if (machine == powerPcMachine && bigEndian)
        return Console::GameCube;
    if (machine == mipsMachine && bigEndian)
        throw Error(
            "is big-endian MIPS, as for the Nintendo 64, which camscope does not emulate; log its camera "
            "from an emulator's script and open that log, or build its code for your PC and use --exec");
    if (machine != mipsMachine || bigEndian)
        throw damageAt(
            0x12, fmt::format("machine {} is neither little-endian MIPS nor big-endian PowerPC", machine));
    const std::uint32_t flags = image.word(0x24);
    if (((flags >> 16U) & 0xFFU) == 0x92)
        return Console::Ps2;
    if (expected && expected != Console::GameCube)
        return *expected;
    const bool isMipsThree = flags >> 28U == 2;
    return isMipsThree ? Console::Ps2 : Console::Ps1;
}

/// The offsets of a table's entries. The header gives its place at `placeAt`, and at `shapeAt` the size of an
/// entry and their count.
std::vector<std::uint64_t> entriesOf(const Image& image, std::string_view what, std::uint32_t placeAt,
                                     std::uint32_t shapeAt, std::uint32_t minSize) {
    const std::uint64_t start = image.word(placeAt);
    const std::uint64_t size = image.half(shapeAt);
    std::vector<std::uint64_t> entries(image.half(shapeAt + 2));
    if (entries.empty())
        return entries;
    if (size < minSize)
        throw damageAt(shapeAt, fmt::format("an entry of {} has {} bytes, not {}", what, size, minSize));
    image.slice(start, size * entries.size(), what, placeAt);
    for (std::size_t i = 0; i < entries.size(); ++i)
        entries[i] = start + i * size;
    return entries;
}

std::vector<ProgramHeader> programHeadersOf(const Image& image) {
    std::vector<ProgramHeader> headers;
    for (const std::uint64_t at : entriesOf(image, "the program header table", 0x1C, 0x2A, 32))
        headers.push_back({at, image.word(at), image.word(at + 4), image.word(at + 8), image.word(at + 16),
                           image.word(at + 20)});
    return headers;
}

/// The string table in the section that the file numbers at `toldAt`.
std::string_view stringsOf(const Image& image, std::span<const Section> sections, std::uint32_t index,
                           std::uint64_t toldAt) {
    if (index >= sections.size())
        throw damageAt(toldAt,
                       fmt::format("names are said to be in section {} of {}", index, sections.size()));
    return image.slice(sections[index].offset, sections[index].size, "a string table",
                       sections[index].at + 16);
}

/// The name whose place in `strings` the file gives at `toldAt`, cut to `most` bytes.
std::string_view nameAt(const Image& image, std::string_view strings, std::uint64_t toldAt,
                        std::size_t most) {
    const std::uint32_t start = image.word(toldAt);
    if (start > strings.size())
        throw damageAt(toldAt,
                       fmt::format("a name starts at 0x{:X}, past the end of its string table", start));
    const std::string_view rest = strings.substr(start, most);
    return rest.substr(0, rest.find('\0'));
}

std::vector<Section> sectionsOf(const Image& image) {
    std::vector<Section> sections;
    for (const std::uint64_t at : entriesOf(image, "the section table", 0x20, 0x2E, 40))
        sections.push_back({at, image.word(at + 4), image.word(at + 12), image.word(at + 16),
                            image.word(at + 20), image.word(at + 24)});
    if (!sections.empty() && image.half(0x32) != 0) {
        const std::string_view names = stringsOf(image, sections, image.half(0x32), 0x32);
        for (Section& section : sections)
            section.name = nameAt(image, names, section.at, 64);
    }
    return sections;
}

Symbols symbolsOf(const Image& image, std::span<const Section> sections) {
    const auto table = std::ranges::find(sections, Section::symbolTable, &Section::type);
    if (table == sections.end())
        return {};
    image.slice(table->offset, table->size, "the symbol table", table->at + 16);
    const std::string_view names = stringsOf(image, sections, table->link, table->at + 24);

    constexpr std::uint64_t entrySize = 16;
    constexpr std::uint32_t lastUsefulType = 2; // Labels, objects and functions.
    std::vector<Symbol> symbols;
    std::size_t nameBytes = 0;
    // Read backwards: globals come last, and should win over a static of the same name.
    for (std::uint64_t count = table->size / entrySize; count > 0; --count) {
        const std::uint64_t at = table->offset + (count - 1) * entrySize;
        const std::uint32_t section = image.half(at + 14);
        if ((image.byte(at + 12) & 0xFU) > lastUsefulType || section == 0)
            continue;
        const std::string_view name = nameAt(image, names, at, names.size());
        const std::string_view home = section < sections.size() ? sections[section].name : "";
        const std::string_view overlay = overlayStem(home) == home ? "" : home;
        // Entries may share their names' bytes, so a small file could ask for any amount.
        nameBytes += name.size() + overlay.size();
        if (nameBytes > std::min(maxProgramBytes, 4 * image.size()))
            throw damageAt(at, "the symbols' names pass the limit of 4 times the file's size, or 256 MiB");
        if (!name.empty())
            addSymbol(symbols,
                      {std::string(name), image.word(at + 4), image.word(at + 8), std::string(overlay)});
    }
    return Symbols(std::move(symbols));
}

void addSegments(Program& program, const Image& image, std::span<const ProgramHeader> headers) {
    // GNU ld puts its notes in a small segment at Linux's default address. No guest code reads it.
    std::vector<Address> notes;
    for (const ProgramHeader& header : headers) {
        if (notes.size() < 8 &&
            (header.type == ProgramHeader::note || header.type == ProgramHeader::mipsRegisterInfo ||
             header.type == ProgramHeader::mipsAbiFlags))
            notes.push_back(header.address);
    }
    const auto isStray = [&](const ProgramHeader& header) {
        const auto holds = [&](Address address) { return address - header.address < header.memorySize; };
        return std::ranges::any_of(notes, holds) && header.memorySize <= 0x1000 && !holds(program.entry) &&
               !isMapped(program.console, header.address, header.memorySize);
    };

    std::uint64_t total = 0;
    for (const ProgramHeader& header : headers) {
        if (header.type != ProgramHeader::load || isStray(header))
            continue;
        if (header.fileSize > header.memorySize)
            throw damageAt(header.at + 16, "a segment has more bytes in the file than in memory");
        const auto bytes = image.slice(header.offset, header.fileSize, "a segment", header.at + 4);
        addSegment(program, {header.address, header.memorySize, bytes}, header.at + 8);
        total += header.memorySize;
        if (total > maxProgramBytes)
            throw damageAt(header.at + 20, "the segments come to more than the limit of 256 MiB");
    }
}

Address mipsGlobalPointer(const Image& image, std::span<const ProgramHeader> headers,
                          std::span<const Section> sections) {
    constexpr std::uint64_t place = 20;
    if (const auto found = std::ranges::find(sections, Section::mipsRegisterInfo, &Section::type);
        found != sections.end())
        return image.word(found->offset + place);
    const auto found = std::ranges::find(headers, ProgramHeader::mipsRegisterInfo, &ProgramHeader::type);
    return found != headers.end() && found->fileSize > place ? image.word(found->offset + place) : 0;
}

/// Where a PowerPC linker puts the base of a small-data area, for a file that was stripped of its symbols.
Address smallDataBase(std::span<const Section> sections, std::string_view data, std::string_view zeroed) {
    auto found = std::ranges::find(sections, data, &Section::name);
    if (found == sections.end())
        found = std::ranges::find(sections, zeroed, &Section::name);
    return found == sections.end() ? 0 : found->address + 0x8000;
}

} // namespace

void readElf(Program& program, std::optional<Console> expected) {
    const Image image = imageOf(*program.file);
    program.console = consoleOf(image, expected);
    program.entry = image.word(0x18);
    const auto headers = programHeadersOf(image);
    addSegments(program, image, headers);
    if (program.segments.empty())
        throw damageAt(0x2C, "there is no segment to load");

    const auto sections = sectionsOf(image);
    program.symbols = symbolsOf(image, sections);
    BaseRegisters& bases = program.bases;
    const bool isPowerPc = infoOf(program.console).processor == Processor::Gekko;
    if (!isPowerPc)
        bases.smallData = mipsGlobalPointer(image, headers, sections);
    fillInBases(bases, program.console, program.symbols);
    if (isPowerPc && bases.smallData == 0)
        bases.smallData = smallDataBase(sections, ".sdata", ".sbss");
    if (isPowerPc && bases.smallData2 == 0)
        bases.smallData2 = smallDataBase(sections, ".sdata2", ".sbss2");
}

Symbols readElfSymbols(std::string_view bytes) {
    const Image image = imageOf(bytes);
    return symbolsOf(image, sectionsOf(image));
}

} // namespace camscope::guest
