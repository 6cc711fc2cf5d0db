#include "core/formats/log/columns/usual_names.h"

#include "core/base/text.h"
#include "core/formats/log/columns/column_names.h"
#include "core/model/camera/camera_parts.h"
#include "core/model/camera/layout_settings.h"

#include <algorithm>
#include <set>

namespace camscope {
namespace {

using Stems = std::span<const std::string_view>;

// Each is squashed and has no "camera" in front, and the likeliest comes first.
constexpr auto eyeStems = std::to_array<std::string_view>({"eye", "eyepos", "eyeposition", "eyelocation"});
constexpr auto placeStems = std::to_array<std::string_view>(
    {"pos", "position", "location", "loc", "origin", "translation", "setpos", "setposexact"});
constexpr auto vagueEyeStems = std::to_array<std::string_view>({"", "t", "p", "prsr", "point"});
constexpr auto lookAtStems = std::to_array<std::string_view>(
    {"lookat", "lookatpos", "look", "at", "interest", "focus", "looktarget", "lookpos", "focuspos"});
constexpr auto targetStems = std::to_array<std::string_view>(
    {"target", "targetpos", "targetposition", "targetlocation", "tgt", "center", "centre", "aim"});
constexpr auto subjectStems = std::to_array<std::string_view>(
    {"subject", "player", "character", "hero", "pawn", "actor", "avatar", "follow", "followtarget"});
constexpr auto forwardStems = std::to_array<std::string_view>(
    {"forward", "fwd", "front", "lookdir", "lookdirection", "viewdir", "viewdirection", "dir", "direction"});
constexpr auto upStems = std::to_array<std::string_view>({"up", "updir"});
constexpr auto rotationStems =
    std::to_array<std::string_view>({"quat", "quaternion", "rotationquaternion", "rotation", "rot",
                                     "orientation", "ori", "euler", "eulerangles", "rotationeuler", "angles",
                                     "viewangles", "angle", "ang", "setang", "setangexact", "q", "qrs", "r"});
constexpr auto matrixStems = std::to_array<std::string_view>(
    {"matrix", "transform", "worldmatrix", "matrixworld", "localtoworld", "localtoworldmatrix", "toworld",
     "cw", "pose", "basis", "rotation", "rot", "mat", "mtx", "m", "r"});
constexpr auto viewMatrixStems = std::to_array<std::string_view>(
    {"viewmatrix", "view", "viewmat", "viewmtx", "worldview", "worldtocamera", "worldtocam", "wc"});
constexpr auto verticalFovStems =
    std::to_array<std::string_view>({"fovy", "vfov", "yfov", "fovv", "verticalfov", "fovvertical"});
constexpr auto horizontalFovStems =
    std::to_array<std::string_view>({"hfov", "fovx", "xfov", "fovh", "horizontalfov", "fovhorizontal"});
constexpr auto fovStems = std::to_array<std::string_view>({"fov", "fieldofview", "fovangle"});
constexpr auto aspectStems = std::to_array<std::string_view>({"aspect", "aspectratio"});
constexpr auto nearStems =
    std::to_array<std::string_view>({"near", "znear", "nearplane", "nearclip", "nearclipplane", "clipstart"});
constexpr auto timeStems = std::to_array<std::string_view>(
    {"time",      "gametime", "simtime", "worldtime", "totaltime", "elapsed", "elapsedtime", "realtime",
     "timestamp", "t",        "ts",      "clock",     "seconds",   "secs",    "sec",         "ms",
     "millis",    "msec",     "usec",    "now",       "datetime",  "stamp"});

bool isUnitWord(std::string_view word) {
    return angleUnitNamed(word) || secondsPerUnitNamed(word) || metresPerUnitNamed(word);
}

/// A name, squashed, apart from its unit.
struct SplitName {
    std::string base;
    std::string unit;
};

SplitName splitName(std::string_view name) {
    SplitName split;
    const std::string_view plain = withoutUnit(name);
    if (plain.size() < name.size()) {
        const std::string_view bracket = trimmed(name.substr(plain.size()));
        split.unit = squashed(bracket.substr(1, bracket.size() - 2));
    }
    for (std::size_t start = 0, end = 1; end <= plain.size(); ++end) {
        const auto isUpper = [&](std::size_t at) { return lowerCase(plain[at]) != plain[at]; };
        if (end < plain.size() && std::string_view("_. -").find(plain[end]) == std::string_view::npos &&
            (!isUpper(end) || isUpper(end - 1)))
            continue;
        const std::string word = squashed(plain.substr(start, end - start));
        // A single letter is a unit only at the very end, as in "time_s".
        if (!split.base.empty() && isUnitWord(word) && (word.size() > 1 || end == plain.size()))
            split.unit = word;
        else
            split.base += word;
        start = end;
    }
    for (const std::string_view unit : {"degrees", "deg", "radians", "rad", "ms"}) {
        if (split.unit.empty() && split.base.ends_with(unit) && split.base.size() > unit.size() + 2) {
            split.base.erase(split.base.size() - unit.size());
            split.unit = unit;
        }
    }
    return split;
}

/// Some columns, under the name that they share.
struct Candidate {
    std::string stem;
    bool isCameras = false; ///< The name said so, before that was taken off.
    std::vector<std::string> columns;
};

bool removePrefix(std::string& text, std::initializer_list<std::string_view> prefixes) {
    const auto* const found =
        std::ranges::find_if(prefixes, [&](auto prefix) { return text.starts_with(prefix); });
    text.erase(0, found != prefixes.end() ? found->size() : 0);
    return found != prefixes.end();
}

void removeSuffix(std::string& text, std::string_view suffix) {
    if (text.ends_with(suffix))
        text.erase(text.size() - suffix.size());
}

Candidate candidateOf(std::string stem, std::vector<std::string> columns) {
    const bool isCameras = removePrefix(stem, {"maincamera", "maincam", "camera", "cam"});
    return {std::move(stem), isCameras, std::move(columns)};
}

/// Each x, y and z, with its w if it has one. The axis may come first or last, or be 0, 1 and 2.
std::vector<Candidate> vectorsIn(std::span<const std::string> header) {
    std::map<std::string, std::array<std::string, 4>> byStem;
    const auto note = [&](const std::string& stem, std::size_t axis, const std::string& name) {
        if (axis != std::string_view::npos && byStem[stem].at(axis).empty())
            byStem[stem].at(axis) = name;
    };
    for (const std::string& name : header) {
        const std::string base = splitName(name).base;
        if (base.empty())
            continue;
        const std::string stem = base.substr(0, base.size() - 1);
        note(stem, std::string_view("xyzw").find(base.back()), name);
        note(stem, std::string_view("012").find(base.back()), name);
        note(base.substr(1), std::string_view("xyzw").find(base.front()), name);
    }
    std::vector<Candidate> vectors;
    for (const auto& [stem, names] : byStem) {
        const bool isLongerList = isDigit(names[0].empty() ? ' ' : squashed(names[0]).back()) &&
                                  std::ranges::count(header, stem + '3', squashed) > 0;
        if (std::count(names.begin(), names.end() - 1, "") > 0 || isLongerList)
            continue;
        Candidate& vector = vectors.emplace_back(
            candidateOf(stem, {names.begin(), names.end() - (names[3].empty() ? 1 : 0)}));
        while (removePrefix(vector.stem, {"global", "world", "transform"})) {
        }
        for (const std::string_view suffix : {"world", "vector", "vec"})
            removeSuffix(vector.stem, suffix);
    }
    return vectors;
}

/// Nine, twelve or sixteen columns that differ only in their indices.
std::vector<Candidate> matricesIn(std::span<const std::string> header) {
    std::map<std::string, std::vector<std::pair<std::string, std::string>>> byStem;
    for (const std::string& name : header) {
        const std::string base = splitName(name).base;
        const std::size_t end = base.find_last_not_of("0123456789xyzw") + 1;
        const std::size_t digit = base.find_first_of("0123456789", end);
        if (digit == std::string::npos)
            continue;
        std::string stem = base.substr(0, digit);
        std::erase_if(stem, isDigit);
        byStem[stem].emplace_back(base.substr(digit), name);
    }
    std::vector<Candidate> matrices;
    for (auto& [stem, cells] : byStem) {
        if (cells.size() != 9 && cells.size() != 12 && cells.size() != 16)
            continue;
        std::ranges::sort(cells, {}, [](const auto& cell) {
            const auto place = [](char c) { return c == 'w' ? '{' : c; };
            return std::tuple(cell.first.size(), cell.first.front(), place(cell.first.back()));
        });
        Candidate& matrix = matrices.emplace_back(candidateOf(stem, {}));
        for (const auto& cell : cells)
            matrix.columns.push_back(cell.second);
    }
    return matrices;
}

class NameMatcher {
public:
    NameMatcher(CameraLayout given, std::span<const std::string> header)
        : m_layout(std::move(given)), m_vectors(vectorsIn(header)), m_matrices(matricesIn(header)) {
        for (const std::string& name : header)
            m_scalars.push_back(candidateOf(splitName(name).base, {name}));
        for (auto& [part, names] : m_layout.columns) {
            for (std::string& name : names) {
                const auto column = findName(header, name);
                name = column ? header[*column] : "";
                m_taken.insert(name);
            }
        }
    }

    CameraLayout match() && {
        using enum CameraPart;
        const bool isDirectionGiven = m_layout.has(LookAt) || m_layout.has(Forward) || rotationOf(m_layout);
        findEye();
        if (!isDirectionGiven)
            findRotation();
        for (const auto& [part, name] : {std::pair(Pitch, "pitch"), {Yaw, "yaw"}, {Roll, "roll"}})
            takeNamedAngle(part, name);
        if (!m_layout.has(Eye) && (rotationOf(m_layout) || m_vectors.size() == 1))
            take(Eye, m_vectors, vagueEyeStems);
        findLookAt(isDirectionGiven);
        take(Up, m_vectors, upStems, m_hasOtherBody);
        findSubject();
        for (const Stems stems : {Stems(fovStems), Stems(verticalFovStems), Stems(horizontalFovStems)})
            take(Fov, m_scalars, stems);
        take(Aspect, m_scalars, aspectStems);
        take(Near, m_scalars, nearStems);
        take(Time, m_scalars, timeStems);
        std::erase_if(m_layout.columns,
                      [](const auto& entry) { return std::ranges::count(entry.second, "") > 0; });
        return std::move(m_layout);
    }

private:
    /// The likeliest that is still free. One that says that it is the camera's comes first.
    const Candidate* best(std::span<const Candidate> candidates, Stems stems,
                          bool mustBeCameras = false) const {
        const Candidate* found = nullptr;
        const auto rank = [&](const Candidate& each) {
            return std::pair(!each.isCameras, std::ranges::find(stems, each.stem) - stems.begin());
        };
        for (const Candidate& each : candidates) {
            const bool isFree =
                std::ranges::none_of(each.columns, [&](const auto& name) { return m_taken.contains(name); });
            if (rank(each).second < std::ssize(stems) && isFree && (each.isCameras || !mustBeCameras) &&
                (found == nullptr || rank(each) < rank(*found)))
                found = &each;
        }
        return found;
    }

    /// Gives `part` the columns that it still lacks.
    void assign(CameraPart part, const Candidate* candidate) {
        if (candidate == nullptr)
            return;
        const std::size_t width = infoOf(part).width;
        std::vector<std::string>& names = m_layout.columns[part];
        if (names.empty())
            names.resize(width == 9 ? candidate->columns.size() : width);
        for (std::size_t i = 0; i < std::min(names.size(), candidate->columns.size()); ++i) {
            if (names[i].empty())
                m_taken.insert(names[i] = candidate->columns[i]);
        }
    }

    void take(CameraPart part, std::span<const Candidate> candidates, Stems stems,
              bool mustBeCameras = false) {
        assign(part, best(candidates, stems, mustBeCameras));
    }

    void findEye() {
        take(CameraPart::Eye, m_vectors, eyeStems);
        take(CameraPart::Eye, m_vectors, placeStems, true);
        take(CameraPart::Eye, m_vectors, vagueEyeStems, true);
        // A plain "pos" beside the camera's is the player's, and so is a plain "rot" or "dir".
        m_hasOtherBody = m_layout.has(CameraPart::Eye) && best(m_vectors, placeStems) != nullptr;
        take(CameraPart::Eye, m_vectors, placeStems);
    }

    void findRotation() {
        using enum CameraPart;
        take(Matrix, m_matrices, matrixStems, m_hasOtherBody);
        if (!m_layout.has(Matrix))
            take(ViewMatrix, m_matrices, viewMatrixStems);
        if (const Candidate* turn = best(m_vectors, rotationStems, m_hasOtherBody))
            assign(turn->columns.size() == 4 ? Quaternion : Angles, turn);
    }

    void takeNamedAngle(CameraPart part, const std::string& name) {
        const std::array<std::string, 4> spellings{name, "rot" + name, "rotation" + name, "view" + name};
        take(part, m_scalars, std::vector<std::string_view>(spellings.begin(), spellings.end()),
             m_hasOtherBody);
    }

    void findLookAt(bool isDirectionGiven) {
        using enum CameraPart;
        if (isDirectionGiven && !m_layout.has(LookAt))
            return;
        take(LookAt, m_vectors, Stems(lookAtStems).first(3));
        take(LookAt, m_vectors, targetStems, !isDirectionGiven);
        take(LookAt, m_vectors, lookAtStems);
        if (isDirectionGiven)
            return;
        // A plain "dir" beside a look-at may be anyone's.
        const bool hasUp = best(m_vectors, upStems) != nullptr;
        take(Forward, m_vectors, forwardStems, m_hasOtherBody || (m_layout.has(LookAt) && !hasUp));
        // A "target" is what the camera looks at only if nothing else says where that is.
        if (!rotationOf(m_layout) && !m_layout.has(Forward))
            take(LookAt, m_vectors, targetStems);
    }

    void findSubject() {
        std::vector<Candidate> bodies = m_vectors;
        for (Candidate& body : bodies) {
            for (const std::string_view place : placeStems)
                removeSuffix(body.stem, place);
        }
        take(CameraPart::Subject, bodies, subjectStems);
        take(CameraPart::Subject, m_vectors, Stems(targetStems).first(5));
        if (m_hasOtherBody)
            take(CameraPart::Subject, m_vectors, placeStems);
    }

    CameraLayout m_layout;
    std::vector<Candidate> m_vectors;
    std::vector<Candidate> m_matrices;
    std::vector<Candidate> m_scalars;
    std::set<std::string> m_taken;
    bool m_hasOtherBody = false;
};

} // namespace

CameraLayout withUsualNames(CameraLayout layout, std::span<const std::string> header) {
    return NameMatcher(std::move(layout), header).match();
}

std::string unitIn(std::string_view name) {
    SplitName split = splitName(name);
    return split.unit.empty() && secondsPerUnitNamed(split.base) ? std::move(split.base)
                                                                 : std::move(split.unit);
}

std::optional<FovAxis> fovAxisIn(std::string_view name) {
    const std::string stem = candidateOf(splitName(name).base, {}).stem;
    if (std::ranges::count(horizontalFovStems, stem) > 0)
        return FovAxis::Horizontal;
    return std::ranges::count(verticalFovStems, stem) > 0 ? std::optional(FovAxis::Vertical) : std::nullopt;
}

bool mayNameDirection(std::string_view name) {
    const std::string stem = candidateOf(splitName(name).base, {}).stem;
    return stem == "lookx" || stem == "aimx";
}

bool hasSpareVector(const CameraLayout& layout, std::span<const std::string> header) {
    return std::ranges::any_of(vectorsIn(header), [&](const Candidate& vector) {
        return std::ranges::none_of(layout.columns, [&](const auto& entry) {
            return std::ranges::count(entry.second, vector.columns.front()) > 0;
        });
    });
}

} // namespace camscope
