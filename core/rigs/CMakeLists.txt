camscope_layer(rigs
    registry.cpp
)
target_link_libraries(camscope_rigs PUBLIC camscope::model PRIVATE fmt::fmt)

add_subdirectory(boss)
add_subdirectory(log)
add_subdirectory(match)
add_subdirectory(room)
