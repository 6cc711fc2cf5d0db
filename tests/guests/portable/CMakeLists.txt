# The levels differ in more than their code: -O2 uses small data, and -O0 has the linker's own layout.
set(O0 DEFAULT_LAYOUT OPTIONS -O0)
set(O2 OPTIONS -O2 -G8)
set(Os OPTIONS -Os)

set(programs)
foreach(console ps1 ps2 gamecube)
    foreach(level O0 O2 Os)
        set(program ${CMAKE_CURRENT_BINARY_DIR}/${console}-${level}.elf)
        camscope_guest(${program} CONSOLE ${console} ENTRY branches SOURCES portable.c runtime.c ${${level}})
        list(APPEND programs ${program})
    endforeach()
    set(program ${CMAKE_CURRENT_BINARY_DIR}/${console}-stops.elf)
    camscope_guest(${program} CONSOLE ${console} ENTRY spin SOURCES stops.c)
    list(APPEND programs ${program})
endforeach()

# As the compilers' defaults leave them: position-independent, and with notes at Linux's address.
set(ps1 ${CAMSCOPE_MIPS_CC} -march=r3000 -mfp32 -msoft-float -Wl,-Ttext=0x80010000)
set(gamecube ${CAMSCOPE_POWERPC_CC} -mcpu=750 -Wl,-Ttext=0x80003100)
foreach(console ps1 gamecube)
    set(program ${CMAKE_CURRENT_BINARY_DIR}/${console}-defaults.elf)
    add_custom_command(OUTPUT ${program}
        COMMAND ${${console}} -O2 -ffreestanding -nostdlib -static -Wl,-e,branches portable.c runtime.c -o ${program}
        DEPENDS portable.c runtime.c
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    )
    list(APPEND programs ${program})
endforeach()

set(program ${CMAKE_CURRENT_BINARY_DIR}/gekko.elf)
camscope_guest(${program} CONSOLE gamecube ENTRY countsDown SOURCES gekko.s OPTIONS -Wa,-mregnames)

add_custom_target(portable_guests DEPENDS ${programs} ${program})
add_dependencies(test_support portable_guests)
