cmake_minimum_required(VERSION 3.25)
project(camscope VERSION 0.1.0 DESCRIPTION "A debugger for game cameras" LANGUAGES CXX)

option(CAMSCOPE_GUI "Build the program; without it, only the core library" ON)
option(CAMSCOPE_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A rig's results depend on where it rounds, so the compiler may never fuse a multiply and an add.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor)
add_compile_definitions(QT_NO_KEYWORDS)

# Makes all sources under the current folder the library camscope::NAME. Its headers are "camscope/NAME/...".
# Each layer has an include root of its own, so including a layer that is not linked does not compile.
function(camscope_layer name)
    set(root ${PROJECT_BINARY_DIR}/include/${name})
    file(MAKE_DIRECTORY ${root}/camscope)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/camscope/${name} SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
    add_library(camscope_${name} STATIC ${sources} ${ARGN})
    add_library(camscope::${name} ALIAS camscope_${name})
    set_target_properties(camscope_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(camscope_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()

find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(zstd 1.5 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Threads REQUIRED)

include(resources/guests/toolchain.cmake)

add_subdirectory(resources)
add_subdirectory(core)

if(CAMSCOPE_GUI)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)
    add_subdirectory(widgets)
    add_subdirectory(scenes)
    add_subdirectory(app)
endif()

add_subdirectory(resources/packaging)

if(CAMSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
