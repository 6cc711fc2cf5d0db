#include "core/formats/log/columns/find_camera.h"

#include "core/formats/log/columns/units.h"
#include "core/formats/log/columns/usual_names.h"
#include "core/model/camera/conventions.h"
#include "core/model/camera/layout_settings.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/pose.h"
#include "core/model/data/growing_column.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace camscope {
namespace {

using ColumnNames = std::vector<std::string>;
using Sampled = std::vector<std::vector<double>>;

/// Where a matrix that is written as a list keeps its parts.
struct MatrixOrder {
    std::size_t count;
    std::array<std::size_t, 9> rotation; ///< Row by row.
    std::array<std::size_t, 3> translation;
    std::array<std::size_t, 3> zeros; ///< Only of sixteen.
};

constexpr std::array<MatrixOrder, 4> matrixOrders{
    {{12, {0, 1, 2, 4, 5, 6, 8, 9, 10}, {3, 7, 11}, {}},
     {12, {0, 3, 6, 1, 4, 7, 2, 5, 8}, {9, 10, 11}, {}},
     {16, {0, 1, 2, 4, 5, 6, 8, 9, 10}, {3, 7, 11}, {12, 13, 14}},
     {16, {0, 4, 8, 1, 5, 9, 2, 6, 10}, {12, 13, 14}, {3, 7, 11}}}};

template <class Item, std::size_t Count>
std::vector<Item> picked(const std::vector<Item>& items, const std::array<std::size_t, Count>& places) {
    std::vector<Item> result;
    result.reserve(Count);
    for (const std::size_t place : places)
        result.push_back(items[place]);
    return result;
}

/// The share of rows for which `holds` is true.
template <class Holds>
double shareOf(const Sampled& rows, Holds holds) {
    return rows.empty()
               ? 0
               : static_cast<double>(std::ranges::count_if(rows, holds)) / static_cast<double>(rows.size());
}

bool hasUnitLength(const std::vector<double>& row) {
    constexpr double slack = 0.012; // For two decimals.
    return std::abs(std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0)) - 1) < slack;
}

bool varies(const Sampled& rows) {
    return std::ranges::adjacent_find(rows, std::not_equal_to()) != rows.end();
}

class CameraFinder {
public:
    CameraFinder(std::vector<Column>& columns, const CameraLayout& stated)
        : m_columns(columns), m_stated(stated) {
        ColumnNames names;
        for (const Column& column : columns) {
            if (column.type() != ValueType::Text)
                names.push_back(column.name());
        }
        m_found.layout = withUsualNames(stated, names);
    }

    FoundCamera find(std::span<const std::string> unnamed) && {
        if (!has(CameraPart::Eye) && !rotationOf(layout()))
            findInTable(unnamed);
        findInTuples(unnamed);
        settleMatrix(CameraPart::Matrix);
        settleMatrix(CameraPart::ViewMatrix);
        settleLookAt();
        settleQuaternion(unnamed);
        findAngleUnits();
        findFovUnit();
        findClockUnit();
        if (has(CameraPart::Eye) && !layout().metresPerUnit)
            layout().metresPerUnit = metresPerUnitNamed(unitIn(namesOf(CameraPart::Eye).front()));
        if (const std::optional<Convention> convention = layout().convention)
            layout() = underConvention(layout(), *convention, m_columns);
        return std::move(m_found);
    }

private:
    CameraLayout& layout() { return m_found.layout; }
    bool has(CameraPart part) const { return m_found.layout.has(part); }
    const ColumnNames& namesOf(CameraPart part) const { return m_found.layout.columns.at(part); }
    const Column& columnOf(CameraPart part) const { return *findColumn(m_columns, namesOf(part).front()); }

    void move(CameraPart from, CameraPart to, std::size_t width) {
        ColumnNames names = std::move(layout().columns.extract(from).mapped());
        names.resize(width);
        layout().columns.emplace(to, std::move(names));
    }

    void setByShape(CameraPart part, std::span<const std::string> names) {
        layout().columns[part].assign(names.begin(), names.end());
        m_found.byShape.insert(part);
    }

    /// Rows from all over the log on which each of `names` has a finite number.
    Sampled sample(std::span<const std::string> names) const {
        constexpr FrameIndex samples = 512;
        Sampled rows;
        std::vector<const Column*> columns;
        for (const std::string& name : names) {
            columns.push_back(findColumn(m_columns, name));
            if (columns.back() == nullptr || columns.back()->type() == ValueType::Text)
                return rows;
        }
        const FrameIndex count = columns.front()->size();
        // An odd step meets each kind of line, where two or four take turns.
        for (FrameIndex row = 0; row < count; row += count / samples * 2 + 1) {
            std::vector<double> numbers;
            for (const Column* column : columns) {
                if (!column->isGap(row) && std::isfinite((*column)[row].number()))
                    numbers.push_back((*column)[row].number());
            }
            if (numbers.size() == columns.size())
                rows.push_back(std::move(numbers));
        }
        return rows;
    }

    bool isMostlyUnit(std::span<const std::string> names) const {
        return shareOf(sample(names), hasUnitLength) > 0.7;
    }

    /// The order that makes a rotation of most rows, and the share for which it does.
    std::pair<const MatrixOrder*, double> likeliestOrder(std::span<const std::string> names) const {
        const Sampled rows = sample(names);
        std::pair<const MatrixOrder*, double> best{nullptr, -1};
        for (const MatrixOrder& order : matrixOrders) {
            if (order.count != names.size())
                continue;
            const double share = shareOf(rows, [&](const std::vector<double>& row) {
                return rotationOfMatrix(picked(row, order.rotation)) &&
                       (order.count == 12 || picked(row, order.zeros) == std::vector<double>(3));
            });
            if (share > best.second)
                best = {&order, share};
        }
        return best;
    }

    /// A table with no header, such as TUM's or KITTI's.
    void findInTable(std::span<const std::string> all) {
        using enum CameraPart;
        ColumnNames numeric;
        std::ranges::copy_if(all, std::back_inserter(numeric), [&](const std::string& name) {
            return findColumn(m_columns, name)->type() != ValueType::Text;
        });
        const std::span<const std::string> unnamed = numeric;
        if (unnamed.empty() || !unnamed.front().starts_with("column_"))
            return;
        const std::size_t count = unnamed.size();
        std::optional<std::size_t> start;
        if (const std::size_t size = count >= 16 ? 16 : 12;
            count >= size && count <= size + 1 && likeliestOrder(unnamed.last(size)).second > 0.7) {
            setByShape(Matrix, unnamed.last(size));
            start = count - size;
        }
        for (const std::size_t first : {1U, 0U, 2U}) {
            if (!start && first + 7 <= count && isMostlyUnit(unnamed.subspan(first + 3, 4))) {
                setByShape(Eye, unnamed.subspan(first, 3));
                setByShape(Quaternion, unnamed.subspan(first + 3, 4));
                start = first;
            }
        }
        const auto rises = [&](std::size_t column) {
            const Sampled rows = sample(unnamed.subspan(column, 1));
            return varies(rows) && behavesAsClock(*findColumn(m_columns, unnamed[column]), true);
        };
        if (!start && (count == 3 || (count == 4 && rises(0)))) {
            setByShape(Eye, unnamed.last(3));
            start = count - 3;
        }
        for (std::size_t column = 0; column < start.value_or(0); ++column) {
            if (rises(column) && behavesAsClock(*findColumn(m_columns, unnamed[column]), false) &&
                !m_stated.has(Time))
                setByShape(Time, unnamed.subspan(column, 1));
        }
    }

    /// Console text with bare vectors: a position, and then what turns it.
    void findInTuples(std::span<const std::string> unnamed) {
        using enum CameraPart;
        std::vector<ColumnNames> tuples;
        for (const std::string& name : unnamed) {
            if (name.starts_with("vector") && name.ends_with(".x"))
                tuples.emplace_back();
            if (name.starts_with("vector") && !tuples.empty())
                tuples.back().push_back(name);
        }
        std::erase_if(tuples, [&](const ColumnNames& names) {
            const auto isUsed = [&](const auto& entry) { return entry.second.front() == names.front(); };
            return names.size() < 3 || sample(names).empty() || std::ranges::any_of(layout().columns, isUsed);
        });
        auto next = tuples.begin();
        if (next != tuples.end() && next->size() == 3 && !has(Eye) && !has(Matrix))
            setByShape(Eye, *next++);
        if (next == tuples.end() || !has(Eye) || rotationOf(layout()) || has(LookAt) || has(Forward))
            return;
        const bool isRadians = angleUnitOf(layout(), Angles) == AngleUnit::Radians;
        const auto mayBeAngles = [&](const std::vector<double>& row) {
            return std::ranges::all_of(row, [&](double angle) {
                return std::abs(angle) <= (isRadians ? 2 * std::numbers::pi : 360);
            });
        };
        if (isMostlyUnit(*next))
            setByShape(next->size() == 4 ? Quaternion : Forward, *next);
        else if (next->size() == 3 && shareOf(sample(*next), mayBeAngles) == 1)
            setByShape(Angles, *next);
    }

    /// A view matrix holds the world's origin as the camera sees it.
    void addEyeFromView(const ColumnNames& rotation, const ColumnNames& translation) {
        useOwnNames(layout(), CameraPart::Eye);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            std::vector<Column> terms;
            for (std::size_t k = 0; k < 3; ++k)
                terms.insert(terms.end(), {*findColumn(m_columns, rotation[3 * k + axis]),
                                           *findColumn(m_columns, translation[k])});
            GrowingColumn eye(namesOf(CameraPart::Eye)[axis], ValueType::Double);
            for (FrameIndex row = 0; row < terms.front().size(); ++row) {
                double sum = 0;
                for (std::size_t k = 0; k < terms.size(); k += 2)
                    sum -= terms[k][row].number() * terms[k + 1][row].number();
                eye.append(Value::ofDouble(sum).wideBits());
                if (std::ranges::any_of(terms, [&](const Column& term) { return term.isGap(row); }))
                    eye.markGap();
            }
            m_columns.push_back(eye.snapshot());
        }
    }

    /// Leaves a Matrix of nine columns, and takes the eye from the rest.
    void settleMatrix(CameraPart part) {
        if (!has(part))
            return;
        const ColumnNames names = std::move(layout().columns.extract(part).mapped());
        const MatrixOrder* order = likeliestOrder(names).first;
        ColumnNames rotation = order != nullptr ? picked(names, order->rotation) : names;
        if (order != nullptr && !has(CameraPart::Eye) && part == CameraPart::Matrix)
            layout().columns[CameraPart::Eye] = picked(names, order->translation);
        else if (order != nullptr && !has(CameraPart::Eye) && findColumn(m_columns, "eye.x") == nullptr)
            addEyeFromView(rotation, picked(names, order->translation));
        if (part == CameraPart::ViewMatrix)
            rotation = picked(rotation, std::array<std::size_t, 9>{0, 3, 6, 1, 4, 7, 2, 5, 8});
        layout().columns[CameraPart::Matrix] = std::move(rotation);
    }

    /// What is called "look" is a direction if it always has length 1, and with a w it is a quaternion.
    void settleLookAt() {
        using enum CameraPart;
        if (!has(LookAt) || !has(Eye) || m_stated.has(LookAt) || has(Forward))
            return;
        ColumnNames names = namesOf(LookAt);
        const Sampled rows = sample(names);
        const bool mayBeDirection = mayNameDirection(names.front());
        names.push_back(names.front());
        names.back().back() = names.front().back() == 'X' ? 'W' : 'w';
        if (mayBeDirection && !has(Quaternion) && shareOf(sample(names), hasUnitLength) == 1 &&
            varies(sample(names)) && shareOf(rows, hasUnitLength) < 1) {
            layout().columns.erase(LookAt);
            layout().columns[Quaternion] = names;
        } else if (shareOf(rows, hasUnitLength) == 1 &&
                   (mayBeDirection ? varies(rows) || varies(sample(namesOf(Eye))) : turnsFar(rows))) {
            move(LookAt, Forward, 3);
        }
    }

    /// A point that wanders this far does not keep to length 1 by chance.
    static bool turnsFar(const Sampled& rows) {
        return std::ranges::any_of(rows, [&](const std::vector<double>& row) {
            return std::inner_product(row.begin(), row.end(), rows.front().begin(), 0.0) < 0.9;
        });
    }

    void settleQuaternion(std::span<const std::string> unnamed) {
        using enum CameraPart;
        if (!has(Quaternion) || m_stated.has(Quaternion))
            return;
        ColumnNames& names = layout().columns[Quaternion];
        // Consoles keep three angles in a vector of four.
        if (shareOf(sample(names), hasUnitLength) < 0.5 && !varies(sample(std::span(names).last(1))) &&
            varies(sample(names)))
            move(Quaternion, Angles, 3);
        else if (infoOf(layout().convention.value_or(Convention::OpenGl)).listsWFirst &&
                 std::ranges::count(unnamed, names.back()) > 0)
            std::ranges::rotate(names, names.begin() + 1);
    }

    /// Returns false if neither the layout nor the part's name gives a unit.
    bool takeStatedUnit(CameraPart part) {
        if (const auto named = angleUnitNamed(unitIn(namesOf(part).front())))
            layout().angleUnits.emplace(part, *named);
        return layout().angleUnits.contains(part);
    }

    void findAngleUnits() {
        using enum CameraPart;
        for (const std::vector<CameraPart>& together : {std::vector{Angles}, std::vector{Pitch, Yaw, Roll}}) {
            std::vector<CameraPart> open;
            std::vector<Column> angles;
            for (const CameraPart part : together) {
                if (!has(part) || takeStatedUnit(part))
                    continue;
                open.push_back(part);
                for (const std::string& name : namesOf(part))
                    angles.push_back(*findColumn(m_columns, name));
            }
            const std::optional<AngleUnit> unit = angleUnitShownBy(angles);
            for (std::size_t i = 0; unit && i < open.size(); ++i) {
                layout().angleUnits[open[i]] = *unit;
                m_found.unitJudged.insert(open[i]);
            }
        }
    }

    void findFovUnit() {
        if (!has(CameraPart::Fov))
            return;
        if (!layout().fovAxis)
            layout().fovAxis = fovAxisIn(namesOf(CameraPart::Fov).front());
        if (!takeStatedUnit(CameraPart::Fov)) {
            layout().angleUnits[CameraPart::Fov] = fovUnitShownBy(columnOf(CameraPart::Fov));
            m_found.unitJudged.insert(CameraPart::Fov);
        }
    }

    void findClockUnit() {
        if (!has(CameraPart::Time))
            return;
        const Column& clock = columnOf(CameraPart::Time);
        std::optional<double>& unit = layout().secondsPerTick;
        unit = unit ? unit : secondsPerUnitNamed(unitIn(clock.name()));
        // A stated rate wins over a clock that nobody named.
        if (!m_stated.has(CameraPart::Time) && (m_stated.rate || !behavesAsClock(clock, unit.has_value()))) {
            layout().columns.erase(CameraPart::Time);
            unit = m_stated.secondsPerTick;
        } else if (!unit) {
            unit = secondsPerTickShownBy(clock);
            m_found.unitJudged.insert(CameraPart::Time);
        }
    }

    std::vector<Column>& m_columns;
    const CameraLayout& m_stated;
    FoundCamera m_found;
};

} // namespace

FoundCamera findCamera(std::vector<Column>& columns, const CameraLayout& stated,
                       std::span<const std::string> unnamed) {
    return CameraFinder(columns, stated).find(unnamed);
}

void attachFoundCamera(Recording& recording, const CameraLayout& stated,
                       const std::shared_ptr<const CameraModel>& earlier) {
    logged::attachCamera(recording, findCamera(recording.columns, stated).layout, earlier);
}

CameraLayout underConvention(CameraLayout layout, Convention convention, std::span<const Column> columns) {
    layout.convention = convention;
    if (convention != Convention::OpenCv || layout.up || !knowsRoll(layout))
        return layout;
    constexpr FrameIndex samples = 512;
    const PoseColumns poses(layout, columns);
    const FrameIndex count = columns.front().size();
    Point sum;
    for (FrameIndex row = 0; row < count; row += count / samples + 1) {
        if (const Point up = poses.at(row).up; isFinite(up))
            sum = sum + up;
    }
    layout.up = sum.z > -sum.y ? UpAxis::Z : UpAxis::MinusY;
    return layout;
}

} // namespace camscope
