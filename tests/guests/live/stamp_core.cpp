// A libretro core that plays stamp.c's game in 2 MiB of RAM. With CAMSCOPE_CORE_MAP set it has a memory map.

#include <array>
#include <cstdint>
#include <cstdlib>

namespace {

struct SystemInfo {
    const char* name;
    const char* version;
    const char* extensions;
    bool needsPath;
    bool blocksExtraction;
};

struct VideoInfo {
    std::array<unsigned, 4> sizes;
    float aspect;
    double framesPerSecond;
    double sampleRate;
};

struct MemoryDescriptor {
    std::uint64_t flags;
    void* memory;
    std::size_t offset, start, select, disconnect, size;
    const char* space;
};

struct MemoryMap {
    const MemoryDescriptor* descriptors;
    unsigned count;
};

constexpr unsigned setMemoryMaps = 36U | 0x10000U;
constexpr unsigned systemRam = 2;

std::array<std::uint32_t, (2U << 20U) / 4> ram;
bool (*environment)(unsigned, void*);
void (*showVideo)(const void*, unsigned, unsigned, std::size_t);
void (*pollInput)();

} // namespace

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage): the names are libretro's.
extern "C" {

unsigned retro_api_version() {
    return 1;
}
void retro_set_environment(decltype(environment) callback) {
    environment = callback;
}
void retro_set_video_refresh(decltype(showVideo) callback) {
    showVideo = callback;
}
void retro_set_input_poll(decltype(pollInput) callback) {
    pollInput = callback;
}
void retro_get_system_info(SystemInfo* info) {
    *info = {"stamp", "1", "exe", true, false};
}
void retro_get_system_av_info(VideoInfo* info) {
    *info = {{16, 16, 16, 16}, 1, 60, 44100};
}
void* retro_get_memory_data(unsigned kind) {
    return kind == systemRam ? ram.data() : nullptr;
}
std::size_t retro_get_memory_size(unsigned kind) {
    return kind == systemRam ? sizeof ram : 0;
}

bool retro_load_game(const void*) {
    const MemoryDescriptor descriptor{0, ram.data(), 0, 0, 0, 0, sizeof ram, nullptr};
    MemoryMap map{&descriptor, 1};
    return ::secure_getenv("CAMSCOPE_CORE_MAP") == nullptr || environment(setMemoryMaps, &map);
}

void retro_run() {
    pollInput();
    std::uint32_t* game = &ram[0x100000 / 4];
    game[0] = 0x43414D53;
    game[2] = ++game[1];
    game[4] = 0x80100040;
    game[6] = 2 * game[5];
    for (int i = 0; i < 59; ++i)
        game[16 + i] = game[1];
    showVideo(nullptr, 16, 16, 0);
}

void retro_init() {}
void retro_deinit() {}
void retro_reset() {}
void retro_unload_game() {}
void retro_cheat_reset() {}
void retro_cheat_set(unsigned, bool, const char*) {}
void retro_set_audio_sample(void*) {}
void retro_set_audio_sample_batch(void*) {}
void retro_set_input_state(void*) {}
void retro_set_controller_port_device(unsigned, unsigned) {}
unsigned retro_get_region() {
    return 0;
}
std::size_t retro_serialize_size() {
    return 0;
}
bool retro_serialize(void*, std::size_t) {
    return false;
}
bool retro_unserialize(const void*, std::size_t) {
    return false;
}
bool retro_load_game_special(unsigned, const void*, std::size_t) {
    return false;
}
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
