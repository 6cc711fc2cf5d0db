#pragma once

#include "camscope/formats/mapping.h"
#include "core/formats/log/table.h"
#include "core/model/data/takes.h"

namespace camscope {

/// The columns of a trace: the fields of its rig, and any notes of the user's own.
class RigColumns {
public:
    /// `head` has the trace's rig and settings, and must outlive this.
    RigColumns(const Recording& head, const Header& header, Mapping mapping);

    std::optional<std::size_t> frameColumn() const { return m_frameColumn; }

    /// They refer to this object and to `rows`.
    Table::Rules rules(const RowReader& rows);

    /// Puts the cells so far into `lines`.
    void name(Table& table, const Header& header, RowTable& lines, std::vector<std::string>& warnings) const;

    /// A column of numbers that is no field is most likely a misnamed one, unless it tells cameras apart
    /// or a map says that the log is a port's own.
    void refuseUnknownNumbers(Table& table, const Header& header, const std::string& cameraColumn) const;

private:
    /// A column that is no field, and the error to give if it turns out that it should be one.
    struct Unbound {
        std::size_t column = 0;
        std::string name;
        std::string message;
    };

    /// The name that the map gives a column, or else its own.
    std::string mappedName(const std::string& own) const;
    ColumnBuilder bind(const std::string& own, std::size_t column);
    std::string ownSpelling(const std::string& given);
    const Field& fieldOf(const std::string& name);
    bool isNearField(const std::string& given) const;

    const Recording* m_head;
    const Schema* m_schema;
    Mapping m_mapping;
    std::optional<std::size_t> m_frameColumn;
    std::multimap<std::string, const Field*> m_bySquashed;
    std::set<FieldId> m_bound;
    std::vector<Unbound> m_notes;
    std::vector<Unbound>
        m_excess; ///< For slots that the pool lacks. The error waits for a frame that uses one.
};

} // namespace camscope
