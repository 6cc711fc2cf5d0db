#include "core/emulator/engine/recorder.h"

#include "core/base/text.h"
#include "core/formats/log/columns/find_camera.h"
#include "core/model/edit/bake.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::guest {
namespace {

bool isAllGaps(const Column& column) {
    FrameIndex frame = 0;
    while (frame < column.size() && column.isGap(frame))
        ++frame;
    return frame > 0 && frame == column.size();
}

Recording firstFrames(Recording recording, FrameIndex count) {
    recording.frameCount = count;
    for (std::vector<Column>* list : {&recording.columns, &recording.notes}) {
        for (Column& column : *list)
            column = column.first(count);
    }
    std::erase_if(recording.notes, [](const Column& note) { return note.name().starts_with(watchPrefix); });
    std::erase_if(recording.script, [&](const Edit& edit) { return edit.frames.first >= count; });
    for (Lane& lane : recording.source.lanes) {
        std::erase_if(lane.spans, [&](const LaneSpan& span) { return span.frames.first >= count; });
        if (!lane.spans.empty())
            lane.spans.back().frames.last = std::min(lane.spans.back().frames.last, count - 1);
    }
    return recording;
}

std::vector<Property> propertiesOf(const Profile& profile, const std::string& inputs,
                                   std::span<const std::string> programs) {
    const ConsoleInfo& console = infoOf(profile.console);
    std::vector<Property> properties{
        {"Profile", profile.name, profile.location},
        {profile.isDemoGuest ? "Demo guest" : "Program", listOf(programs),
         profile.isDemoGuest ? "A program written for camscope. It is not the game's code." : ""},
        {"Emulated", fmt::format("{}: {}", console.title, console.processorTitle)},
        {"Inputs from", inputs}};
    if (console.hasFloatModes)
        properties.push_back(
            {"Float mode", profile.floatMode == FloatMode::Console ? "console" : "truncate"});
    if (!profile.verification.empty())
        properties.push_back({"Verification", profile.verification});
    for (const std::string& unknown : profile.unknowns)
        properties.push_back({"Not known", unknown});
    return properties;
}

/// The fields that were given a value but have no address in the profile.
std::vector<std::string> unreached(const GuestRunner& runner, const Recording& inputs,
                                   const EditList& edits) {
    const Schema& schema = inputs.schema();
    std::set<FieldId> given;
    bool changesFloatMode = false;
    for (const Setting& setting : inputs.settings) {
        if (setting.value != schema[setting.field].defaultValue)
            given.insert(setting.field);
    }
    for (const Column& column : inputs.columns) {
        const Field& field = schema.require(column.name());
        if (const Column fed = column.narrowedTo(field.type); std::ranges::any_of(
                fed.cells(), [&](std::uint32_t bits) { return bits != field.defaultValue.bits(); }))
            given.insert(field.id);
    }
    for (const EditList* list : {&inputs.script, &edits}) {
        for (const Edit& edit : *list) {
            given.insert(edit.field);
            if (schema[edit.field].name == floatModeName && edit.frames != FrameRange())
                changesFloatMode = true;
        }
    }
    std::vector<std::string> names;
    for (const FieldId field : given) {
        if (schema[field].name == floatModeName ? changesFloatMode : !runner.reaches(schema[field]))
            names.push_back(schema[field].name);
    }
    return names;
}

} // namespace

Recorder::Recorder(GuestRunner& runner, const InputFeed& feed)
    : m_runner(runner), m_hasPresence(runner.map().collections().size()) {
    const std::span<const ProfileField> fields = runner.map().fields();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const bool isRead = runner.map().profile().rig != nullptr ? fields[i].kind == FieldKind::State
                                                                  : fields[i].kind != FieldKind::Input;
        if (isRead && feed.isInUse(runner.ownField(i).id))
            m_state.push_back({i, {runner.ownField(i).columnName(), fields[i].valueType}});
        if (const auto collection = fields[i].collection; collection && fields[i].isPresence)
            m_hasPresence[*collection] = true;
    }
    std::ranges::sort(m_state, {}, [&](const Channel& channel) { return runner.ownField(channel.field).id; });
    for (std::size_t i = fields.size(); i < runner.map().all().size(); ++i)
        m_state.push_back({i, {runner.map().all()[i].name, runner.map().all()[i].valueType}});
    for (const Field& field : feed.schema().fields()) {
        if (runner.map().profile().rig == nullptr && field.kind == FieldKind::Input)
            m_inputs.emplace_back(field.id, GrowingColumn(field.name, field.type));
    }
}

void Recorder::addFrame(const InputFeed& feed) {
    const FieldMap& map = m_runner.map();
    const Layout layout = m_runner.layout();
    const auto isOfAbsentItem = [&](const ProfileField& field) {
        if (!field.collection || !m_hasPresence[*field.collection] || layout[*field.collection].empty())
            return false;
        return layout[*field.collection][field.slot - map.collections()[*field.collection].first] == 0;
    };
    for (auto& [field, column] : m_state) {
        if (const auto value = map.read(field, layout, m_runner.machine().memory()))
            column.append(value->bits());
        else if (isOfAbsentItem(map.all()[field]))
            column.append(0);
        else
            column.appendGap();
    }
    for (auto& [field, column] : m_inputs) {
        if (feed.isGiven(field))
            column.append(feed.valueOf(feed.schema()[field]).bits());
        else
            column.appendGap();
    }
    ++m_frameCount;
}

void Recorder::truncate(FrameIndex count) {
    for (Channel& channel : m_state)
        channel.column.truncate(count);
    for (auto& input : m_inputs)
        input.second.truncate(count);
    m_frameCount = count;
}

Recording Recorder::recording(const Recording& inputs, const EditList& edits, const GuestFiles& files,
                              const std::string& stop,
                              const std::shared_ptr<const CameraModel>& earlier) const {
    const Profile& profile = m_runner.map().profile();
    Recording result =
        profile.rig != nullptr ? firstFrames(bakeEdits(inputs, edits), m_frameCount) : Recording{};
    result.frameCount = m_frameCount;
    result.firstNumber = inputs.firstNumber;
    result.frameStep = inputs.frameStep;
    result.tolerance = profile.tolerance;

    std::vector<std::string> neverGiven;
    std::vector<std::string> neverPresent;
    const auto add = [&](Column column, std::vector<std::string>& emptyNames) {
        if (isAllGaps(column))
            emptyNames.push_back(column.name());
        else
            (profile.rig != nullptr && column.name().starts_with(watchPrefix) ? result.notes : result.columns)
                .push_back(std::move(column));
    };
    for (const auto& input : m_inputs)
        add(input.second.snapshot(), neverGiven);
    for (const Channel& channel : m_state)
        add(channel.column.snapshot(), neverPresent);
    if (profile.rig == nullptr) {
        result.tunables = inputs.tunables;
        attachFoundCamera(result, profile.camera, earlier);
    }
    result.setProvenance(Provenance::Emulated);
    SourceInfo& source = result.source;
    source.name = profile.name;
    if (profile.isDemoGuest && !matchesGlob("*?emo guest*", source.name))
        source.name += " (demo guest)";
    source.summary = profile.about;
    source.evidence.reset();
    source.properties = propertiesOf(profile, inputs.source.name, files.programNames);
    const auto warn = [&](const std::string& text, const std::vector<std::string>& names) {
        if (!names.empty())
            source.warnings.push_back(text + ": " + listOf(names));
    };
    source.warnings.assign(stop.empty() ? 0 : 1, stop);
    warn("never present in the guest's memory, and so without a value", neverPresent);
    warn("not in the inputs, and so left as the guest has them", neverGiven);
    warn("not passed to the guest, as the profile has no place for them", unreached(m_runner, inputs, edits));
    warn("outside all that was loaded, so the program may keep them elsewhere", m_runner.strayFields());
    return result;
}

} // namespace camscope::guest
