#pragma once

#include "camscope/formats/open.h"
#include "camscope/model/rig.h"
#include "core/formats/session/reader.h"
#include "core/formats/session/writer.h"

#include "tests/support/support.h"

#include <QTemporaryDir>

#include <sstream>

namespace camscope::test {

inline Session sessionIn(std::string bytes) {
    InputFile file = InputFile::ofBytes(std::move(bytes));
    return readSession(file);
}

inline std::string bytesOf(const Session& session) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("a.camscope").toStdString();
    saveSession(session, path);
    return contentsOf(path);
}

inline Session sessionOf(Recording recording) {
    return {.recordings = {std::make_shared<const Recording>(std::move(recording))}};
}

/// Writes out every member of a recording, by other means than the format does.
class Dump {
public:
    explicit Dump(const Recording& r) {
        const SourceInfo& s = r.source;
        const Axes& axes = r.camera().info().axes;
        m_text << std::hexfloat << traceText(r);
        line(r.camera().info().name, axes.right, axes.up, axes.back, r.frameCount, r.firstNumber,
             r.tolerance);
        for (const Column& c : r.columns) {
            line(c.name(), nameOf(c.type()), qHashBits(c.cells().data(), c.cells().size_bytes()));
        }
        line(s.name, nameOf(s.provenance), s.summary, s.evidence, s.ownFrameOffset, s.properties, s.warnings);
        for (const Estimate& e : s.estimates)
            line(e.field, e.frames, e.reason);
        for (const Actor& a : s.cast)
            line(a.group, a.frames, a.name, a.figure, a.centreHeight);
        for (const Lane& l : s.lanes)
            line(l.title, l.owner, l.isStrip, l.topic, l.slot, l.spans);
        for (const Solid& x : s.scenery.solids)
            line(x.style, x.triangles, x.opacity);
        for (const MovingSolid& x : s.movingScenery) {
            line(x.solid.style, x.solid.triangles);
            for (const MovingSolid::Move& move : x.moves)
                line(move.frame, move.shift);
        }
        for (const Polyline& x : s.scenery.lines)
            line(x.style, x.points, x.stroke.width, x.stroke.opacity, x.stroke.dashed, x.stroke.fadesIn);
        for (const Marker& x : s.scenery.markers)
            line(x.style, x.at, x.form);
        for (const Label& x : s.scenery.labels)
            line(x.style, x.at, x.text, x.side, x.within);
        for (const OffScreenMark& x : s.scenery.offScreen)
            line(x.style, x.at, x.text);
    }

    QString text() const { return qt(m_text.str()); }

private:
    template <class... Parts>
    void line(const Parts&... parts) {
        (put(parts), ...);
        m_text << '\n';
    }

    template <class T>
    void put(const T& part) {
        if constexpr (std::is_enum_v<T>) {
            put(static_cast<int>(part));
        } else if constexpr (requires { m_text << part; }) {
            m_text << part << ' ';
        } else if constexpr (requires { part.has_value(); }) {
            part ? put(*part) : put("none");
        } else {
            for (const auto& item : part)
                put(item);
        }
    }

    void put(const Point& p) { line(p.x, p.y, p.z); }
    void put(const FrameRange& frames) { put(toText(frames)); }
    void put(const Property& property) { line(property.label, property.text, property.detail); }
    void put(const LegendEntry& e) {
        line(e.label.text(), +e.colour.red, +e.colour.green, +e.colour.blue, e.dashed);
    }
    void put(const Style& style) { line(style.layer.name, style.legendEntry, style.owner); }
    void put(const LaneSpan& span) { line(span.frames, span.mark.legendEntry, span.mark.number); }

    std::ostringstream m_text;
};

} // namespace camscope::test
