#pragma once

#include "core/base/input_file.h"

#include <memory>

namespace camscope::melee {

/// The files in the root of a Melee disc, from an image or an extracted folder. For one thread at a time.
/// Failures are Errors.
class Disc {
public:
    /// No file of the game's that is read here comes near it.
    static constexpr std::size_t maxFileBytes = std::size_t{64} << 20U;

    /// Each refuses another game's.
    static std::unique_ptr<Disc> ofImage(InputFile image);
    static std::unique_ptr<Disc> ofFolder(const std::filesystem::path& folder);

    /// Whether `folder` is an extracted disc, or has stage or fighter files directly in it.
    static bool isGameFolder(const std::filesystem::path& folder);

    Disc(const Disc&) = delete;
    Disc& operator=(const Disc&) = delete;
    virtual ~Disc() = default;

    /// Names are matched whatever their case.
    virtual bool has(std::string_view name) const = 0;
    virtual std::string read(std::string_view name) = 0;

    /// What openSource() takes for one of its files, given the disc's own path.
    virtual std::filesystem::path locationOf(const std::filesystem::path& disc,
                                             std::string_view name) const = 0;

    /// The bytes that the game's program has at `address`. Nothing if it has none, or is not NTSC 1.02.
    std::optional<std::string> readAddress(std::uint32_t address, std::size_t count);

protected:
    Disc() = default;

    /// Takes the disc's first bytes, once has() works.
    void identify(std::string_view header);

private:
    /// From main.dol; nothing if it lacks them.
    virtual std::optional<std::string> readProgram(std::uint64_t offset, std::size_t count) = 0;

    bool m_isNtsc102 = false;
};

/// All of `file`, or an Error if it is past Disc::maxFileBytes.
std::string readGameFile(InputFile& file);

} // namespace camscope::melee
