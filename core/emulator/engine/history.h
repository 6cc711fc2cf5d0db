#pragma once

#include "core/emulator/inspection.h"

namespace camscope::guest {

/// Says why the entries of a write log were made, from `firstWrite` up to the next mark.
struct Mark {
    std::size_t firstWrite = 0;
    Author author = Author::Guest;
    std::string_view key{};
    std::optional<std::size_t> field{}; ///< The one that camscope wrote.

    /// The bits of each entry's bytes that count as written. A masked field's write puts the others back.
    std::array<std::uint8_t, 8> bits{0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
};

/// Some bits within one aligned word of a Memory's bytes.
struct Bits {
    std::uint32_t offset = 0;
    std::array<std::uint8_t, 4> bytes{};

    bool areWrittenBy(const Write& write, const Mark& mark) const;
};

/// The words of memory that each frame of a run changed. A change is stored as old XOR new, which both undoes
/// and redoes it. Frames are grouped into spans. Each span also stores its net change, so that a long seek
/// takes few steps, and which bits it wrote, changed or not.
class History {
public:
    static constexpr FrameIndex spanLength = 32;

    /// `memory` must be as frame 0 finds it.
    explicit History(Memory& memory);

    FrameIndex frameCount() const { return m_frameCount; }
    std::size_t byteCount() const { return m_byteCount; }

    /// Adds the frame whose stores are in the memory's log, and empties the log. `marks` begins at entry 0.
    void addFrame(std::span<const Mark> marks);

    /// Makes memory as the first `frames` frames left it.
    void seek(FrameIndex frames);

    /// Moves on a frame without applying its changes, since the caller has just run it again. Empties the
    /// log.
    void noteRerun();

    /// Seeks to the start of `span`, and forgets it and all later ones.
    void dropFrom(std::size_t span);

    /// Whether any frame of `span` wrote any of `bits`.
    bool wrote(std::size_t span, Bits bits) const;

private:
    /// Runs of words: each is its first word's number times 256 plus its length, and then its words.
    using Runs = std::vector<std::uint32_t>;

    struct Span {
        Runs frames;                       ///< Each frame's changes, one after another.
        std::vector<std::uint32_t> ends{}; ///< Where each frame's changes end in `frames`.
        Runs net{};                        ///< This and `written` are filled in once the span is full.
        Runs written{};

        std::size_t byteCount() const;
    };

    /// A word for each word of memory, of which few are ever anything but 0.
    class SparseWords {
    public:
        explicit SparseWords(std::size_t count);

        std::uint32_t operator[](std::uint32_t word) const { return m_words.get()[word]; }

        /// The word, for writing.
        std::uint32_t& touch(std::uint32_t word);

        /// Appends the non-zero words to `runs`, and clears them.
        void moveInto(Runs& runs);

    private:
        std::unique_ptr<std::uint32_t, decltype(&std::free)> m_words;
        std::vector<std::uint32_t> m_touched;
    };

    void add(const Write& write, const Mark& mark);
    void apply(std::span<const std::uint32_t> runs);
    void applyFrame(FrameIndex frame);

    Memory& m_memory;
    std::vector<Span> m_spans;
    SparseWords m_frameChange;
    SparseWords m_spanChange;
    SparseWords m_spanWritten;
    FrameIndex m_frameCount = 0;
    FrameIndex m_position = 0; ///< How many frames' changes the memory holds.
    std::size_t m_byteCount = 0;
};

} // namespace camscope::guest
