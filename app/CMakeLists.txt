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

if(CAMSCOPE_GUI)
    camscope_layer(app FOLDERS document render sources window)
    set_target_properties(camscope_app PROPERTIES AUTOMOC ON)
    target_link_libraries(camscope_app
        PUBLIC camscope::launch camscope::scenes camscope::widgets
        PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
    )
endif()

function(camscope_program name)
    add_executable(${name} ${ARGN} main.cpp)
    target_compile_definitions(${name} PRIVATE CAMSCOPE_GUI=$<BOOL:${CAMSCOPE_GUI}>)
    target_link_libraries(${name} PRIVATE camscope::cli $<TARGET_NAME_IF_EXISTS:camscope::app>)
    if(WIN32)
        target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/resources/packaging/windows/camscope.rc)
    endif()
endfunction()

camscope_program(camscope)
if(WIN32 AND CAMSCOPE_GUI)
    # Windows gives a program a console or none before it starts, so shortcuts and documents open this twin.
    camscope_program(camscopew WIN32)
    set_target_properties(camscopew PROPERTIES qt_no_entrypoint ON)
endif()
