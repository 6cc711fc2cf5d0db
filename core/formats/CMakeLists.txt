camscope_layer(formats)
target_link_libraries(camscope_formats
    PUBLIC camscope::console camscope::rigs
    PRIVATE camscope::resources fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
        $<BUILD_INTERFACE:Eigen3::Eigen> TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader_double ZLIB::ZLIB zstd::libzstd_shared
)
target_compile_definitions(camscope_formats PRIVATE TINYOBJLOADER_USE_DOUBLE)
