camscope_layer(widgets
    banner.cpp
    choice_menu.cpp
    compare_panel.cpp
    curves.cpp
    event_model.cpp
    event_panel.cpp
    explanation_panel.cpp
    field_delegate.cpp
    field_model.cpp
    field_text.cpp
    field_tree.cpp
    inspector.cpp
    lane_rows.cpp
    legend_bar.cpp
    name_picker.cpp
    mapping_dialog.cpp
    pane.cpp
    pool_model.cpp
    pool_table.cpp
    plot_panel.cpp
    source_panel.cpp
    theme.cpp
    time_axis.cpp
    timeline.cpp
    transport_bar.cpp
    welcome_page.cpp
)
set_target_properties(camscope_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(camscope_widgets PUBLIC camscope::analysis Qt6::Widgets PRIVATE Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(camscope_widgets theme
    PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${icons} ${PROJECT_SOURCE_DIR}/resources/theme.qss
)
