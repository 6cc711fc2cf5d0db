#pragma once

#include "core/emulator/programs/program.h"

#include <map>

namespace camscope::guest {

struct SourceLine {
    std::string file;
    int number = 0;
    std::string text{}; ///< Empty unless the file is still where it was built.

    friend bool operator==(const SourceLine&, const SourceLine&) = default;
};

/// The DWARF line tables of some programs. It has none in a build without libdw.
class SourceLines {
public:
    static const bool isBuiltIn;

    explicit SourceLines(std::span<const Program> programs);

    /// For each instruction from `first` up to `end` at which a line starts.
    std::map<Address, SourceLine> within(Address first, Address end) const;

private:
    std::map<Address, std::pair<std::size_t, int>> m_lines; ///< A place in `m_files`, and a line of it.
    std::vector<std::string> m_files;
};

} // namespace camscope::guest
