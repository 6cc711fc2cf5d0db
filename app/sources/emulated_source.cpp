#include "app/sources/emulated_source.h"

#include "camscope/model/simulate.h"
#include "core/emulator/emulation.h"
#include "core/model/edit/bake.h"
#include "widgets/common/theme.h"

#include <mutex>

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
    return answer;
}

/// A guest with no rig gets a new camera each time that it is loaded, and its edits name the first one's
/// fields. So `result` takes that one's, if they are the same.
void keepCamera(Recording& result, const Recording& first) {
    if (!std::ranges::equal(result.schema().fields(), first.schema().fields(), {}, &Field::name,
                            &Field::name))
        throw Error("the guest now has other fields than it had; emulate it again");
    result.ownCamera = first.ownCamera;
}

} // namespace

/// A cancelled job may still be winding down when the next one starts, so they take turns.
struct EmulatedSource::Machine {
    std::mutex mutex;
    std::optional<guest::Emulation> emulation;
    RecordingPtr unedited;
};

std::shared_ptr<EmulatedSource> EmulatedSource::addTo(Document& document, ProfilePtr profile, RoleFiles files,
                                                      const SourcePtr& inputs) {
    const bool isEdited = document.contents().has(inputs.get()) && canSimulate(*inputs->recording());
    auto source = std::make_shared<EmulatedSource>(
        document.jobs(), std::move(profile), std::move(files), inputs,
        isEdited ? document.contents().tuningOf(inputs.get()).current().active() : EditList());
    const auto choose = [guest = source.get(), inputs = inputs.get()](Contents& contents) {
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

EmulatedSource::EmulatedSource(JobRunner& jobs, ProfilePtr profile, RoleFiles files, SourcePtr inputs,
                               EditList edits)
    : m_profile(std::move(profile)), m_files(std::move(files)), m_inputs(std::move(inputs)), m_running(jobs),
      m_inspecting(jobs) {
    (m_profile->rig != nullptr && m_profile->rig == m_inputs->recording()->rig ? m_edits : m_inputEdits) =
        std::move(edits);
    connect(m_inputs.get(), &Source::recordingChanged, this, &EmulatedSource::followInputs);
    connect(&m_running, &JobSlot::cancelledByUser, this, [this] {
        finishRun(nullptr,
                  tr("The guest's run was cancelled, so its camera is out of date until the next edit."));
    });
}

void EmulatedSource::setOpen(bool isOpen) {
    if (!isOpen) {
        m_running.cancel();
        m_inspecting.cancel();
        m_machine.reset();
    } else if (!m_machine) {
        m_machine = std::make_shared<Machine>();
        run();
    }
}

void EmulatedSource::rerun(const EditList& edits) {
    if (std::exchange(m_edits, edits) != edits && m_machine)
        run();
}

void EmulatedSource::followInputs() {
    // Starting over at once would never let a run finish on inputs that keep growing.
    m_hasNewerInputs = m_running.isBusy();
    if (m_machine && !m_hasNewerInputs) {
        m_machine = std::make_shared<Machine>();
        run();
    }
}

void EmulatedSource::run() {
    m_inspecting.cancel();
    const auto work = [this, machine = m_machine, profile = m_profile, files = m_files,
                       inputs = m_inputs->recording(), inputEdits = m_inputEdits, edits = m_edits,
                       earlier = recording()](const Job& job) {
        const std::scoped_lock turn(machine->mutex);
        if (!machine->emulation)
            machine->emulation.emplace(profile, files,
                                       inputEdits.empty() ? *inputs : bakeEdits(*inputs, inputEdits));
        guest::Emulation& emulation = *machine->emulation;
        const auto runWith = [&](const EditList& these, const RecordingPtr& like) {
            emulation.run(these, job.progress);
            auto made =
                emulation.frameCount() > 0 ? std::make_shared<Recording>(emulation.recording()) : nullptr;
            if (made && like)
                keepCamera(*made, *like);
            return made;
        };
        if (!machine->unedited && !edits.empty())
            machine->unedited = runWith({}, earlier);
        const RecordingPtr result = runWith(edits, earlier ? earlier : machine->unedited);
        if (edits.empty())
            machine->unedited = result;
        QString problem;
        if (const auto& stop = emulation.stop())
            problem = tr("The guest stopped: %1. A stub in the profile can stand in for a function that "
                         "cannot run.")
                          .arg(toQt(stop->message));
        return
            [this, result, problem, unedited = machine->unedited] { finishRun(result, problem, unedited); };
    };
    m_running.start(tr("Emulating"), work, [this](const QString& message) {
        m_machine = std::make_shared<Machine>();
        finishRun(nullptr, message);
    });
}

void EmulatedSource::finishRun(const RecordingPtr& result, const QString& problem,
                               const RecordingPtr& unedited) {
    if (!result && !recording()) {
        Q_EMIT problemReported(problem);
        Q_EMIT gaveUp();
        return;
    }
    m_problem = problem;
    if (result) {
        CameraTrack track = CameraTrack::observed(result);
        track.unedited = unedited;
        setData({result, {track}});
    } else {
        Q_EMIT stateChanged();
    }
    if (m_hasNewerInputs)
        followInputs();
    Q_EMIT ran();
}

void EmulatedSource::inspect(GuestQuery query) {
    if (!m_machine || m_running.isBusy())
        return;
    m_inspecting.start({}, [this, machine = m_machine, query = std::move(query)](const Job& job) {
        const std::scoped_lock turn(machine->mutex);
        auto& emulation = machine->emulation;
        const bool canAnswer = !job.stop.stop_requested() && emulation && emulation->frameCount() > 0;
        return [this, answer = canAnswer ? answerQuery(*emulation, query) : GuestAnswer()] {
            Q_EMIT inspected(answer);
        };
    });
}

} // namespace camscope
