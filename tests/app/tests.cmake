find_package(SDL2 REQUIRED)

file(GLOB support CONFIGURE_DEPENDS app/*.cpp)
add_library(app_test_support STATIC ${support})
target_compile_definitions(app_test_support PUBLIC CAMSCOPE_PROGRAM="$<TARGET_FILE:camscope>")
camscope_test_code(app_test_support window_tests)
target_link_libraries(app_test_support PUBLIC test_support camscope::app)
add_dependencies(app_test_support camscope)

camscope_tests(app/cli window_tests LIBRARIES app_test_support)

# Each has an X server of its own, so that no other window covers its pixels or takes its keyboard. Two servers
# that start at once can pick the same display number.
camscope_tests(app/window window_tests
    LIBRARIES app_test_support SDL2::SDL2
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum -s "-screen 0 1440x900x24"
    PROPERTIES RESOURCE_LOCK xvfb
)
set_tests_properties(no_opengl PROPERTIES ENVIRONMENT LIBGL_DRIVERS_PATH=${CMAKE_CURRENT_SOURCE_DIR})
