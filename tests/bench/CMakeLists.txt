find_package(benchmark REQUIRED)
# A yardstick only. It is under the GPL, so nothing that is installed may link it.
find_library(CAMSCOPE_UNICORN unicorn REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(camscope_bench ${sources})
target_compile_definitions(camscope_bench PRIVATE
    CAMSCOPE_PROGRAM="$<TARGET_FILE:camscope>" CAMSCOPE_CLI_PROGRAM="${PROJECT_SOURCE_DIR}/build-cli/bin/camscope")
target_link_libraries(camscope_bench PRIVATE test_support camscope::app Eigen3::Eigen benchmark::benchmark ${CAMSCOPE_UNICORN})
set_target_properties(camscope_bench PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} POSITION_INDEPENDENT_CODE OFF)
target_precompile_headers(camscope_bench REUSE_FROM precompiled_window)
camscope_batch(camscope_bench)
add_dependencies(camscope_bench camscope)
