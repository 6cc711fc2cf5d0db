#pragma once

#include "core/model/data/takes.h"

namespace camscope {

/// Puts a file's lines in rows, cameras and takes, and gives `recording` its first camera's last take. It has
/// its rig if it names one, and in `firstNumber` what is to be added to the frames.
///
/// `lines` has no numbers if the file has no frame column, and a frame step of 0 unless the file states one.
/// What a user should know of the reading is added to the recording's warnings. Gives the name of the column
/// that tells cameras apart, if there is one.
std::string arrangeLines(RowTable lines, std::span<const std::uint32_t> lineNumbers, Recording& recording);

} // namespace camscope
