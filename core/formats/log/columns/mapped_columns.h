#pragma once

#include "camscope/formats/mapping.h"
#include "core/formats/log/table.h"
#include "core/model/data/takes.h"

namespace camscope {

constexpr std::string_view noCameraWarning =
    "no position is recognised; name the camera's columns with --map FILE";

/// The columns of a log that names no rig, under camscope's names.
class MappedColumns {
public:
    /// `stated` is what the file's directives say.
    MappedColumns(const Header& header, const MappingChoice& choice, const CameraLayout& stated);

    std::optional<std::size_t> frameColumn() const { return m_frameColumn; }

    static Table::Rules rules(const RowReader& rows);

    struct Named {
        LogPreview preview;
        CameraLayout layout; ///< In the new names.
    };

    /// Puts the cells so far into `lines`, and says in `source` how the camera was found.
    Named name(Table& table, const Header& header, RowTable& lines, SourceInfo& source) const;

private:
    std::string m_key;
    std::vector<std::string> m_warnings;
    Mapping m_mapping;
    std::string m_conventionReason;
    std::optional<std::size_t> m_frameColumn;
};

} // namespace camscope
