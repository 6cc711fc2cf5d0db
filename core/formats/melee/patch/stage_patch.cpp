#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/melee/addresses.h"
#include "core/formats/melee/game_files.h"
#include "core/formats/melee/patch/patch.h"
#include "core/rigs/match/rig.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope::melee {
namespace {

constexpr std::array<double Point::*, 3> pointAxes{&Point::x, &Point::y, &Point::z};

/// A point goes through its parents' floats, so it comes back only nearly where it was put.
bool isNearlyAt(float got, float wanted) {
    return std::abs(got - wanted) <= 1e-3F + 1e-6F * std::abs(wanted);
}

/// `stage` with the rig's names for its numbers.
FrameData frameWith(const match::Stage& stage) {
    FrameData frame = match::rig().schema().defaults();
    frame.as<match::Frame>().parameters.stage = stage;
    return frame;
}

class StagePatcher {
public:
    explicit StagePatcher(const FoundStage& original)
        : m_original(original), m_old(frameWith(original.contents.camera)),
          m_new(m_old), m_patch{Patch::Form::StageFile, original.bytes} {}

    Patch apply(const GameTuning& tuning) && {
        const StageTuning& stage = tuning.stages.front();
        for (const Change& change : stage.changes)
            within(change.field->name, [&] { write(change); });
        const match::Rect& bounds = m_new.as<match::Frame>().parameters.stage.bounds;
        if (bounds.left > bounds.right || bounds.bottom > bounds.top)
            throw Error("the bounds are inside out, which a stage file cannot say");
        compareCopy();
        listLeftOut(tuning);
        noteOtherDifferences(stage);
        listCameraWords();
        const std::filesystem::path name = m_original.fileName;
        m_patch.suggestedName = name.stem().string() + "-tuned" + name.extension().string();
        m_patch.notes.push_back(fmt::format("This is a copy of {}.", m_original.place));
        return std::move(m_patch);
    }

private:
    void store(HsdFile::Offset at, std::uint32_t bits, std::size_t size = 4) {
        for (std::size_t i = 0; i < size; ++i)
            m_patch.bytes.at(at + i) = static_cast<char>(bits >> (8 * (size - 1 - i)));
    }

    void write(Change change) {
        const Field& field = *change.field;
        change.from = m_old.get(field).asFloat();
        change.isFromEstimated = false;
        if (change.to == change.from)
            return;
        const auto parameter = std::ranges::find(stageParameters(), field.name, &StageParameter::name);
        std::vector<std::uint32_t> places =
            parameter != stageParameters().end() ? writeParameter(*parameter, change) : movePoint(change);
        m_new.set(field, Value::ofFloat(change.to));
        m_patch.rows.push_back(
            {m_original.entry != nullptr ? std::string(m_original.entry->name) : m_original.fileName, change,
             std::move(places)});
    }

    std::vector<std::uint32_t> writeParameter(const StageParameter& parameter, Change& change) {
        const HsdFile::Offset at = m_original.contents.parameters + parameter.offset;
        if (parameter.type == StageParameter::Type::Float) {
            store(at, std::bit_cast<std::uint32_t>(change.to));
            return {at};
        }
        const float whole = std::round(change.to) + 0.0F;
        if (std::abs(whole) >= 0x1p31F || !change.field->accepts(Value::ofFloat(whole)))
            throw Error(fmt::format("the file holds a whole number there, and {} does not round to one that "
                                    "the game can use",
                                    change.to));
        if (whole != change.to) {
            m_patch.notes.push_back(
                fmt::format("{} is rounded from {} to {}, since the file holds a whole number "
                            "there. A Gecko code keeps the fraction.",
                            parameter.name, change.to, whole));
        }
        change.to = whole;
        store(at, static_cast<std::uint32_t>(static_cast<std::int32_t>(whole)),
              parameter.type == StageParameter::Type::Short ? 2 : 4);
        return {at};
    }

    /// The centre, or whichever corner holds that edge of the bounds.
    const StagePoint& pointFor(std::string_view name, double Point::*axis) const {
        const StageFile& file = m_original.contents;
        if (!file.hasOwnBounds)
            throw Error(
                "this stage's file has no bounds or centre that the game reads; write a Gecko code instead");
        if (name.starts_with("stage.offset"))
            return file.points.at(PointType::Centre);
        const StagePoint& a = file.points.at(PointType::BoundsA);
        const StagePoint& b = file.points.at(PointType::BoundsB);
        const bool isLowEdge = name.ends_with("left") || name.ends_with("bottom");
        return (a.joint.world.origin.*axis <= b.joint.world.origin.*axis) == isLowEdge ? a : b;
    }

    std::vector<std::uint32_t> movePoint(const Change& change) {
        const std::string_view name = change.field->name;
        const bool isAlongX = name.ends_with("left") || name.ends_with("right") || name.ends_with(".x");
        const auto axis = isAlongX ? &Point::x : &Point::y;
        const StagePoint& point = pointFor(name, axis);
        const Joint& joint = point.joint;
        Point move;
        move.*axis = change.to - joint.world.origin.*axis;
        const std::optional<Point> own = joint.parentWorld.directionFor(move);
        if (joint.hasChildren || point.isShared || !own)
            throw Error(
                fmt::format("the joint at offset 0x{:X} {}; write a Gecko code instead", joint.offset,
                            own ? "cannot move without moving something else" : "has a parent of no size"));

        std::vector<std::uint32_t> places;
        for (std::uint32_t i = 0; i < pointAxes.size(); ++i) {
            const HsdFile::Offset at = joint.offset + Joint::translationField + 4 * i;
            const float was = ByteView(m_patch.bytes).f32(at);
            if (const auto now = static_cast<float>(was + (*own).*pointAxes[i]); now != was) {
                store(at, std::bit_cast<std::uint32_t>(now));
                places.push_back(at);
            }
        }
        return places;
    }

    void compareCopy() const {
        const StageFile& old = m_original.contents;
        const StageFile copy = within("the copy would not open", [&] {
            return readStageFile(HsdFile(m_patch.bytes), m_original.kind(), m_original.programLinks);
        });
        const auto require = [](bool holds, std::string_view what) {
            if (!holds)
                throw Error(
                    fmt::format("read back, the copy has the wrong {}; write a Gecko code instead", what));
        };
        const FrameData got = frameWith(copy.camera);
        for (const Field& field : match::rig().schema().fields()) {
            if (isStageNumber(field))
                require(isNearlyAt(got.get(field).asFloat(), m_new.get(field).asFloat()), field.name);
        }
        for (const auto edge :
             {&match::Rect::left, &match::Rect::right, &match::Rect::top, &match::Rect::bottom})
            require(isNearlyAt(copy.blastZone.*edge, old.blastZone.*edge), "blast zone");
        require(copy.lines == old.lines && copy.scale == old.scale && copy.frontScale == old.frontScale,
                "collision");
    }

    void listLeftOut(const GameTuning& tuning) {
        m_patch.leftOut = tuning.leftOut;
        for (const Change& change : tuning.constants)
            m_patch.leftOut.push_back(
                LeftOut::of(change, "it is in the game's program, so only a Gecko code can hold it"));
        for (const StageTuning& other : std::span(tuning.stages).subspan(1)) {
            for (const Change& change : other.changes)
                m_patch.leftOut.push_back(
                    LeftOut::of(change, fmt::format("it is for {}", other.entry->name)));
        }
    }

    /// The tuning may have been done on built-in numbers, or on another version of the file.
    void noteOtherDifferences(const StageTuning& stage) {
        const FrameData tuned = frameWith(stage.before);
        std::vector<std::string> names;
        for (const Field& field : match::rig().schema().fields()) {
            if (isStageNumber(field) && std::ranges::count(stage.changes, &field, &Change::field) == 0 &&
                !isNearlyAt(tuned.get(field).asFloat(), m_old.get(field).asFloat()))
                names.push_back(field.name);
        }
        if (!names.empty())
            m_patch.notes.push_back(
                "The file keeps its own " + listOf(names, names.size()) +
                ", which the tuning had otherwise, so the game will not look quite the same.");
    }

    void listCameraWords() {
        const StageFile& file = m_original.contents;
        for (const StageParameter& parameter : stageParameters())
            m_patch.cameraWords.push_back(file.parameters + parameter.offset);
        for (const auto& [type, point] : file.points) {
            for (std::uint32_t i = 0; i < pointAxes.size() && type <= PointType::BoundsB; ++i)
                m_patch.cameraWords.push_back(point.joint.offset + Joint::translationField + 4 * i);
        }
    }

    const FoundStage& m_original;
    FrameData m_old;
    FrameData m_new;
    Patch m_patch;
};

} // namespace

Patch patchStage(const FoundStage& original, const GameTuning& tuning) {
    return within(printable(original.place), [&] { return StagePatcher(original).apply(tuning); });
}

} // namespace camscope::melee
