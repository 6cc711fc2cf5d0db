find_package(SDL2 2.24 REQUIRED)

camscope_layer(widgets)
set_target_properties(camscope_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(camscope_widgets PUBLIC camscope::core Qt6::Widgets PRIVATE Qt6::Svg SDL2::SDL2)

file(GLOB_RECURSE icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(camscope_widgets theme
    PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${icons} ${PROJECT_SOURCE_DIR}/resources/theme.qss
)

# Help → Manual. The pictures are apart, so that a change to a page does not compile them again.
foreach(ending md png)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.${ending})
    qt_add_resources(camscope_widgets manual_${ending} PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${files})
endforeach()
