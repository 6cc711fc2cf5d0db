find_package(CLI11 2.1 REQUIRED)
find_package(SDL2 2.24 REQUIRED)

camscope_layer(app
    actions.cpp
    analysis_panels.cpp
    background_task.cpp
    comparing.cpp
    document.cpp
    drive_mode.cpp
    editing.cpp
    file_menu.cpp
    files.cpp
    findings.cpp
    gamepad.cpp
    keyboard_pad.cpp
    layer_menu.cpp
    main_window.cpp
    open_file.cpp
    playback.cpp
    recent_files.cpp
    run_worker.cpp
    status_line.cpp
    workspace.cpp
    commands/check.cpp
    commands/command_line.cpp
    commands/comparison_json.cpp
    commands/comparison_text.cpp
    commands/diff.cpp
    commands/convert.cpp
    commands/edit_arguments.cpp
    commands/explain.cpp
    commands/fields.cpp
    commands/frame_numbers.cpp
    commands/info.cpp
    commands/output.cpp
    commands/run.cpp
    commands/window.cpp
)
set_target_properties(camscope_app PROPERTIES AUTOMOC ON)
target_compile_definitions(camscope_app PRIVATE CAMSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(camscope_app
    PUBLIC camscope::core camscope::scenes camscope::widgets
    PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json SDL2::SDL2 Threads::Threads
)

add_executable(camscope main.cpp)
target_link_libraries(camscope PRIVATE camscope::app)
