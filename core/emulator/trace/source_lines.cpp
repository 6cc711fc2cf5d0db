#include "core/emulator/trace/source_lines.h"

#include "core/base/text.h"

#include <fstream>
#include <functional>

#if CAMSCOPE_DWARF
#include <dwarf.h>
#include <elfutils/libdw.h>
#endif

namespace camscope::guest {
namespace {

using LineVisitor = std::function<void(Address, const std::filesystem::path& file, int line)>;

#if CAMSCOPE_DWARF
void visitUnit(Dwarf_Die& unit, const LineVisitor& visit) {
    Dwarf_Lines* lines = nullptr;
    std::size_t count = 0;
    if (dwarf_getsrclines(&unit, &lines, &count) != 0)
        return;
    Dwarf_Attribute attribute{};
    const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    for (std::size_t i = 0; i < count; ++i) {
        Dwarf_Line* line = dwarf_onesrcline(lines, i);
        Dwarf_Addr address = 0;
        int number = 0;
        bool isEnd = false;
        const char* file = dwarf_linesrc(line, nullptr, nullptr);
        if (file != nullptr && dwarf_lineaddr(line, &address) == 0 && dwarf_lineno(line, &number) == 0 &&
            dwarf_lineendsequence(line, &isEnd) == 0 && !isEnd)
            visit(static_cast<Address>(address),
                  std::filesystem::path(folder != nullptr ? folder : "") / file, number);
    }
}

void visitLines(std::string elf, const LineVisitor& visit) {
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, int (*)(Elf*)> file(elf_memory(elf.data(), elf.size()), elf_end);
    const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf(
        file ? dwarf_begin_elf(file.get(), DWARF_C_READ, nullptr) : nullptr, dwarf_end);
    Dwarf_Die unit{};
    for (Dwarf_CU* next = nullptr;
         dwarf && dwarf_get_units(dwarf.get(), next, &next, nullptr, nullptr, &unit, nullptr) == 0;)
        visitUnit(unit, visit);
}
#else
void visitLines(const std::string& /*elf*/, const LineVisitor& /*visit*/) {}
#endif

/// Nothing unless it is an ordinary file of a size that source code has.
std::vector<std::string> linesOfFile(const std::filesystem::path& path) {
    constexpr std::uintmax_t maxBytes = 4U << 20U;
    std::error_code absent;
    std::vector<std::string> lines;
    if (!std::filesystem::is_regular_file(path, absent) ||
        std::filesystem::file_size(path, absent) > maxBytes)
        return lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);)
        lines.push_back(std::move(line));
    return lines;
}

} // namespace

const bool SourceLines::isBuiltIn = CAMSCOPE_DWARF != 0;

SourceLines::SourceLines(std::span<const Program> programs) {
    std::map<std::string, std::size_t> places;
    for (const Program& program : programs) {
        if (program.format != ProgramFormat::Elf)
            continue;
        visitLines(*program.file, [&](Address address, const std::filesystem::path& file, int line) {
            const auto [place, isNew] = places.emplace(file.string(), m_files.size());
            if (isNew)
                m_files.push_back(place->first);
            m_lines[address] = {place->second, line};
        });
    }
}

std::map<Address, SourceLine> SourceLines::within(Address first, Address end) const {
    std::map<std::size_t, std::vector<std::string>> texts;
    std::map<Address, SourceLine> found;
    for (auto entry = m_lines.lower_bound(first); entry != m_lines.end() && entry->first < end; ++entry) {
        const auto [file, number] = entry->second;
        if (!texts.contains(file))
            texts[file] = linesOfFile(m_files[file]);
        const bool hasText = number > 0 && number <= std::ssize(texts[file]);
        const SourceLine line{printable(std::filesystem::path(m_files[file]).filename().string()), number,
                              hasText ? printable(trimmed(texts[file][number - 1])) : ""};
        if (found.empty() || found.rbegin()->second != line)
            found.emplace(entry->first, line);
    }
    return found;
}

} // namespace camscope::guest
