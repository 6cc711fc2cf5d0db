camscope_layer(program)
target_link_libraries(camscope_program
    PUBLIC camscope::formats
    PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
)
