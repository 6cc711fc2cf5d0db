find_package(SDL2 2.24 REQUIRED)

camscope_layer(widgets)
set_target_properties(camscope_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(camscope_widgets PUBLIC camscope::core Qt6::Widgets PRIVATE Qt6::Svg SDL2::SDL2)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(camscope_widgets theme
    PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${icons} ${PROJECT_SOURCE_DIR}/resources/theme.qss
)
