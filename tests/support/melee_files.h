#pragma once

#include "tests/support/replay_builder.h"

#include <filesystem>
#include <vector>

/// Discs, archives and matches for tests, made from the invented files in tests/data/melee.
namespace camscope::test {

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

constexpr std::uint16_t battlefield = 31;

std::filesystem::path meleeSample(std::string_view name);

/// `bytes` with a big-endian word replaced.
std::string withWord(std::string bytes, std::size_t offset, std::uint32_t word);

/// A plain disc image of revision 2 with `files` in its root, and `program` as its main.dol.
std::string isoOf(const NamedFiles& files, std::string_view id = "GALE01", const std::string& program = {});
std::string cisoOf(const std::string& iso);

/// Runs dolphin-tool, with such `options` as "-f gcz -b 32768". False if it fails.
[[nodiscard]] bool convertDisc(const std::filesystem::path& from, const std::filesystem::path& to,
                               const char* options);

/// The end of `path` gives the format: .zip, .tar.gz, or for one file .gz, .xz or .zst.
void writeArchive(const std::filesystem::path& path, const NamedFiles& files);

/// 200 frames in which Mario stands in the middle, while Fox runs out to x = -120 and waits there.
std::string runawayMatch(std::uint16_t stage = battlefield);

} // namespace camscope::test
