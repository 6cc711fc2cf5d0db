find_package(benchmark REQUIRED)

add_executable(camscope_bench
    main.cpp
    compare_bench.cpp
    log_bench.cpp
    plot_bench.cpp
    process_bench.cpp
    rig_bench.cpp
    window_bench.cpp
)
target_compile_definitions(camscope_bench PRIVATE CAMSCOPE_PROGRAM="$<TARGET_FILE:camscope>")
target_link_libraries(camscope_bench PRIVATE test_support camscope::app benchmark::benchmark)
set_target_properties(camscope_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(camscope_bench camscope)
