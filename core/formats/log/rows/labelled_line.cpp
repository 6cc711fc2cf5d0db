#include "core/formats/log/rows/labelled_line.h"

#include "core/base/text.h"
#include "core/formats/log/columns/column_names.h"
#include "core/model/camera/layout_settings.h"

#include <algorithm>
#include <map>
#include <utility>

namespace camscope {
namespace {

using Piece = ConsoleToken::Kind;

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

/// Values that follow one label.
struct ValueRun {
    std::string label;
    std::string owner; ///< What the line was speaking of by then, such as "player".
    std::string stem;  ///< For a label that is one letter: the word before it.
    std::string unit{};
    std::vector<ConsoleToken> values{};
    std::vector<std::string> suffixes{}; ///< If the values have letters of their own.
    bool hasDashAfterNine = false;
};

/// Splits a line into runs, and finds each one's label.
class RunFinder {
public:
    void add(const ConsoleToken& token) {
        const bool isValue =
            token.kind == Piece::Number || token.kind == Piece::Stamp || token.kind == Piece::Text;
        if (isValue)
            addValue(token);
        else if (token.kind == Piece::Word)
            addWord(token);
        else if (token.kind == Piece::Dash && m_isOpen && runs.back().values.size() == 9)
            runs.back().hasDashAfterNine = true;
        else
            m_isOpen = false;
        // A tag in brackets, such as "[Info]", labels nothing.
        if (token.kind == Piece::Break || token.kind == Piece::Close)
            m_words.clear();
        hasPunctuation =
            hasPunctuation || (isValue && (m_last.kind == Piece::Open || m_last.kind == Piece::Assign));
        m_last = token;
    }

    std::vector<ValueRun> runs;
    bool hasPunctuation = false;

private:
    void addWord(const ConsoleToken& token) {
        const std::string word = cleanName(token.text);
        const bool isGlued = m_last.kind == Piece::Number && m_last.text.end() == token.text.begin();
        if (const auto angle = angleUnitNamed(token.text);
            isGlued && (angle || secondsPerUnitNamed(word) || metresPerUnitNamed(word))) {
            runs.back().unit = angle ? nameOf(*angle) : word;
            return;
        }
        m_isOpen = false;
        const bool namesType = word.starts_with("vec") ||
                               isAmong(word, {"fvector", "float3", "dvec3", "array", "tensor"}) ||
                               (!m_words.empty() && m_last.kind == Piece::Assign &&
                                isAmong(word, {"quat", "quaternion", "euler"}));
        if (isAmong(word, {"cam", "camera", "player", "target", "subject", "character", "pawn"}))
            m_owner = word;
        if (word == "at" && !m_words.empty() && m_words.back() == "look")
            m_words.back() = "look_at";
        else if (!namesType)
            m_words.push_back(word);
    }

    void addValue(const ConsoleToken& token) {
        if (!m_isOpen || token.kind != Piece::Number) {
            const auto fromEnd = [&](std::size_t count) {
                return m_words.size() < count ? "" : m_words[m_words.size() - count];
            };
            runs.push_back({fromEnd(1), m_owner, fromEnd(2)});
            if (token.kind == Piece::Stamp && m_last.kind != Piece::Assign)
                runs.back().label.clear();
        }
        m_words.clear();
        runs.back().values.push_back(token);
        m_isOpen = token.kind == Piece::Number;
    }

    std::vector<std::string> m_words; ///< Since the last value.
    std::string m_owner;
    ConsoleToken m_last{Piece::Break, {}};
    bool m_isOpen = false; ///< The next number belongs to the last run.
};

/// The one-letter labels of the runs at the start that have `size` values each, up to a repeat or a word.
std::string lettersFrom(std::span<const ValueRun> runs, std::size_t size, std::string_view alphabet) {
    std::string letters;
    for (const ValueRun& run : runs) {
        if (run.label.size() != 1 || run.values.size() != size || (!letters.empty() && !run.stem.empty()) ||
            alphabet.find(run.label) == std::string_view::npos ||
            letters.find(run.label) != std::string::npos)
            break;
        letters += run.label;
    }
    return letters;
}

ValueRun joined(std::span<const ValueRun> runs, std::string label) {
    ValueRun all{std::move(label), runs.front().owner, {}, runs.front().unit};
    for (const ValueRun& run : runs)
        all.values.insert(all.values.end(), run.values.begin(), run.values.end());
    return all;
}

/// Names twelve values by their places in the rows of [rotation | eye].
ValueRun asTransform(ValueRun run, const std::array<int, 12>& places) {
    run.label = "transform";
    for (const int place : places)
        run.suffixes.push_back(std::to_string(place));
    return run;
}

/// Takes the first run, with those after it that make one vector or matrix with it.
ValueRun takeJoined(std::span<const ValueRun>& rest) {
    const auto take = [&](std::size_t count) {
        return std::exchange(rest, rest.subspan(count)).first(count);
    };
    const ValueRun& first = rest.front();
    // Godot 4 prints a transform's three axes and its origin, and Godot 3 its rows, a dash and its origin.
    if (lettersFrom(rest, 3, "xyzo") == "xyzo")
        return asTransform(joined(take(4), {}), {0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11});
    if (first.hasDashAfterNine && first.values.size() == 12)
        return asTransform(take(1).front(), {0, 1, 2, 4, 5, 6, 8, 9, 10, 3, 7, 11});
    if (lettersFrom(rest, 1, "pyr") == "pyr") {
        ValueRun rotator = joined(take(3), "rot");
        rotator.suffixes = {"pitch", "yaw", "roll"};
        return rotator;
    }
    if (const std::string letters = lettersFrom(rest, 1, "xyzw"); letters.size() >= 3) {
        ValueRun vector = joined(take(letters.size()), first.stem);
        for (const char letter : letters)
            vector.suffixes.emplace_back(1, letter);
        return vector;
    }
    const std::size_t size = first.values.size();
    const auto isNextRow = [&](const ValueRun& run) {
        return run.label.empty() && run.values.size() == size;
    };
    const std::span<const ValueRun> nearby = rest.first(std::min<std::size_t>(rest.size(), 5));
    const auto rows =
        static_cast<std::size_t>(std::ranges::find_if_not(nearby.subspan(1), isNextRow) - nearby.begin());
    const bool namesMatrix = first.label.find("mat") != std::string::npos ||
                             isAmong(first.label, {"basis", "transform", "view", "pose"});
    const bool isMatrix =
        (size == 4 && rows == 4) || (namesMatrix && size >= 3 && size <= 4 && rows >= 3 && rows <= 4);
    return isMatrix ? joined(take(rows), first.label.empty() ? "matrix" : first.label) : take(1).front();
}

/// Gives each value of a line a name of its own.
class ValueNamer {
public:
    explicit ValueNamer(LabelledLine& line) : m_line(line) {}

    void add(const ValueRun& run) {
        const std::size_t count = run.values.size();
        const std::string stem = stemOf(run);
        for (std::size_t i = 0; i < count; ++i) {
            const std::string suffix = !run.suffixes.empty() ? run.suffixes[i]
                                       : count <= 4          ? std::string(1, "xyzw"[i])
                                                             : std::to_string(i);
            m_line.values.push_back({count == 1 ? stem : (stem + '.').append(suffix), run.values[i],
                                     count > 1 && (run.suffixes.empty() || run.label.empty())});
        }
        m_line.hasVector =
            m_line.hasVector || count == 3 || count == 4 || count == 9 || count == 12 || count == 16;
    }

private:
    std::string stemOf(const ValueRun& run) {
        const bool isOne = run.values.size() == 1;
        const ConsoleToken* last = m_line.values.empty() ? nullptr : &m_line.values.back().token;
        std::string stem = run.label;
        if (stem.empty() && run.values.front().kind == Piece::Stamp)
            stem = prefixStampName;
        else if (stem.empty() && isOne && last != nullptr && last->kind == Piece::Stamp &&
                 isUnrealStamp(last->text))
            stem = prefixFrameName;
        else if (stem.empty())
            stem =
                isOne ? "value" + std::to_string(++m_bareValues) : "vector" + std::to_string(++m_bareVectors);
        else if (!isOne && !run.owner.empty() &&
                 isAmong(stem, {"pos", "position", "loc", "location", "rot", "rotation"}))
            stem = run.owner + '_' + stem;
        if (!run.unit.empty())
            stem += '_' + run.unit;
        const int use = ++m_uses[stem];
        return use == 1 ? stem : stem + '_' + std::to_string(use);
    }

    static bool isUnrealStamp(std::string_view text) {
        return text.size() > 10 && text[4] == '.' && text[10] == '-';
    }

    LabelledLine& m_line;
    std::map<std::string, int> m_uses;
    int m_bareValues = 0;
    int m_bareVectors = 0;
};

} // namespace

LabelledLine readLabelledLine(std::string_view line) {
    LabelledLine result{.values = {}, .decimalCommas = hasDecimalCommas(line)};
    RunFinder finder;
    for (const ConsoleToken& token : tokensOf(line, result.decimalCommas))
        finder.add(token);
    result.hasPunctuation = finder.hasPunctuation;
    ValueNamer namer(result);
    for (std::span<const ValueRun> rest = finder.runs; !rest.empty();)
        namer.add(takeJoined(rest));

    std::string lastLetters;
    for (const LabelledValue& value : result.values)
        lastLetters += value.name.back();
    result.hasVector = result.hasVector || lastLetters.find("xyz") != std::string::npos;
    return result;
}

} // namespace camscope
