#pragma once

#include "camscope/model/camera_layout.h"

#include <filesystem>
#include <functional>
#include <map>

namespace camscope {

/// What a map says that a column holds.
enum class ColumnType : std::uint8_t {
    Integer,
    Float,
    FloatBits, ///< Floats, each printed as the integer that has its bits.
};

/// How to read a log (docs/reference/logs.md). What it leaves out goes by the file itself.
struct Mapping {
    CameraLayout layout{};
    std::string frame{};
    double scale = 1;     ///< Every x, y and z is divided by this: 4096 for 20.12 fixed point.
    std::string camera{}; ///< The column that tells cameras apart.
    std::map<std::string, ColumnType> types{};     ///< By a column's name or a glob.
    std::string rig{};                             ///< For a port's log that does not name it.
    std::map<std::string, std::string> newNames{}; ///< By the file's own.

    friend bool operator==(const Mapping&, const Mapping&) = default;
};

/// What a dialog needs in order to ask the user for a Mapping.
struct LogPreview {
    std::vector<std::string> header;
    std::string key; ///< Hex digits that are the same for every log with this header.
    std::vector<std::vector<std::string>> rows; ///< The first few, each as long as the header.
    std::vector<bool> holdsText;                ///< For each column: whether it is of no use as numbers.
    Mapping mapping;                            ///< The one in force.
    CameraLayout found;                         ///< Its layout, completed from the file.
    bool needsColumns = false; ///< No eye was found, or no direction although there are vectors to spare.
};

/// Where the Mapping for a log comes from. A trace that names its rig takes only a given one.
struct MappingChoice {
    std::optional<Mapping> given{};

    /// Looks up a remembered mapping by LogPreview::key, if none is given. It is called on the thread that
    /// opens the file.
    std::function<std::optional<Mapping>(const std::string& key)> remembered{};

    /// For a log whose mapping and directives name none.
    std::optional<Convention> convention{};
};

/// A map file's text, and back. parseMapping() throws an Error that names the key at fault.
std::string toText(const Mapping& mapping);
Mapping parseMapping(std::string_view text);

/// Each throws an Error that begins with `path`.
Mapping loadMapping(const std::filesystem::path& path);
void saveMapping(const Mapping& mapping, const std::filesystem::path& path);

} // namespace camscope
