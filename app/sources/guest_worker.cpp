#include "app/sources/guest_worker.h"

#include "core/emulator/emulation.h"
#include "core/model/data/frame_numbers.h"
#include "widgets/code/hex_view.h"
#include "widgets/code/memory_panel.h"
#include "widgets/code/writer_panel.h"
#include "widgets/common/theme.h"

#include <QDeadlineTimer>

#include <utility>

namespace camscope {
namespace {

constexpr std::chrono::milliseconds reportInterval(100);

class Interrupted : public std::exception {};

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

} // namespace

struct GuestWorker::Served {
    std::shared_ptr<const Guest> guest;
    std::optional<guest::Emulation> emulation;
    std::uint64_t run = 0;
    std::uint64_t jump = 0;
    Address middle = 0;
};

GuestWorker::GuestWorker(WriterPanel& writer, MemoryPanel& memory)
    : m_writer(writer), m_memory(memory), m_thread([this](const std::stop_token& stop) { serve(stop); }) {
    connect(&writer, &WriterPanel::frameChosen, this, [this](qint64 number) {
        if (hasGuest())
            Q_EMIT frameChosen(rowOf(*m_request.guest->inputs, number));
    });
    connect(&memory, &MemoryPanel::addressEntered, this,
            [this](const QString& text) { jumpTo(text.toStdString()); });
    connect(&memory.view(), &HexView::pageWanted, this, [this](Address middle) {
        m_request.middle = middle;
        post();
    });
    connect(&memory.view(), &HexView::fieldChosen, this, [this](const QString& field) {
        setField(field.toStdString());
        Q_EMIT fieldChosen(field);
    });
}

void GuestWorker::start(ProfilePtr profile, RoleFiles files, RecordingPtr inputs, EditList edits) {
    close();
    m_request.guest =
        std::make_shared<const Guest>(Guest{std::move(profile), std::move(files), std::move(inputs)});
    m_request.edits = std::move(edits);
    m_request.run = ++m_newestRun;
    jumpTo({});
}

void GuestWorker::setEdits(EditList edits) {
    if (!hasGuest() || (edits == m_request.edits && m_cancelled != m_request.run))
        return;
    m_request.edits = std::move(edits);
    m_request.run = ++m_newestRun;
    post();
}

void GuestWorker::close() {
    m_request.guest.reset();
    m_request.run = ++m_newestRun;
    post();
    m_writer.setWrite(std::nullopt);
    m_memory.setPage({});
}

void GuestWorker::setCursor(FrameIndex cursor) {
    if (std::exchange(m_request.cursor, cursor) != cursor && hasGuest())
        post();
}

void GuestWorker::setField(const std::string& field) {
    if (std::exchange(m_request.field, field) == field)
        return;
    m_memory.view().setChosenField(field);
    if (field.empty())
        post();
    else
        jumpTo({});
}

void GuestWorker::jumpTo(std::string destination) {
    m_request.destination = std::move(destination);
    m_request.middle.reset();
    ++m_request.jump;
    post();
}

void GuestWorker::post() {
    const std::scoped_lock lock(m_mutex);
    m_waiting = m_request;
    m_wake.notify_one();
}

void GuestWorker::report(const Request& request, std::function<void()> work) {
    QMetaObject::invokeMethod(this, [this, run = request.run, work = std::move(work)] {
        if (run == m_newestRun)
            work();
    });
}

void GuestWorker::serve(const std::stop_token& stop) {
    Served served;
    while (!stop.stop_requested()) {
        std::optional<Request> request;
        {
            std::unique_lock lock(m_mutex);
            m_wake.wait(lock, stop, [this] { return m_waiting.has_value(); });
            request.swap(m_waiting);
        }
        if (!request)
            continue;
        try {
            if (std::exchange(served.run, request->run) != request->run)
                run(*request, served, stop);
            if (request->run == m_newestRun)
                inspect(*request, served);
        } catch (const std::exception& error) {
            served.emulation.reset();
            const bool isMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
            const QString problem =
                isMemory ? tr("the guest's run does not fit in memory") : toQt(error.what());
            report(*request, [this, problem] { Q_EMIT finished(problem); });
        }
    }
}

void GuestWorker::run(const Request& request, Served& served, const std::stop_token& stop) {
    if (std::exchange(served.guest, request.guest) != request.guest) {
        served.emulation.reset();
        served.middle = 0;
    }
    if (!request.guest)
        return;

    if (!served.emulation)
        served.emulation.emplace(request.guest->profile, request.guest->files, *request.guest->inputs);
    guest::Emulation& emulation = *served.emulation;

    QDeadlineTimer nextReport(reportInterval);
    try {
        emulation.run(request.edits, [&](double share) {
            if (request.run != m_newestRun || request.run == m_cancelled || stop.stop_requested())
                throw Interrupted();
            if (nextReport.hasExpired()) {
                nextReport.setRemainingTime(reportInterval);
                report(request, [this, share] { Q_EMIT progressed(share); });
            }
        });
    } catch (const Interrupted&) {
        if (request.run != m_cancelled)
            return;
    }
    if (emulation.frameCount() > 0) {
        const auto recording = std::make_shared<const Recording>(emulation.recording());
        report(request, [this, recording] { Q_EMIT recorded(recording); });
    }
    const auto& guestStop = emulation.stop();
    const QString problem =
        guestStop
            ? tr("The guest stopped: %1. A stub in the profile can stand in for a function that cannot run.")
                  .arg(toQt(guestStop->message))
            : QString();
    report(request, [this, problem] { Q_EMIT finished(problem); });
}

void GuestWorker::inspect(const Request& request, Served& served) {
    if (!served.emulation || served.emulation->frameCount() == 0) {
        report(request, [this] {
            m_writer.setWrite(std::nullopt);
            m_memory.setPage({});
        });
        return;
    }
    guest::Emulation& emulation = *served.emulation;
    std::optional<guest::LastWrite> write;
    if (!request.field.empty())
        write = emulation.lastWrite(request.field, request.cursor);

    std::optional<Address> destination;
    if (std::exchange(served.jump, request.jump) != request.jump) {
        try {
            if (!request.destination.empty())
                destination = emulation.addressOf(request.destination, request.cursor);
            else
                destination = write && (write->address || served.middle != 0)
                                  ? write->address
                                  : firstStateOf(emulation, request.cursor);
        } catch (const Error& error) {
            report(request, [this, problem = toQt(error.what())] { m_memory.showProblem(problem); });
        }
    }
    served.middle = destination.value_or(request.middle.value_or(served.middle));
    report(request, [this, write, destination,
                     page = emulation.page(served.middle, HexView::pageSize, request.cursor)] {
        m_writer.setWrite(write);
        m_memory.setPage(page);
        if (destination)
            m_memory.view().reveal(*destination);
    });
}

} // namespace camscope
