# Each folder here builds guest programs into CAMSCOPE_TEST_GUESTS, as dependencies of test_support.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
