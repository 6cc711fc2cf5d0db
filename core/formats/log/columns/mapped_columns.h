#pragma once

#include "camscope/formats/mapping.h"
#include "core/formats/log/table.h"
#include "core/model/data/takes.h"

namespace camscope {

/// The columns of a log that names no rig, under camscope's names.
class MappedColumns {
public:
    /// `stated` is the file's own word on its axes.
    MappedColumns(const Header& header, const MappingChoice& choice, std::optional<Orientation> stated);

    std::optional<std::size_t> frameColumn() const { return m_frameColumn; }

    static Table::Rules rules(const RowReader& rows);

    /// Puts the cells so far into `lines`, and says in `source` how the camera was found.
    LogPreview name(Table& table, const Header& header, RowTable& lines, SourceInfo& source) const;

private:
    std::string m_key;
    std::vector<std::string> m_warnings;
    Mapping m_mapping;
    std::optional<std::size_t> m_frameColumn;
};

} // namespace camscope
