find_package(SDL2 2.24 REQUIRED)

camscope_layer(widgets)
set_target_properties(camscope_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(camscope_widgets PUBLIC camscope::core Qt6::Widgets PRIVATE SDL2::SDL2)

# The icons are drawn here rather than by Qt Svg, which cannot be built for Windows from Debian's sources.
find_program(CAMSCOPE_RSVG_CONVERT rsvg-convert REQUIRED)
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE drawings CONFIGURE_DEPENDS RELATIVE ${resources} ${resources}/icons/*.svg)
foreach(drawing IN LISTS drawings)
    cmake_path(REPLACE_EXTENSION drawing png OUTPUT_VARIABLE icon)
    add_custom_command(OUTPUT ${icon} DEPENDS ${resources}/${drawing}
        COMMAND ${CAMSCOPE_RSVG_CONVERT} --width 144 --output ${icon} ${resources}/${drawing})
    list(APPEND icons ${CMAKE_CURRENT_BINARY_DIR}/${icon})
endforeach()
qt_add_resources(camscope_widgets icons PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${icons})
qt_add_resources(camscope_widgets theme PREFIX / BASE ${resources} FILES ${resources}/theme.qss)

# Help → Manual. The pictures are apart, so that a change to a page does not compile them again.
foreach(ending md png)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.${ending})
    qt_add_resources(camscope_widgets manual_${ending} PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${files})
endforeach()
