find_package(CLI11 2.1 REQUIRED)
find_package(SDL2 2.24 REQUIRED)

camscope_layer(app)
set_target_properties(camscope_app PROPERTIES AUTOMOC ON)
target_compile_definitions(camscope_app PRIVATE CAMSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(camscope_app
    PUBLIC camscope::core camscope::scenes camscope::widgets
    PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json SDL2::SDL2 Threads::Threads
)

add_executable(camscope main.cpp)
target_link_libraries(camscope PRIVATE camscope::app)
