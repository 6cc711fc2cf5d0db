#include "core/base/platform/file.h"

#include "core/base/platform/windows/win32.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace camscope::platform {
namespace {

namespace fs = std::filesystem;

/// As elsewhere, a file that is open here may be written, renamed and removed by others.
Descriptor openShared(const fs::path& path, DWORD access, DWORD disposition = OPEN_EXISTING) {
    return owned(::CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                               nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr));
}

Descriptor openIn(const fs::path& path, File::Mode mode) {
    if (std::error_code absent; fs::is_directory(path, absent))
        throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    const DWORD access = mode == File::Mode::Read     ? GENERIC_READ
                         : mode == File::Mode::Update ? GENERIC_READ | GENERIC_WRITE
                                                      : GENERIC_WRITE;
    return openShared(path, access, mode == File::Mode::Create ? CREATE_NEW : OPEN_EXISTING);
}

Descriptor copyOfStandard(DWORD which) {
    HANDLE copy = nullptr;
    ::DuplicateHandle(::GetCurrentProcess(), ::GetStdHandle(which), ::GetCurrentProcess(), &copy, 0, FALSE,
                      DUPLICATE_SAME_ACCESS);
    return owned(copy);
}

bool isOnDisk(const Descriptor& file) {
    return ::GetFileType(handleOf(file)) == FILE_TYPE_DISK;
}

DWORD pieceOf(std::size_t size) {
    return static_cast<DWORD>(std::min<std::size_t>(size, 1U << 30U));
}

/// The volume and the file's number on it.
std::optional<std::pair<DWORD, std::uint64_t>> identityOf(const Descriptor& file) {
    BY_HANDLE_FILE_INFORMATION info{};
    if (!file || ::GetFileInformationByHandle(handleOf(file), &info) == FALSE)
        return std::nullopt;
    return std::pair(info.dwVolumeSerialNumber,
                     std::uint64_t{info.nFileIndexHigh} << 32U | info.nFileIndexLow);
}

/// Reading or writing at an offset moves the file's position on Windows, so this puts that back.
template <class Transfer, class Byte>
std::size_t transferAt(const Descriptor& file, Transfer transfer, std::uint64_t offset,
                       std::span<Byte> bytes) {
    LARGE_INTEGER position{};
    if (!isOnDisk(file) || ::SetFilePointerEx(handleOf(file), {}, &position, FILE_CURRENT) == FALSE)
        return 0;
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    DWORD count = 0;
    transfer(handleOf(file), bytes.data(), pieceOf(bytes.size()), &count, &place);
    ::SetFilePointerEx(handleOf(file), position, nullptr, FILE_BEGIN);
    return count;
}

/// Unlike a plain rename, it replaces a file that a reader has open, where that reader and NTFS allow it.
bool renameOverReaders(const fs::path& from, const fs::path& to) {
    constexpr auto renameInfoEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
    constexpr DWORD replaceAsPosixDoes = 3;
    const std::wstring name = fs::absolute(to).make_preferred().native();
    std::vector<std::byte> bytes(sizeof(FILE_RENAME_INFO) + 2 * name.size());
    const auto size = static_cast<DWORD>(2 * name.size());
    std::memcpy(bytes.data(), &replaceAsPosixDoes, sizeof(DWORD));
    std::memcpy(&bytes[offsetof(FILE_RENAME_INFO, FileNameLength)], &size, sizeof size);
    std::memcpy(&bytes[offsetof(FILE_RENAME_INFO, FileName)], name.data(), size);
    return ::SetFileInformationByHandle(handleOf(openShared(from, DELETE)), renameInfoEx, bytes.data(),
                                        static_cast<DWORD>(bytes.size())) != FALSE;
}

} // namespace

File::File(Descriptor descriptor) : m_descriptor(std::move(descriptor)) {
    if (!m_descriptor)
        throw std::system_error(lastError());
}

File::File(const fs::path& path, Mode mode) : File(openIn(path, mode)) {
    if (mode == Mode::Append)
        requireSuccess(::SetFilePointerEx(handleOf(m_descriptor), {}, nullptr, FILE_END));
}

File File::standardInput() {
    return File(copyOfStandard(STD_INPUT_HANDLE));
}

File File::standardOutput() {
    return File(copyOfStandard(STD_OUTPUT_HANDLE));
}

std::optional<File> File::createNameless(const fs::path& /*folder*/) {
    return std::nullopt;
}

void File::link(const fs::path& /*name*/) const {
    throw std::system_error(std::make_error_code(std::errc::not_supported));
}

std::size_t File::read(std::span<char> bytes) const {
    DWORD count = 0;
    if (::ReadFile(handleOf(m_descriptor), bytes.data(), pieceOf(bytes.size()), &count, nullptr) == FALSE &&
        ::GetLastError() != ERROR_BROKEN_PIPE)
        throw std::system_error(lastError());
    return count;
}

bool File::awaitInput(std::chrono::milliseconds timeout) const noexcept {
    const auto isReady = [&] {
        DWORD waiting = 0;
        return ::PeekNamedPipe(handleOf(m_descriptor), nullptr, 0, nullptr, &waiting, nullptr) == FALSE ||
               waiting > 0;
    };
    if (!isReady())
        ::Sleep(static_cast<DWORD>(timeout.count()));
    return isReady();
}

void File::write(std::string_view bytes) const {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count))
        requireSuccess(
            ::WriteFile(handleOf(m_descriptor), bytes.data(), pieceOf(bytes.size()), &count, nullptr));
}

std::size_t File::readAt(std::uint64_t offset, std::span<std::byte> bytes) const noexcept {
    return transferAt(m_descriptor, ::ReadFile, offset, bytes);
}

std::size_t File::writeAt(std::uint64_t offset, std::span<const std::byte> bytes) const noexcept {
    return transferAt(m_descriptor, ::WriteFile, offset, bytes);
}

std::uint64_t File::size() const {
    LARGE_INTEGER size{};
    if (isOnDisk(m_descriptor))
        requireSuccess(::GetFileSizeEx(handleOf(m_descriptor), &size));
    return size.QuadPart;
}

bool File::truncate(std::uint64_t size) const noexcept {
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    return ::SetFileInformationByHandle(handleOf(m_descriptor), FileEndOfFileInfo, &end, sizeof end) != FALSE;
}

void File::sync() const {
    requireSuccess(::FlushFileBuffers(handleOf(m_descriptor)));
}

/// A new file takes its rights from its folder.
void File::setPermissions(fs::perms /*permissions*/) const noexcept {}

std::uint64_t File::id() const {
    return identityOf(m_descriptor).value_or(std::pair(0, 0)).second;
}

bool File::isAt(const fs::path& path) const {
    const auto named = identityOf(openShared(path, 0));
    return named && named == identityOf(m_descriptor);
}

std::optional<std::uint64_t> fileId(const fs::path& path) {
    const auto identity = identityOf(openShared(path, 0));
    return identity ? std::optional(identity->second) : std::nullopt;
}

std::error_code checkWritable(const fs::path& path) {
    const Descriptor file = openShared(path, GENERIC_WRITE);
    return file ? std::error_code() : lastError();
}

void replaceFile(const fs::path& from, const fs::path& to) {
    if (::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != FALSE)
        return;
    // This is how Windows refuses to replace a file that is open.
    if (::GetLastError() == ERROR_ACCESS_DENIED) {
        if (renameOverReaders(from, to))
            return;
        ::SetLastError(ERROR_SHARING_VIOLATION);
    }
    throw std::system_error(lastError());
}

/// replaceFile() has written through.
void syncFolder(const fs::path& /*folder*/) noexcept {}

} // namespace camscope::platform
