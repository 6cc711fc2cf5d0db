# The core uses no Qt, so its data is compiled in as string literals rather than as Qt resources.
file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} demos/*.json melee/*.json profiles/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded})

set(entries "")
foreach(path IN LISTS embedded)
    file(READ ${path} text)
    string(APPEND entries "    {\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
configure_file(embedded.cpp.in embedded.cpp @ONLY)

camscope_layer(resources ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
