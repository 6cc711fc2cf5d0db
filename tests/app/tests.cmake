find_package(SDL2 REQUIRED)

file(GLOB support CONFIGURE_DEPENDS app/*.cpp)
list(FILTER support EXCLUDE REGEX "/program\\.cpp$")
add_library(app_test_support STATIC ${support})
camscope_test_code(app_test_support window_tests)
target_link_libraries(app_test_support PUBLIC program_test_support camscope::app)

camscope_tests(app/document window_tests LIBRARIES test_support camscope::app)

# Each has an X server of its own, so that no other window covers its pixels or takes its keyboard. Two servers
# that start at once can pick the same display number.
camscope_tests(app/window window_tests
    LIBRARIES app_test_support Eigen3::Eigen SDL2::SDL2
    LAUNCHER ${CMAKE_COMMAND} -E env --unset=XDG_CURRENT_DESKTOP QT_QPA_PLATFORM=xcb
        xvfb-run --auto-servernum -s "-screen 0 1440x900x24"
    PROPERTIES RESOURCE_LOCK xvfb
)
set_tests_properties(no_opengl PROPERTIES ENVIRONMENT LIBGL_DRIVERS_PATH=${CMAKE_CURRENT_SOURCE_DIR})

camscope_tests(app/wayland window_tests
    LIBRARIES app_test_support
    LAUNCHER xvfb-run --auto-servernum -s "-screen 0 1366x768x24" bash ${CMAKE_CURRENT_LIST_DIR}/wayland/under_weston.bash
    PROPERTIES RESOURCE_LOCK xvfb
)
