find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

add_library(test_support STATIC support/replay_builder.cpp support/support.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE CAMSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC camscope::core Qt6::Test)

# Builds NAME_test.cpp, and runs it as the test NAME, through LAUNCHER if there is one.
function(camscope_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;LAUNCHER")
    add_executable(${name}_test ${name}_test.cpp)
    target_link_libraries(${name}_test PRIVATE test_support ${arg_LIBRARIES})
    set_target_properties(${name}_test PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    # A test's own code is not worth the optimiser's time.
    target_compile_options(${name}_test PRIVATE -O0)
    add_test(NAME ${name} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${name}_test>)
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +: [A-Za-z0-9]+::initTestCase")
endfunction()

add_subdirectory(core)
if(CAMSCOPE_GUI)
    add_subdirectory(app)
    add_subdirectory(bench)
    add_subdirectory(widgets)
endif()
