#include "core/emulator/inspection.h"

#include "core/base/text.h"
#include "core/emulator/emulation_parts.h"
#include "core/emulator/memory_scope.h"
#include "core/emulator/trace/tracer.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::guest {
namespace {

/// Undoes or redoes a store.
void put(Memory& memory, const Write& write, const std::array<std::uint8_t, 8>& bytes) {
    std::copy_n(bytes.begin(), write.size, &memory.bytes()[write.offset]);
}

} // namespace

/// A store, and why it was made.
struct Emulation::Parts::Found {
    std::size_t index = 0;
    Write write;
    Mark mark;
};

std::optional<Emulation::Parts::Found> Emulation::Parts::lastWriteTo(Bits bits, std::span<const Write> log,
                                                                     std::span<const Mark> marks) {
    for (std::size_t i = log.size(); i-- > 0;) {
        while (marks.back().firstWrite > i)
            marks = marks.first(marks.size() - 1);
        if (bits.areWrittenBy(log[i], marks.back()))
            return Found{i, log[i], marks.back()};
    }
    return std::nullopt;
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
        return runner.map().readAt(field, address, runner.map().layout(memory), memory);
    };
    for (std::size_t i = log.size() - 1; i > found.index; --i)
        put(memory, log[i], log[i].before);
    result.after = value();
    put(memory, found.write, found.write.before);
    result.before = value();
    for (const Write& write : log.subspan(found.index))
        put(memory, write, write.after);

    const Writer writer = found.write.writer;
    result.author = runner.isStub(writer.pc) ? Author::HostStub : found.mark.author;
    result.key = found.mark.key;
    result.pc = writer.pc;
    result.caller = writer.caller;
    result.symbol = writer.isHost() ? "" : runner.machine().symbols().describe(writer.pc);
    result.callerSymbol = writer.isHost() ? "" : runner.machine().symbols().describe(writer.caller);
    result.store = found.index;
}

/// Goes back to the checkpoint before `frame`, and gives the frame that comes next from there.
FrameIndex Emulation::Parts::rewindForRerun(FrameIndex frame) {
    const FrameIndex first = static_cast<FrameIndex>(spanOf(frame)) * History::spanLength;
    if (history)
        history->seek(first);
    runner.restore(checkpoints[spanOf(frame)]);
    return first;
}

/// The history does not record which instruction stored, so this reruns the frames of the span that wrote the
/// bits.
bool Emulation::Parts::findWrite(std::size_t field, Address address, Bits bits, FrameIndex last,
                                 LastWrite& result) {
    if (!history || !history->wrote(spanOf(last), bits))
        return false;
    for (FrameIndex frame = rewindForRerun(last); frame <= last; ++frame) {
        runner.runFrame(frame);
        if (const auto found = lastWriteTo(bits, memory.log(), runner.marks())) {
            describe(*found, memory.log(), field, address, result);
            result.frame = inputs.numberOf(frame);
            if (const auto fed = found->mark.field;
                fed && editAt(edits, runner.ownField(*fed).id, frame) != nullptr)
                result.author = Author::Edit;
        }
        if (history)
            history->noteRerun();
    }
    return result.frame.has_value();
}

std::optional<Address> Emulation::locate(std::string_view field, FrameIndex frame) {
    m_parts->seekPast(frame);
    const FieldMap& map = m_parts->runner.map();
    Memory& memory = m_parts->memory;
    const auto index = map.find(field);
    const auto address = index ? map.locate(*index, map.layout(memory), memory) : std::nullopt;
    return index && address && map.read(*index, memory) ? address : std::nullopt;
}

LastWrite Emulation::lastWrite(std::string_view field, FrameIndex frame) {
    Parts& parts = *m_parts;
    History& history = parts.seekPast(frame);
    const auto index = parts.runner.map().find(field);
    LastWrite result{.field = std::string(field), .address = locate(field, frame)};
    if (!index || !result.address) {
        result.note = !index ? "The profile does not say where the guest keeps it."
                      : parts.runner.map().all()[*index].isPresence
                          ? "It has no bytes of its own: it says whether its item exists."
                          : "It is not present in the guest's memory on this frame.";
        return result;
    }
    const ProfileField& own = parts.runner.map().all()[*index];
    const Address address = *result.address;
    if (own.plus)
        result.note = "It is these bytes plus " + parts.runner.map().all()[*own.plus].name + '.';
    result.after = parts.runner.map().read(*index, parts.memory);

    const std::uint32_t offset = parts.memory.offsetOf(address, 1).value_or(0);
    Bits bits{offset - offset % 4};
    const auto mask = MemoryScope(parts.memory, profile().console).bytesOf(own.mask, own.type);
    std::copy_n(mask.begin(), sizeOf(own.type), &bits.bytes[offset % 4]);
    for (FrameIndex last = frame; last >= 0; last -= last % History::spanLength + 1) {
        if (parts.findWrite(*index, address, bits, last, result))
            return result;
    }
    if (const auto found = Parts::lastWriteTo(bits, parts.setupLog, parts.setupMarks)) {
        history.seek(0);
        parts.describe(*found, parts.setupLog, *index, address, result);
    }
    return result;
}

FrameTrace Emulation::trace(FrameIndex frame) {
    Parts& parts = *m_parts;
    const bool isStop = parts.stop && frame == parts.stop->frame;
    FrameIndex last = frame;
    History& history = parts.seekPast(last);
    frame = isStop ? frame : last;
    for (FrameIndex earlier = parts.rewindForRerun(frame); earlier < frame; ++earlier) {
        parts.runner.runFrame(earlier);
        history.noteRerun();
    }
    if (!parts.sourceLines)
        parts.sourceLines = std::make_shared<const SourceLines>(parts.files.programs);
    FrameTrace trace = traceFrame(parts.runner, frame, *parts.sourceLines);
    trace.frame = inputs().numberOf(frame);
    parts.memory.undoLog();
    return trace;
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

    MemoryPage page{.frame = inputs().numberOf(frame),
                    .start = region.start + into,
                    .regionStart = region.start,
                    .regionSize = region.size,
                    .bytes = {bytes.begin(), bytes.end()}};
    const FieldMap& map = m_parts->runner.map();
    const Layout layout = map.layout(memory);
    for (std::size_t i = 0; i < map.all().size(); ++i) {
        const auto address = map.locate(i, layout, memory);
        const auto offset = address ? memory.offsetOf(*address, 1) : std::nullopt;
        if (const std::uint32_t place = offset.value_or(0) - region.offset - into; offset && place < size) {
            const ProfileField& field = map.all()[i];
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
    if (m_parts->runner.map().find(trimmed(text)))
        throw Error(inQuotes(text) + " is not in the guest's memory on this frame");
    const auto define = [&](std::string_view name) {
        const auto found = profile().symbols.find(name);
        return found == profile().symbols.end() ? nullptr : &found->second;
    };
    MemoryScope scope(m_parts->memory, profile().console);
    const auto address = Formula::parse(text, define).linked(m_parts->runner.symbols()).evaluate(scope);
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
