#pragma once

#include "core/model/run/event.h"

#include <stop_token>

namespace camscope {

/// Where the eye is on every frame of a run, ready to be drawn in a time that does not grow with its length.
class EyePath {
public:
    /// A longer path is drawn through this many of its points, but for the frames near the cursor.
    static constexpr std::size_t maxCorners = 3000;
    static constexpr FrameIndex exactFrames = 150;
    static constexpr std::size_t maxMarks = 1000;

    /// A straight piece of the path.
    struct Leg {
        FrameRange frames;
        float pace = 0; ///< Its speed, from 0 for rest to 1 for the fastest twentieth of the path's frames.
    };

    struct Mark {
        FrameIndex frame = 0;
        EventKind kind{};
    };

    /// `eyes` is NaN where the camera is not known. The path breaks there, and at a snap or a cut.
    EyePath(std::vector<Point> eyes, const EventList& events);

    /// Runs `recording` as far as its fault. The path is cut short if `stop` is requested.
    static EyePath of(const Recording& recording, const EditList& edits, const EventList& events,
                      const std::stop_token& stop = {});

    Point eyeAt(FrameIndex frame) const { return m_eyes[frame]; }

    /// In order. Within `exactFrames` of `cursor` each is one frame long.
    std::vector<Leg> legsAround(FrameIndex cursor) const;

    /// Where events begin, but for the usual ones. Of very many, they are an even sample.
    const std::vector<Mark>& marks() const { return m_marks; }

private:
    void findCorners();
    void addLeg(std::vector<Leg>& legs, FrameRange frames) const;

    std::vector<Point> m_eyes;
    std::vector<double> m_travelled;  ///< Up to each frame, with the breaks left out.
    std::vector<FrameIndex> m_breaks; ///< The frames that are not joined to the one before, in order.
    std::vector<FrameIndex> m_corners;
    std::vector<Mark> m_marks;
    double m_fastSpeed = 0;
};

} // namespace camscope
