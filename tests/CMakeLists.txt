find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# There are many programs to link, and gold is quicker at it.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=gold CAMSCOPE_HAS_GOLD)
if(CAMSCOPE_HAS_GOLD)
    add_link_options(-fuse-ld=gold)
endif()

# A test's own code is not worth the optimiser's time.
camscope_precompile(core_tests QT Test OPTIONS -O0)
function(camscope_test_code target kind)
    target_compile_options(${target} PRIVATE -O0)
    target_precompile_headers(${target} REUSE_FROM precompiled_${kind})
    # Qt asks for -fPIC anyway, and -fPIE beside it would not suit the precompiled header.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_compile_definitions(test_support PRIVATE CAMSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_support PUBLIC CAMSCOPE_TEST_GUESTS="${CMAKE_CURRENT_BINARY_DIR}/guests")
target_link_libraries(test_support PUBLIC camscope::core Qt6::Test PRIVATE LibArchive::LibArchive)
camscope_test_code(test_support core_tests)
camscope_batch(test_support)

# Builds each NAME_test.cpp under FOLDER, and runs it as the test NAME, through LAUNCHER if there is one.
function(camscope_tests folder kind)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LIBRARIES;LAUNCHER;PROPERTIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM target)
        string(REGEX REPLACE "_test$" "" name ${target})
        # AUTOMOC would read all of Qt's headers for each test, which takes as long as compiling it.
        set(moc ${CMAKE_CURRENT_BINARY_DIR}/${target}.moc)
        add_custom_command(OUTPUT ${moc} COMMAND Qt6::moc -DQT_NO_KEYWORDS -i ${source} -o ${moc} DEPENDS ${source})
        add_executable(${target} ${source} ${moc})
        target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${target} PRIVATE test_support ${arg_LIBRARIES})
        set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        camscope_test_code(${target} ${kind})
        add_test(NAME ${name} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${target}>)
        set_tests_properties(${name} PROPERTIES
            SKIP_REGULAR_EXPRESSION "SKIP +: [A-Za-z0-9]+::initTestCase" ${arg_PROPERTIES})
    endforeach()
endfunction()

add_subdirectory(guests)
camscope_tests(core core_tests)
add_test(NAME includes COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.bash)

include(programs/c_example.cmake)
target_compile_definitions(test_support PUBLIC CAMSCOPE_C_EXAMPLE="${c_example}")
add_dependencies(test_support c_example)

add_library(program_test_support STATIC app/program.cpp)
target_compile_definitions(program_test_support
    PUBLIC CAMSCOPE_PROGRAM="$<TARGET_FILE:camscope>" CAMSCOPE_GUI=$<BOOL:${CAMSCOPE_GUI}>)
target_link_libraries(program_test_support PUBLIC test_support)
camscope_test_code(program_test_support core_tests)
add_dependencies(program_test_support camscope)
camscope_tests(app/cli core_tests LIBRARIES program_test_support)
camscope_tests(windows core_tests LIBRARIES program_test_support)

add_test(NAME install COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/install_test.bash ${PROJECT_BINARY_DIR})
# Only so that the example is held to the same warnings and lint as the rest.
add_library(example OBJECT example/camera_check.cpp)
target_link_libraries(example PRIVATE camscope::core)

if(CAMSCOPE_GUI)
    camscope_precompile(window_tests QT Test Widgets OPTIONS -O0)
    camscope_tests(widgets window_tests
        LIBRARIES camscope::widgets LAUNCHER ${CMAKE_COMMAND} -E env --unset=XDG_CURRENT_DESKTOP QT_QPA_PLATFORM=offscreen)
    # Not a subdirectory: QTest's macros name the folder, and so would not suit the precompiled header.
    include(app/tests.cmake)
    add_subdirectory(bench)

    add_test(NAME docs COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.bash $<TARGET_FILE:camscope>)
endif()
