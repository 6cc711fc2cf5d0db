camscope_layer(formats
    demo.cpp
    input_file.cpp
    open.cpp
    output_file.cpp
    trace_reader.cpp
    trace_writer.cpp
    slippi/import.cpp
    slippi/melee_data.cpp
    slippi/names.cpp
    slippi/parser.cpp
    slippi/source.cpp
)
target_link_libraries(camscope_formats
    PUBLIC camscope::rigs
    PRIVATE camscope::resources fmt::fmt nlohmann_json::nlohmann_json
)
