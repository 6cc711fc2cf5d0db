#include "core/emulator/emulation.h"

#include "camscope/model/stepper.h"
#include "core/base/text.h"
#include "core/emulator/emulation_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace camscope::guest {
namespace {

constexpr std::size_t maxHistoryBytes = std::size_t{1} << 30U;

GuestFiles loadForEmulating(const Profile& profile, const RoleFiles& files) {
    if (!profile.canBeEmulated()) {
        throw Error(fmt::format("it has no \"{}\", so it can be attached but not emulated",
                                profile.programs.empty() ? "programs" : "frame"));
    }
    return loadGuestFiles(profile, files);
}

/// The rig's own parameter for the float mode, if it has one.
const Field* floatModeField(const Profile& profile) {
    return profile.rig != nullptr ? profile.rig->schema().find(floatModeName) : nullptr;
}

/// The inputs, which take the profile's float mode unless they name one.
Recording inputsInFloatMode(const Profile& profile, const Recording& source) {
    Recording inputs = inputsFor(profile, source);
    const Field* field = floatModeField(profile);
    if (field != nullptr && profile.floatMode != FloatMode::Truncate &&
        std::ranges::count(inputs.settings, field->id, &Setting::field) == 0)
        inputs.set(field->id, Value::ofInteger(static_cast<std::int32_t>(profile.floatMode)));
    return inputs;
}

/// A CPU keeps one mode, so it is the one that the rig has on frame 0.
FloatMode floatModeFor(const Profile& profile, const Recording& inputs, const EditList& edits) {
    const Field* field = floatModeField(profile);
    if (field == nullptr)
        return profile.floatMode;
    const Edit* edit = editAt(edits, field->id, 0);
    edit = edit != nullptr ? edit : editAt(inputs.script, field->id, 0);
    return static_cast<FloatMode>(
        (edit != nullptr ? edit->value : settledFrame(inputs).get(*field)).asInteger());
}

} // namespace

/// Rewinds to the checkpoint before `frame`. The set-up depends on frame 0's values, so rewinding to frame 0
/// undoes it too.
void Emulation::Parts::rewindTo(FrameIndex frame) {
    const std::size_t span = checkpoints.empty() ? 0 : std::min(spanOf(frame), checkpoints.size() - 1);
    stop.reset();
    if (history)
        history->dropFrom(span);
    if (span > 0) {
        runner.restore(checkpoints[span]);
        recorder->truncate(static_cast<FrameIndex>(span) * History::spanLength);
    } else {
        memory.log() = std::move(setupLog);
        memory.undoLog();
        runner.restore(loaded);
        recorder = std::make_unique<Recorder>(runner, *feed);
        setUp();
    }
    checkpoints.resize(span);
}

void Emulation::Parts::useEdits(const EditList& newEdits) {
    auto newFeed = std::make_unique<InputFeed>(inputs, newEdits);
    // If the slots in use change, so do the columns, and the run must start again.
    const bool hasSameColumns = feed && feed->groups() == newFeed->groups();
    const FrameIndex change = hasSameColumns ? firstChange(edits, newEdits).value_or(FrameRange::open) : 0;
    edits = newEdits;
    feed = std::move(newFeed);
    runner.useFeed(*feed);
    const bool isDone = stop || (recorder && recorder->frameCount() == inputs.frameCount);
    if (!isDone || change <= (stop ? stop->frame : inputs.frameCount - 1))
        rewindTo(change);
}

bool Emulation::Parts::stopsIn(FrameIndex frame, std::string_view place, const std::function<void()>& work) {
    try {
        work();
        return false;
    } catch (const Error& error) {
        const auto* guestStop = dynamic_cast<const Stop*>(&error);
        stop = {frame, fmt::format("{} {}: {}", place, inputs.numberOf(frame), error.what()),
                guestStop != nullptr ? std::optional(guestStop->details()) : std::nullopt};
        memory.undoLog();
        return true;
    }
}

void Emulation::Parts::setUp() {
    if (inputs.frameCount > 0)
        stopsIn(0, "in the set-up before frame", [&] { runner.setUp(); });
    setupLog = std::exchange(memory.log(), {});
    setupMarks = runner.marks();
}

void Emulation::Parts::addFrame() {
    const FrameIndex frame = recorder->frameCount();
    if (history && frame % History::spanLength == 0)
        checkpoints.push_back(runner.state());
    const auto work = [&] {
        if (history && history->byteCount() > maxHistoryBytes)
            throw Error("the guest's changes to its memory have passed the limit of 1 GiB");
        runner.runFrame(frame);
    };
    if (stopsIn(frame, "frame", work))
        return;
    recorder->addFrame(*feed);
    if (history)
        history->addFrame(runner.marks());
    memory.log().clear();
}

Emulation::Emulation(ProfilePtr profile, const RoleFiles& files, const Recording& source, Keeps keeps)
    : m_parts(within(printable(profile->location), [&] {
          return std::make_unique<Parts>(profile, loadForEmulating(*profile, files),
                                         inputsInFloatMode(*profile, source), keeps);
      })) {}

Emulation::~Emulation() = default;

const Profile& Emulation::profile() const {
    return m_parts->runner.map().profile();
}

const Recording& Emulation::inputs() const {
    return m_parts->inputs;
}

void Emulation::run(const EditList& edits, const Progress& progress) {
    if (!m_parts->history && m_parts->feed)
        throw std::logic_error("an emulation that keeps no history cannot be run again");
    if (const FloatMode mode = floatModeFor(profile(), inputs(), edits); mode != profile().floatMode) {
        const auto changed = std::make_shared<Profile>(profile());
        changed->floatMode = mode;
        m_parts = std::make_unique<Parts>(changed, m_parts->files, inputs(),
                                          m_parts->history ? Keeps::History : Keeps::Recording);
    }
    Parts& parts = *m_parts;
    parts.useEdits(edits);
    while (!parts.stop && frameCount() < parts.inputs.frameCount) {
        if (progress)
            progress(static_cast<double>(frameCount()) / parts.inputs.frameCount);
        parts.addFrame();
    }
}

Recording Emulation::recording(const Recording* like) const {
    const Parts& parts = *m_parts;
    return parts.recorder->recording(parts.inputs, parts.edits, parts.files,
                                     parts.stop ? "the guest stopped: " + parts.stop->message : "",
                                     like != nullptr ? like->ownCamera : nullptr);
}

FrameIndex Emulation::frameCount() const {
    return m_parts->recorder ? m_parts->recorder->frameCount() : 0;
}

const std::optional<GuestStop>& Emulation::stop() const {
    return m_parts->stop;
}

} // namespace camscope::guest
