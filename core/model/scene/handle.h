#pragma once

#include "camscope/model/rig.h"

namespace camscope {

/// A point that a user drags, along an axis or in a plane, to edit the fields that put it there.
struct Handle {
    struct Reading {
        const Field* field = nullptr;
        Value value;
    };

    /// Moving one unit along `direction` adds one to each field. The first is the one that is shown.
    struct Axis {
        Point direction;
        std::vector<Reading> readings;
        Domain room{}; ///< The useful range of the first field, which may be narrower than what it accepts.
    };

    /// When it is drawn, besides while its owner is selected.
    enum class Shown : std::uint8_t { Always, NearMouse, OnlySelected };

    /// What it stands for, which decides the frames that a drag acts on.
    enum class Nature : std::uint8_t {
        Setting, ///< A drag covers the frames that the user chose.
        Motion,  ///< It changes as the recording plays, and a drag holds it still.
        Start,   ///< The rig moves it on from wherever it is put.
    };

    /// How far to go along each axis.
    using Travel = std::array<double, 2>;

    std::string name;
    Style style; ///< It is hidden with this layer, and with the handles' own.
    Point at;
    std::vector<Axis> axes; ///< One, or two at right angles.
    Shown shown = Shown::Always;
    Nature nature = Nature::Setting;
    std::optional<std::array<Point, 2>> edge{}; ///< A line through `at` that can be dragged too.

    /// Goes as far as the fields allow, and stops where the first of each axis is a multiple of `grain`.
    Handle movedBy(Travel travel, double grain = 0) const;

    /// The frames that a drag on `frame` acts on. Nothing if they leave that frame out, since the handle
    /// could not follow the mouse.
    std::optional<FrameRange> framesFor(FrameRange scope, FrameIndex frame) const;

    /// The edits that put it where it is.
    EditList edits(FrameRange frames) const;
};

/// The axis that moves these members of `snapshot.before`, which holds the values that an edit replaces.
Handle::Axis axisOf(const FrameSnapshot& snapshot, Point direction,
                    std::initializer_list<const void*> members);

/// `axis`, limited so that it cannot reach `opposite`, the other side of its box. If it is already past that,
/// it is not limited.
Handle::Axis keptBelow(Handle::Axis axis, double opposite);
Handle::Axis keptAbove(Handle::Axis axis, double opposite);

} // namespace camscope
