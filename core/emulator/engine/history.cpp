#include "core/emulator/engine/history.h"

#include <algorithm>

namespace camscope::guest {
namespace {

constexpr std::uint32_t wordSize = 4;
constexpr std::uint32_t lengthBits = 8;
constexpr std::uint32_t maxRunLength = (1U << lengthBits) - 1;

using WordBytes = std::array<std::uint8_t, wordSize>;

/// Calls `visit` with the number of each run's first word, and with its words.
template <class Visit>
void forEachRun(std::span<const std::uint32_t> runs, Visit visit) {
    while (!runs.empty()) {
        const std::uint32_t length = runs.front() & maxRunLength;
        visit(runs.front() >> lengthBits, runs.subspan(1, length));
        runs = runs.subspan(1 + length);
    }
}

} // namespace

bool Bits::areWrittenBy(const Write& write, const Mark& mark) const {
    for (std::uint32_t i = 0; i < write.size; ++i) {
        const std::uint32_t byte = write.offset + i - offset;
        if (byte < wordSize && (bytes[byte] & mark.bits[i]) != 0)
            return true;
    }
    return false;
}

// The system zeroes these pages only as they are touched, and most never are.
History::SparseWords::SparseWords(std::size_t count)
    : m_words(static_cast<std::uint32_t*>(std::calloc(count, wordSize)), &std::free) {
    if (!m_words)
        throw std::bad_alloc();
}

std::uint32_t& History::SparseWords::touch(std::uint32_t word) {
    std::uint32_t& value = m_words.get()[word];
    if (value == 0)
        m_touched.push_back(word);
    return value;
}

void History::SparseWords::moveInto(Runs& runs) {
    std::ranges::sort(m_touched);
    std::size_t header = 0;
    std::uint32_t next = 0xFFFFFFFF;
    for (const std::uint32_t word : m_touched) {
        std::uint32_t& value = m_words.get()[word];
        if (value == 0)
            continue;
        if (word != next || (runs[header] & maxRunLength) == maxRunLength) {
            header = runs.size();
            runs.push_back(word << lengthBits);
        }
        ++runs[header];
        runs.push_back(value);
        value = 0;
        next = word + 1;
    }
    m_touched.clear();
}

std::size_t History::Span::byteCount() const {
    return wordSize * (frames.size() + ends.size() + net.size() + written.size());
}

History::History(Memory& memory)
    : m_memory(memory), m_frameChange(memory.bytes().size() / wordSize),
      m_spanChange(memory.bytes().size() / wordSize), m_spanWritten(memory.bytes().size() / wordSize) {}

void History::add(const Write& write, const Mark& mark) {
    for (std::uint32_t i = 0; i < write.size;) {
        const std::uint32_t word = (write.offset + i) / wordSize;
        WordBytes change{};
        WordBytes written{};
        for (std::uint32_t byte = (write.offset + i) % wordSize; byte < wordSize && i < write.size;
             ++byte, ++i) {
            change[byte] = write.before[i] ^ write.after[i];
            written[byte] = mark.bits[i];
        }
        if (const auto bits = std::bit_cast<std::uint32_t>(change); bits != 0)
            m_frameChange.touch(word) ^= bits;
        m_spanWritten.touch(word) |= std::bit_cast<std::uint32_t>(written);
    }
}

void History::addFrame(std::span<const Mark> marks) {
    std::vector<Write>& log = m_memory.log();
    for (std::size_t i = 0; i < log.size(); ++i) {
        while (marks.size() > 1 && marks[1].firstWrite <= i)
            marks = marks.subspan(1);
        add(log[i], marks.front());
    }
    log.clear();

    Span& span = m_frameCount % spanLength == 0 ? m_spans.emplace_back() : m_spans.back();
    m_byteCount -= span.byteCount();
    const std::size_t start = span.frames.size();
    m_frameChange.moveInto(span.frames);
    span.ends.push_back(static_cast<std::uint32_t>(span.frames.size()));
    forEachRun(std::span(span.frames).subspan(start), [&](std::uint32_t word, auto changes) {
        for (const std::uint32_t change : changes)
            m_spanChange.touch(word++) ^= change;
    });

    m_position = ++m_frameCount;
    if (m_frameCount % spanLength == 0) {
        m_spanChange.moveInto(span.net);
        m_spanWritten.moveInto(span.written);
        for (Runs* runs : {&span.frames, &span.net, &span.written})
            runs->shrink_to_fit();
    }
    m_byteCount += span.byteCount();
}

void History::apply(std::span<const std::uint32_t> runs) {
    forEachRun(runs, [&](std::uint32_t word, auto changes) {
        std::uint8_t* bytes = m_memory.bytes().subspan(std::size_t{word} * wordSize).data();
        for (const std::byte change : std::as_bytes(changes))
            *bytes++ ^= static_cast<std::uint8_t>(change);
    });
}

void History::applyFrame(FrameIndex frame) {
    const Span& span = m_spans[static_cast<std::size_t>(frame / spanLength)];
    const auto place = static_cast<std::size_t>(frame % spanLength);
    apply(std::span(span.frames).first(span.ends[place]).subspan(place == 0 ? 0 : span.ends[place - 1]));
}

void History::seek(FrameIndex frames) {
    // XOR commutes, so the same forward pass works for seeking either way.
    const FrameIndex end = std::max(frames, m_position);
    for (FrameIndex frame = std::min(frames, m_position); frame < end;) {
        if (frame % spanLength == 0 && frame + spanLength <= end) {
            apply(m_spans[static_cast<std::size_t>(frame / spanLength)].net);
            frame += spanLength;
        } else {
            applyFrame(frame++);
        }
    }
    m_position = frames;
}

void History::noteRerun() {
    m_memory.log().clear();
    ++m_position;
}

void History::dropFrom(std::size_t span) {
    seek(static_cast<FrameIndex>(span) * spanLength);
    m_frameCount = m_position;
    for (; m_spans.size() > span; m_spans.pop_back())
        m_byteCount -= m_spans.back().byteCount();
    Runs unwanted;
    m_spanChange.moveInto(unwanted);
    m_spanWritten.moveInto(unwanted);
}

bool History::wrote(std::size_t span, Bits bits) const {
    const std::uint32_t wanted = bits.offset / wordSize;
    const bool isFull = std::ssize(m_spans[span].ends) == spanLength;
    std::uint32_t written = isFull ? 0 : m_spanWritten[wanted];
    forEachRun(m_spans[span].written, [&](std::uint32_t word, auto words) {
        if (wanted - word < words.size())
            written = words[wanted - word];
    });
    return (written & std::bit_cast<std::uint32_t>(bits.bytes)) != 0;
}

} // namespace camscope::guest
