camscope_test(any_rig)

add_subdirectory(boss)
add_subdirectory(match)
add_subdirectory(room)
