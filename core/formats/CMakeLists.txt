camscope_layer(formats)
target_link_libraries(camscope_formats
    PUBLIC camscope::rigs
    PRIVATE camscope::resources fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> zstd::libzstd_shared
)
