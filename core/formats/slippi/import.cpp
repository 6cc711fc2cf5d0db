#include "core/formats/slippi/import.h"

#include "core/base/size_limits.h"
#include "core/formats/melee/melee_data.h"
#include "core/formats/slippi/import_side_events.h"
#include "core/formats/slippi/source.h"
#include "core/model/data/column_recorder.h"
#include "core/rigs/match/rig.h"

#include <algorithm>

namespace camscope::slippi {
namespace {

namespace action {
constexpr int lastPlainKo = 3;
constexpr int lastKo = 10; ///< From 4 on, the star and screen KOs.
constexpr int descending = 12;
constexpr int throwingUp = 221;
constexpr int recoiling = 237;
constexpr int thrownUp = 241;
constexpr int firstOnLedge = 252;
constexpr int lastOnLedge = 259;
} // namespace action

constexpr int kirby = 4;

bool isKirbyThrowing(const FighterFrame& fighter) {
    return fighter.present && fighter.character == kirby && fighter.action == action::throwingUp;
}

/// Fills in one fighter's subject, frame by frame, as the game's fighter code does.
class SubjectWriter {
public:
    SubjectWriter(const Replay& replay, int slot, const MatchData& data, match::SubjectInputs& subject)
        : m_frames(replay.fighters[slot]), m_size(replay.players[slot / 2].size), m_data(data),
          m_stage(data.stage), m_subject(subject) {}

    void update(std::int32_t index, bool anyKirbyThrows) {
        const FighterFrame& fighter = m_frames[index];
        if (!fighter.present) {
            m_subject = {};
            return;
        }
        const FighterData& data = m_data.fighter(fighter.character);
        m_subject.present = true;
        m_subject.onLedge = fighter.action >= action::firstOnLedge && fighter.action <= action::lastOnLedge &&
                            fighter.airborne;
        m_subject.snapExt = appears(index);

        if (m_subject.snapExt) {
            placeAnchor(fighter, data);
            placeExtents(fighter, data);
        }
        if (m_subject.snapExt || fighter.action > action::lastPlainKo)
            m_subject.bonePos = {fighter.x, fighter.y + data.boneHeight * m_size, 0};

        const bool isInKirbyThrow =
            isKirbyThrowing(fighter) || (fighter.action == action::thrownUp && anyKirbyThrows);
        if (fighter.action <= action::lastPlainKo || fighter.action == action::recoiling || isInKirbyThrow)
            return;
        if (fighter.action == action::descending) {
            placeAnchor(endOfDescent(index), data);
            return;
        }
        placeExtents(fighter, data);
        if (fighter.action <= action::lastKo)
            placeAnchorAtTop(fighter);
        else
            placeAnchor(fighter, data);
    }

private:
    bool appears(std::int32_t index) const {
        if (index == 0)
            return true;
        const FighterFrame& was = m_frames[index - 1];
        const FighterFrame& now = m_frames[index];
        return !was.present || was.character != now.character ||
               (was.action <= action::lastKo && now.action > action::lastKo);
    }

    /// The camera goes to where the respawn platform will stop, which only a later frame tells.
    const FighterFrame& endOfDescent(std::int32_t index) {
        m_descentEnd = std::max(m_descentEnd, index);
        while (m_descentEnd + 1 < std::ssize(m_frames) && m_frames[m_descentEnd + 1].present &&
               m_frames[m_descentEnd + 1].action == action::descending)
            ++m_descentEnd;
        return m_frames[m_descentEnd];
    }

    void placeAnchor(const FighterFrame& fighter, const FighterData& data) {
        m_subject.pos = {fighter.x, fighter.y + data.lift * m_size, 0};
    }

    void placeAnchorAtTop(const FighterFrame& fighter) {
        const float top = m_stage.blastZone.top;
        m_subject.pos = {fighter.x * (m_stage.bounds.top - m_stage.centreY) / (top - m_stage.centreY), top,
                         0};
    }

    void placeExtents(const FighterFrame& fighter, const FighterData& data) {
        const bool facesRight = fighter.facing == 1;
        const float front = data.front * m_size * m_stage.frontScale;
        const float back = data.back * m_size;
        m_subject.facingDir = facesRight ? 1 : -1;
        m_subject.targetExt = {facesRight ? back : -front, facesRight ? front : -back, data.top * m_size,
                               data.bottom * m_size, data.radius * m_size};
    }

    const std::vector<FighterFrame>& m_frames;
    float m_size;
    const MatchData& m_data;
    const StageData& m_stage;
    match::SubjectInputs& m_subject;
    std::int32_t m_descentEnd = 0;
};

void addColumnsOf(const FrameData& data, const match::SubjectInputs& s, std::vector<FieldId>& fields) {
    const match::Extents& ext = s.targetExt;
    for (const void* member : std::initializer_list<const void*>{
             &s.present, &s.mode, &s.pos.x, &s.pos.y, &s.bonePos.x, &s.bonePos.y, &ext.left, &ext.right,
             &ext.top, &ext.bottom, &ext.radius, &s.facingDir, &s.onLedge, &s.snapExt})
        fields.push_back(match::rig().schema().fieldAt(data, member)->id);
}

} // namespace

Recording importReplay(const Replay& replay) {
    return importReplay(replay, {stageData(replay.stageId)});
}

Recording importReplay(const Replay& replay, const MatchData& numbers) {
    const Schema& schema = match::rig().schema();
    const StageData& stage = numbers.stage;
    Recording recording;
    recording.rig = &match::rig();
    recording.settings = stage.settings;
    recording.source = describeSource(replay, numbers);
    if (replay.frameCount == 0)
        return recording;
    recording.frameCount = rowOf(replay.frameCount);

    FrameData data = schema.defaults();
    match::Inputs& inputs = data.as<match::Frame>().inputs;
    std::vector<FieldId> fields{schema.fieldAt(data, &inputs.snap)->id};
    std::vector<SubjectWriter> writers;
    for (int slot = 0; slot < fighterCount; ++slot) {
        if (!replay.fighters[slot].empty()) {
            writers.emplace_back(replay, slot, numbers, inputs.subjects[slot]);
            addColumnsOf(data, inputs.subjects[slot], fields);
        }
    }

    requireMemory(fields.size() * sizeof(std::uint32_t) * recording.frameCount);
    ColumnRecorder recorder(schema, fields, recording.frameCount);
    for (std::int32_t index = 0; index < replay.frameCount; ++index) {
        const bool anyKirbyThrows = std::ranges::any_of(replay.fighters, [&](const auto& frames) {
            return !frames.empty() && isKirbyThrowing(frames[index]);
        });
        for (SubjectWriter& writer : writers)
            writer.update(index, anyKirbyThrows);
        if (index == 0) {
            inputs.snap = true;
            recorder.append(data);
            inputs.snap = false;
        }
        recorder.append(data);
    }
    recording.columns = std::move(recorder).finish();
    importSideEvents(replay, stage, recording);
    return recording;
}

} // namespace camscope::slippi
