#include "camscope/emulator/emulation.h"

#include "camscope/emulator/engine/recorder.h"
#include "camscope/emulator/memory_scope.h"
#include "camscope/model/stepper.h"
#include "camscope/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace camscope::guest {
namespace {

constexpr std::size_t maxHistoryBytes = std::size_t{1} << 30U;
constexpr int listedAround = 6;

/// A store, and why it was made.
struct Found {
    std::size_t index = 0;
    Write write;
    Mark mark;
};

std::optional<Found> lastWriteTo(Bits bits, std::span<const Write> log, std::span<const Mark> marks) {
    for (std::size_t i = log.size(); i-- > 0;) {
        while (marks.back().firstWrite > i)
            marks = marks.first(marks.size() - 1);
        if (bits.areWrittenBy(log[i], marks.back()))
            return Found{i, log[i], marks.back()};
    }
    return std::nullopt;
}

/// Takes a store back, or makes it again.
void put(Memory& memory, const Write& write, const std::array<std::uint8_t, 8>& bytes) {
    std::copy_n(bytes.begin(), write.size, &memory.bytes()[write.offset]);
}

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

std::size_t spanOf(FrameIndex frame) {
    return static_cast<std::size_t>(frame / History::spanLength);
}

} // namespace

struct Emulation::Parts {
    Parts(const ProfilePtr& profile, GuestFiles loadedFiles, Recording given, Keeps keeps)
        : files(std::move(loadedFiles)), inputs(std::move(given)), driver(profile, files),
          memory(driver.machine().memory()), loaded(driver.state()) {
        if (keeps == Keeps::History)
            history.emplace(memory);
    }

    void useEdits(const EditList& newEdits);
    void rewindTo(FrameIndex frame);
    void setUp();
    void addFrame();
    bool stopsIn(FrameIndex frame, std::string_view place, const std::function<void()>& work);

    History& seekPast(FrameIndex& frame);
    bool findWrite(std::size_t field, Address address, Bits bits, FrameIndex last, LastWrite& result);
    void describe(const Found& found, std::span<const Write> log, std::size_t field, Address address,
                  LastWrite& result);

    GuestFiles files;
    Recording inputs;
    Driver driver;
    Memory& memory;
    Driver::State loaded;
    std::optional<History> history;

    EditList edits;
    std::unique_ptr<InputFeed> feed;
    std::unique_ptr<Recorder> recorder;
    std::vector<Write> setupLog;
    std::vector<Mark> setupMarks;
    std::vector<Driver::State> checkpoints; ///< At the start of each span.
    std::optional<GuestStop> stop;
};

/// Goes back to the start of that frame's span. Frame 0's values shape the set-up, so that is undone too.
void Emulation::Parts::rewindTo(FrameIndex frame) {
    const std::size_t span = checkpoints.empty() ? 0 : std::min(spanOf(frame), checkpoints.size() - 1);
    stop.reset();
    if (history)
        history->dropFrom(span);
    if (span > 0) {
        driver.restore(checkpoints[span]);
        recorder->truncate(static_cast<FrameIndex>(span) * History::spanLength);
    } else {
        memory.log() = std::move(setupLog);
        memory.undoLog();
        driver.restore(loaded);
        recorder = std::make_unique<Recorder>(driver, *feed);
        setUp();
    }
    checkpoints.resize(span);
}

void Emulation::Parts::useEdits(const EditList& newEdits) {
    auto newFeed = std::make_unique<InputFeed>(inputs, newEdits);
    // Another slot means other columns, from the first frame on.
    const bool hasSameColumns = feed && feed->groups() == newFeed->groups();
    const FrameIndex change = hasSameColumns ? firstChange(edits, newEdits).value_or(FrameRange::open) : 0;
    edits = newEdits;
    feed = std::move(newFeed);
    driver.useFeed(*feed);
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
        stop = {frame, fmt::format("{} {}: {}", place, inputs.firstNumber + frame, error.what()),
                guestStop != nullptr ? std::optional(guestStop->details()) : std::nullopt};
        memory.undoLog();
        return true;
    }
}

void Emulation::Parts::setUp() {
    if (inputs.frameCount > 0)
        stopsIn(0, "in the set-up before frame", [&] { driver.setUp(); });
    setupLog = std::exchange(memory.log(), {});
    setupMarks = driver.marks();
}

void Emulation::Parts::addFrame() {
    const FrameIndex frame = recorder->frameCount();
    if (history && frame % History::spanLength == 0)
        checkpoints.push_back(driver.state());
    const auto work = [&] {
        if (history && history->byteCount() > maxHistoryBytes)
            throw Error("the guest's changes to its memory have passed the limit of 1 GiB");
        driver.runFrame(frame);
    };
    if (stopsIn(frame, "frame", work))
        return;
    recorder->addFrame(*feed);
    if (history)
        history->addFrame(driver.marks());
    memory.log().clear();
}

/// Makes memory as `frame` left it, and limits `frame` to those there are.
History& Emulation::Parts::seekPast(FrameIndex& frame) {
    if (!history || history->frameCount() == 0)
        throw Error("the guest has not got through a frame");
    frame = std::clamp(frame, 0, history->frameCount() - 1);
    history->seek(frame + 1);
    return *history;
}

/// Memory must be as `log` left it, and is left so.
void Emulation::Parts::describe(const Found& found, std::span<const Write> log, std::size_t field,
                                Address address, LastWrite& result) {
    const auto value = [&] {
        return driver.map().readAt(field, address, driver.map().layout(memory), memory);
    };
    for (std::size_t i = log.size() - 1; i > found.index; --i)
        put(memory, log[i], log[i].before);
    result.after = value();
    put(memory, found.write, found.write.before);
    result.before = value();
    for (const Write& write : log.subspan(found.index))
        put(memory, write, write.after);

    const Writer writer = found.write.writer;
    result.author = driver.isStub(writer.pc) ? Author::HostStub : found.mark.author;
    result.key = found.mark.key;
    result.pc = writer.pc;
    result.caller = writer.caller;
    result.symbol = writer.isHost() ? "" : driver.machine().symbols().describe(writer.pc);
    result.callerSymbol = writer.isHost() ? "" : driver.machine().symbols().describe(writer.caller);
    result.listing.clear();
    if (result.author == Author::Guest)
        result.listing =
            listingAround(driver.machine().console(), memory, writer.pc, listedAround, listedAround);
}

/// The history does not keep who stored, so the frames of a span that wrote the bits are run again to see.
bool Emulation::Parts::findWrite(std::size_t field, Address address, Bits bits, FrameIndex last,
                                 LastWrite& result) {
    const std::size_t span = spanOf(last);
    if (!history || !history->wrote(span, bits))
        return false;
    const FrameIndex first = static_cast<FrameIndex>(span) * History::spanLength;
    history->seek(first);
    driver.restore(checkpoints[span]);
    for (FrameIndex frame = first; frame <= last; ++frame) {
        driver.runFrame(frame);
        if (const auto found = lastWriteTo(bits, memory.log(), driver.marks())) {
            describe(*found, memory.log(), field, address, result);
            result.frame = inputs.firstNumber + frame;
            if (const auto fed = found->mark.field;
                fed && editAt(edits, driver.ownField(*fed).id, frame) != nullptr)
                result.author = Author::Edit;
        }
        history->noteRerun();
    }
    return result.frame.has_value();
}

Emulation::Emulation(ProfilePtr profile, const RoleFiles& files, const Recording& source, Keeps keeps)
    : m_parts(within(printable(profile->location), [&] {
          return std::make_unique<Parts>(profile, loadForEmulating(*profile, files),
                                         inputsInFloatMode(*profile, source), keeps);
      })) {}

Emulation::~Emulation() = default;

const Profile& Emulation::profile() const {
    return m_parts->driver.map().profile();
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

Recording Emulation::recording() const {
    const Parts& parts = *m_parts;
    return parts.recorder->recording(parts.inputs, parts.edits, parts.files.programNames,
                                     parts.stop ? "the guest stopped: " + parts.stop->message : "");
}

FrameIndex Emulation::frameCount() const {
    return m_parts->recorder ? m_parts->recorder->frameCount() : 0;
}

const std::optional<GuestStop>& Emulation::stop() const {
    return m_parts->stop;
}

std::optional<Address> Emulation::locate(std::string_view field, FrameIndex frame) {
    m_parts->seekPast(frame);
    const FieldMap& map = m_parts->driver.map();
    Memory& memory = m_parts->memory;
    const auto index = map.find(field);
    const auto address = index ? map.locate(*index, map.layout(memory), memory) : std::nullopt;
    return index && address && map.read(*index, memory) ? address : std::nullopt;
}

LastWrite Emulation::lastWrite(std::string_view field, FrameIndex frame) {
    Parts& parts = *m_parts;
    History& history = parts.seekPast(frame);
    const auto index = parts.driver.map().find(field);
    LastWrite result{.field = std::string(field), .address = locate(field, frame)};
    if (!index || !result.address) {
        result.note = !index ? "The profile does not say where the guest keeps it."
                      : parts.driver.map().fields()[*index].isPresence
                          ? "It has no bytes of its own: it says whether its item exists."
                          : "It is not present in the guest's memory on this frame.";
        return result;
    }
    const ProfileField& own = parts.driver.map().fields()[*index];
    const Address address = *result.address;
    if (own.plus)
        result.note = "It is these bytes plus " + parts.driver.map().fields()[*own.plus].name + '.';
    result.after = parts.driver.map().read(*index, parts.memory);

    const std::uint32_t offset = parts.memory.offsetOf(address, 1).value_or(0);
    Bits bits{offset - offset % 4};
    const auto mask = MemoryScope(parts.memory, profile().console).bytesOf(own.mask, own.type);
    std::copy_n(mask.begin(), sizeOf(own.type), &bits.bytes[offset % 4]);
    for (FrameIndex last = frame; last >= 0; last -= last % History::spanLength + 1) {
        if (parts.findWrite(*index, address, bits, last, result))
            return result;
    }
    if (const auto found = lastWriteTo(bits, parts.setupLog, parts.setupMarks)) {
        history.seek(0);
        parts.describe(*found, parts.setupLog, *index, address, result);
    }
    return result;
}

MemoryPage Emulation::page(Address middle, std::uint32_t size, FrameIndex frame) {
    History& history = m_parts->seekPast(frame);
    Memory& memory = m_parts->memory;
    const std::span<const Region> regions = regionsOf(profile().console);
    const auto holder =
        std::ranges::find_if(regions, [&](const Region& r) { return middle - r.start < r.size; });
    const Region& region = holder != regions.end() ? *holder : regions.front();
    size = std::min(size, region.size);
    const std::uint32_t centre = holder != regions.end() ? (middle - region.start) / 16 * 16 : 0;
    const std::uint32_t into = std::min(centre - std::min(centre, size / 2), region.size - size);
    const std::span<const std::uint8_t> bytes = memory.bytes().subspan(region.offset + into, size);

    MemoryPage page{.frame = inputs().firstNumber + frame,
                    .start = region.start + into,
                    .regionStart = region.start,
                    .regionSize = region.size,
                    .bytes = {bytes.begin(), bytes.end()}};
    const FieldMap& map = m_parts->driver.map();
    const Layout layout = map.layout(memory);
    for (std::size_t i = 0; i < map.fields().size(); ++i) {
        const auto address = map.locate(i, layout, memory);
        const auto offset = address ? memory.offsetOf(*address, 1) : std::nullopt;
        if (const std::uint32_t place = offset.value_or(0) - region.offset - into; offset && place < size) {
            const ProfileField& field = map.fields()[i];
            page.labels.push_back(
                {field.name, page.start + place, sizeOf(field.type), map.read(i, layout, memory)});
        }
    }
    std::ranges::stable_sort(page.labels, {}, &MemoryPage::Label::address);

    history.seek(frame);
    std::ranges::transform(bytes, page.bytes, std::back_inserter(page.changed), std::not_equal_to());
    return page;
}

Address Emulation::addressOf(std::string_view text, FrameIndex frame) {
    if (const auto address = locate(trimmed(text), frame))
        return *address;
    if (m_parts->driver.map().find(trimmed(text)))
        throw Error(inQuotes(text) + " is not in the guest's memory on this frame");
    const auto define = [&](std::string_view name) {
        const auto found = profile().symbols.find(name);
        return found == profile().symbols.end() ? nullptr : &found->second;
    };
    MemoryScope scope(m_parts->memory, profile().console);
    const auto address = Formula::parse(text, define).linked(m_parts->driver.symbols()).evaluate(scope);
    if (!address)
        throw Error(inQuotes(text) + " meets a null pointer, or an address that is no memory");
    if (!m_parts->memory.offsetOf(*address, 1))
        throw Error(fmt::format("there is no memory at {:#010x}", *address));
    return *address;
}

std::string describeAuthor(const LastWrite& write) {
    const std::string place = write.symbol.empty() ? fmt::format("{:#010x}", write.pc) : write.symbol;
    switch (write.author) {
    case Author::Nobody:
        break;
    case Author::Guest:
        return "written by " + place;
    case Author::HostStub:
        return "written by camscope: the stub for " + place;
    case Author::Input:
        return "written by camscope: input";
    case Author::Setting:
        return "written by camscope: starting value";
    case Author::Edit:
        return "written by camscope: edit";
    case Author::Profile:
        return "written by camscope: the profile's " + write.key;
    }
    return "not written since the program was loaded";
}

} // namespace camscope::guest
