set(program ${CMAKE_CURRENT_BINARY_DIR}/follow.elf)
camscope_guest(${program} CONSOLE gamecube ENTRY cameraUpdate SOURCES follow.c)
add_custom_target(follow_guest DEPENDS ${program})
add_dependencies(test_support follow_guest)
