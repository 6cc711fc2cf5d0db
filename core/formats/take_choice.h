#pragma once

#include "core/model/data/takes.h"

namespace camscope {

/// What --take and --camera ask for.
struct TakeChoice {
    static constexpr std::size_t last = 0;

    std::optional<std::size_t> take{}; ///< Counted from 1, or `last`.
    std::optional<std::string> camera{};

    friend bool operator==(const TakeChoice&, const TakeChoice&) = default;
};

/// Reads a number from 1, or "last". Throws Error.
std::size_t parseTake(std::string_view text);

/// Empty unless a column tells cameras apart.
std::vector<std::string> cameraNames(const Recording& recording);

/// How many takes the camera that `recording` shows has.
std::size_t takeCountOf(const Recording& recording);

/// The take that `choice` names. What it leaves open stays as `recording` shows it, but another camera starts
/// at its last take. Throws an Error if there is none such.
TakeIndex findTake(const Recording& recording, const TakeChoice& choice);

/// `recording`, showing another of its takes. It still has them all.
Recording withTake(Recording recording, TakeIndex index);

/// `recording`, with only the takes and cameras that `choice` names. Throws an Error if there is none such.
Recording narrowedTo(Recording recording, const TakeChoice& choice);

/// "camera 'main', take 2 of 3", with only the parts of which there are several.
std::string describeTake(const Takes& takes, TakeIndex index);

/// For readers. Gives `recording` the frames and the columns of one take, and `takes` if there are others.
void showTake(Recording& recording, std::shared_ptr<const Takes> takes, TakeIndex index);

/// For readers. Has the window show the file's frame numbers beside the rows, if they differ.
void showOwnNumbers(Recording& recording);

} // namespace camscope
