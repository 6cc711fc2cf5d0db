set(guests ${PROJECT_BINARY_DIR}/tests/guests)
find_program(CAMSCOPE_MIPS_OBJCOPY mipsel-linux-gnu-objcopy REQUIRED)

camscope_guest(${guests}/stamp-gamecube.elf CONSOLE gamecube ENTRY start SOURCES stamp.c OPTIONS -fno-toplevel-reorder)
camscope_guest(${guests}/stamp-ps1.elf CONSOLE ps1 ENTRY start ADDRESS 0xBFC00000 SOURCES stamp.c)
add_custom_command(OUTPUT ${guests}/stamp-ps1.bin
    COMMAND ${CAMSCOPE_MIPS_OBJCOPY} -O binary -j .text --pad-to=0xBFC80000 ${guests}/stamp-ps1.elf ${guests}/stamp-ps1.bin
    DEPENDS ${guests}/stamp-ps1.elf
    VERBATIM
)
add_custom_target(live_guests DEPENDS ${guests}/stamp-gamecube.elf ${guests}/stamp-ps1.bin)
add_dependencies(test_support live_guests)

# RetroArch is large, so it is tested only on request. It listens on every interface, hence the namespace.
add_library(stamp_core MODULE EXCLUDE_FROM_ALL stamp_core.cpp)
add_custom_target(test_retroarch
    COMMAND ${CMAKE_COMMAND} -E env CAMSCOPE_RETROARCH_CORE=$<TARGET_FILE:stamp_core>
        unshare --map-root-user --net sh -c "ip link set lo up && exec \"$0\" pollsRetroArch" $<TARGET_FILE:emulators_test>
    USES_TERMINAL VERBATIM
)
add_dependencies(test_retroarch stamp_core emulators_test)
