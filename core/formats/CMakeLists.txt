camscope_layer(formats)
target_link_libraries(camscope_formats
    PUBLIC camscope::console camscope::rigs
    PRIVATE camscope::resources fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ZLIB::ZLIB zstd::libzstd_shared
)
