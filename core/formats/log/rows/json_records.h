#pragma once

#include <optional>
#include <string_view>

/// JSON whose rows do not each have a line of their own: a list, perhaps inside an object, or objects that
/// are spread over lines.
namespace camscope {

struct JsonRecords {
    std::size_t start = 0;  ///< Where the first row begins.
    bool areLists = false;  ///< Each is a list of cells rather than an object.
    bool isWrapped = false; ///< Their list is a member of an object.
};

/// Nothing if the text that begins with `start` is something else, or is JSON Lines.
std::optional<JsonRecords> findJsonRecords(std::string_view start);

/// The length of the object or list that `text` begins with; npos if it does not end there.
std::size_t jsonRecordLength(std::string_view text);

} // namespace camscope
