#include "core/emulator/guest_driver.h"

#include <fmt/format.h>

namespace camscope::guest {
namespace {

double leanOf(const PadBinding& binding, const Controls& controls) {
    if (binding.control > Control::RightStick)
        return controls.held(binding.control) ? 1 : 0;
    const Stick stick = binding.control == Control::LeftStick ? controls.left : controls.right;
    return binding.isVertical ? stick.y : stick.x;
}

Value drivenValue(const PadBinding& binding, const Controls& controls, Value old) {
    const double lean = leanOf(binding, controls);
    if (binding.mask != 0 && old.type() == ValueType::Integer)
        return {old.type(), lean != 0 ? old.bits() | binding.mask : old.bits() & ~binding.mask};
    return Value::nearest(old.type(), (binding.adds ? old.number() : binding.rest) + lean * binding.scale);
}

} // namespace

GuestDriver::GuestDriver(const ProfilePtr& profile, const RoleFiles& files, const Recording& source,
                         const EditList& edits, RecordingPtr shown, FrameIndex last)
    : m_files(loadGuestFiles(*profile, files)), m_inputs(inputsFor(*profile, source)),
      m_runner(profile, m_files), m_feed(m_inputs, edits) {
    for (const PadBinding& binding : profile->pad)
        m_controls.push_back({binding.control, binding.field});
    for (Edit edit : edits) {
        edit.frames.last = std::min(edit.frames.last, last);
        if (m_inputs.schema()[edit.field].kind == FieldKind::State && edit.frames.first <= last)
            m_stateEdits.push_back(edit);
    }
    m_snapshot.after = shown->schema().defaults();
    m_snapshot.recording = std::move(shown);
    m_runner.useFeed(m_feed);
    m_recorder = std::make_unique<Recorder>(m_runner, m_feed);
    m_runner.setUp();
    for (FrameIndex frame = 0; frame <= last; ++frame)
        runFrame(frame);
}

void GuestDriver::runFrame(FrameIndex frame) {
    Memory& memory = m_runner.machine().memory();
    memory.log().clear();
    m_runner.runFrame(frame);
    m_recorder->addFrame(m_feed);

    const CameraModel& camera = m_snapshot.camera();
    if (static_cast<double>(m_snapshot.trail.size()) >= Run::trailSeconds * Timebase::assumedRate)
        m_snapshot.trail.erase(m_snapshot.trail.begin());
    if (frame > 0)
        m_snapshot.trail.push_back(camera.lens(m_snapshot.after));
    m_snapshot.frame = frame;
    m_snapshot.before = m_snapshot.after;
    const Layout layout = m_runner.layout();
    for (std::size_t i = 0; i < m_runner.map().fields().size(); ++i) {
        if (const auto value = m_runner.map().read(i, layout, memory))
            m_snapshot.after.set(camera.schema()[m_runner.ownField(i).id], *value);
    }
}

std::optional<RunFault> GuestDriver::advance(const Controls& controls, std::optional<GroupId> /*chosen*/) {
    for (const PadBinding& binding : m_runner.map().profile().pad) {
        const Field& field = m_feed.schema().require(binding.field);
        m_feed.drive(field, drivenValue(binding, controls, m_feed.valueOf(field)));
    }
    const FrameIndex frame = m_snapshot.frame + 1;
    try {
        if (frame == maxFrameCount)
            throw Error("a recording can be no longer");
        runFrame(frame);
        return std::nullopt;
    } catch (const Error& error) {
        return RunFault{frame, std::nullopt,
                        fmt::format("frame {}: {}", m_inputs.numberOf(frame), error.what())};
    }
}

Recording GuestDriver::finish() && {
    Recording result = m_recorder->recording(m_inputs, {}, m_files, {});
    result.script = m_stateEdits;
    result.source.name += " (driven)";
    return result;
}

} // namespace camscope::guest
