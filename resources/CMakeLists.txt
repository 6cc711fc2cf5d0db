# The core uses no Qt, so its data is compiled in as string literals rather than as Qt resources.
set(guests "")
if(camscope_can_build_guests)
    include(guests/guests.cmake)
endif()
file(GLOB texts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} demos/*.json melee/*.json profiles/*.json)
set(paths ${texts} ${guests})
list(SORT paths)

set(entries "")
set(literals "")
foreach(path IN LISTS paths)
    if(path IN_LIST guests)
        set(program ${CMAKE_CURRENT_BINARY_DIR}/${path})
        add_custom_command(OUTPUT ${program}.inc
            COMMAND ${CMAKE_COMMAND} -DFILE=${program} -P ${CMAKE_CURRENT_SOURCE_DIR}/to_literal.cmake
            DEPENDS ${program} to_literal.cmake
            VERBATIM)
        list(APPEND literals ${program}.inc)
        string(APPEND entries "    {\"${path}\",\n#include \"${path}.inc\"\n    },\n")
    else()
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
        file(READ ${path} text)
        string(APPEND entries "    {\"${path}\", R\"embedded(${text})embedded\"},\n")
    endif()
endforeach()
configure_file(embedded.cpp.in embedded.cpp @ONLY)

camscope_layer(resources ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp ${literals})
