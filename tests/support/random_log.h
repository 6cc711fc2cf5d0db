#pragma once

#include <array>
#include <charconv>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

namespace camscope::test {

/// A seeded log as lines of cells, with a column of each kind that people log. Its frames may restart, wrap
/// or go up by 2, and it may have two cameras.
class RandomLog {
public:
    using Row = std::vector<std::string>;

    /// After the frame and the camera come the six of the eye and the look-at.
    static constexpr std::size_t firstEyeColumn = 2;
    static constexpr std::size_t firstOtherColumn = 8;

    /// With another `floatStyle`, it has the same 32-bit floats printed in another way.
    explicit RandomLog(unsigned seed, unsigned floatStyle = 0) : m_random(seed), m_floatStyle(floatStyle) {
        header = {"frame", "camera", "eye.x", "eye.y", "eye.z", "look_at.x", "look_at.y", "look_at.z"};
        std::vector<unsigned> kinds(header.size(), below(3));
        for (unsigned count = 1 + below(6); count > 0; --count) {
            header.push_back("extra_" + std::to_string(count));
            kinds.push_back(below(kindCount + 1));
        }
        const unsigned cameras = below(4) == 0 ? 2 : 1;
        const unsigned step = below(5) == 0 ? 2 : 1;
        const bool wraps = below(6) == 0;
        const bool restarts = !wraps && below(3) == 0;
        unsigned frame = wraps ? 240 : 1000 + below(50);
        for (unsigned count = 20 + below(70); count > 0; --count) {
            for (unsigned camera = 0; camera < cameras; ++camera) {
                Row& row = rows.emplace_back(
                    Row{std::to_string(wraps ? frame % 256 : frame), std::to_string(camera)});
                while (row.size() < header.size())
                    row.push_back(
                        cellOf(kinds[row.size()] == kindCount ? below(kindCount) : kinds[row.size()]));
            }
            frame = restarts && below(15) == 0 ? frame - step * below(10) : frame + step;
        }
    }

    std::string text() const {
        std::string text = lineOf(header);
        for (const Row& row : rows)
            text += lineOf(row);
        return text;
    }

    unsigned below(std::size_t limit) { return static_cast<unsigned>(m_random() % limit); }

    Row header;
    std::vector<Row> rows;

private:
    static constexpr unsigned kindCount = 11;

    static std::string lineOf(const Row& row) {
        std::string line;
        for (const std::string& cell : row)
            line += cell + (&cell == &row.back() ? '\n' : ',');
        return line;
    }

    template <class Number>
    static std::string printed(const char* format, Number number) {
        std::array<char, 64> text{};
        (void)std::snprintf(text.data(), text.size(), format, number);
        return text.data();
    }

    template <class Number>
    static std::string shortest(Number number) {
        std::array<char, 64> text{};
        return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
    }

    std::string floatCell() {
        const float number = std::ldexp(std::uniform_real_distribution<float>(-1, 1)(m_random),
                                        static_cast<int>(below(24)) - 8);
        constexpr std::array formats{"%.9g", "%.17g", "%.12e", "%.14f"};
        return m_floatStyle == 0 ? shortest(number)
                                 : printed(formats.at((m_floatStyle - 1) % formats.size()), double{number});
    }

    std::string cellOf(unsigned kind) {
        constexpr std::array words{"follow", "Boss", "None", "=1+1", R"("a, ""b""")", "007"};
        constexpr std::array oddities{"nan",  "inf",   "-0.0",
                                      "1e39", "1e-50", "340282366920938463463374607431768211455"};
        const double real = std::uniform_real_distribution<double>(-1000, 1000)(m_random);
        const unsigned long long bits = m_random();
        switch (kind) {
        case 0:
            return floatCell();
        case 1:
            return shortest(real);
        case 2:
            return printed("%.3f", 100'000 + real);
        case 3:
            return std::to_string(static_cast<int>(real));
        case 4:
            return std::to_string(bits);
        case 5:
            return std::to_string(static_cast<long long>(bits));
        case 6:
            return printed("0x%08llX", 0x4000'0000U + bits % 256);
        case 7:
            return printed("0x%016llX", bits);
        case 8:
            return words.at(bits % words.size());
        case 9:
            return oddities.at(bits % oddities.size());
        default:
            return std::to_string(16'777'216 + bits % 4);
        }
    }

    std::mt19937_64 m_random;
    unsigned m_floatStyle;
};

} // namespace camscope::test
