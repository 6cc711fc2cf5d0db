cmake_minimum_required(VERSION 3.25)
# What is tested and measured. At -O3, GCC 12 also warns falsely inside its own library.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags used by the CXX compiler during RELEASE builds")
project(camscope VERSION 0.1.0 DESCRIPTION "A debugger for game cameras" LANGUAGES CXX)

option(CAMSCOPE_GUI "Build the window and `render`, which need Qt; without it, the command line and the library" ON)
option(CAMSCOPE_FUZZ "Link the fuzzers; the fuzz preset has the compiler and flags for it" OFF)
option(CAMSCOPE_BATCH "Compile files in batches: a quicker first build, but a slower one after a small change" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A rig's results depend on where it rounds, so the compiler may never fuse a multiply and an add.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor)
add_compile_definitions(QT_NO_KEYWORDS)
if(WIN32)
    add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN UNICODE)
    add_link_options(LINKER:--stack,8388608) # As on Linux, since the limits on nesting count on it.
    set(ZLIB_USE_STATIC_LIBS ON)
    include(resources/packaging/windows/utf8_paths.cmake)
endif()

# A compiler cache cannot look into precompiled headers, and saves more than they do.
if(CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# Parsing the standard library and Qt is most of the work of a build, so it is done once for each set of flags.
# Makes the target precompiled_NAME. With QT, it has those modules' most used headers too.
function(camscope_precompile name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "QT;OPTIONS")
    set(headers algorithm array bit charconv chrono cmath filesystem functional map memory optional set span
        string thread vector)
    if(arg_QT)
        list(APPEND headers QAbstractItemModel QCoreApplication QDateTime QJsonObject QRegularExpression QTimer)
    endif()
    if(Test IN_LIST arg_QT)
        list(APPEND headers random QTest)
    endif()
    if(Widgets IN_LIST arg_QT)
        list(APPEND headers QAction QApplication QBoxLayout QDialog QLabel QLineEdit QMenu QMouseEvent QPainter)
    endif()
    list(TRANSFORM headers REPLACE .+ <\\0>)
    file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
    add_library(precompiled_${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
    target_precompile_headers(precompiled_${name} PRIVATE ${headers})
    target_compile_options(precompiled_${name} PRIVATE ${arg_OPTIONS})
    list(TRANSFORM arg_QT PREPEND Qt6::)
    target_link_libraries(precompiled_${name} PRIVATE ${arg_QT})
endfunction()

# Compiles neighbouring files up to a dozen at a time, which shares their templates and takes a third as long. So
# within a layer, file-local names must differ.
function(camscope_batch target)
    get_target_property(sources ${target} SOURCES)
    set(batch 0)
    set(count 0)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        if(count EQUAL 12 OR (count GREATER 6 AND NOT folder STREQUAL last_folder))
            math(EXPR batch "${batch} + 1")
            set(count 0)
        endif()
        math(EXPR count "${count} + 1")
        set(last_folder ${folder})
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${CAMSCOPE_BATCH} UNITY_BUILD_MODE GROUP)
endfunction()

# Makes the library camscope::NAME of all sources under FOLDERS, by default the current one, and of any other arguments.
# An include is a path from the top of the tree, or for a public header from core/include. tests/includes_test.bash
# checks that includes run one way.
function(camscope_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" FOLDERS)
    set(patterns *.cpp)
    if(arg_FOLDERS)
        list(TRANSFORM arg_FOLDERS APPEND /*.cpp OUTPUT_VARIABLE patterns)
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_library(camscope_${name} STATIC ${sources} ${arg_UNPARSED_ARGUMENTS})
    add_library(camscope::${name} ALIAS camscope_${name})
    set_target_properties(camscope_${name} PROPERTIES EXPORT_NAME ${name})
    camscope_batch(camscope_${name})
    target_precompile_headers(camscope_${name} REUSE_FROM ${layers_precompiled})
    target_include_directories(camscope_${name} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
endfunction()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/resources/packaging)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(zstd 1.5 REQUIRED)
find_package(ZLIB 1.2.9 REQUIRED)
find_package(LibArchive 3.6 REQUIRED)
find_package(MbedCrypto REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE) # Asked for 3.4, version 5 would refuse.
find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(Threads REQUIRED)

include(resources/guests/toolchain.cmake)

# The tests need Qt Test and the cross compilers even where the program needs neither.
find_package(Qt6 6.4 QUIET COMPONENTS Test)
set(can_test OFF)
if(TARGET Qt6::Test AND camscope_can_build_guests)
    set(can_test ON)
endif()
option(CAMSCOPE_TESTS "Build the tests and benchmarks; by default, if their tools are there" ${can_test})
if(CAMSCOPE_TESTS AND NOT camscope_can_build_guests)
    message(FATAL_ERROR "The tests need the cross compilers. Install them, or set CAMSCOPE_TESTS=OFF.")
endif()

camscope_precompile(core)
set(layers_precompiled precompiled_core)
add_subdirectory(resources)
add_subdirectory(core)

if(CAMSCOPE_GUI)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
    camscope_precompile(window QT Widgets)
    set(layers_precompiled precompiled_window)
    add_subdirectory(widgets)
    add_subdirectory(scenes)
endif()

add_subdirectory(app)
if(WIN32)
    add_subdirectory(resources/packaging/windows)
    add_subdirectory(tests/windows EXCLUDE_FROM_ALL)
else()
    add_subdirectory(resources/packaging)
endif()

if(CAMSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(CAMSCOPE_TESTS OR CAMSCOPE_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
