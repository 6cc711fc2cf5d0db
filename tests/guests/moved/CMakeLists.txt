# The match guest as a decompilation's build would be: with none of its data where the game has it.
set(guests ${PROJECT_SOURCE_DIR}/resources/guests)
file(READ ${guests}/match/memory.ld layout)
string(REGEX REPLACE "0x80([34])" "0x81\\1" layout "${layout}")
file(CONFIGURE OUTPUT moved.ld CONTENT "${layout}")
file(GLOB sources ${guests}/match/*.c)
set(program ${CMAKE_CURRENT_BINARY_DIR}/match.elf)
camscope_guest(${program} CONSOLE gamecube ENTRY power_on SOURCES ${sources} ${guests}/runtime.c
    OPTIONS -I${guests} -T${CMAKE_CURRENT_BINARY_DIR}/moved.ld -Wl,-z,max-page-size=256 -fno-inline -msdata=none -G0)
add_custom_target(moved_guest DEPENDS ${program})
add_dependencies(test_support moved_guest)
