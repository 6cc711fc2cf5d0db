file(GLOB portable CONFIGURE_DEPENDS *.cpp platform/*.cpp)
if(WIN32)
    camscope_layer(base ${portable} FOLDERS platform/windows)
    target_link_libraries(camscope_base PRIVATE ws2_32 mswsock iphlpapi)

    set(exact_math ${CMAKE_CURRENT_BINARY_DIR}/libexact_math.a)
    execute_process(COMMAND ${CMAKE_DLLTOOL} -d ${CMAKE_CURRENT_SOURCE_DIR}/platform/windows/exact_math.def -l ${exact_math}
        COMMAND_ERROR_IS_FATAL ANY)
    target_link_libraries(camscope_base PUBLIC ${exact_math})
else()
    camscope_layer(base ${portable} FOLDERS platform/posix)
    find_package(Iconv REQUIRED)
    target_link_libraries(camscope_base PRIVATE Iconv::Iconv)
endif()

find_path(CAMSCOPE_ASIO_FOLDER asio.hpp REQUIRED)
target_include_directories(camscope_base SYSTEM PRIVATE ${CAMSCOPE_ASIO_FOLDER})
set_source_files_properties(platform/socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(camscope_base PRIVATE fmt::fmt LibArchive::LibArchive Threads::Threads)
