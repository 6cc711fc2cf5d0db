#include "core/analysis/compare/column_pair.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "camscope/model/simulate.h"
#include "core/analysis/compare/cell_match.h"
#include "core/analysis/compare/sides.h"
#include "core/formats/log/cells/hex_reading.h"
#include "core/formats/log/columns/column_names.h"
#include "core/model/camera/camera_parts.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/data/takes.h"

namespace camscope {
namespace {

/// What a column's cells say about its kind.
struct Evidence {
    std::int64_t floatLikeness = 0; ///< Summed over the hex.
    bool hasHex = false;
    bool hasFloatBits = false; ///< The reader took hex for floats.
    bool hasDecimal = false;
    bool hasPoint = false;    ///< A finite number that is not written as an integer is.
    bool hasFraction = false; ///< And one that is not whole.
    bool hasWord = false;     ///< A decimal integer as large as the bits of a float are.

    void add(const Column& column, bool isThorough) {
        for (FrameIndex row = 0; row < column.size() && (isThorough || !hasFraction); ++row) {
            if (!column.isGap(row))
                add(readCell(column, row));
        }
    }

    void add(const ReadCell& cell) {
        const double number = cell.value.number();
        if (isHex(cell.notation)) {
            hasHex = true;
            hasFloatBits = hasFloatBits || cell.notation != Notation::HexInteger;
            floatLikeness += camscope::floatLikeness(hexBitsOf(cell.value, cell.notation));
        } else if (cell.value.type() != ValueType::Text && std::isfinite(number)) {
            const bool isInteger = !isReal(cell.value.type()) || cell.notation == Notation::Integer;
            hasDecimal = true;
            hasPoint = hasPoint || (!isInteger && (number != 0 || cell.notation != Notation::NoDecimals));
            hasFraction = hasFraction || number != std::trunc(number);
            hasWord = hasWord || (isInteger && std::abs(number) >= 0x1p29);
        }
    }
};

bool mayHaveHex(const Column& column) {
    // Counting has no early way out, and so is done many cells at a time.
    return column.type() == ValueType::Text || std::ranges::count_if(column.notations(), isHex) > 0;
}

/// Over all takes, so that each is read alike.
Column wholeColumn(const Recording& side, const Column& column) {
    const Column* whole = side.takes ? side.takes->table().findColumn(column.name()) : nullptr;
    return whole != nullptr ? *whole : column;
}

const Field* fieldOf(const Recording& a, const Recording& b, const std::string& name) {
    for (const Recording* side : {&a, &b}) {
        if (const Field* field = canSimulate(*side) ? side->schema().find(name) : nullptr)
            return field;
    }
    return nullptr;
}

/// Settles for both sides together what hex stands for. True if the column holds a measure, such as a
/// distance, rather than counts, flags or bit patterns.
bool settleKind(ColumnPair& pair, const Recording& a, const Recording& b) {
    const Column wholeA = wholeColumn(a, pair.a);
    const Column wholeB = wholeColumn(b, pair.b);
    const std::string& name = pair.a.name();
    const Field* field = fieldOf(a, b, name);
    const bool isThorough = mayHaveHex(wholeA) || mayHaveHex(wholeB);
    Evidence seen;
    if (isThorough || (field == nullptr && (isReal(wholeA.type()) || isReal(wholeB.type())))) {
        seen.add(wholeA, isThorough);
        seen.add(wholeB, isThorough);
    }
    pair.hasHex = seen.hasHex;
    if (field != nullptr)
        return pair.hexIsFloat = field->type == ValueType::Float;

    pair.hexIsFloat = seen.floatLikeness > 0 && (seen.hasFraction || (seen.hasFloatBits && !seen.hasWord));
    if (seen.hasHex && seen.floatLikeness != 0 && !pair.hexIsFloat)
        return false;
    // Hex alone, however much it looks like floats, may be a word of flags.
    if (pair.hexIsFloat)
        return seen.hasDecimal || logged::isCameraColumn(name);
    return seen.hasFraction || (seen.hasPoint && !namesBitPattern(name)) || name == "fov";
}

/// Beyond the eye, the look-at and the field of view, these say how a logged camera is turned.
bool namesOrientation(std::string_view name) {
    constexpr std::array<std::string_view, 9> stems{"roll", "yaw",      "pitch", "up", "forward",
                                                    "rot",  "rotation", "quat",  "q"};
    const std::string whole = squashed(name);
    const std::string_view stem = std::string_view(whole).substr(0, whole.size() - 1);
    return std::ranges::count(stems, whole) > 0 ||
           (whole.find_last_of("xyzw") == stem.size() && std::ranges::count(stems, stem) > 0);
}

bool isOfCamera(const Recording& a, const Recording& b, const Column& column) {
    const Field* field = fieldOf(a, b, column.name());
    if (field != nullptr)
        return field->kind == FieldKind::State &&
               (field->group == GroupId{} || logged::isCameraColumn(field->name));
    return logged::isCameraColumn(column.name()) || namesOrientation(column.name());
}

/// Those from which a log's view is read, or would be under a convention.
std::vector<std::string> viewColumnsOf(const Recording& recording) {
    CameraLayout layout = logged::layoutOf(recording);
    if (awaitsConvention(layout)) {
        layout.convention = Convention::Unity;
        layout.angleUnits.clear();
    }
    std::vector<std::string> names = poseColumnsOf(layout);
    if (layout.has(CameraPart::Fov))
        names.push_back(layout.columns.at(CameraPart::Fov).front());
    return names;
}

void markCameraColumns(const Recording& a, const Recording& b, std::vector<ColumnPair>& pairs) {
    const CameraLayout inA = logged::layoutOf(a);
    const CameraLayout inB = logged::layoutOf(b);
    const std::vector<std::string> ofView = viewColumnsOf(a);
    for (ColumnPair& pair : pairs) {
        const std::string& name = pair.a.name();
        pair.isCamera = isOfCamera(a, b, pair.a) || std::ranges::count(ofView, name) > 0;
        // The larger, since a 16-bit angle that has not gone far looks like a smaller kind.
        pair.period = std::max(periodOf(inA, name).value_or(0), periodOf(inB, name).value_or(0));
    }
    // Any column may be the camera's where none is known to be, and a lost line leaves only its own cells
    // empty.
    const bool isUnknown = !canSimulate(a) && !canSimulate(b)
                               ? !logged::hasCamera(a) && !logged::hasCamera(b)
                               : std::ranges::none_of(pairs, &ColumnPair::isCamera);
    const bool hasJoinedLines = a.source.hasJoinedLines || b.source.hasJoinedLines;
    for (ColumnPair& pair : pairs)
        pair.isCamera = pair.isCamera || hasJoinedLines || (isUnknown && !pair.a.isInput());
}

/// Notes the columns of `side`'s camera that `other` lacks.
void noteMissingColumns(const Recording& side, const Recording& other,
                        std::span<const std::string> onlyInSide, std::span<const ToleranceRule> rules,
                        CompareSide lacking, Comparison& result) {
    // A rig's run has every column, so a trace of that rig is held only to those that it chose to log.
    if (canSimulate(side) && haveSameFields(side, other) && !side.playsBack() && other.playsBack())
        return;
    const bool isUnknown =
        !canSimulate(side) && !canSimulate(other) && !logged::hasCamera(side) && !logged::hasCamera(other);
    const std::vector<std::string> ofView = viewColumnsOf(side);
    Omission omission{Omission::Kind::Columns, lacking};
    for (const std::string& name : onlyInSide) {
        const ToleranceRule* rule = findRule(rules, name);
        if ((rule == nullptr || !rule->tolerance.ignored) &&
            (logged::isCameraColumn(name) || std::ranges::count(ofView, name) > 0 ||
             (isUnknown && !name.starts_with("in."))))
            omission.columns.push_back(name);
    }
    if (!omission.columns.empty())
        result.omissions.push_back(std::move(omission));
}

std::vector<const Column*> allColumnsOf(const Recording& recording) {
    std::vector<const Column*> all;
    for (const std::vector<Column>* list : {&recording.columns, &recording.notes}) {
        for (const Column& column : *list)
            all.push_back(&column);
    }
    return all;
}

void settleTolerances(const Recording& a, const Recording& b, std::span<const ToleranceRule> rules,
                      std::vector<ColumnPair>& pairs) {
    const auto isPosition = [&](const ColumnPair& pair) {
        return std::ranges::count(logged::cameraColumns, pair.a.name()) > 0 &&
               fieldOf(a, b, pair.a.name()) == nullptr;
    };
    bool hasRealPosition = false;
    for (ColumnPair& pair : pairs) {
        pair.takesTolerance = settleKind(pair, a, b);
        hasRealPosition = hasRealPosition || (pair.takesTolerance && isPosition(pair));
    }
    for (ColumnPair& pair : pairs) {
        const ToleranceRule* rule = findRule(rules, pair.a.name());
        // An eye whose height happens to be whole is still no counter.
        pair.takesTolerance = pair.takesTolerance || (hasRealPosition && isPosition(pair)) ||
                              (rule != nullptr && !rule->isGeneral());
        pair.tolerance = rule != nullptr ? rule->tolerance : Tolerance();
    }
}

} // namespace

std::vector<ColumnPair> pairColumns(const Recording& a, const Recording& b,
                                    std::span<const ToleranceRule> rules, Comparison& result) {
    std::map<std::string_view, const Column*> unpaired;
    for (const Column* column : allColumnsOf(b))
        unpaired.emplace(column->name(), column);

    std::vector<ColumnPair> pairs;
    bool sharesState = false;
    for (const Column* column : allColumnsOf(a)) {
        const auto other = unpaired.extract(column->name());
        if (other.empty()) {
            result.onlyInA.push_back(column->name());
            continue;
        }
        sharesState = sharesState || !column->isInput();
        if (const ToleranceRule* rule = findRule(rules, column->name());
            rule != nullptr && rule->tolerance.ignored)
            result.ignored.push_back(column->name());
        else
            pairs.push_back({*column, *other.mapped()});
    }
    for (const Column* column : allColumnsOf(b)) {
        if (unpaired.contains(column->name()))
            result.onlyInB.push_back(column->name());
    }

    if (pairs.empty()) {
        throw Error(result.ignored.empty() ? "they have no column in common, so there is nothing to compare"
                                           : "every column is ignored, so there is nothing to compare");
    }
    if (!sharesState && (hasRecordedState(a) || hasRecordedState(b)))
        throw Error("they have inputs but no column of the camera in common, so there is nothing to compare");
    settleTolerances(a, b, rules, pairs);
    markCameraColumns(a, b, pairs);
    noteMissingColumns(a, b, result.onlyInA, rules, CompareSide::B, result);
    noteMissingColumns(b, a, result.onlyInB, rules, CompareSide::A, result);
    return pairs;
}

std::optional<std::int64_t> rowOffsetFor(const Recording& a, const Recording& b, std::int64_t offset) {
    const std::int64_t ahead = a.firstNumber + offset - b.firstNumber;
    return ahead % b.frameStep == 0 ? std::optional(ahead / b.frameStep) : std::nullopt;
}

} // namespace camscope
