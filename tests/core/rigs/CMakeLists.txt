camscope_test(any_rig)

add_subdirectory(match)
