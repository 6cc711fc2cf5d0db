#include "core/live/live_recorder.h"

#include "camscope/model/rig.h"
#include "core/base/text.h"
#include "core/formats/log/columns/find_camera.h"
#include "core/model/camera/logged_camera.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace camscope::live {
namespace {

constexpr LegendEntry segmentEntry{"Segment", hue::slate};

/// Limited because every run and every snapshot goes through the whole script.
constexpr std::size_t maxScript = 50'000;

/// 2 GiB.
constexpr std::size_t maxCells = std::size_t{1} << 29U;

bool isSeed(const Field* field) {
    return field != nullptr && field->kind == FieldKind::State && field->editable();
}

bool isSetting(const Field* field) {
    return field != nullptr && field->kind == FieldKind::Parameter && !field->perFrame;
}

} // namespace

LiveRecorder::LiveRecorder(ProfilePtr profile, FrameIndex frameLimit)
    : m_profile(std::move(profile)), m_frameLimit(std::min(frameLimit, maxFrameCount)) {
    const Rig* rig = m_profile->rig;
    m_head.rig = rig;
    m_head.tolerance = m_profile->tolerance;
    if (rig != nullptr) {
        for (const Group& group : rig->schema().groups())
            m_usedGroups.push_back(!group.slot);
    }
    for (const ProfileField& watch : m_profile->watches)
        m_watches.emplace_back(watch.name, watch.valueType);
    for (const ProfileField& field : m_profile->fields) {
        m_channels.push_back({rig != nullptr && field.id ? &rig->schema()[*field.id] : nullptr});
        m_needsStart = m_needsStart || isSeed(m_channels.back().field);
        startColumn(m_channels.size() - 1);
    }
}

void LiveRecorder::setSampling(const SamplingInfo& sampling) {
    m_sampling = sampling;
    m_methods.insert(sampling.method);
}

void LiveRecorder::add(const Reading& reading, Succession succession) {
    if (isFull())
        return;
    const std::shared_ptr<const guest::Sample> current = withoutStaleState(reading.sample);
    const guest::Sample& sample = *current;
    startUsedSlots(sample);
    if (std::exchange(m_needsStart, false)) {
        m_last = current;
        return;
    }
    m_snapshot.reset();

    const bool followsOn = succession.missed == 0 && !succession.startsSegment;
    if (m_counts.frames == 0) {
        m_firstCounter = reading.counter;
        succession = {.startsSegment = true};
    }
    for (FrameIndex i = 0; i < succession.missed && !isFull(); ++i)
        appendGap();
    if (isFull())
        return;

    // The state before the first frame after a break is unknown, so the rig is resynchronised on the second
    // frame.
    if (m_last && !m_isInStep && (followsOn || m_counts.frames == 0))
        seedState(*m_last);
    const bool isEmpty = hasNoState(sample);
    const bool wasEmpty = !m_last || hasNoState(*m_last);
    // Unless the game was halted, a write may have landed before or after its update.
    const bool isBlurred = std::exchange(m_wasWritten, false) && !isHalting(m_sampling.method);
    m_isInStep = followsOn && !isEmpty && !wasEmpty && !isBlurred;
    m_last = current;
    for (const Edit& write : std::exchange(m_writes, {}))
        addToScript({write.field, write.value, {m_counts.frames, m_counts.frames}});

    m_counts.segments += succession.startsSegment ? 1 : 0;
    m_counts.unsettled += reading.isUnsettled ? 1 : 0;
    m_samplingLane.extend(m_counts.frames, {qualityOf(sample, reading.isUnsettled)});
    appendRow(sample);
}

/// While another camera has the view, or the game runs none, what is left in memory is not the rig's state.
std::shared_ptr<const guest::Sample>
LiveRecorder::withoutStaleState(const std::shared_ptr<const guest::Sample>& sample) {
    const std::vector<ProfileField>& fields = m_profile->fields;
    bool isStale = false;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const std::optional<Value>& value = (*sample)[i];
        const bool hasStopped =
            fields[i].ticks && std::exchange(m_tick, value) == value && value && value->bits() != 0;
        isStale = isStale || hasStopped || (m_profile->rig != nullptr && fields[i].name == "eye.x" && !value);
    }
    if (!isStale)
        return sample;
    const auto rest = std::make_shared<guest::Sample>(*sample);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (fields[i].kind == FieldKind::State)
            (*rest)[i].reset();
    }
    return rest;
}

bool LiveRecorder::hasNoState(const guest::Sample& sample) const {
    for (std::size_t i = 0; i < m_channels.size(); ++i) {
        if (sample[i] && m_profile->fields[i].kind == FieldKind::State)
            return false;
    }
    return true;
}

LegendEntry LiveRecorder::qualityOf(const guest::Sample& sample, bool isUnsettled) const {
    if (lacksCamera(sample))
        return sampling::absent;
    for (std::size_t i = 0; i < m_channels.size(); ++i) {
        if (!sample[i] && m_profile->fields[i].readableWhen)
            return sampling::unread;
    }
    return isUnsettled ? sampling::unsettled : LegendEntry{};
}

/// A slot that is empty, such as a subject that has left, leaves the camera whole.
bool LiveRecorder::lacksCamera(const guest::Sample& sample) const {
    for (std::size_t i = 0; i < m_channels.size(); ++i) {
        const Field* field = m_channels[i].field;
        const bool isCamera = field == nullptr ? logged::isCameraColumn(m_profile->fields[i].name)
                                               : field->kind == FieldKind::State && field->group == GroupId{};
        if (isCamera && !sample[i])
            return true;
    }
    return guest::hasNoValue(std::span(sample).first(m_channels.size()));
}

void LiveRecorder::noteWrite(std::size_t field, Value value) {
    m_wasWritten = true;
    const Field* own = m_channels[field].field;
    if (!isSeed(own))
        return;
    std::erase_if(m_writes, [&](const Edit& edit) { return edit.field == own->id; });
    m_writes.push_back({own->id, value, {}});
}

bool LiveRecorder::isInUse(const Channel& channel) const {
    return channel.field == nullptr || m_usedGroups[static_cast<std::size_t>(channel.field->group)];
}

/// Most of a pool is never used, and would be thousands of empty columns.
void LiveRecorder::startUsedSlots(const guest::Sample& sample) {
    bool isAnyNew = false;
    for (std::size_t i = 0; i < m_channels.size(); ++i) {
        const std::optional<Value>& value = sample[i];
        if (value && !isInUse(m_channels[i]) && (!m_profile->fields[i].isPresence || value->bits() != 0)) {
            m_usedGroups[static_cast<std::size_t>(m_channels[i].field->group)] = true;
            isAnyNew = true;
        }
    }
    for (std::size_t i = 0; isAnyNew && i < m_channels.size(); ++i)
        startColumn(i);
}

void LiveRecorder::startColumn(std::size_t index) {
    Channel& channel = m_channels[index];
    if (channel.column || isSetting(channel.field) || !isInUse(channel))
        return;
    const ProfileField& own = m_profile->fields[index];
    GrowingColumn& column = channel.column.emplace(
        channel.field != nullptr ? channel.field->columnName() : own.name, own.valueType);
    for (FrameIndex frame = 0; frame < m_counts.frames; ++frame) {
        if (own.isPresence)
            column.append(0);
        else
            column.appendGap(channel.field->defaultValue.bits());
    }
    m_columnOrder.push_back(index);
    m_frameLimit = std::min(m_frameLimit, static_cast<FrameIndex>(maxCells / m_columnOrder.size()));
}

void LiveRecorder::appendGap() {
    m_samplingLane.extend(m_counts.frames, {sampling::missed});
    ++m_counts.missed;
    appendRow(guest::Sample(m_channels.size() + m_watches.size()));
}

void LiveRecorder::appendRow(const guest::Sample& sample) {
    for (std::size_t i = 0; i < m_channels.size(); ++i) {
        Channel& channel = m_channels[i];
        std::optional<Value> value = sample[i];
        // An input or parameter that the rig would refuse becomes a gap. State is kept as it is, since a bad
        // value may be the bug.
        if (value && channel.field != nullptr && channel.field->kind != FieldKind::State &&
            !channel.field->accepts(*value)) {
            m_refusedFields.insert(channel.field->name);
            value.reset();
        }
        if (channel.column && value)
            channel.column->append(value->bits());
        else if (channel.column)
            channel.column->appendGap(channel.field != nullptr ? channel.field->defaultValue.bits() : 0);
        else if (value && isSetting(channel.field) && isInUse(channel))
            setParameter(channel, *value);
    }
    for (std::size_t i = 0; i < m_watches.size(); ++i) {
        if (const std::optional<Value>& value = sample[m_channels.size() + i])
            m_watches[i].append(value->bits());
        else
            m_watches[i].appendGap();
    }
    m_segmentLane.extend(m_counts.frames++, {segmentEntry, m_counts.segments});
}

void LiveRecorder::setParameter(Channel& channel, Value value) {
    if (std::exchange(channel.parameter, value) == value)
        return;
    if (m_counts.frames == 0)
        m_head.settings.push_back({channel.field->id, value});
    else
        addToScript({channel.field->id, value, {m_counts.frames}});
}

void LiveRecorder::seedState(const guest::Sample& sample) {
    for (std::size_t i = 0; i < m_channels.size(); ++i) {
        const Field* field = m_channels[i].field;
        const std::optional<Value>& value = sample[i];
        if (!value || !isSeed(field) || !isInUse(m_channels[i]) || !field->accepts(*value))
            continue;
        if (m_counts.frames == 0)
            m_head.settings.push_back({field->id, *value});
        else
            addToScript({field->id, *value, {m_counts.frames, m_counts.frames}});
    }
}

void LiveRecorder::addToScript(const Edit& edit) {
    if (m_head.script.size() < maxScript)
        m_head.script.push_back(edit);
    else if (!m_scriptFullAt)
        m_scriptFullAt = m_counts.frames;
}

RecordingPtr LiveRecorder::snapshot() {
    if (m_snapshot || m_counts.frames == 0)
        return m_snapshot;
    Recording recording = m_head;
    recording.frameCount = m_counts.frames;
    for (const std::size_t index : m_columnOrder) {
        if (auto& column = m_channels[index].column)
            recording.columns.push_back(column->snapshot());
    }
    for (const GrowingColumn& watch : m_watches)
        (recording.rig != nullptr ? recording.notes : recording.columns).push_back(watch.snapshot());
    if (recording.rig == nullptr) {
        attachFoundCamera(recording, m_profile->camera, m_head.ownCamera);
        m_head.ownCamera = recording.ownCamera;
    }
    recording.source = describe();
    recording.setProvenance(Provenance::Recorded);
    m_snapshot = std::make_shared<const Recording>(std::move(recording));
    return m_snapshot;
}

SourceInfo LiveRecorder::describe() const {
    std::vector<std::string> methods;
    methods.reserve(m_methods.size());
    for (const Method method : m_methods)
        methods.emplace_back(nameOf(method));
    const bool isExact = std::ranges::all_of(m_methods, isHalting);

    SourceInfo source;
    source.name = m_profile->name;
    source.summary = fmt::format("Recorded from {} running in an emulator, by {}.",
                                 m_profile->isDemoGuest ? "a demo guest" : "a game", listOf(methods));
    source.properties = {{"Emulator", m_sampling.emulator},
                         {"Profile", m_profile->name, m_profile->location}};
    if (!m_profile->verification.empty())
        source.properties.push_back({"Verification", m_profile->verification});
    if (!m_sampling.game.empty())
        source.properties.push_back({"Game", m_sampling.game});
    source.properties.push_back(
        {"Sampled by", listOf(methods),
         isExact ? "The game stood still while each frame was read."
                 : "The game ran on while it was read, so a difference from the rig proves nothing."});
    source.properties.push_back({"Missed", std::to_string(m_counts.missed), "These frames are gaps."});
    source.properties.push_back({"Unsettled", std::to_string(m_counts.unsettled),
                                 "These frames may have been read in the middle of the camera's update."});
    source.properties.push_back(
        {"Segments", std::to_string(m_counts.segments),
         "A new one starts when the frame counter goes back or leaps, as after a state load."});
    if (m_firstCounter && !m_methods.contains(Method::Timed))
        source.properties.push_back({"Counter", fmt::format("{} on frame 0", *m_firstCounter)});
    source.warnings = warnings();
    if (!m_samplingLane.spans.empty())
        source.lanes.push_back(m_samplingLane);
    if (m_counts.segments > 1)
        source.lanes.push_back(m_segmentLane);
    return source;
}

std::vector<std::string> LiveRecorder::warnings() const {
    std::vector<std::string> warnings;
    if (!m_sampling.mismatch.empty())
        warnings.push_back("this may not be the profile's game: " + m_sampling.mismatch);
    if (m_methods.contains(Method::Timed)) {
        warnings.emplace_back(
            "the profile has no frame counter, so these are timed polls: a row is not a game "
            "frame, and may be torn");
    }
    if (!m_refusedFields.empty()) {
        warnings.push_back("values that the rig does not take are left out, in " +
                           listOf(std::vector(m_refusedFields.begin(), m_refusedFields.end())));
    }
    if (m_scriptFullAt) {
        warnings.push_back(
            fmt::format("from frame {} the rig is no longer told of new parameters, or of the state "
                        "after a gap: there have been too many",
                        *m_scriptFullAt));
    }
    if (m_counts.frames >= maxFrameCount ||
        (m_counts.frames + std::size_t{1}) * m_columnOrder.size() > maxCells)
        warnings.emplace_back("the recording ends here because it can hold no more");
    return warnings;
}

} // namespace camscope::live
