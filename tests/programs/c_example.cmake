# Builds the C example as its users would, into the file named by c_example. The project itself has no C compiler.
set(c_example ${PROJECT_BINARY_DIR}/tests/follow_camera${CMAKE_EXECUTABLE_SUFFIX})
add_custom_command(OUTPUT ${c_example} DEPENDS ${PROJECT_SOURCE_DIR}/examples/follow_camera.c
    COMMAND ${CMAKE_CXX_COMPILER} -x c -O2 -Wall -Wextra -Werror
        ${PROJECT_SOURCE_DIR}/examples/follow_camera.c -lm -o ${c_example})
add_custom_target(c_example DEPENDS ${c_example})
