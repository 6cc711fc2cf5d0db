#pragma once

#include "core/emulator/emulation.h"
#include "core/emulator/engine/recorder.h"
#include "core/emulator/trace/source_lines.h"

namespace camscope::guest {

/// Shared by emulation.cpp, which runs the guest, and inspection.cpp, which looks back into the run.
struct Emulation::Parts {
    Parts(const ProfilePtr& profile, GuestFiles loadedFiles, Recording given, Keeps keeps)
        : files(std::move(loadedFiles)), inputs(std::move(given)), runner(profile, files),
          memory(runner.machine().memory()), loaded(runner.state()) {
        if (keeps == Keeps::History)
            history.emplace(memory);
    }

    static std::size_t spanOf(FrameIndex frame) {
        return static_cast<std::size_t>(frame / History::spanLength);
    }

    void useEdits(const EditList& newEdits);
    void rewindTo(FrameIndex frame);
    void setUp();
    void addFrame();
    bool stopsIn(FrameIndex frame, std::string_view place, const std::function<void()>& work);

    struct Found;
    static std::optional<Found> lastWriteTo(Bits bits, std::span<const Write> log,
                                            std::span<const Mark> marks);
    History& seekPast(FrameIndex& frame);
    FrameIndex rewindForRerun(FrameIndex frame);
    bool findWrite(std::size_t field, Address address, Bits bits, FrameIndex last, LastWrite& result);
    void describe(const Found& found, std::span<const Write> log, std::size_t field, Address address,
                  LastWrite& result);

    GuestFiles files;
    Recording inputs;
    GuestRunner runner;
    Memory& memory;
    GuestRunner::State loaded;
    std::optional<History> history;

    EditList edits;
    std::unique_ptr<InputFeed> feed;
    std::unique_ptr<Recorder> recorder;
    std::vector<Write> setupLog;
    std::vector<Mark> setupMarks;
    std::vector<GuestRunner::State> checkpoints; ///< At the start of each span.
    std::optional<GuestStop> stop;
    std::shared_ptr<const SourceLines> sourceLines; ///< Null until a frame is traced.
};

} // namespace camscope::guest
