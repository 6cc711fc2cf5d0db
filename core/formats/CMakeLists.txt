camscope_layer(formats)
target_link_libraries(camscope_formats
    PUBLIC camscope::console camscope::rigs
    PRIVATE camscope::resources fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
        $<BUILD_INTERFACE:Eigen3::Eigen> TinyGLTF::TinyGLTF ZLIB::ZLIB zstd::libzstd_shared
)
