#pragma once

#include "core/model/edit/tuning.h"

#include <QRect>
#include <QString>

class QPainter;

namespace camscope {

class TimeAxis;

/// The timeline's row of edits: a bar for each, stacked where they overlap. Its own top is y = 0.
class EditBars {
public:
    enum class Part : std::uint8_t { Start, Body, End };

    struct Hit {
        std::size_t edit = 0;
        Part part = Part::Body;
    };

    /// With `keepsLevels`, as during a drag, no bar changes its height.
    void set(const Schema& schema, const std::vector<ListedEdit>& edits, FrameIndex frameCount,
             bool keepsLevels);

    int height() const;

    /// What to leave room for. Bars get thinner before this grows, so that a new edit seldom moves the views.
    int reservedHeight() const;

    void paint(QPainter& painter, const TimeAxis& axis, std::optional<std::size_t> chosen) const;
    QRect rectOf(std::size_t edit, const TimeAxis& axis) const;
    std::optional<Hit> hitAt(QPoint point, const TimeAxis& axis) const;

    FrameRange framesOf(std::size_t edit) const { return m_bars.at(edit).frames; }
    const QString& textOf(std::size_t edit) const { return m_bars.at(edit).text; }

    /// `frames` after `part` of their bar has been dragged by `moved` frames.
    FrameRange dragged(FrameRange frames, Part part, FrameIndex moved) const;

private:
    struct Bar {
        FrameRange frames;
        QString text;
        bool isOn = true;
        int level = 0;
    };

    void stack();
    int levelHeight() const;

    std::vector<Bar> m_bars;
    FrameIndex m_lastFrame = 0;
    int m_levelCount = 0;
};

} // namespace camscope
