#pragma once

#include "core/base/input_file.h"

#include <memory>

/// The containers that a GameCube disc comes in. Failures are Errors that name an offset.
namespace camscope::melee {

/// A disc's bytes, of which only those that are asked for are read. For one thread at a time.
class DiscImage {
public:
    /// Past these, an image is refused. A real disc has 1.4 GB, in blocks of at most 2 MiB.
    static constexpr std::uint64_t maxBytes = std::uint64_t{8} << 30U;
    static constexpr std::uint32_t maxBlockBytes = 32U << 20U;

    DiscImage(const DiscImage&) = delete;
    DiscImage& operator=(const DiscImage&) = delete;
    virtual ~DiscImage() = default;

    std::uint64_t size() const { return m_size; }

    /// Exactly `count` bytes.
    std::string read(std::uint64_t offset, std::size_t count);

protected:
    struct Block {
        std::uint64_t start = 0; ///< On the disc.
        std::string bytes;
    };

    explicit DiscImage(InputFile file) : m_file(std::move(file)) {}

    void setSize(std::uint64_t size);
    static void requireBlockSize(std::uint32_t size, std::uint64_t fieldOffset);

    /// These are about the container's file. Each throws if that is cut off.
    std::string stored(std::uint64_t offset, std::size_t count) const;
    void requireStored(std::uint64_t end) const;
    std::uint64_t storedSize() const { return m_file.size(); }

private:
    /// The block that holds this offset of the disc.
    virtual Block blockAt(std::uint64_t offset) const = 0;

    InputFile m_file;
    std::uint64_t m_size = 0;
    Block m_last;
};

/// Whether a file that starts with these bytes is a disc image, even of a kind that is refused.
bool isDiscImage(std::string_view start);

/// Opens an ISO, CISO, GCZ or RVZ, by its content.
std::unique_ptr<DiscImage> openDiscImage(InputFile file);

} // namespace camscope::melee
