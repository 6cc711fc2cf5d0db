#include "app/sources/emulated_source.h"

#include "camscope/model/simulate.h"
#include "core/emulator/emulation.h"
#include "core/emulator/guest_driver.h"
#include "core/model/data/frame_numbers.h"
#include "core/model/edit/bake.h"
#include "widgets/common/qt_text.h"

namespace camscope {
namespace {

/// Where to look when nothing is chosen.
std::optional<Address> firstStateOf(guest::Emulation& emulation, FrameIndex frame) {
    for (const ProfileField& field : emulation.profile().fields) {
        if (field.kind != FieldKind::State)
            continue;
        if (const auto address = emulation.locate(field.name, frame))
            return address;
    }
    return std::nullopt;
}

void addTraces(guest::Emulation& emulation, const GuestQuery& query, GuestAnswer& answer) {
    using Tracing = GuestQuery::Tracing;
    const Recording& inputs = emulation.inputs();
    const auto& stop = emulation.stop();
    answer.hasStopped = stop.has_value();
    FrameIndex frame = std::min(query.frame, emulation.frameCount() - 1);
    if (query.wantsCalls) {
        answer.trace = std::make_shared<const guest::FrameTrace>(emulation.trace(frame));
        answer.calls = answer.trace->explain(inputs.schema());
    }
    if (query.tracing == Tracing::Stop && stop)
        frame = stop->frame;
    else if (const auto written = answer.write ? answer.write->frame : std::nullopt;
             written && query.tracing == Tracing::Write)
        frame = rowOf(inputs, *written);
    if (query.tracing != Tracing::None && (!answer.trace || answer.trace->frame != inputs.numberOf(frame)))
        answer.trace = std::make_shared<const guest::FrameTrace>(emulation.trace(frame));
}

GuestAnswer answerQuery(guest::Emulation& emulation, const GuestQuery& query) {
    GuestAnswer answer;
    if (!query.field.empty())
        answer.write = emulation.lastWrite(query.field, query.frame);
    try {
        if (query.jump && !query.jump->empty())
            answer.destination = emulation.addressOf(*query.jump, query.frame);
        else if (query.jump && answer.write && (answer.write->address || query.middle != 0))
            answer.destination = answer.write->address;
        else if (query.jump)
            answer.destination = firstStateOf(emulation, query.frame);
    } catch (const Error& error) {
        answer.problem = toQt(error.what());
    }
    answer.page = emulation.page(answer.destination.value_or(query.middle), query.pageSize, query.frame);
    addTraces(emulation, query, answer);
    return answer;
}

bool sharesRig(const Profile& profile, const Source& inputs) {
    return profile.rig != nullptr && profile.rig == inputs.recording()->rig;
}

} // namespace

struct EmulatedSource::Guest : Engine {
    Outcome run(const EditList& edits, const Recording* like, const Job& job) override {
        if (!emulation)
            emulation.emplace(profile, files, inputs);
        emulation->run(edits, job.progress);
        Outcome outcome{emulation->frameCount() > 0
                            ? std::make_shared<const Recording>(emulation->recording(like))
                            : nullptr};
        if (const auto& stop = emulation->stop())
            outcome.problem = tr("The guest stopped: %1. A stub in the profile can stand in for a function "
                                 "that cannot run.")
                                  .arg(toQt(stop->message));
        return outcome;
    }

    ProfilePtr profile;
    RoleFiles files;
    Recording inputs;
    std::optional<guest::Emulation> emulation;
};

std::shared_ptr<EmulatedSource> EmulatedSource::addTo(Document& document, ProfilePtr profile, RoleFiles files,
                                                      const SourcePtr& inputs, const EditList& ownEdits) {
    const bool isEdited = document.contents().has(inputs.get()) && canSimulate(*inputs->recording());
    auto source = std::make_shared<EmulatedSource>(
        document.jobs(), std::move(profile), std::move(files), inputs,
        isEdited ? document.contents().tuningOf(inputs.get()).current().active() : EditList(), ownEdits);
    const auto choose = [guest = source.get(), inputs = inputs.get(), ownEdits](Contents& contents) {
        if (!ownEdits.empty())
            contents.tuningOf(guest) = Tuning::of(ownEdits);
        // A comparison with some third source goes on, with the guest in the place of the rig.
        const auto& b = contents.b;
        const bool hasThird = b && b->source != inputs && !b->source->reruns();
        if (contents.has(inputs) && haveSameFields(*guest->recording(), *inputs->recording()) && !hasThird) {
            contents.a = {inputs, false};
            contents.b = {guest, true};
            contents.resetComparison(*guest->recording());
        } else {
            contents.a = {guest, true};
            contents.b = hasThird ? b : std::nullopt;
        }
    };
    document.add({source, tr("Emulate"), choose});
    return source;
}

EmulatedSource::EmulatedSource(JobRunner& jobs, ProfilePtr profile, RoleFiles files, const SourcePtr& inputs,
                               const EditList& edits, const EditList& ownEdits)
    : RerunSource(jobs, tr("Emulating"), inputs, sharesRig(*profile, *inputs) ? edits : ownEdits),
      m_profile(std::move(profile)), m_files(std::move(files)),
      m_inputEdits(sharesRig(*m_profile, *inputs) ? EditList() : edits), m_inspecting(jobs) {}

Recording EmulatedSource::editedInputs() const {
    const Recording& recording = *inputs()->recording();
    return m_inputEdits.empty() ? recording : bakeEdits(recording, m_inputEdits);
}

std::shared_ptr<RerunSource::Engine> EmulatedSource::makeEngine() const {
    const auto guest = std::make_shared<Guest>();
    guest->profile = m_profile;
    guest->files = m_files;
    guest->inputs = editedInputs();
    return guest;
}

void EmulatedSource::noteOutcome(const Outcome& outcome) {
    if (outcome.recording || recording())
        return;
    Q_EMIT problemReported(outcome.problem);
    Q_EMIT gaveUp();
}

Rerun EmulatedSource::rerunner() const {
    if (m_profile->rig != nullptr)
        return {};
    return [profile = m_profile, files = m_files,
            all = editedInputs()](const EditList& edits, FrameIndex frames, const Progress& progress) {
        Recording inputs = all;
        inputs.frameCount = frames;
        guest::Emulation emulation(profile, files, inputs, guest::Emulation::Keeps::Recording);
        emulation.run(edits, progress);
        if (const auto& stop = emulation.stop())
            throw Error(stop->message);
        return emulation.recording();
    };
}

Source::DriveStart EmulatedSource::driveFrom(const Run& run, FrameIndex last) const {
    if (m_profile->rig != nullptr)
        return Source::driveFrom(run, last);
    return [=, profile = m_profile, files = m_files, inputs = editedInputs()] {
        return std::make_shared<guest::GuestDriver>(profile, files, inputs, run.edits(), run.recording(),
                                                    last);
    };
}

void EmulatedSource::inspect(GuestQuery query) {
    if (!engine() || isRunning())
        return;
    m_inspecting.start({}, [this, guest = std::static_pointer_cast<Guest>(engine()),
                            query = std::move(query)](const Job& job) {
        const std::scoped_lock lock(guest->mutex);
        auto& emulation = guest->emulation;
        const bool canAnswer = !job.stop.stop_requested() && emulation && emulation->frameCount() > 0;
        return [this, answer = canAnswer ? answerQuery(*emulation, query) : GuestAnswer()] {
            if (!isRunning())
                Q_EMIT inspected(answer);
        };
    });
}

} // namespace camscope
