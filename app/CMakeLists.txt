find_package(CLI11 2.1 REQUIRED)
add_compile_definitions(CAMSCOPE_VERSION="${PROJECT_VERSION}")

block()
    set(layers_precompiled precompiled_core)
    camscope_layer(launch FOLDERS launch)
    camscope_layer(cli FOLDERS cli)
endblock()
target_link_libraries(camscope_launch PUBLIC camscope::core)
target_link_libraries(camscope_cli
    PUBLIC camscope::launch
    PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
)

add_executable(camscope main.cpp)
target_compile_definitions(camscope PRIVATE CAMSCOPE_GUI=$<BOOL:${CAMSCOPE_GUI}>)
target_link_libraries(camscope PRIVATE camscope::cli)

if(CAMSCOPE_GUI)
    camscope_layer(app FOLDERS document render sources window)
    set_target_properties(camscope_app PROPERTIES AUTOMOC ON)
    target_link_libraries(camscope_app
        PUBLIC camscope::launch camscope::scenes camscope::widgets
        PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
    )
    target_link_libraries(camscope PRIVATE camscope::app)
endif()
