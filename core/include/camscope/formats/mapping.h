#pragma once

#include "camscope/model/orientation.h"

#include <filesystem>
#include <functional>
#include <map>

namespace camscope {

/// Where a log with no rig keeps its camera (docs/guide/logs.md). A column left empty goes by the usual
/// names.
struct Mapping {
    using Triple = std::array<std::string, 3>;

    Triple eye{};
    Triple lookAt{};
    std::string fov{};
    std::string frame{};
    Orientation orientation{};
    double scale = 1;     ///< Every x, y and z is divided by this: 4096 for 20.12 fixed point.
    std::string camera{}; ///< The column that tells cameras apart.
    std::map<std::string, bool> isInteger{}; ///< For the columns that are stated to hold integers, or floats.

    friend bool operator==(const Mapping&, const Mapping&) = default;
};

/// What a dialog needs in order to ask the user for a Mapping.
struct LogPreview {
    std::vector<std::string> header;
    std::string key; ///< Hex digits that are the same for every log with this header.
    std::vector<std::vector<std::string>> rows; ///< The first few, each as long as the header.
    std::vector<bool> holdsText;                ///< For each column: whether it is of no use as numbers.
    Mapping mapping;                            ///< The one in force, with all the columns that were found.
};

/// Where the Mapping for a log comes from. A trace that names its rig takes none.
struct MappingChoice {
    std::optional<Mapping> given{};

    /// Looks up a remembered mapping by LogPreview::key, if none is given. It is called on the thread that
    /// opens the file.
    std::function<std::optional<Mapping>(const std::string& key)> remembered{};
};

/// A map file's text, and back. parseMapping() throws an Error that names the key at fault.
std::string toText(const Mapping& mapping);
Mapping parseMapping(std::string_view text);

/// Each throws an Error that begins with `path`.
Mapping loadMapping(const std::filesystem::path& path);
void saveMapping(const Mapping& mapping, const std::filesystem::path& path);

} // namespace camscope
