#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace camscope {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    friend constexpr bool operator==(Colour, Colour) = default;
};

/// Okabe and Ito's hues, lightened for a dark background, and three more that colour-blind eyes also tell
/// from those.
namespace hue {
inline constexpr Colour white{0xEE, 0xF1, 0xF5};
inline constexpr Colour grey{0x8B, 0x93, 0x9F};
inline constexpr Colour slate{0x55, 0x62, 0x78};
inline constexpr Colour blue{0x3A, 0x86, 0xE0};
inline constexpr Colour sky{0x7C, 0xCB, 0xF5};
inline constexpr Colour green{0x1F, 0xBD, 0x90};
inline constexpr Colour yellow{0xF0, 0xE4, 0x42};
inline constexpr Colour orange{0xE6, 0x9F, 0x00};
inline constexpr Colour vermilion{0xF0, 0x62, 0x28};
inline constexpr Colour purple{0xCC, 0x8C, 0xD0};
inline constexpr Colour red{0xC8, 0x20, 0x3C};
inline constexpr Colour mint{0x70, 0xFC, 0xA8};
inline constexpr Colour violet{0x96, 0x3C, 0xDC};
} // namespace hue

/// A few words held in place, so that what has them is a plain value whether it is a constant or comes from a
/// file. Longer text is cut short.
class ShortText {
public:
    constexpr ShortText() = default;
    constexpr ShortText(const char* text) : ShortText(std::string_view(text)) {}
    constexpr explicit ShortText(std::string_view text) {
        std::size_t size = std::min(text.size(), m_bytes.size());
        // Never in the middle of a UTF-8 character.
        while (size > 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80)
            --size;
        std::copy_n(text.begin(), size, m_bytes.begin());
        m_size = static_cast<std::uint8_t>(size);
    }

    constexpr std::string_view text() const { return {m_bytes.data(), m_size}; }

    friend constexpr bool operator==(const ShortText& a, const ShortText& b) { return a.text() == b.text(); }

private:
    std::array<char, 59> m_bytes{};
    std::uint8_t m_size = 0;
};

/// What a colour stands for, in every view and in the legend. It is a plain value, and files refer to it by
/// its label.
struct LegendEntry {
    ShortText label;
    Colour colour;
    bool dashed = false;  ///< Lines are dashed and lanes hatched, so that colour is not the only cue.
    bool isUsual = false; ///< A lane shows it as a thin line, so that all else stands out.

    /// A default-constructed one stands for nothing to show.
    constexpr bool isBlank() const { return label.text().empty(); }

    friend constexpr bool operator==(const LegendEntry&, const LegendEntry&) = default;
};

/// Shapes that are shown and hidden together. Its name is its id, in memory as in files.
struct Layer {
    std::string_view name;
    std::string_view help;
    bool inLens = true; ///< False for what only makes sense from outside the camera.
    bool shownAtFirst = true;
    bool isBackdrop = false; ///< So large that the world view does not make room for all of it.

    friend constexpr bool operator==(const Layer& a, const Layer& b) { return a.name == b.name; }
    friend constexpr auto operator<=>(const Layer& a, const Layer& b) { return a.name <=> b.name; }
};

/// What every rig has.
namespace common {
inline constexpr LegendEntry camera{"Eye and look-at", hue::white};
inline constexpr LegendEntry secondCamera{"Camera B", hue::orange};
inline constexpr LegendEntry ghost{"Unedited", hue::grey, true};
inline constexpr LegendEntry snap{"Snap or cut", hue::mint};
inline constexpr LegendEntry quake{"Quake", hue::violet};
inline constexpr LegendEntry stage{"Stage", hue::slate};
inline constexpr LegendEntry floor{"Floor",
                                   {0x25, 0x2B, 0x36}}; ///< Dark, since everything else is seen against it.

inline constexpr Layer cameraLayer{"Camera", "The eye, the look-at and the line between them"};
inline constexpr Layer frustumLayer{"Frustum", "What the camera sees", false};
inline constexpr Layer trailsLayer{"Trails", "The last two seconds of the eye and the look-at", false};
inline constexpr Layer pathLayer{"Path", "The eye's whole path, coloured by speed, with its events", false};
inline constexpr Layer secondCameraLayer{
    "Camera B", "The camera that this one is compared with, and a line between the eyes"};
inline constexpr Layer ghostLayer{"Ghost", "The camera as it would be without the edits"};
inline constexpr Layer handlesLayer{"Handles", "What can be dragged to edit a value"};
inline constexpr Layer stageLayer{"Stage", "The ground and the platforms"};
inline constexpr Layer labelsLayer{"Labels", "Names beside the shapes"};
inline constexpr Layer gridLayer{"Grid and axes", "The ground plane and the game's axes", false};
} // namespace common

} // namespace camscope
