// The Windows side of wine_test. It prints one number, and for all but the first job runs on until its input
// ends.
//   arithmetic      prints arithmeticDigest()
//   hold FILE       keeps FILE open, as a spreadsheet would
//   share PREFIX    is a mock emulator, whose RAM is named PREFIX and its process id, or has no name for "-"
#include "tests/windows/arithmetic_digest.h"

#include <array>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <span>
#include <thread>
#include <windows.h>

namespace {

/// The stamp guest's game, where each console has it: its input is doubled, a byte at a time.
void play(const std::stop_token& stop, std::span<unsigned char> ram) {
    std::memcpy(ram.data(), "STMP01", sizeof "STMP01");
    for (; !stop.stop_requested(); ::Sleep(1)) {
        for (const std::size_t input : {0x100014, 0x400017})
            ram[input + 4] = static_cast<unsigned char>(2 * ram[input]);
    }
}

std::jthread share(const std::string& prefix) {
    constexpr DWORD size = 32U << 20U;
    const std::string name = prefix + std::to_string(::GetCurrentProcessId());
    HANDLE mapping = ::CreateFileMappingA(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0, size,
                                          prefix == "-" ? nullptr : name.c_str());
    ::MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0x10000, 0x10000); // Emulators map parts of it too.
    return std::jthread(
        play,
        std::span(static_cast<unsigned char*>(::MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size)), size));
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv, argv + argc);
    if (argc < 3) {
        std::cout << camscope::test::arithmeticDigest() << '\n';
        return 0;
    }
    std::jthread game;
    if (words[1] == "hold")
        ::CreateFileA(words[2].c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
    else
        game = share(words[2]);
    std::cout << ::GetCurrentProcessId() << '\n' << std::flush;
    std::cin.ignore();
    return 0;
}
