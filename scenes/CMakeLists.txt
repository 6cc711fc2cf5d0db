find_package(Qt6 6.4 REQUIRED COMPONENTS 3DCore 3DRender)

camscope_layer(scenes)
set_source_files_properties(render/engine.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(camscope_scenes PROPERTIES AUTOMOC ON)
target_link_libraries(camscope_scenes
    PUBLIC camscope::model Qt6::Widgets
    PRIVATE Eigen3::Eigen Qt6::3DCore Qt6::3DRender
)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
qt_add_resources(camscope_scenes shaders PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${shaders})
