# Every build with tests compiles the harnesses, so that they are linted and keep up with the core.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fuzz_targets OBJECT ${sources})
target_link_libraries(fuzz_targets PUBLIC camscope::core camscope::resources)
target_compile_options(fuzz_targets PRIVATE -O0)

if(CAMSCOPE_FUZZ)
    add_executable(camscope_fuzz ../support/replay_builder.cpp)
    target_link_libraries(camscope_fuzz PRIVATE fuzz_targets)
    target_link_options(camscope_fuzz PRIVATE -fsanitize=fuzzer)
    # Most mutations misspell a name, and tracing the search for the nearest would take nearly all the time.
    set_source_files_properties(${PROJECT_SOURCE_DIR}/core/base/text.cpp
        TARGET_DIRECTORY camscope_base PROPERTIES COMPILE_OPTIONS -fno-sanitize=all SKIP_PRECOMPILE_HEADERS ON)
endif()
