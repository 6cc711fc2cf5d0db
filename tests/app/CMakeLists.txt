find_package(SDL2 REQUIRED)

add_library(app_test_support STATIC program.cpp window_driver.cpp)
target_compile_definitions(app_test_support PRIVATE CAMSCOPE_PROGRAM="$<TARGET_FILE:camscope>")
target_compile_options(app_test_support PRIVATE -O0)
target_link_libraries(app_test_support PUBLIC test_support camscope::app)
add_dependencies(app_test_support camscope)

camscope_test(command_line LIBRARIES app_test_support)
camscope_test(replays LIBRARIES app_test_support)

# Each has an X server of its own, so that no other window covers its pixels or takes its keyboard.
set(xvfb ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum)
set(screen "-screen 0 1440x900x24")
camscope_test(comparing LIBRARIES app_test_support LAUNCHER ${xvfb} -s ${screen})
camscope_test(editing LIBRARIES app_test_support LAUNCHER ${xvfb} -s ${screen})
camscope_test(driving LIBRARIES app_test_support SDL2::SDL2 LAUNCHER ${xvfb} -s ${screen})
camscope_test(viewing LIBRARIES app_test_support LAUNCHER ${xvfb} -s ${screen})
camscope_test(no_opengl LIBRARIES app_test_support LAUNCHER ${xvfb} -s ${screen})
set_tests_properties(no_opengl PROPERTIES ENVIRONMENT LIBGL_DRIVERS_PATH=${CMAKE_CURRENT_SOURCE_DIR})
# Two servers that start at once can pick the same display number.
set_tests_properties(comparing editing driving viewing no_opengl PROPERTIES RESOURCE_LOCK xvfb)
