# A port's own project, which uses an installed camscope in a unit test.
cmake_minimum_required(VERSION 3.25)
project(my_port LANGUAGES CXX)

find_package(camscope 0.1 REQUIRED)

add_executable(camera_check camera_check.cpp)
target_link_libraries(camera_check PRIVATE camscope::core)

enable_testing()
add_test(NAME camera COMMAND camera_check)
